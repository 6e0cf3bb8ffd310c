// Asking the referee about the battle that is on the screen.
import { exchange } from "./line.js";

// The referee said no, and nothing was changed. Any other error leaves that unknown.
export class Refused extends Error {
  constructor(message, { field, row, cause, status } = {}) {
    super(message);
    Object.assign(this, { field, row, bare: cause ?? message, status });
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function address(path, byName = false) {
  const url = new URL(path, location);
  const [number, name] = [document.body.dataset.battle, new URLSearchParams(location.search).get("battle")];
  if (number && !byName) url.searchParams.set("number", number);
  else if (name) url.searchParams.set("battle", name);
  return url;
}

export async function request(path, body, patience = 60_000, attempt = new AbortController()) {
  const timer = setTimeout(() => attempt.abort(), patience);
  try {
    const response = await exchange(address(path), { body: body && JSON.stringify(body), signal: attempt.signal });
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = await (isJson ? response.json() : response.text());
    if (response.ok) return answer;
    throw new Refused(answer.error ?? "The referee could not do that.", { ...answer, status: response.status });
  } finally {
    clearTimeout(timer);
  }
}
