// Talking to the server. The key goes with each request, so every tab keeps its own seat.
const here = new URLSearchParams(location.search);

export class Refused extends Error {}

function address(path) {
  const url = new URL(path, location);
  if (here.get("battle")) url.searchParams.set("battle", here.get("battle"));
  return url;
}

export async function request(path, body) {
  const response = await fetch(address(path), {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { Authorization: `Bearer ${here.get("key")}` },
    signal: AbortSignal.timeout(60_000),
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const answer = await (isJson ? response.json() : response.text());
  if (!response.ok) throw new Refused(answer.error ?? "The server could not do that.");
  return answer;
}

// An action keeps its id when it is sent again, so it acts once even if only the answer was lost.
export async function act(action) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (let tries = 1; ; tries++) {
    try {
      return await request("/api/act", { id, ...action });
    } catch (error) {
      if (error instanceof Refused || tries === 3) throw error;
      await new Promise((resume) => setTimeout(resume, 700));
    }
  }
}

// Calls `news` with the length of the log, on every change and on every reconnection.
export function watch(news, refused) {
  let socket, timer, watched;
  const retryIn = (wait) => {
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
  };
  function connect() {
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    const url = address(`/api/live?key=${encodeURIComponent(here.get("key"))}`);
    socket = new WebSocket(url.href.replace("http", "ws"));
    retryIn(5000);
    socket.onmessage = ({ data }) => {
      const { battle, entries, error } = JSON.parse(data);
      document.body.classList.remove("offline");
      retryIn(12_000); // the server speaks every few seconds, so silence is a dead line
      document.getElementById("board").inert = Boolean(error);
      if (!error && battle !== (watched ??= battle)) return location.reload(); // a new one of that name
      if (!error) return news(entries);
      socket.onclose = null;
      refused(error);
    };
    socket.onclose = () => {
      document.body.classList.add("offline");
      retryIn(1000);
    };
  }
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
