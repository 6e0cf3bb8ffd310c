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

export async function open(wanted) {
  const mine = ++fetches;
  const present = (html) => {
    if (mine !== fetches) return;
    steadily(() => {
      path = body.dataset.path = wanted;
      body.innerHTML = html;
      body.classList.remove("changed");
      if (!sheet.open) sheet.showModal();
      body.focus({ preventScroll: true });
      sheet.scrollTop = 0;
      restoreDrafts(body);
    }, true);
    placeNotices();
    history[history.state ? "replaceState" : "pushState"]({ sheet: wanted }, "");
  };
  const slow = setTimeout(present, 400, '<h2 id="sheet-title">Working it out…</h2>');
  try {
    present(await request(wanted));
  } catch (error) {
    if (mine === fetches) close();
    complain(error);
  } finally {
    clearTimeout(slow);
  }
}

export function close() {
  fetches++;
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
    if (mine !== fetches) return;
    steadily(() => {
      morph(body, html);
      body.classList.add("changed");
    });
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
if (history.state?.sheet) open(history.state.sheet);
