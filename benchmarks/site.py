"""The static site in Chromium, against the start of a bare Pyodide from the same file server."""

import gzip
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import TRACER
from tests.support.hosting import SUBFOLDER, Host, hosted
from tracer.export.pdf import find_browser
from tracer.site import packages

RUNS = 5
OWN_DATA = "店,売上,客数\nA,3,8\nB,5,1\nC,9,4\nD,2,7\nE,8,8"
BARE = """<script>
const code = `const { loadPyodide } = await import("${new URL("node_modules/pyodide/pyodide.mjs", location)}");
  postMessage((await loadPyodide()).runPython("1"))`;
const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
window.done = new Promise((resolve) => (worker.onmessage = () => resolve(performance.now())));
</script>"""  # noqa: E501
# Sets these controls, presses the button, and gives the times at which it did and the page showed.
SOLVE = """async (values) => {
  const form = document.querySelector("[data-job=solve]");
  for (const [selector, text] of values) {
    const control = form.querySelector(selector);
    if (text) control.value = text;
    else control.checked = true;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const began = performance.now();
  form.querySelector("[data-action=solution]").click();
  while (!document.querySelector("iframe")) await new Promise((next) => setTimeout(next, 2));
  return [began, performance.now()];
}"""


def rows() -> Iterator[tuple[str, str, str]]:
    with TemporaryDirectory() as name, hosted(Path(name)) as host, sync_playwright() as playwright:
        began = time.perf_counter()
        subprocess.run([TRACER, "site", "-o", name], check=True, capture_output=True)
        yield "`tracer site`", "", f"{time.perf_counter() - began:.0f} s"
        pyodide = f"pyodide@{packages.FROM_NPM['pyodide']}"
        packages.run("npm", "install", f"--prefix={name}", "--ignore-scripts", pyodide)
        Path(name, "bare.html").write_text(BARE)
        browser = playwright.chromium.launch(executable_path=find_browser())
        runs = [(_bare(browser, host), *_visit(browser, host)) for _ in range(RUNS)]
        bare, first, later = map(min, zip(*runs, strict=True))
        paths = {unquote(path.removeprefix(SUBFOLDER)) or "index.html" for _, path in host.asked}
        ours = [p for p in paths if not p.startswith(("node_modules", "bare"))]
        files = [Path(name, p).read_bytes() for p in ours if Path(name, p).is_file()]
        screen = sum(Path(name, page).stat().st_size for page in ("index.html", "ja.html"))
    whole = sum(min(len(data), len(gzip.compress(data))) for data in files)
    yield "Before the first screen is readable", "< 300 kB", f"{screen / 1e3:.0f} kB, uncompressed"
    yield "A first visit, with its offline copy", "≤ 15 MB compressed", f"{whole / 1e6:.1f} MB"
    yield (
        "From the address to the solution of one's own data, against a bare Pyodide's start",
        "≤ 1.7×",
        f"{first / bare:.2f}× ({first:.2f} s against {bare:.2f} s)",
    )
    yield (
        "A later solution of `sake`, against that",
        "≤ 0.1×",
        f"{later / bare:.3f}× ({later:.2f} s)",
    )


def _bare(browser: Browser, host: Host) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host.address}bare.html")
        return page.evaluate("done") / 1000


def _visit(browser: Browser, host: Host) -> tuple[float, float]:
    """With nothing kept from before: seconds to the first solution, and for a later one."""
    with browser.new_context(locale="ja") as context:
        page = context.new_page()
        page.goto(f"{host.address}ja.html")
        _, first = page.evaluate(SOLVE, [["[value=paste]", ""], ["[name=paste]", OWN_DATA]])
        page.wait_for_function("() => navigator.serviceWorker.controller")
        later = []
        for _ in range(3):
            page.locator("[data-viewer=back]").click()
            page.locator("[data-job=solve] .tabs label:has([value=bundled])").click()
            page.locator("[data-job=solve] [value=sake]").check()
            page.wait_for_timeout(700)
            began, shown = page.evaluate(SOLVE, [])
            later.append(shown - began)
        return first / 1000, min(later) / 1000
