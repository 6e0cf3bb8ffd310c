// What this tab keeps over a reload. Where the browser blocks its storage, it lasts until then.
const scope = () => `${new URLSearchParams(location.search).get("key")} ${document.body.dataset.battle ?? ""}`;
const kept = new Map();

export function remember(name, value, everywhere = false) {
  const key = everywhere ? name : `${scope()} ${name}`;
  kept.set(key, value);
  try {
    sessionStorage.removeItem(key);
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Blocked or full.
  }
}

export function recall(name, everywhere = false) {
  const key = everywhere ? name : `${scope()} ${name}`;
  try {
    return kept.get(key) ?? JSON.parse(sessionStorage.getItem(key)) ?? undefined;
  } catch {
    return undefined;
  }
}
