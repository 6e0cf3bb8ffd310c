// Choosing several figures, to act on them once.
import { steadily } from "./guard.js";

const byId = (id) => document.getElementById(id);
let chosen; // a set of ids, while the player is choosing

export const isChoosing = () => Boolean(chosen);

export function setChoosing(on) {
  chosen = on ? new Set() : undefined;
  steadily(paintChoice, true);
}

// One tile, or all who stand in a band or a side.
export function choose(control) {
  const group = control.closest(".tiles li, .unit, .band, .side");
  const tiles = group.matches("li") ? [group] : [...group.querySelectorAll(".tiles li:not(.down)")];
  const ids = tiles.map((tile) => tile.dataset.id);
  const all = ids.every((id) => chosen.has(id));
  for (const id of ids) chosen[all ? "delete" : "add"](id);
  paintChoice();
}

export function paintChoice() {
  document.body.classList.toggle("choosing", isChoosing());
  for (const tile of document.querySelectorAll(chosen ? ".tiles li" : ".tiles li:has([aria-pressed])")) {
    if (chosen) tile.firstElementChild.setAttribute("aria-pressed", chosen.has(tile.dataset.id));
    else tile.firstElementChild.removeAttribute("aria-pressed");
  }
  for (const unit of document.querySelectorAll(".unit")) unit.classList.toggle("chosen", Boolean(unit.querySelector("[aria-pressed=true]")));
  if (!chosen) return;
  byId("chosen").disabled = !chosen.size;
  byId("chosen").textContent = chosen.size ? `Act on ${chosen.size}` : "Tap the figures";
  byId("chosen").dataset.sheet = `/part/figures?id=${[...chosen].join()}`;
}
