// What a tap does is written on its button:
//   data-act    an action for the battle      data-sheet  a part to show in the sheet
//   data-post   somewhere to send its form    data-get    a part to fetch; both go data-into an id
import { anotherRow, read } from "./forms.js";
import { morph } from "./morph.js";
import { Refused, act, request, watch } from "./wire.js";

const byId = (id) => document.getElementById(id);
const pause = (time) => new Promise((resume) => setTimeout(resume, time));
const [board, sheet, sheetBody, alert] = ["board", "sheet", "sheet-body", "alert"].map(byId);
const DOUBLE_TAP = 300;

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

const shown = () => ({ ...byId("top").dataset, attend: document.querySelector("[data-attend]")?.dataset.attend });

async function refresh() {
  const html = await request("/part/board");
  const before = shown();
  if (Number(html.match(/data-entries="(\d+)"/)[1]) <= Number(before.entries)) return;
  morph(board, html);
  const after = shown();
  if (after.attend && after.attend !== before.attend) {
    scrollTo({ top: 0 });
    if (!sheet.open) byId("asked-title")?.focus({ preventScroll: true });
  }
  // A finger already on its way to "Next turn" was meant for the turn that has just ended.
  if (after.turn !== before.turn && byId("next")) {
    byId("next").setAttribute("aria-disabled", "true");
    setTimeout(() => byId("next").removeAttribute("aria-disabled"), 700);
  }
}

let openings = 0;
async function open(path) {
  const opening = ++openings;
  const present = (html) => {
    if (opening !== openings) return;
    sheetBody.innerHTML = html;
    if (!sheet.open) sheet.showModal();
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
    await act({ ...JSON.parse(dataset.act), ...fields }).finally(() => refresh().catch(() => {}));
    form?.reset();
    return sheet.close();
  }
  const answer = dataset.get
    ? await request(dataset.get + encodeURIComponent(control.value))
    : await request(dataset.post, { ...fields, ...JSON.parse(dataset.with ?? "{}") });
  if (dataset.into) {
    byId(dataset.into).innerHTML = answer;
    byId(dataset.into).scrollIntoView({ block: "nearest" });
  } else if (answer.go) {
    sessionStorage.notes = (answer.notes ?? []).join(" ");
    location.assign(answer.go);
    await pause(5000); // take no more taps while the next page loads
  } else if (dataset.then) await open(dataset.then);
  else sheet.close();
}

// The second half of a double tap must not land on whatever has appeared under the finger.
// Real dice do come up the same twice running, so their keypad waits only for the server.
async function tapped(control, form) {
  const { classList } = document.body;
  if (classList.contains("busy") || control.ariaDisabled) return;
  classList.add("busy");
  alert.textContent = "";
  const slow = setTimeout(() => classList.add("slow"), DOUBLE_TAP);
  const settled = pause("repeats" in control.dataset ? DOUBLE_TAP / 2 : DOUBLE_TAP);
  await perform(control, form).catch(complain);
  clearTimeout(slow);
  await settled;
  classList.remove("busy", "slow");
}

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const backdrop = target === sheet && !document.body.classList.contains("busy");
  if (target === alert) alert.textContent = "";
  else if (backdrop || button?.matches("[data-close]")) sheet.close();
  else if (button?.matches("[data-another]")) anotherRow(button);
  else if (button && !button.form) tapped(button);
});
addEventListener("submit", (event) => {
  event.preventDefault();
  tapped(event.submitter, event.target);
});
addEventListener("change", ({ target }) => target.dataset.get && perform(target).catch(complain));
addEventListener("input", ({ target }) => target.form?.querySelector("[data-stale]")?.replaceChildren());
addEventListener("pageshow", () => document.body.classList.remove("busy", "slow"));
sheet.addEventListener("close", () => {
  if (!sheet.open) openings++;
  document.body.append(alert);
});

if (sessionStorage.notes) tell(sessionStorage.notes, true);
delete sessionStorage.notes;
if (board) {
  const news = (entries) => entries !== Number(shown().entries) && refresh().catch(() => {});
  watch(news, (message) => tell(message, true));
}
