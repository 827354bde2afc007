"""All the files of a site.

A part's folder is named after what is in it. So a page can only ever load the release that it
belongs to, and a browser keeps the parts that a new release has not changed.
"""

import gzip
import io
import json
import shutil
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from tracer.browser import Browser
from tracer.errors import InputError
from tracer.pages.page import page
from tracer.reading.problem import Problem
from tracer.resources import PACKAGE, PROBLEMS, TEMPLATES
from tracer.site import course, packages
from tracer.wording import FALLBACK, LANGUAGES
from tracer.workbench.actions import first_page, language_names
from tracer.workbench.bundled import Course

Files = dict[str, bytes]  # by their paths in the site

SCRIPTS = TEMPLATES / "scripts" / "site"
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


class Part(NamedTuple):
    name: str
    files: Files

    @property
    def folder(self) -> str:
        digest = sha256(b"".join(self.files.values())).hexdigest()
        return f"{self.name}-{digest[:12]}/"

    def placed(self) -> Files:
        folder = self.folder
        return {folder + name: data for name, data in self.files.items()}


def site_files(problems: Sequence[Problem], opening_in: Sequence[str] = ()) -> Files:
    """Visitors start in their own language if it is among `opening_in`, or else in the first."""
    with Browser().in_use():  # for its limits
        solutions = {
            f"course/{problem.name}.{lang}.html": course.solution_page(problem, lang).encode()
            for problem in problems
            for lang in LANGUAGES
        }
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            packages.fetch(Path(folder))
            licences = packages.licences(Path(folder)).encode()
            python, program = _compiled(Path(folder), course.problem_files(problems))
            pandoc = _pandoc(Path(folder, "node_modules"))
    except OSError as error:
        raise InputError("site.build.temporary", reason=error.strerror or error) from None
    pages = _pages(problems, (python, program, pandoc))
    pages["index.html"] = _index(opening_in)
    # Offline, a page comes from a copy that is certain to be of the same release as the rest.
    copies = Part("pages", pages | {"licences.txt": licences})
    needed = python.placed() | program.placed() | copies.placed()
    offline = _service_worker(copies, needed, pandoc.placed())
    return needed | pandoc.placed() | solutions | copies.files | {"offline.js": offline}


def _compiled(folder: Path, problems: Files) -> tuple[Part, Part]:
    """Python with its libraries, and our program with its course."""
    package = folder / "program" / "tracer"
    others = shutil.ignore_patterns("__pycache__", "cli", "api", "large", "templates", "problems")
    shutil.copytree(PACKAGE, package, ignore=others)
    shutil.copytree(TEMPLATES, package / TEMPLATES.name)
    for name, data in problems.items():
        (path := package / PROBLEMS.name / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    packages.run("node", str(shutil.copy(SCRIPTS / "compile.mjs", folder)))
    pyodide = {name: (folder / "node_modules/pyodide" / name).read_bytes() for name in _OF_PYODIDE}
    python = {
        "pyodide.bin": _archive(
            pyodide | {"python_stdlib.zip": _zip(_contents(folder / "stdlib"))}
        ),
        "libraries.bin": _archive(_contents(folder / "libraries")),
    }
    program = {
        "worker.js": (SCRIPTS / "worker.js").read_bytes(),
        "program.bin": _archive(_contents(package.parent)),
    }
    return Part("python", python), Part("tracer", program)


def _pandoc(modules: Path) -> Part:
    source, shim = modules / "pandoc-wasm" / "src", "@bjorn3/browser_wasi_shim"
    files = {f"shim/{p.name}": p.read_bytes() for p in sorted(modules.glob(f"{shim}/dist/*.js"))}
    # A worker cannot import a package by its name.
    files["core.js"] = (source / "core.js").read_bytes().replace(shim.encode(), b"./shim/index.js")
    files["pandoc.bin"] = _packed((source / "pandoc.wasm").read_bytes())
    return Part("pandoc", files)


def _contents(folder: Path) -> Files:
    """Without pip's records, which name this machine's folders."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {n: p.read_bytes() for n, p in paths.items() if p.is_file() and ".dist-info" not in n}


def _zip(files: Files) -> bytes:
    """Not compressed, which leaves the unpacking to the browser, and not to Python."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()


def _archive(files: Files) -> bytes:
    """A line of JSON with each file's path and size, and then the files."""
    index = json.dumps([[name, len(data)] for name, data in files.items()])
    return _packed(b"".join([index.encode(), b"\n", *files.values()]))


def _packed(data: bytes) -> bytes:
    """Many hosts compress nothing. The name is never .gz, which some would unpack on the way."""
    return gzip.compress(data, compresslevel=6, mtime=0)


def _pages(problems: Sequence[Problem], parts: Sequence[Part]) -> Files:
    release = {  # for worker.js: each file's address and size, by its name
        name: {"url": path, "size": len(data)}
        for part in parts
        for name, (path, data) in zip(part.files, part.placed().items(), strict=True)
    }
    with Browser().in_use():
        own = Course.of(problems)
        return {f"{lang}.html": first_page(lang, own, release).encode() for lang in LANGUAGES}


def _index(languages: Sequence[str]) -> bytes:
    names = {
        lang: name for lang, name in language_names().items() if lang in (languages or LANGUAGES)
    }
    return page("site/index.html", next(iter(languages), FALLBACK), languages=names).encode()


def _service_worker(copies: Part, needed: Files, later: Files) -> bytes:
    # A page's size is left open: it gains a seal, and some hosts add to it.
    sizes = {path: len(data) for path, data in (needed | later).items() if ".html" not in path}
    facts = {"COPIES": copies.folder, "NEEDED": [*needed], "LATER": [*later], "SIZES": sizes}
    constants = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in facts.items())
    return constants.encode() + (SCRIPTS / "offline.js").read_bytes()
