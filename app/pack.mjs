// Runs pack.py inside Pyodide, since bytecode must come from the Python that will run it.
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const work = argv[2];
const { loadPyodide } = await import(pathToFileURL(join(work, "pyodide/pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", work);
pyodide.runPython("import runpy; runpy.run_path('/work/pack.py', run_name='__main__')");
