// A form as JSON. "when[]" gathers a list, "values.hp" nests, and each data-row is one object.
import { Refused } from "./wire.js";

const MOST_BYTES = 20_000_000;

export async function read(form) {
  const data = {};
  const rows = new Map();
  for (const field of form.querySelectorAll("[name]")) {
    const value = await valueOf(field, "changesOnly" in form.dataset);
    if (value === undefined) continue;
    const row = field.closest("[data-row]");
    const [outer, inner] = field.name.split(".");
    if (row) {
      if (!rows.has(row)) (data[row.dataset.row] ??= []).push(rows.set(row, {}).get(row));
      rows.get(row)[field.name] = value;
    } else if (outer.endsWith("[]")) (data[outer.slice(0, -2)] ??= []).push(value);
    else if (inner) (data[outer] ??= {})[inner] = value;
    else data[outer] = value;
  }
  return data;
}

async function valueOf(field, changesOnly) {
  const { type, value, dataset } = field;
  if (type === "file") return Promise.all([...field.files].map(upload));
  if (type === "checkbox") {
    if (!field.hasAttribute("value")) return field.checked;
    return field.checked ? value : undefined;
  }
  if (changesOnly) {
    const was = field.defaultValue ?? field.querySelector("[selected]").value;
    return value === was ? undefined : value;
  }
  if (value === "" && !("keepBlank" in dataset)) return undefined;
  if (dataset.prefix) return dataset.prefix + value;
  return type === "number" ? Number(value) : value;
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
export function anotherRow(button) {
  const last = button.previousElementSibling;
  const row = last.cloneNode(true);
  for (const field of row.querySelectorAll("[name]:not([name=side])")) field.value = "";
  last.after(row);
  row.querySelector("[name=name]").focus();
}
