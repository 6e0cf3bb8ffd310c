// A finger on its way to a control was meant for what was there. So a control that takes another's
// place, or comes to mean something else, takes no tap for a moment. Every other tap counts.
const MOMENT = 450;
const SLACK = 8;
const until = new WeakMap();
let lastTap = { time: -Infinity };

addEventListener("pointerdown", ({ clientX, clientY }) => {
  lastTap = { left: clientX, right: clientX, top: clientY, bottom: clientY, time: performance.now() };
});

export const isGuarded = (control) => (until.get(control) ?? 0) > performance.now();

function meaning(control) {
  const { act = "", sheet, post, position } = control.dataset;
  // On the board, Undo is still Undo when the log has grown. A sheet asks about the battle as it was.
  return [control.closest("dialog") ? act : act.replace(/"seen":\d+/, ""), sheet, post, position].join();
}

function inReach() {
  const found = new Map();
  for (const control of (document.querySelector("dialog[open]") ?? document).querySelectorAll("button, summary")) {
    const box = control.getBoundingClientRect();
    if (box.height && box.bottom > 0 && box.top < innerHeight) found.set(control, { box, meaning: meaning(control) });
  }
  return found;
}

const overlap = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

// If the player asked for the change, as for a sheet, only the second half of a double tap is a danger.
export function steadily(change, asked = false) {
  const before = inReach();
  change();
  const aimedAt = asked ? [] : [...before.values()].map(({ box }) => box);
  if (performance.now() - lastTap.time < MOMENT) aimedAt.push(lastTap);
  for (const [control, now] of inReach()) {
    const was = before.get(control);
    const stayed = was && Math.hypot(was.box.x - now.box.x, was.box.y - now.box.y) <= SLACK;
    const replaces = !(stayed && was.meaning === now.meaning) && aimedAt.some((box) => overlap(box, now.box));
    if (replaces) until.set(control, performance.now() + MOMENT);
    mark(control);
  }
}

function mark(control) {
  if (!isGuarded(control)) return control.removeAttribute("aria-disabled");
  control.setAttribute("aria-disabled", "true");
  setTimeout(mark, until.get(control) - performance.now() + 1, control);
}
