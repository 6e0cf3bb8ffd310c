// Real dice. The board lists the throws to come, so each tap is for a known figure even while
// earlier ones are still on their way. No rule is here: past the end of that list, it waits.
import { isGuarded } from "./guard.js";
import { holdDie, isDie, send, stopped, unshown } from "./outbox.js";

const byId = (id) => document.getElementById(id);
const aboutTheCheck = (tap) => ["answer", "correct", "undo", "redo"].includes(tap.body.do);

// Where the next die goes, once those in the outbox are in.
function position() {
  const { check, rolls } = JSON.parse(byId("keypad")?.dataset.ahead ?? '{"rolls":[]}');
  const start = (index) => rolls[index] && { ...rolls[index], index, at: [check, rolls[index].number, rolls[index].given] };
  let now = start(0);
  for (const { body } of unshown().filter(aboutTheCheck)) {
    if (!now?.throw.sides || body.face === undefined || String(body.at) !== String(now.at)) return undefined;
    const isTotal = typeof body.face === "string";
    const shown = [...now.shown, isTotal ? Number(body.face.slice(1)) : body.face];
    now = { ...now, shown, at: [check, now.number, now.at[2] + 1] };
    if (!isTotal && shown.length < now.throw.number) continue;
    const total = shown.reduce((a, b) => a + b);
    const next = now.throw.then.find(([totals]) => totals.includes(total));
    now = next ? { ...now, shown: [], throw: next[1] } : start(now.index + 1);
  }
  return now?.throw.sides === Number(byId("keypad")?.dataset.sides) ? now : undefined;
}

export function paintKeypad() {
  const keypad = byId("keypad");
  if (!keypad) return;
  const now = position();
  const dice = unshown().filter((tap) => tap.body.face !== undefined);
  keypad.classList.toggle("waits", !now || stopped().some(isDie));
  byId("entered").textContent = dice.map((tap) => tap.body.face).join(" ");
  byId("thrown").hidden = Boolean(dice.length) && now?.index !== 0;
  byId("by-computer").toggleAttribute("data-after-real", Boolean(dice.length));
  if (!now) {
    byId("why").textContent = "Waiting for the referee…";
    return;
  }
  const { number, sides, why } = now.throw;
  const ask = number > 1 ? `Die ${now.shown.length + 1} of ${number}d${sides}.` : `Roll a d${sides}.`;
  byId("who").textContent = now.who;
  byId("left").textContent = `${Number(keypad.dataset.left) - now.index} to go`;
  byId("why").textContent = `${why} ${ask}`.trim();
  for (const key of keypad.querySelectorAll("[data-face]")) {
    key.dataset.position = now.at;
    if (key.dataset.of) key.disabled = now.shown.length > 0 || number !== Number(key.dataset.of);
  }
}

function place(face) {
  const now = position();
  if (now) send({ do: "answer", face, at: now.at }, `${face} for ${now.who}`);
  else holdDie(face, "A pick or a ruling comes first, or the check needs no more dice.");
}

export function enter(key, byFinger = true) {
  const { face, of } = key.dataset;
  if (byFinger && isGuarded(key)) holdDie(face, "The keypad had just changed under your finger.");
  else place(of ? face : Number(face));
}

// Typed dice are taps like any other. Gives the first that is no face or total, having sent none.
export function enterHandful(text) {
  const { sides, number } = byId("keypad").dataset;
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const value = (word) => Number(word.replace("=", "")) || (["10", "100"].includes(sides) ? Number(sides) : 0); // 00 is 100
  const odd = words.find((word) => !/^=?\d+$/.test(word) || !value(word) || value(word) > number * sides);
  for (const word of odd ? [] : words) place(word[0] === "=" || value(word) > sides ? `=${value(word)}` : value(word));
  return odd;
}
