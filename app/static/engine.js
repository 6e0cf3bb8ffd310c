// The workers that run the referee. Forecasts have one of their own, so that no tap waits for them.
const byId = (id) => document.getElementById(id);
const root = document.documentElement.classList;
const FORECASTS = /\/(advice|advise|forecast|simulate)$/;
const CANNOT_START = "The referee could not start. The first visit needs a connection.";
const CANNOT_THINK = "The forecast could not start. Until the app has fetched all of itself, that needs a connection.";

function connect(worker, early = [], tell = () => {}) {
  const waiting = new Map();
  let asked = 0;
  let failure;
  const refusal = () => Response.json({ error: failure }, { status: 503 });
  worker.onmessage = worker.onerror = ({ data = { failed: true } }) => {
    if (data.failed || data.stopped) {
      failure = data.stopped ?? CANNOT_START;
      for (const resolve of waiting.values()) resolve(refusal());
    }
    if (!data.id) return tell(data);
    waiting.get(data.id)(new Response(data.body, data));
    waiting.delete(data.id);
  };
  early.forEach(worker.onmessage);
  return (message) =>
    new Promise((resolve) => {
      if (failure) return resolve(refusal());
      waiting.set(++asked, resolve);
      worker.postMessage({ ...message, id: asked });
    });
}

let started;
export const ready = new Promise((resolve) => {
  started = resolve;
});

function showProgress({ progress, failed, trouble }) {
  if (failed) {
    root.add("failed");
    byId("starting-words").textContent = CANNOT_START;
  } else if (progress < 1) byId("starting").querySelector("progress").value = progress;
  else {
    root.add("started");
    started(trouble);
  }
}

const play = window.engine ? connect(window.engine.worker, window.engine.early, showProgress) : () => new Promise(() => {});
let thinker;

// A forecast cannot be interrupted, so one that nobody waits for is ended with its worker.
function forecast(message, signal) {
  if (new URLSearchParams(message.query).has("progress")) return Response.json({ progress: thinker?.done ?? 0 });
  if (!thinker) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const end = (why) => {
      thinker = undefined;
      worker.terminate();
      worker.onmessage({ data: { stopped: why } });
    };
    const tell = ({ failed, done }) => (failed ? end(CANNOT_THINK) : thinker && done && Object.assign(thinker, { done }));
    thinker = { ask: connect(worker, [], tell), end };
  }
  const { ask, end } = Object.assign(thinker, { done: 0 });
  const stop = () => end("That forecast was stopped.");
  signal?.addEventListener("abort", stop);
  return ask({ ...message, onlyReads: true }).finally(() => signal?.removeEventListener("abort", stop));
}

export async function ask(path, query, body, signal) {
  const message = { method: body ? "POST" : "GET", path, query, body };
  return FORECASTS.test(path) ? forecast(message, signal) : play(message);
}
