// Talking to the server. The key goes with each request, so every tab keeps its own seat.
const here = new URLSearchParams(location.search);
const BATTLE = document.body.dataset.battle;
const SILENCE = 3000; // the server speaks every second

// The server said no, and nothing was changed. Any other error leaves that unknown.
export class Refused extends Error {
  constructor(message, { field, row, cause, status } = {}) {
    super(message);
    Object.assign(this, { field, row, bare: cause ?? message, status });
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function address(path, byName = false) {
  const url = new URL(path, location);
  if (BATTLE && !byName) url.searchParams.set("number", BATTLE);
  else if (here.get("battle")) url.searchParams.set("battle", here.get("battle"));
  return url;
}

export async function request(path, body, patience = 60_000, attempt = new AbortController()) {
  const timer = setTimeout(() => attempt.abort(), patience);
  try {
    const response = await fetch(address(path), {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { Authorization: `Bearer ${here.get("key")}` },
      signal: attempt.signal,
    });
    const isJson = response.headers.get("content-type")?.includes("json");
    const answer = await (isJson ? response.json() : response.text());
    if (response.ok) return answer;
    throw new Refused(answer.error ?? "The referee could not do that.", { ...answer, status: response.status });
  } finally {
    clearTimeout(timer);
  }
}

// `news` gets the length of the log every second. `line` gets "up", "silent", or why it is shut.
export function watch(news, line) {
  let socket, timer;
  let shut = false;
  function listen(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!shut) line("silent");
      connect();
    }, wait);
  }
  function connect() {
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    // Once its battle is gone, a tab looks out for a new one of that name.
    const url = address(`/api/live?key=${encodeURIComponent(here.get("key"))}`, shut);
    socket = new WebSocket(url.href.replace("http", "ws"));
    listen(SILENCE);
    socket.onclose = () => listen(500);
    socket.onmessage = ({ data }) => {
      const { battle, entries, error } = JSON.parse(data);
      listen(SILENCE);
      if (error) {
        socket.onclose = null;
        if (!shut) line(error);
        shut = true;
      } else if (String(battle) !== BATTLE) location.reload();
      else {
        shut = false;
        line("up");
        news(entries);
      }
    };
  }
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
