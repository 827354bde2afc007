"""A static site on a plain file server, whose network can be made to fail."""

import threading
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUBFOLDER = "/some%20course/2027/"

# Starts a worker as the page does, and gives its reply to each request.
REPLIES = """async (requests) => {
  const files = JSON.parse(document.querySelector("#words").dataset.release);
  for (const file of Object.values(files)) file.url = new URL(file.url, location).href;
  const worker = new Worker(files["worker.js"].url, { type: "module" });
  const sent = (message, type) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => type in data && resolve(data[type]);
    worker.onerror = (event) => reject(event.message);
    worker.postMessage(message);
  });
  await sent({ files }, "ready");
  const replies = [];
  for (const request of requests) replies.push(await sent({ request }, "reply"));
  worker.terminate();
  return replies;
}"""


class Host(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.origin = folder, f"http://127.0.0.1:{self.server_port}"
        self.address = self.origin + SUBFOLDER
        self.asked = []  # every request's method and path
        self.cut_off = ()  # the endings of paths that get no answer
        self.python_may_come = threading.Event()
        self.python_may_come.set()

    def go_offline(self):
        self.cut_off = ("",)


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER)) if inside else ""

    def do_GET(self):
        if self.path.endswith(".bin"):
            self.server.python_may_come.wait()
        if not self.path.endswith(self.server.cut_off):
            with suppress(ConnectionError):
                super().do_GET()

    def log_request(self, *_):
        self.server.asked.append((self.command, self.path))

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder: Path):
    with Host(folder) as host:
        thread = threading.Thread(target=host.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield host
        finally:
            host.python_may_come.set()
            host.shutdown()
            thread.join()
