"""What the user reads in the terminal. Users' text is shown as text, never as markup or escapes."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from shutil import get_terminal_size
from typing import TextIO
from unicodedata import category

from tracer.cli.columns import in_columns
from tracer.cli.progress import progress_bar
from tracer.errors import InputError
from tracer.formats.files import Consent
from tracer.progress import Progress
from tracer.wording import Message, say


class Terminal:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.consent = Consent()
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                # Windows would write files and pipes in CP932 or CP949, which have no ≈.
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="replace")

    def write(self, data: bytes) -> None:
        """A document on standard output, byte for byte."""
        with _writing(sys.stdout):
            while data:  # under `python -u`, a disk that fills up takes a part and raises no error
                data = data[sys.stdout.buffer.write(data) :]
            sys.stdout.buffer.flush()

    def line(self, text: str) -> None:
        _print(text, sys.stdout)

    def say(self, key: str, /, **facts: object) -> None:
        self.line(say(self.lang, key, **facts))

    def aside(self, message: Message) -> None:
        """A line on standard error, which never mixes with a result."""
        _print(message.text(self.lang), sys.stderr)

    def notes(self, notes: Iterable[Message]) -> None:
        for text in dict.fromkeys(note.text(self.lang) for note in notes):
            self.aside(Message("common.note", text=text))

    def error(self, error: InputError) -> None:
        self.aside(Message("common.error", text=error.text(self.lang)))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: int = 0
    ) -> None:
        """A table whose last `numbers` columns are aligned right."""
        self._columns([headings, *rows], numbers, has_headings=True)

    def definitions(self, rows: Iterable[tuple[str, str]]) -> None:
        self._columns(list(rows))

    def progress(self) -> AbstractContextManager[Progress]:
        working = Message("cli.working")
        return progress_bar(working.text(self.lang), partial(self.aside, working))

    def _columns(
        self, rows: Sequence[Sequence[str]], numbers: int = 0, has_headings: bool = False
    ) -> None:
        plain = [list(map(_plain, row)) for row in rows]
        self.line("\n".join(in_columns(plain, get_terminal_size().columns, numbers, has_headings)))


def first_few(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + ", …" * (len(items) > most)


def _print(text: str, stream: TextIO | None) -> None:
    if stream:  # None if it was closed before we started
        with _writing(stream):
            print(_plain(text), file=stream, flush=True)


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """Survives a full disk, and a reader such as `head` that stops early."""
    try:
        yield
    except OSError as error:
        # Discard what is still in the buffer, or Python would fail on it again as it exits.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        if stream is sys.stdout and not isinstance(error, BrokenPipeError):
            raise InputError("cli.error.standard-output", reason=error.strerror) from None


def _plain(text: str) -> str:
    return "".join("\ufffd" if category(c) == "Cc" and c != "\n" else c for c in text)
