"""The one call of pandoc: the user's own, or the site's."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from markupsafe import escape

from tracer.browser import in_browser
from tracer.errors import InputError
from tracer.resources import TEMPLATES

PATIENCE = 300  # seconds
_INSTALL = {"win32": "winget install JohnMacFarlane.Pandoc", "darwin": "brew install pandoc"}
_INSTALL_ON_LINUX = {"dnf": "sudo dnf install pandoc", "pacman": "sudo pacman -S pandoc-cli"}


def converted(
    html: str, to: str, files: Mapping[str, bytes], more: Mapping[str, str] | None = None
) -> bytes:
    """`more` are further entries of pandoc's defaults file. `files` are all that is named."""
    given = {**files, "filter.lua": (TEMPLATES / "paper" / "filter.lua").read_bytes()}
    reading = {"from": "html-auto_identifiers", "filters": ["filter.lua"]}
    settings = {**reading, "to": to, "wrap": "none", "eol": "lf", **(more or {})}
    if browser := in_browser.get():
        return browser.pandoc(settings, html, given)
    return _installed(html, given | {"defaults.yaml": json.dumps(settings).encode()})


def raw(code: str, tag: str = "div") -> str:
    """The format's own code, which pandoc passes on: as a block, or in a `span`."""
    return f'<{tag} data-raw="{escape(code)}"></{tag}>'


def _installed(html: str, files: Mapping[str, bytes]) -> bytes:
    """What pandoc writes, in a folder with these files and nothing else."""
    if (program := shutil.which(os.environ.get("TRACER_PANDOC") or "pandoc")) is None:
        raise InputError("formats.no-pandoc", command=_install_command())
    # An empty data folder keeps the user's own templates out.
    command = [
        str(Path(program).absolute()),
        "--defaults=defaults.yaml",
        "--data-dir=.",
        "--output=-",
    ]
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, data in files.items():
                Path(folder, name).write_bytes(data)
            done = subprocess.run(
                command, input=html.encode(), cwd=folder, capture_output=True, timeout=PATIENCE
            )
    except OSError as error:
        raise InputError("formats.pandoc-failed", reason=error.strerror) from None
    except subprocess.TimeoutExpired:
        raise InputError("formats.pandoc-slow", seconds=PATIENCE) from None
    if done.returncode or not done.stdout:
        said = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise InputError("formats.pandoc-failed", reason=said or done.returncode)
    return done.stdout


def _install_command() -> str:
    linux = (command for tool, command in _INSTALL_ON_LINUX.items() if shutil.which(tool))
    return _INSTALL.get(sys.platform) or next(linux, "sudo apt install pandoc")
