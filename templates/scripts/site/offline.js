// The service worker keeps one whole release. tracer/site/build.py writes these constants above:
//   NEEDED  the files to keep at once
//   LATER   those to keep from their first use
//   SIZES   in bytes, of most of them
//   COPIES  the folder with this release's copy of each page
const PREFIX = `dendrotrace ${registration.scope} `; // a host may have several sites
const CACHE = PREFIX + COPIES;
const PATIENCE = 3000; // ms for the host to send a page

// A file's name changes with its content, so one from an earlier release's cache will do.
const obtain = async (path) => (await caches.match(path)) ?? fetch(path);

async function keep(path, response) {
  // A file that was still being uploaded must not be kept for good.
  const body = await response.blob();
  if (!response.ok || body.size !== (SIZES[path] ?? body.size)) throw new Error(`${path} did not come whole`);
  // A host may redirect ja.html to ja, and a browser takes no redirected response for a page.
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  await (await caches.open(CACHE)).put(path, new Response(body, { headers }));
}

async function install() {
  await Promise.all(NEEDED.map(async (path) => keep(path, await obtain(path))));
  for (const path of LATER) await caches.match(path).then((earlier) => earlier && keep(path, earlier));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function file(event, path) {
  const response = await caches.match(path);
  if (response) return response;
  const fetched = await fetch(event.request);
  event.waitUntil(keep(path, fetched.clone()).catch(() => {}));
  return fetched;
}

// The host's own page comes first, so that a new release is seen at once.
async function page(request, copy) {
  const asked = fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([asked.catch(() => {}), late]);
  return response?.status < 400 ? response : ((await caches.match(copy)) ?? asked);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const path = event.request.url.replace(registration.scope, "").replace(/[?#].*/, "");
  const copy = [path, `${path}.html`, `${path}index.html`].map((name) => COPIES + name).find((name) => NEEDED.includes(name));
  if (copy) event.respondWith(page(event.request, copy));
  else if ([...NEEDED, ...LATER].includes(path)) event.respondWith(file(event, path));
});
