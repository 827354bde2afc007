// Python in a worker. It answers each request as `tracer serve` does (see tracer/site/worker.py).
const PATIENCE = 60_000; // ms for a download that has stalled
let cache; // "reload" after a failure, which may have left half a file in the browser's cache
let files; // the release's, by name: { url, size }
let answer;
let converter; // pandoc, from its first use
let drawn; // takes the picture that the page was asked to draw

// Starts these downloads, and gives a promise of each one's unpacked bytes.
function download(names, type) {
  const total = names.reduce((sum, name) => sum + files[name].size, 0);
  const stalled = new AbortController();
  let [done, timer] = [0];
  function report() {
    postMessage({ [type]: [done, total] });
    clearTimeout(timer);
    if (done < total) timer = setTimeout(() => stalled.abort(), PATIENCE);
  }
  function count(chunk, next) {
    done += chunk.length;
    report();
    next.enqueue(chunk);
  }
  report();
  return names.map(async (name) => {
    const response = await fetch(files[name].url, { cache, signal: stalled.signal });
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  });
}

// An archive is a line of JSON with each file's path and size, and then the files.
function filesIn(archive) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(start, (start += size))]));
}

async function startPython(archive) {
  const own = filesIn(archive);
  const module = (name) => import(URL.createObjectURL(new Blob([own.get(name)], { type: "text/javascript" })));
  const [loader, runtime] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  // Left to itself, Pyodide would show no progress, need the host to know WebAssembly's type, and hang on a failure.
  const [network, headers] = [fetch, { "Content-Type": "application/wasm" }];
  self.fetch = async (url) => new Response(own.get(String(url).split("/").at(-1)), { headers });
  const python = await loader.loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule: runtime.default });
  self.fetch = network;
  return python;
}

async function start() {
  const [pyodide, ...rest] = download(["pyodide.bin", "libraries.bin", "program.bin"], "loading");
  const [python, ...archives] = await Promise.all([pyodide.then(startPython), ...rest]);
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  for (const [name, bytes] of archives.flatMap((archive) => [...filesIn(archive)])) {
    python.FS.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
  }
  // Imports make many objects and little garbage, so searching them for it only wastes time.
  python.runPython("import gc, importlib; importlib.invalidate_caches(); gc.set_threshold(200_000)");
  const worker = python.pyimport("tracer.site.worker");
  const run = (name, ...given) =>
    errands[name](...given.map((x) => x?.toJs?.({ dict_converter: Object.fromEntries }) ?? x)).then(python.toPy, console.error);
  answer = (request) => worker.answer(request, progress, run);
}

let reported = 0;
function progress(done, total) {
  if (performance.now() - reported < 100) return;
  reported = performance.now();
  postMessage({ progress: [done, total] });
}

const errands = {
  // Only the page has the fonts.
  draw(svg, zoom) {
    postMessage({ draw: [svg, zoom] });
    return new Promise((resolve) => (drawn = resolve));
  },
  async pandoc(settings, html, given) {
    if (!converter) {
      const [wasm] = download(["pandoc.bin"], "progress");
      cache = "reload"; // for another try
      await wasm;
      postMessage({ progress: [0, 0] });
      converter = await (await import(files["core.js"].url)).createPandocInstance(await wasm);
    }
    const blobs = Object.fromEntries(Object.entries(given).map(([name, data]) => [name, new Blob([data])]));
    const written = await converter.convert({ ...settings, "output-file": "output" }, html, blobs);
    if (!written.files.output) throw new Error(written.stderr);
    return written.files.output.arrayBuffer();
  },
};

onmessage = async ({ data }) => {
  try {
    if ("drawn" in data) return drawn(data.drawn);
    if (data.request) return postMessage({ reply: await answer(data.request) });
    ({ files, cache } = data);
    await start();
    postMessage({ ready: true });
  } catch (error) {
    reportError(error); // which reaches the page
  }
};
