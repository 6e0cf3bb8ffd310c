// What is typed into a form marked data-draft is kept until it is sent or discarded.
import { anotherRow, isChanged } from "./forms.js";
import { recall, remember } from "./memory.js";

const nameOf = (form) => `draft ${form.closest("[data-path]")?.dataset.path ?? location.href} ${form.dataset.draft}`;
const rowsOf = (form) => [...form.querySelectorAll("[data-row]")];
const fieldsOf = (form) => [...form.querySelectorAll("[name]:not([type=file], [type=hidden])")];

function keyOf(field, rows) {
  const which = field.type === "checkbox" ? field.value : field.dataset.suffix;
  return [rows.indexOf(field.closest("[data-row]")), field.name, which].join();
}

export function keepDraft(form) {
  if (!form?.dataset.draft) return;
  const rows = rowsOf(form);
  const typed = fieldsOf(form).filter((field) => isChanged(field) || (rows.length && field.name === "side"));
  const values = typed.map((field) => [keyOf(field, rows), field.type === "checkbox" ? field.checked : field.value]);
  remember(nameOf(form), values.length ? { rows: rows.length, values: Object.fromEntries(values) } : undefined);
  form.classList.toggle("unsaved", values.length > 0);
}

// Gives what was kept, with its name, for an outbox to put back if the form is refused.
export function dropDraft(form) {
  if (!form?.dataset.draft) return undefined;
  const kept = [nameOf(form), recall(nameOf(form))];
  remember(nameOf(form), undefined);
  form.classList.remove("unsaved");
  return kept;
}

export function restoreDrafts(within) {
  for (const form of within.querySelectorAll("[data-draft]")) restoreDraft(form);
}

export function restoreDraft(form) {
  const draft = form?.dataset.draft && recall(nameOf(form));
  if (!draft) return;
  while (rowsOf(form).length < draft.rows) anotherRow(form, false);
  for (const spare of rowsOf(form).slice(draft.rows)) spare.remove();
  const rows = rowsOf(form);
  for (const field of fieldsOf(form)) {
    const value = draft.values[keyOf(field, rows)];
    if (value === undefined) continue;
    field[field.type === "checkbox" ? "checked" : "value"] = value;
    if (isChanged(field)) field.closest("details")?.setAttribute("open", "");
  }
  form.classList.add("unsaved");
  // Counts from a bestiary, and then changes to a reading, are filled in once that is shown again.
  const lacks = (name) => Object.keys(draft.values).some((key) => key.includes(name)) && !form.querySelector(`[name^="${name}"]`);
  const part = lacks("picks[]") ? "bestiary" : lacks("fixes.") && "reading";
  if (part) setTimeout(() => form.querySelector(`[data-into=${part}]`).click());
}
