// A form as JSON. "when[]" gathers a list, "values.hp" nests, and each data-row is one object.
import { Refused } from "./wire.js";

const MOST_BYTES = 20_000_000;

export async function read(form) {
  const data = fieldsOf(form);
  for (const field of form.querySelectorAll("[type=file]")) data[field.name] = await Promise.all([...field.files].map(upload));
  return data;
}

// All but its files.
export function fieldsOf(form) {
  const data = {};
  const rows = new Map([...form.querySelectorAll("[data-row]")].map((row) => [row, {}]));
  if (rows.size) data.rows = [...rows.values()];
  for (const field of form.querySelectorAll("[name]:not([type=file])")) {
    const [name, value] = entryOf(field, "changesOnly" in form.dataset);
    const row = rows.get(field.closest("[data-row]"));
    if (value === undefined) continue;
    if (row) row[name] = row[name] ? `${row[name]}, ${value}` : value;
    else put(data, name.split("."), value);
  }
  return data;
}

function put(data, [key, ...deeper], value) {
  const name = key.replace("[]", "");
  if (deeper.length) {
    data[name] ??= {};
    put(data[name], deeper, value);
  } else data[name] = key.endsWith("[]") ? [...(data[name] ?? []), value] : value;
}

export function isChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  return field.value !== (field.defaultValue ?? (field.querySelector("[selected]") ?? field.options[0]).value);
}

function entryOf(field, changesOnly) {
  const { name, type, value, checked, dataset } = field;
  // In a list that figures have already, a tick adds to it, and a tick taken off takes from it.
  if (changesOnly && type === "checkbox") return [`${checked ? "plus" : "minus"}.${name}[]`, isChanged(field) ? value : undefined];
  if (changesOnly || "fix" in dataset) return [name, isChanged(field) ? value : undefined];
  if (type === "checkbox") return [name, field.hasAttribute("value") ? (checked ? value : undefined) : checked];
  if (value === "" && !("keepBlank" in dataset)) return [name];
  if (dataset.prefix) return [name, dataset.prefix + value];
  if (dataset.suffix) return [name, Number(value) ? value + dataset.suffix : undefined];
  return [name, type === "number" ? Number(value) : value];
}

function upload(file) {
  if (file.size > MOST_BYTES) throw new Refused(`${file.name}: A file can be at most 20 MB here.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Refused(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

// Another band, on the same side as the last.
export function anotherRow(form, focus = true) {
  const side = [...form.querySelectorAll("[data-row] [name=side]")].pop()?.value;
  const row = form.querySelector("template").content.firstElementChild.cloneNode(true);
  form.querySelector("[data-does=another]").before(row);
  if (side) row.querySelector("[name=side]").value = side;
  if (focus) row.querySelector("[name=name]").focus();
}

export function clearFaults(form) {
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

// Beside the field at fault, or else beside the button. It stays until the form is sent again.
export function showFault(form, error, button) {
  const within = error.row ? form.querySelectorAll("[data-row]")[error.row - 1] : form;
  const names = [error.field, `values.${error.field}`, `plus.${error.field}`, `${error.field}[]`];
  const field = [...(within?.querySelectorAll("[name]:not([type=checkbox])") ?? [])].find(
    (each) => names.includes(each.name) && Boolean(error.row) === Boolean(each.closest("[data-row]")),
  );
  const fault = Object.assign(document.createElement("p"), { className: "fault" });
  fault.setAttribute("role", "alert");
  fault.textContent = field ? error.bare : error.message;
  const place = field ?? (button.isConnected ? button : form.lastElementChild);
  (place.closest(".fields, .buttons, .inline, .begin") ?? place.closest("label") ?? place).after(fault);
  for (let fold = fault.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  field?.setAttribute("aria-invalid", "true");
  field?.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
