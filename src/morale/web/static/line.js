// The way to the referee: a server. The pocket app has a line.js of its own, and differs in no other.
const SILENCE = 3000; // the server speaks every second
const key = new URLSearchParams(location.search).get("key");

// The key goes with each request, so every tab keeps its own seat.
export const exchange = (url, { body, signal }) => fetch(url, { method: body ? "POST" : "GET", body, signal, headers: { Authorization: `Bearer ${key}` } });
export const reload = () => location.reload();

export async function go(address) {
  location.assign(address);
  await new Promise((resume) => setTimeout(resume, 5000)); // no second tap while the next page loads
}

// `news` gets the length of the log every second. `line` gets "up", "silent", or why it is shut.
export function watch(address, news, line) {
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
    const url = address(`/api/live?key=${encodeURIComponent(key)}`, shut);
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
      } else if (String(battle) !== document.body.dataset.battle) reload();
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
