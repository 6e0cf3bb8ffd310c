// Every tap that changes the battle waits here. One is sent at a time, again and again under the
// same id until the server says yes or no, so each acts once and in order.
//
// A tap is "waiting"; then "done", until the board shows it; or else "refused" or "held", until
// the player has been told.
import { recall, remember } from "./memory.js";
import { newId, Refused, request } from "./wire.js";

let taps = [];
const ownEntries = new Set();
const listeners = [];
const senders = new Map();
let attempt;
let sending = false;

const among = (...states) => taps.filter((tap) => states.includes(tap.state));
export const unshown = () => among("waiting", "done");
export const stopped = () => among("refused", "held");
export const isDie = (tap) => tap.body.do === "answer";
// One that was made against the battle as it was would only be refused again.
export const canBeSent = (tap) => !isDie(tap) && !(tap.state === "refused" && "seen" in tap.body);
export const onChange = (listener) => listeners.push(listener);

// Each battle has its own, which a reload keeps.
export function openOutbox() {
  taps = recall("outbox") ?? [];
  ownEntries.clear();
}

function changed() {
  remember("outbox", taps.length ? taps : undefined);
  for (const listener of listeners) listener();
  sendAll();
}

// Resolves with the answer; or with nothing, if the board showed the tap first or it is held.
// A tap that is refused stays for the player to see, unless `refused` says that it has shown it.
export function send(body, words, { path = "/api/act", refused, draft } = {}) {
  const tap = { id: newId(), path, body, words, draft, state: "waiting" };
  if (isDie(tap) && stopped().some(isDie)) tap.state = "held";
  taps.push(tap);
  const outcome = new Promise((resolve) => senders.set(tap.id, { resolve, refused }));
  changed();
  return outcome;
}

// A die that cannot be placed. Those after it are held too, or they would go to the wrong figures.
export function holdDie(face, why) {
  const first = !stopped().some(isDie);
  taps.push({ id: newId(), body: { do: "answer" }, words: face, state: first ? "refused" : "held", why });
  changed();
}

export function release(sendThem) {
  for (const tap of sendThem ? stopped().filter(canBeSent) : []) {
    if (tap.draft) remember(tap.draft[0], undefined);
    Object.assign(tap, { state: "waiting", insisted: true });
  }
  taps = unshown();
  changed();
}

// The board has these entries, and among them these taps of this seat.
export function shown(entries, own) {
  for (const tap of taps) if (tap.id in own && tap.state === "waiting") finish(tap, own[tap.id]);
  taps = taps.filter((tap) => tap.state !== "done" || tap.entry > entries);
  changed();
}

export function retryNow() {
  attempt?.abort();
}

function finish(tap, entry, answer) {
  Object.assign(tap, { state: "done", entry });
  ownEntries.add(entry);
  if (!entry) taps = taps.filter((other) => other !== tap);
  if (!answer) attempt?.abort();
  senders.get(tap.id)?.resolve(answer ?? {});
  senders.delete(tap.id);
}

// Two taps are independent only if each is about figures, and not the same ones.
function dependent(tap, other) {
  const [some, others] = [tap.body.figures, other.body.figures];
  return !some || !others || some.some((id) => others.includes(id));
}

function refuse(tap, error) {
  const halted = [Object.assign(tap, { state: "refused", why: error.message })];
  for (const later of among("waiting")) {
    if (!later.insisted && halted.some((other) => dependent(later, other))) halted.push(Object.assign(later, { state: "held" }));
  }
  if (senders.get(tap.id)?.refused?.(error) && halted.length === 1) taps = taps.filter((other) => other !== tap);
  for (const { id, draft } of halted) {
    if (draft) remember(...draft);
    senders.get(id)?.resolve();
    senders.delete(id);
  }
}

async function sendAll() {
  if (sending) return;
  sending = true;
  while (among("waiting").length) {
    await deliver(among("waiting")[0]);
    changed();
  }
  sending = false;
}

async function deliver(tap) {
  // The player has seen the battle as it was, and knows of their own taps since.
  while (ownEntries.has(tap.body.seen + 1)) tap.body.seen++;
  for (let patience = 4000; tap.state === "waiting" && taps.includes(tap); ) {
    const began = Date.now();
    attempt = new AbortController();
    try {
      const answer = await request(tap.path, { ...tap.body, id: tap.id }, patience, attempt);
      if (tap.state === "waiting") finish(tap, answer.entry, answer);
    } catch (error) {
      if (tap.state !== "waiting") return;
      if (error instanceof Refused) refuse(tap, error);
      else if (Date.now() - began >= patience) patience = Math.min(2 * patience, 120_000);
      else await new Promise((resume) => setTimeout(resume, 300));
    }
  }
}
