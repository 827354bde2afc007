"""What the user reads in the terminal. Users' text is shown as text, never as markup or escapes."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from unicodedata import category

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tracer.cli.progress import progress_bar
from tracer.engine.records import Progress
from tracer.errors import InputError
from tracer.wording import Message, say


class Terminal:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        for stream in (sys.stdout, sys.stderr):  # a CP932 console has no Hangul
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")
        self._out, self._err = Console(), Console(stderr=True)

    def line(self, text: str) -> None:
        self._out.print(_plain(text), soft_wrap=True)

    def say(self, key: str, /, **facts: object) -> None:
        self.line(say(self.lang, key, **facts))

    def aside(self, message: Message) -> None:
        """A line on standard error, which never mixes with a result."""
        self._err.print(_plain(message.text(self.lang)), soft_wrap=True)

    def notes(self, notes: Iterable[Message]) -> None:
        for text in dict.fromkeys(note.text(self.lang) for note in notes):
            self.aside(Message("common.note", text=text))

    def error(self, error: InputError) -> None:
        self.aside(Message("common.error", text=error.text(self.lang)))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: int = 0
    ) -> None:
        """A table whose last `numbers` columns are aligned right."""
        columns = [
            Column(_plain(heading), overflow="fold", justify="right" if left <= numbers else "left")
            for heading, left in zip(headings, range(len(headings), 0, -1), strict=True)
        ]
        self._fill(Table(*columns, box=box.SIMPLE_HEAD, show_edge=False), rows)

    def definitions(self, rows: Iterable[tuple[str, str]]) -> None:
        columns = Column(no_wrap=True), Column(overflow="fold")
        self._fill(Table(*columns, box=None, show_header=False, padding=(0, 0, 0, 2)), rows)

    def progress(self) -> AbstractContextManager[Progress]:
        return progress_bar(self._err, say(self.lang, "cli.working"))

    def _fill(self, table: Table, rows: Iterable[Sequence[str]]) -> None:
        for row in rows:
            table.add_row(*map(_plain, row))
        self._out.print(table)


def first_few(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + ", …" * (len(items) > most)


def _plain(text: str) -> Text:
    return Text("".join("\ufffd" if category(c) == "Cc" and c != "\n" else c for c in text))
