// Keeping the board up to date, without moving it under the player's finger.
import { paintChoice } from "./choosing.js";
import { steadily } from "./guard.js";
import { paintKeypad } from "./keypad.js";
import { morph } from "./morph.js";
import { paintStopped } from "./notices.js";
import { shown, unshown } from "./outbox.js";
import { follow } from "./sheet.js";
import { request } from "./wire.js";

const byId = (id) => document.getElementById(id);
const entries = () => Number(byId("top")?.dataset.entries);
const attending = () => document.querySelector("[data-attend]")?.dataset.attend;

let lastTile;
addEventListener("click", ({ target }) => {
  if (!target.closest("dialog")) lastTile = target.closest(".tiles li, .unit");
});

// What has been tapped, and is not yet on the board.
export function paint() {
  const taps = unshown();
  for (const marked of document.querySelectorAll("#board .pending")) marked.classList.remove("pending");
  for (const { body } of taps) {
    const targets = body.figures?.map((id) => byId(`f${id}`)) ?? [byId(body.do)];
    for (const target of targets) {
      if (!body.count) target?.classList.add("pending");
      target?.closest(".unit")?.classList.add("pending");
    }
  }
  byId("sending").textContent = taps.length ? `Sending: ${taps.map((tap) => tap.words).join(", ")}` : "";
  paintKeypad();
  paintChoice();
}

export function outboxChanged() {
  if (!byId("board")) return;
  paint();
  paintStopped();
  catchUp(Math.max(0, ...unshown().map((tap) => tap.entry ?? 0)));
}

export function tellOutbox() {
  shown(entries(), JSON.parse(byId("top").dataset.done));
}

let newest = 0;
let fetching;
addEventListener("screen", () => {
  newest = 0;
});

// Resolves once the board has so many entries, or the server has failed to give it.
export function catchUp(count) {
  newest = Math.max(newest, count);
  if (newest > entries()) fetching ??= fetchBoards();
  return fetching;
}

async function fetchBoards() {
  for (let patience = 4000; newest > entries(); patience *= 2) {
    const html = await request("/part/board", undefined, patience).catch((error) => error);
    if (html.name === "AbortError") continue;
    // After any other failure, the live line asks again within a second.
    if (!(Number(html.match?.(/data-entries="(\d+)"/)?.[1]) > entries())) break;
    show(html);
    patience = 2000;
  }
  fetching = undefined;
}

function show(html) {
  const [before, focused] = [attending(), document.activeElement];
  steadily(() => {
    keepingTilesStill(() => {
      morph(byId("board"), html);
      tellOutbox();
    });
    if (attending() && attending() !== before) attend();
  });
  if (!focused.isConnected) (lastTile?.firstElementChild ?? byId("next"))?.focus({ preventScroll: true });
  const here = new URL(location);
  if (here.searchParams.has("battle")) here.searchParams.set("battle", byId("top").dataset.name);
  if (here.href !== location.href) history.replaceState(history.state, "", here);
  follow();
}

let easing;
// Whatever appears or goes above them. Where the page cannot scroll far enough, a gap stands in.
function keepingTilesStill(change) {
  const onScreen = (tile) => tile?.isConnected && Math.abs(tile.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2;
  const anchor = byId("asked") ? null : [lastTile, ...document.querySelectorAll(".unit, .band .tiles li:first-child")].find(onScreen);
  const top = anchor?.getBoundingClientRect().top;
  change();
  if (!anchor?.isConnected) return;
  const { style } = document.body;
  const below = document.documentElement.scrollHeight - innerHeight - scrollY;
  const lacking = anchor.getBoundingClientRect().top - top - below;
  if (lacking > 0) style.minHeight = `${document.documentElement.scrollHeight + lacking}px`;
  scrollBy(0, anchor.getBoundingClientRect().top - top);
  const gap = top - anchor.getBoundingClientRect().top;
  if (gap < 1) return;
  style.setProperty("--gap", `${gap + Number.parseFloat(style.getPropertyValue("--gap") || 0)}px`);
  clearTimeout(easing);
  easing = setTimeout(steadily, 3000, () => style.removeProperty("--gap"));
}

export function attend() {
  document.body.removeAttribute("style");
  scrollTo(0, 0);
  byId("asked-title")?.focus({ preventScroll: true });
}
