"""Bytecode in place of source. This runs under Pyodide, the only Python that can write its own."""

import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from tracer.pages.page import compile_all
from tracer.site.worker import COMPILED

_WITHOUT_DOCSTRINGS = 2  # they are half of sympy
_AS_WRITTEN = ("tracer/", "pyodide/", "_pyodide/")  # Pyodide reads its own docstrings


def compile_folders(*folders: str) -> None:
    """Each is a root of imports, and is compiled where it stands."""
    warnings.simplefilter("ignore", SyntaxWarning)
    compile_all(COMPILED)
    for folder in folders:
        for path in list(Path(folder).rglob("*.py")):
            name = path.relative_to(folder).as_posix()
            path.with_suffix(".pyc").write_bytes(_compiled(path.read_bytes(), name))
            path.unlink()


def _compiled(source: bytes, name: str) -> bytes:
    """With no source beside it, the header's flags, date and size are never read."""
    level = 0 if name.startswith(_AS_WRITTEN) else _WITHOUT_DOCSTRINGS
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
