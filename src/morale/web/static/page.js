// What a tap does is written on its button:
//   data-act    an action for the battle      data-sheet  a part to show in the sheet
//   data-post   somewhere to send its form    data-get    a part to fetch; both go data-into an id
import { attend, catchUp, refresh } from "./board.js";
import { anotherRow, read } from "./forms.js";
import { Refused, act, request, watch } from "./wire.js";

const byId = (id) => document.getElementById(id);
const pause = (time) => new Promise((resume) => setTimeout(resume, time));
const [board, sheet, sheetBody, alert] = ["board", "sheet", "sheet-body", "alert"].map(byId);
const DOUBLE_TAP = 320;

let fading;
function tell(message, stay = false) {
  (sheet.open ? sheet : document.body).append(alert); // an open dialog covers all else
  alert.textContent = message;
  clearTimeout(fading);
  if (!stay) fading = setTimeout(() => (alert.textContent = ""), 4000 + 50 * message.length);
}

function complain(error) {
  tell(error instanceof Refused ? error.message : "The server does not answer. Is morale serve running?");
}

let openings = 0;
async function open(path) {
  const opening = ++openings;
  const present = (html) => {
    if (opening !== openings) return;
    sheetBody.innerHTML = html;
    if (!sheet.open) sheet.showModal();
    sheetBody.focus({ preventScroll: true });
    sheet.scrollTop = 0;
  };
  const slow = setTimeout(present, 250, '<h2 id="sheet-title">Working it out…</h2>');
  try {
    present(await request(path));
  } catch (error) {
    sheet.close();
    complain(error);
  } finally {
    clearTimeout(slow);
  }
}

async function perform(control, form) {
  const { dataset } = control;
  if (dataset.confirm && !confirm(dataset.confirm)) return;
  if (dataset.sheet) return Promise.race([open(dataset.sheet), pause(250)]);
  const fields = form ? await read(form) : {};
  if (dataset.act) {
    const unchanged = form && "changesOnly" in form.dataset && !fields.values;
    if (!unchanged) await act({ ...JSON.parse(dataset.act), ...fields }).finally(refresh);
    form?.reset();
    if (!sheet.open) return;
    sheet.close();
    return attend();
  }
  if (form && dataset.into) byId(dataset.into).replaceChildren();
  const answer = dataset.get
    ? await request(dataset.get + encodeURIComponent(control.value))
    : await request(dataset.post, { ...fields, ...JSON.parse(dataset.with ?? "{}") });
  if (dataset.into) {
    byId(dataset.into).innerHTML = answer;
    byId(dataset.into).scrollIntoView({ block: "nearest" });
    if (!control.isConnected) byId(dataset.into).querySelector("select, button")?.focus();
  } else if (answer.go) {
    sessionStorage.notes = (answer.notes ?? []).join(" ");
    location.assign(answer.go);
    await pause(5000); // take no more taps while the next page loads
  } else if (dataset.then) await open(dataset.then);
  else sheet.close();
}

// The second half of a double tap must do nothing, whatever has appeared under the finger by then.
function shield({ clientX, clientY }) {
  const cover = Object.assign(document.createElement("div"), { id: "shield" });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_TAP);
}

async function tapped(control, form) {
  const { classList } = document.body;
  if (classList.contains("busy") || control.ariaDisabled) return;
  classList.add("busy");
  alert.textContent = "";
  const slow = setTimeout(() => classList.add("slow"), DOUBLE_TAP);
  // No shield can cover a sheet, so there every button waits.
  const settled = (sheet.open || control.dataset.sheet) && pause(DOUBLE_TAP);
  await perform(control, form).catch(complain);
  clearTimeout(slow);
  await settled;
  classList.remove("busy", "slow");
}

// Real dice can be tapped in faster than a slow network answers. Each waits its turn, and is then
// given to the keypad as it stands by then.
let dice = Promise.resolve();
function enter(face) {
  dice = dice.then(() => {
    const key = board.querySelector(`[data-face="${face}"]`);
    return key && perform(key).catch(complain);
  });
}

addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  const idle = !document.body.classList.contains("busy");
  if (button && event.detail && !sheet.open) shield(event);
  if (target === alert) alert.textContent = "";
  else if (target === sheet && idle && !sheet.querySelector("[data-typed]")) sheet.close();
  else if (button?.matches("[data-close]")) sheet.close();
  else if (button?.matches("[data-another]")) anotherRow(button);
  else if (button?.dataset.face) enter(button.dataset.face);
  else if (button && !button.form) tapped(button);
});
addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (!/^\d$/.test(key) || repeat || ctrlKey || metaKey || altKey || target.form) return;
  if (sheet.open) sheet.querySelector("[data-digits]")?.focus();
  else if (board && !board.querySelector('[data-face="10"]')) enter(key);
});
addEventListener("submit", (event) => {
  event.preventDefault();
  tapped(event.submitter, event.target);
});
addEventListener("change", ({ target }) => target.dataset.get && perform(target).catch(complain));
addEventListener("input", ({ target }) => {
  target.dataset.typed = ""; // so that a stray tap beside the sheet does not lose it
  target.form?.querySelector("[data-stale]")?.replaceChildren();
});
addEventListener("pageshow", () => document.body.classList.remove("busy", "slow"));
sheet.addEventListener("close", () => {
  if (!sheet.open) openings++;
  document.body.append(alert);
});

if (sessionStorage.notes) tell(sessionStorage.notes, true);
delete sessionStorage.notes;
if (board) watch(catchUp, (message) => tell(message, true));
