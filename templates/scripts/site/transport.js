// All that knows how `respond` is reached: here in a worker (see worker.js). The root element's
// `data-python` says whether that is `loading` or `ready`, or why it is not.
const LONG = 10_000; // ms for which overtaken work is left to run, since stopping it restarts Python
const release = one("#words").dataset.release;
const jobs = []; // the requests that wait, after the one under way
let worker = null;
let underWay = null;

const python = () => document.documentElement.dataset.python;
const setPython = (status) => (document.documentElement.dataset.python = status);

function startWorker(cache = "default") {
  worker?.terminate();
  underWay = null;
  if (location.protocol === "file:") return setPython("unserved");
  setPython("loading");
  const files = JSON.parse(release);
  for (const file of Object.values(files)) file.url = new URL(file.url, location).href;
  const own = (worker = new Worker(files["worker.js"].url, { type: "module" }));
  own.onmessage = ({ data }) => own === worker && Object.entries(data).forEach(([type, facts]) => reports[type](facts));
  own.onerror = (event) => {
    event.preventDefault();
    console.error(event.message);
    if (underWay) return stop(underWay, words().fault); // as when memory runs out
    own.terminate();
    worker = null;
    setPython("failed");
  };
  own.postMessage({ files, cache });
}

const reports = {
  loading: ([done, total]) => all(".python progress").forEach((bar) => setBar(bar, done, done && done < total && total)),
  ready() {
    setPython("ready");
    sendNext();
    navigator.serviceWorker?.register("offline.js").catch(console.error); // by now its files have come
  },
  progress: (counts) => underWay?.onProgress?.(...counts),
  async draw([svg, zoom]) {
    const asker = worker;
    asker.postMessage({ drawn: await png(svg, zoom).catch(console.error) });
  },
  reply(text) {
    underWay.resolve(JSON.parse(text));
    underWay = null;
    sendNext();
  },
};

function sendNext() {
  if (python() !== "ready" || underWay || !jobs.length) return;
  underWay = jobs.shift();
  underWay.onStart?.();
  worker.postMessage({ request: underWay.request });
}

function stop(job, failure) {
  job.resolve({ failure });
  if (job === underWay) startWorker();
  else if (jobs.includes(job)) jobs.splice(jobs.indexOf(job), 1);
}

// Gives the reply, once Python is ready. Aborting `signal` stops the work.
function request(job, action, body, { signal, ...callbacks } = {}) {
  return new Promise((resolve) => {
    const own = { request: JSON.stringify([job, action, document.documentElement.lang, body]), resolve, ...callbacks };
    signal?.addEventListener("abort", () => stop(own, words().cancelled));
    jobs.push(own);
    sendNext();
  });
}

async function png(svg, zoom) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const size = { width: Math.round(image.width * zoom), height: Math.round(image.height * zoom) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  pen.fillRect(0, 0, size.width, size.height);
  pen.drawImage(image, 0, 0, size.width, size.height);
  return (await new Promise((resolve) => canvas.toBlob(resolve))).arrayBuffer();
}

// The files of this page's release may be gone from the host. Then only a reload mends it.
onClick("[data-retry]", async () => {
  setPython("loading");
  await firstPage(document.documentElement.lang);
  startWorker("reload");
});

// Without HTTPS there is no service worker, and the page must not promise to work offline.
navigator.serviceWorker?.ready.then(() => document.documentElement.toggleAttribute("data-kept", true));
startWorker();
