"""What the site is made of besides our own code, fetched by the user's own npm and pip."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tracer.errors import InputError

FROM_NPM = {"pyodide": "314.0.8", "pandoc-wasm": "1.1.0", "@bjorn3/browser_wasi_shim": "0.4.2"}
PYTHON = "3.14"  # Pyodide's
WHEELS = {  # by platform
    "pyemscripten_2026_0_wasm32": {
        "chardet": "7.8.0",
        "jinja2": "3.1.6",
        "mpmath": "1.3.0",
        "numpy": "2.6.0",
        "python-calamine": "0.12.0",
        "sympy": "1.14.0",
        "xlsxwriter": "3.3.8",
    },
    # It has no wheel for a browser, and any other runs there without its extension.
    "win_amd64": {"markupsafe": "3.0.4"},
}

# The larger things that nothing in a browser imports.
_UNUSED = {
    "libraries": """bin share isympy.py **/tests **/benchmarks **/*_tests.*.so **/*.pyd **/*.pyi
        **/*.pxd **/*.[ach] **/*.yaml numpy/f2py numpy/fft numpy/polynomial numpy/random
        numpy/testing numpy/linalg/lapack_lite.* sympy/categories sympy/codegen sympy/crypto
        sympy/diffgeom sympy/holonomic sympy/liealgebras sympy/physics sympy/stats sympy/testing
        sympy/vector sympy/parsing/autolev sympy/parsing/latex sympy/parsing/c sympy/parsing/fortran
        sympy/utilities/_compilation""",
    "stdlib": """_pydatetime.py _pydecimal.py _pyio.py _pyrepl argparse.py bdb.py cProfile.py
        configparser.py dbm doctest.py ftplib.py http imaplib.py logging/config.py
        logging/handlers.py mailbox.py multiprocessing optparse.py pdb.py pickletools.py plistlib.py
        poplib.py profile.py pstats.py pydoc.py smtplib.py socketserver.py sqlite3 tarfile.py
        trace.py unittest urllib/request.py wave.py wsgiref xml/dom xml/sax xmlrpc""",
}


def fetch(folder: Path) -> None:
    """Fill `node_modules`, `libraries` and `stdlib` in the folder."""
    names = [f"{name}@{version}" for name, version in FROM_NPM.items()]
    run("npm", "install", f"--prefix={folder}", "--ignore-scripts", "--no-audit", *names)
    for platform, wheels in WHEELS.items():
        run(
            *(sys.executable, "-m", "pip", "install", f"--target={folder / 'libraries'}"),
            *("--no-deps", "--no-compile", "--no-user", "--only-binary=:all:"),
            *(f"--platform={platform}", f"--python-version={PYTHON}", "--ignore-requires-python"),
            *(f"{name}=={version}" for name, version in wheels.items()),
        )
    shutil.unpack_archive(folder / "node_modules/pyodide/python_stdlib.zip", folder / "stdlib")
    for part, patterns in _UNUSED.items():
        for pattern in patterns.split():
            for path in list((folder / part).glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def run(name: str, *arguments: str) -> None:
    if (program := shutil.which(name)) is None:
        raise InputError("site.build.no-node", program=name)
    done = subprocess.run([program, *arguments], capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[-400:]
        called = arguments[1] if arguments[0] == "-m" else name
        raise InputError("site.build.program", program=called, reason=said or done.returncode)


def licences(folder: Path) -> str:
    """Of all that was fetched, with where the source of each npm package is."""
    texts = []
    for name, version in FROM_NPM.items():
        package = folder / "node_modules" / name
        facts = json.loads((package / "package.json").read_text("utf-8"))
        heading = f"{name} {version}: {facts['license']}. Source: {facts['repository']['url']}"
        texts += [heading, *(own.read_text("utf-8") for own in sorted(package.glob("LICENSE*")))]
    libraries = folder / "libraries"
    for path in sorted(libraries.glob("*.dist-info/**/*")):
        if path.is_file() and any("LICENSE" in part.upper() for part in path.parts[-4:]):
            texts += [path.relative_to(libraries).as_posix(), path.read_text("utf-8", "replace")]
    return f"\n\n{'-' * 80}\n\n".join(texts)
