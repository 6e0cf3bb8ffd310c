// The referee, as Python in a worker. It answers one request at a time, and only once it is saved.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";
import { HOME, Keeper, Unsaved } from "./storage.js";

const SITE = "/site";
const SEE_NEW_FILES = `import sys; sys.path_importer_cache.pop("${SITE}", None); None`;
const here = (name) => new URL(name, import.meta.url).href;

// A host need not know the type of a .wasm file.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const isKnown = response.headers.get("content-type") === "application/wasm";
  return isKnown ? instantiate(response, imports) : WebAssembly.instantiate(await response.arrayBuffer(), imports);
};

async function fetchPack(name) {
  const response = await fetch(here(`${name}.pack`));
  const whole = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await whole.arrayBuffer());
}

function unpack({ FS }, pack) {
  let at = pack.indexOf(10) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(pack.subarray(0, at))))) {
    FS.mkdirTree(`${SITE}/${name.slice(0, name.lastIndexOf("/"))}`);
    FS.writeFile(`${SITE}/${name}`, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function start() {
  let steps = 0;
  const step = (result) => {
    postMessage({ progress: ++steps / 5 });
    return result;
  };
  const core = fetchPack("core").then(step);
  const python = loadPyodide({
    createPyodideModule,
    indexURL: here("./"),
    stdLibURL: here("python.zip"),
    lockFileURL: here("pyodide.json"),
    env: { MORALE_HOME: HOME, PYTHONPATH: SITE },
  }).then(step);
  const [pyodide, pack] = await Promise.all([python, core]);
  unpack(pyodide, pack);
  const keeper = new Keeper(pyodide.FS);
  const trouble = await keeper.open().then(step);
  pyodide.runPython(SEE_NEW_FILES);
  const pocket = pyodide.pyimport("morale.web.pocket");
  postMessage({ progress: 1, trouble });
  self.pyodide = pyodide; // for the benchmark, which reads its memory
  return { pyodide, keeper, answer: pocket.answer };
}

const refusal = (error, status = 503) => ({ status, headers: { "Content-Type": "application/json" }, body: JSON.stringify({ error }) });

// Requests run in order, but one that must first fetch a package holds no other up.
let queue = Promise.resolve();
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

async function respond({ pyodide, keeper, answer }, { method, path, query, body, onlyReads }) {
  const run = () => {
    const reply = answer(method, path, query, body ?? "", onlyReads ? (done) => postMessage({ done }) : undefined);
    const [status, lacking, headers, content] = reply.toJs({ dict_converter: Object.fromEntries });
    reply.destroy();
    return { status, lacking, headers, body: content };
  };
  for (const fetched = new Set(); ; ) {
    const reply = await inTurn(() => (onlyReads ? keeper.catchUp().then(run) : keeper.holding(run)));
    if (!reply.lacking) return reply;
    if (fetched.has(reply.lacking)) throw new Error(`No module ${reply.lacking}`);
    const pack = await fetchPack(reply.lacking).catch(() => undefined);
    if (!pack) return refusal("That needs a part of the app which has not been fetched yet. Try again with a connection.");
    fetched.add(reply.lacking);
    unpack(pyodide, pack);
    pyodide.runPython(SEE_NEW_FILES);
  }
}

const engine = start().catch((error) => {
  console.error(error);
  postMessage({ failed: true });
  return new Promise(() => {});
});
self.onmessage = async ({ data }) => {
  const reply = await respond(await engine, data).catch((error) => {
    if (error instanceof Unsaved) return refusal(error.message);
    console.error(error);
    return refusal("The referee could not do that. If it goes on, close the app and open it again.", 500);
  });
  postMessage({ ...reply, id: data.id });
};
