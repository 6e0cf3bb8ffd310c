// The sheet that slides up over the battle. It follows the battle, Back closes it, and a reload
// opens it again.
import { restoreDrafts } from "./drafts.js";
import { steadily } from "./guard.js";
import { morph } from "./morph.js";
import { complain, placeNotices } from "./notices.js";
import { Refused, request } from "./wire.js";

export const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
let path;
let fetches = 0;
let fetching;

// The board's pad of numbers, made out to one figure.
function hitPad(id, name) {
  const pad = document.createElement("div");
  pad.append(document.getElementById("hit-pad").content.cloneNode(true));
  pad.firstElementChild.textContent = name;
  for (const { dataset } of pad.querySelectorAll("[data-act]")) {
    dataset.act = JSON.stringify({ ...JSON.parse(dataset.act), figures: [id] });
    dataset.says = dataset.says.split("…").join(name);
  }
  return pad.innerHTML;
}

// The sheet is up before its content comes, so that a quick second tap never reaches the board.
export async function open(wanted, tile) {
  const mine = ++fetches;
  const name = tile?.dataset.hits;
  steadily(() => {
    path = body.dataset.path = wanted;
    body.innerHTML = name ? hitPad(Number(tile.parentElement.dataset.id), name) : '<h2 id="sheet-title">One moment…</h2>';
    body.className = "loading";
    if (!sheet.open) sheet.showModal();
    body.focus({ preventScroll: true });
  }, true);
  placeNotices();
  history[history.state ? "replaceState" : "pushState"]({ sheet: wanted }, "");
  fetching?.abort(); // which stops a forecast that nobody waits for
  fetching = new AbortController();
  if (wanted.startsWith("/part/advice")) showProgress(wanted, mine);
  try {
    const html = await request(wanted, undefined, 300_000, fetching);
    if (mine === fetches) present(html);
  } catch (error) {
    if (mine !== fetches || (name && !(error instanceof Refused))) return;
    close();
    complain(error);
  }
}

async function showProgress(wanted, mine) {
  const bar = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: "Fighting it out" });
  body.append(Object.assign(document.createElement("p"), { textContent: "Fighting it out many times over. You can close this and play on." }), bar);
  while (mine === fetches && bar.isConnected) {
    await new Promise((resume) => setTimeout(resume, 250));
    const { progress = 0 } = await request(`${wanted}&progress`).catch(() => ({}));
    bar.value = Math.max(bar.value, progress);
  }
}

function present(html) {
  const isNew = isLoading();
  steadily(() => {
    if (isNew && !body.querySelector("#hitting")) body.innerHTML = html;
    else morph(body, html);
    body.className = isNew ? "" : "changed";
    if (isNew) restoreDrafts(body);
  }, isNew);
}

export const isLoading = () => body.classList.contains("loading");

export function close() {
  fetches++;
  fetching?.abort();
  path = undefined;
  if (sheet.open) steadily(() => sheet.close(), true);
  placeNotices();
  // Its place in the history is kept for the next sheet, since going back takes time.
  if (history.state?.sheet) history.replaceState({}, "");
}

// Show it afresh, if it is about something that changes. What was typed in it stays.
export async function follow() {
  if (!path || !body.querySelector("[data-live]") || body.querySelector(".pending")) return;
  const mine = ++fetches;
  try {
    const html = await request(path);
    if (mine === fetches) present(html);
  } catch (error) {
    if (mine !== fetches || !(error instanceof Refused)) return;
    close();
    complain(error);
  }
}

sheet.addEventListener("close", () => sheet.open || !path || close());
addEventListener("popstate", ({ state }) => {
  if (state?.sheet) open(state.sheet);
  else if (sheet.open) close();
  else if (!state) history.back(); // past the place that was kept
});

// As it was when this screen was last shown.
export function restoreSheet() {
  if (history.state?.sheet) open(history.state.sheet);
  else if (sheet.open) close();
}
