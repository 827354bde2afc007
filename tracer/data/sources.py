"""Where data comes from, before anything is made of it."""

import sys
from dataclasses import dataclass
from pathlib import Path

from tracer.data.limits import MOST_BYTES
from tracer.errors import InputError, Place


@dataclass(frozen=True)
class Content:
    """A file's bytes, an upload or pasted text. The name is only ever shown, never opened."""

    name: str
    data: bytes


def content_of(path: Path) -> Content:
    """The bytes of a file, or of standard input for `-`. Stops just past the size limit."""
    name = str(path)
    try:
        if name == "-":
            return Content("stdin", sys.stdin.buffer.read(MOST_BYTES + 1))
        with path.open("rb") as file:
            return Content(name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError("read.file.unreadable", Place(name), reason=error.strerror) from None
