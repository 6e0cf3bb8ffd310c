// Keeping the board up to date, without moving it under the player's finger.
import { morph } from "./morph.js";
import { request } from "./wire.js";

const byId = (id) => document.getElementById(id);
const shown = () => ({
  ...byId("top").dataset,
  attend: document.querySelector("[data-attend]")?.dataset.attend,
});

// The figure last tapped stays where it is on the screen, whatever appears above it.
let lastTile;
addEventListener("click", ({ target }) => target.closest("dialog") || (lastTile = target.closest(".tiles li")));

export async function catchUp(entries) {
  if (entries !== Number(shown().entries)) await refresh();
}

export async function refresh() {
  const html = await request("/part/board").catch(() => ""); // the live line will try again
  const before = shown();
  if (!(Number(html.match(/data-entries="(\d+)"/)?.[1]) > Number(before.entries))) return;
  const top = lastTile?.getBoundingClientRect().top;
  const focused = document.activeElement;
  morph(byId("board"), html);
  if (lastTile?.isConnected && top > 0 && top < innerHeight) scrollBy(0, lastTile.getBoundingClientRect().top - top);
  if (!focused.isConnected) (lastTile?.firstElementChild ?? byId("next"))?.focus({ preventScroll: true });
  const after = shown();
  if (after.attend && after.attend !== before.attend) {
    scrollTo(0, 0);
    attend();
  }
  // A finger already on its way to "Next turn" was meant for the turn that has just ended.
  if (after.turn !== before.turn && byId("next")) {
    byId("next").setAttribute("aria-disabled", "true");
    setTimeout(() => byId("next").removeAttribute("aria-disabled"), 700);
  }
}

export function attend() {
  byId("asked-title")?.focus({ preventScroll: true });
}
