// Node runs this in the folder where a site is being built (see tracer/site/bytecode.py).
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

try {
  const env = {
    PYTHONHASHSEED: "0", // so that the bytecode, and the files' names, stay the same from one build to the next
    PYTHONNODEBUGRANGES: "1", // the columns for tracebacks would be a quarter of the download
    PYTHONDONTWRITEBYTECODE: "1",
  };
  const python = await loadPyodide({ env });
  python.mountNodeFS("/build", fileURLToPath(new URL(".", import.meta.url)));
  python.runPython("import sys; sys.path += ['/build/program', '/build/libraries']");
  python.pyimport("tracer.site.bytecode").compile_folders("/build/program", "/build/libraries", "/build/stdlib");
} catch (error) {
  console.error(error.message); // Node would quote Pyodide's one line of source
  process.exit(1);
}
