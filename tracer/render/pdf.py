"""A page as PDF, printed by the user's own browser. Other converters flatten MathML."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tracer.errors import InputError

_NAMES = ("google-chrome", "chrome", "chromium", "chromium-browser", "microsoft-edge", "msedge")
_INSTALLED = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"${ProgramFiles}\Google\Chrome\Application\chrome.exe",
    r"${LocalAppData}\Google\Chrome\Application\chrome.exe",
    r"${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe",
)
_FLAGS = (
    "--headless",
    "--no-pdf-header-footer",
    "--disable-gpu",
    "--no-first-run",
    # The page needs no network, and neither should the browser.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
)
PATIENCE = 300  # seconds


def find_browser() -> str | None:
    chosen = os.environ.get("TRACER_BROWSER")
    candidates = [chosen] if chosen else [*_NAMES, *map(os.path.expandvars, _INSTALLED)]
    return next(filter(None, map(shutil.which, candidates)), None)


def to_pdf(html: str) -> bytes:
    if (browser := find_browser()) is None:
        raise InputError("cli.error.no-browser")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, target = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_text(html, "utf-8")
        command = [browser, *_FLAGS, f"--user-data-dir={folder}", f"--print-to-pdf={target}"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium will not start as root without it
        try:
            subprocess.run([*command, source.as_uri()], capture_output=True, timeout=PATIENCE)
            return target.read_bytes()
        except (OSError, subprocess.TimeoutExpired):
            raise InputError("cli.error.not-printed", browser=browser) from None
