"""Students' responses: a table with a row or a column for each, or one student's lines of text."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.reading.apostrophes import unguarded
from tracer.reading.archives import is_archive
from tracer.reading.form_headings import labelled, meanings
from tracer.reading.grid import read_grid
from tracer.reading.separated import split_prose
from tracer.reading.sources import Content, content_of, text_of
from tracer.reading.texts import excerpt, label_text
from tracer.wording import Message

HEADER_WITHIN = 10  # lines of a table
_WHO = {"name", "family", "number", "email", "id", "sheet"}


class Student(NamedTuple):
    """What a response says of its writer. Any of it may be empty."""

    group: str = ""  # year and class
    number: str = ""
    name: str = ""
    email: str = ""


@dataclass(frozen=True)
class Response:
    place: Place
    student: Student
    time: str = ""
    sheet: str = ""  # as the student gave it
    # By part. A form with a section for each sheet has several columns for one part.
    typed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    error: InputError | None = None  # why its file could not be read


class _Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    places: Sequence[Place]


def read_responses(
    source: Any, ids: Sequence[str], options: Options
) -> tuple[list[Response], list[Message]]:
    """The responses to the parts with these ids, and notes on the headings of a class's table."""
    source = content_of(Path(source)) if isinstance(source, str | PathLike) else source
    if is_archive(source):  # one that could be unpacked has been
        raise InputError("class.error.zip", Place(source.name))
    if isinstance(source, Content) and not source.data.strip():
        raise InputError("class.error.unanswered", Place(source.name))
    table = _in_lines(source, ids, options) or _in_grid(source, ids, options)
    columns = meanings(table.headings, ids)
    responses = [
        _response(columns, row, place, ids)
        for row, place in zip(table.rows, table.places, strict=True)
        if list(row) != list(table.headings)  # two exports, pasted one under the other
    ]
    notes = []
    if unused := [h for h, own in zip(table.headings, columns, strict=True) if h and not own]:
        notes.append(Message("class.note.unused", headings=list(map(excerpt, unused))))
    if missing := [part for part in ids if part not in columns]:
        notes.append(Message("class.note.missing", parts=missing))
    return responses, notes if len(responses) > 1 else []


def without_point_zero(text: str) -> str:
    """`7` for the `7.0` that a column of numbers may be saved as."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text)


def _in_lines(source: Any, ids: Collection[str], options: Options) -> _Table | None:
    """A text file, or the page that Moodle makes of a text typed online."""
    if not (isinstance(source, Content) and re.search(r"\.(txt|md|html?)$", source.name, re.I)):
        return None
    text, _ = text_of(source, options.encoding)
    if re.search(r"\.html?$", source.name, re.I):
        lines = re.split(r"(?i)<br\s*/?>|</(?:p|div|li|tr)>", text)
        text = "\n".join(Markup(line).striptags() for line in lines)
    entries: dict[str, list[str]] = {}
    latest: list[str] = []
    for line in text.split("\n"):
        if (entry := labelled(line, ids)) and entry[0] not in entries:
            latest = entries[entry[0]] = [entry[1]]
        else:
            latest.append(line)  # an answer of several lines
    is_table = any("\t" in line for line in text.strip().split("\n")[:1])
    if is_table or not _fit(list(entries), ids, is_labelled=True):
        return None
    answers = ["\n".join(lines).strip() for lines in entries.values()]
    return _Table(list(entries), [answers], [Place(source.name)])


def _in_grid(source: Any, ids: Collection[str], options: Options) -> _Table:
    if hasattr(source, "iloc"):  # a DataFrame
        source = [list(source.columns), *source.to_numpy(object, na_value=None).tolist()]
    grid = read_grid(source, options.encoding, options.sheet, split_prose)
    rows, columns = grid.rows, list(zip(*grid.rows, strict=True))
    places = [grid.place(i) for i in range(len(rows))]
    readings = [
        _Table(row, rows[i + 1 :], places[i + 1 :]) for i, row in enumerate(rows[:HEADER_WITHIN])
    ]
    # The answer template has its headings down the first column.
    readings.append(_Table(columns[0], columns[1:], [Place(grid.source)] * len(columns[1:])))
    table = max(readings, key=lambda own: _fit(own.headings, ids))
    if not _fit(table.headings, ids):
        raise InputError("class.error.headings", Place(grid.source), parts=list(ids))
    if not table.rows:
        raise InputError("class.error.unanswered", Place(grid.source))
    return table


def _fit(headings: Sequence[str], ids: Collection[str], is_labelled: bool = False) -> int:
    """How many things these name, if they are the headings of responses; or else 0.

    Bare numbers alone may be a matrix's labels, so they count only if all the parts are there.
    """
    found = set(meanings(headings, ids)) - {None}
    parts = {part for part in ids if part in found}
    is_complete = is_labelled and len(parts) == len(ids)
    is_certain = found & _WHO or is_complete or not all(map(str.isdecimal, parts))
    return len(found) if parts and is_certain else 0


def _response(
    columns: Sequence[str | None], row: Sequence[str], place: Place, ids: Collection[str]
) -> Response:
    cells: dict[str | None, list[str]] = defaultdict(list)
    for column, cell in zip(columns, row, strict=True):
        if cell:
            cells[column].append(cell)

    def fact(name: str) -> str:
        """The last, as a form's own question follows the column that Microsoft fills in."""
        return without_point_zero(label_text(cells[name][-1])) if cells[name] else ""

    name = " ".join(filter(None, (fact("family"), fact("given") or fact("name"))))
    # Beside a time, `ID` is only the form's count of its responses.
    number = fact("number") or ("" if "time" in columns else fact("id"))
    email = fact("email") if "@" in fact("email") else ""  # or it says "anonymous"
    student = Student("-".join(map(label_text, cells["group"])), number, name, email)
    typed = {part: list(dict.fromkeys(map(_as_typed, cells[part]))) for part in ids if cells[part]}
    return Response(place, student, fact("time"), fact("sheet"), typed)


def _as_typed(cell: str) -> str:
    return label_text(cell) if cell.startswith('="') else unguarded(cell)
