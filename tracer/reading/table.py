"""A table of named columns, and the numbers in them.

Every cell is first read as a float, which is cheap and tells numbers from text and from missing
values. Exact values are built later, and only for the cells that the exact path uses.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Cells, Floats
from tracer.errors import InputError, Place
from tracer.exact import RootSum, Value, parse_number
from tracer.exact.parsing import MOST_DECIMALS, MOST_WHOLE_DIGITS, OutOfRangeError
from tracer.options.values import folded
from tracer.reading.texts import (
    approximate,
    are_words,
    cell_text,
    excerpt,
    is_mistyped_number,
    label_texts,
    number_text,
    without_unit,
)
from tracer.wording import Message

Mask = NDArray[np.bool_]
Locate = Callable[[int, int], Place]  # of the cell in a row and a column


def scan(cells: Cells) -> tuple[Floats, Mask]:
    """Each cell as a float, with NaN where it is missing or text; and which cells are text."""
    no_text = np.zeros(cells.shape, dtype=bool)
    if cells.dtype != object:
        return cells.astype(np.float64, copy=False), no_text
    with suppress(ValueError):
        floats = cells.astype(np.float64)  # numpy also accepts inf and 1_0, which are text
        if np.isfinite(floats).all() and "_" not in "".join(cells.flat):
            return floats, no_text
    if are_words(cells.flat):
        return np.full(cells.shape, np.nan), ~no_text
    known = {cell: approximate(cell) for cell in set(cells.flat)}  # a matrix has each twice
    found = np.array(list(map(known.get, cells.flat)), dtype=object).reshape(cells.shape)
    return found.astype(np.float64), np.equal(found, None)  # type: ignore[call-overload]


def number_error(
    text: str, place: Place | None, error: type[ValueError] = ValueError
) -> InputError:
    if error is not OutOfRangeError:
        return InputError("read.cell.not-number", place, text=excerpt(text))
    limits = {"whole": MOST_WHOLE_DIGITS, "decimals": MOST_DECIMALS}
    return InputError("read.limit.number", place, text=excerpt(text), **limits)


def _out_of_range(floats: Floats) -> float:
    """The size of the largest number, if that is out of range; or else 0."""
    largest = max(np.fmax.reduce(floats, None, initial=0), -np.fmin.reduce(floats, None, initial=0))
    return 0 if 10.0**-MOST_DECIMALS <= largest < float(10**MOST_WHOLE_DIGITS) else float(largest)


def check_numbers(cells: Cells, floats: Floats, texts: Mask, locate: Locate) -> None:
    """Refuse the first cell of a block that is text, or a number out of range."""
    for i, j in np.argwhere(texts)[:1] if texts.any() else ():
        raise number_error(cells[i, j], locate(i, j))
    if largest := _out_of_range(floats):
        i, j = np.argwhere(abs(floats) == largest)[0]
        raise number_error(cell_text(cells[i, j]), locate(i, j), OutOfRangeError)


def exact_values(cells: Cells, floats: Floats, locate: Locate, roots: bool = False) -> Cells:
    """The exact value of each cell of a block, with None where it is missing."""
    values, there = np.full(cells.shape, None, dtype=object), ~np.isnan(floats)
    texts = list(map(cell_text, cells[there]))
    known: dict[str, Value] = {}
    for text in dict.fromkeys(texts):
        try:
            known[text] = parse_number(number_text(text))
        except ValueError as error:
            place = locate(*np.argwhere(there)[texts.index(text)])
            raise number_error(text, place, type(error)) from None
        if not roots and isinstance(known[text], RootSum):
            place = locate(*np.argwhere(there)[texts.index(text)])
            raise InputError("read.cell.root", place, text=excerpt(text))
    values[there] = np.fromiter(map(known.get, texts), object)
    return values


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # empty if the header gives none
    cells: Cells  # text, or numbers that came as numbers
    number: int  # its position in the input, from 1
    headings: tuple[str, ...] = ()  # every header cell above it; any of them may name it
    hidden: bool = False  # in a workbook

    @cached_property
    def scanned(self) -> tuple[Floats, Mask]:
        return scan(self.cells)

    @cached_property
    def counts(self) -> tuple[int, int]:
        """How many cells are numbers, and how many are text."""
        floats, texts = self.scanned
        if self.cells.dtype != object and len(floats) and not np.isnan(floats[0]):
            return len(floats), 0  # holes are not counted, to spare a pass over a large array
        return int((~np.isnan(floats)).sum()), int(texts.sum())

    @cached_property
    def texts(self) -> list[str]:
        """The cells as labels."""
        return self.first_texts(len(self.cells))

    def texts_in(self, rows: NDArray[np.intp]) -> list[str]:
        return self.texts if len(rows) == len(self.cells) else [self.texts[i] for i in rows]

    def first_texts(self, count: int) -> list[str]:
        if self.cells.dtype == object:
            return label_texts(self.cells[:count].tolist())
        return [cell_text(cell) for cell in self.cells[:count]]

    @property
    def title(self) -> str:
        """What a message calls it."""
        return excerpt(self.name) or str(self.number)

    @cached_property
    def is_wordy(self) -> bool:
        """Whether the column holds words, and not numbers with slips or units."""
        if len(self.cells) > 100 and not np.isnan(scan(self.cells[:20])[0]).any():
            return False  # a long column that starts with numbers is not scanned
        numbers, texts = self.counts
        sample = self.cells[self.scanned[1]][:50] if texts > numbers else ()
        return not all(is_mistyped_number(cell) or without_unit(cell) for cell in sample)

    def without_unit(self) -> "tuple[Column, str]":
        """The column as plain numbers, and the unit that every value had; or itself, and ""."""
        rows = np.flatnonzero(self.scanned[1] if not self.counts[0] else [])
        found = [without_unit(self.cells[i]) or ("", "") for i in rows]
        if len(units := {unit for _, unit in found}) != 1 or "" in units:
            return self, ""
        cells = self.cells.copy()
        cells[rows] = [number for number, _ in found]
        return replace(self, cells=cells), units.pop()


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of one length: the input without its titles and footnotes."""

    source: str
    columns: tuple[Column, ...]
    lines: NDArray[np.int_] | None = None  # of each row
    typed: bool = False
    notes: tuple[Message, ...] = ()
    headed: bool = True
    caption: str = ""  # the titles, the footnotes and the corner, each on a line
    hidden: frozenset[int] = frozenset()  # the lines that a workbook hides
    indents: Mapping[int, int] = field(default_factory=dict)  # wide spaces before a line's label
    left_out: tuple[str, ...] = ()  # the names of the rows that are totals or hidden
    doubt: InputError | None = None  # raised unless the table proves to be a matrix

    def __len__(self) -> int:
        return len(self.columns[0].cells)

    def place(self, row: int, column: Column | None = None) -> Place:
        line = None if self.lines is None else int(self.lines[row])
        return Place(self.source, line, column.title if column else None)

    def hidden_rows(self) -> list[int]:
        rows = range(len(self) if self.hidden else 0)
        return [i for i in rows if self.place(i).line in self.hidden]

    def matching(self, name: str) -> list[Column]:
        """The columns that a name means, by the first of ever looser rules that any meets."""
        return (
            [c for c in self.columns if c.name == name]
            or [c for c in self.columns if name in c.headings]
            or [c for c in self.columns if c.name and folded(c.name) == folded(name)]
            or [c for c in self.columns if str(c.number) == name]
        )

    def column(self, name: str, option: str) -> Column:
        """The column that an option names, by its header or its position."""
        found = self.matching(name)
        if len(found) == 1:
            return found[0]
        if found:
            numbers = [column.number for column in found]
            raise InputError("read.option.same-name", Place(option), name=name, numbers=numbers)
        names = [column.title for column in self.columns]
        raise InputError("read.option.column", Place(option), name=name, names=names)

    def only(self, rows: NDArray[np.intp]) -> "Table":
        columns = tuple(replace(column, cells=column.cells[rows]) for column in self.columns)
        lines = None if self.lines is None else self.lines[rows]
        return replace(self, columns=columns, lines=lines)

    def noting(self, *notes: Message) -> "Table":
        return replace(self, notes=self.notes + notes)


def numbers(
    table: Table, columns: Sequence[Column], rows: NDArray[np.intp] | slice, exact: bool
) -> Cells:
    """The values of some columns in some rows: exact ones, or floats."""
    indices, parts = np.arange(len(table))[rows], [column.scanned[0][rows] for column in columns]
    floats = np.empty((len(indices), len(columns)))
    for top in range(0, len(floats), 4096):  # in slices that stay in the processor's cache
        for j, part in enumerate(parts):
            floats[top : top + 4096, j] = part[top : top + 4096]
    if not exact and not any(column.counts[1] for column in columns) and not _out_of_range(floats):
        return floats
    cells, texts = np.empty(floats.shape, dtype=object), np.empty(floats.shape, dtype=bool)
    for j, column in enumerate(columns):
        cells[:, j], texts[:, j] = list(column.cells[rows]), column.scanned[1][rows]

    def locate(i: int, j: int) -> Place:
        return table.place(indices[i], columns[j])

    check_numbers(cells, floats, texts, locate)
    return exact_values(cells, floats, locate) if exact else floats


def floats_of(columns: Sequence[Column], most: int | None = None) -> Floats:
    """A row of floats for each column, without units, and small enough to square."""
    return np.array([c.without_unit()[0].scanned[0][:most] for c in columns]).clip(-1e60, 1e60)


def text_cells(values: Iterable[Any]) -> Cells:
    return np.fromiter(map(cell_text, values), object)


def block(columns: Sequence[Column]) -> Cells:
    """The columns side by side: as numbers if they all came as numbers, or else as text."""
    parts = [column.cells for column in columns]
    mixed = len({part.dtype for part in parts}) > 1
    return np.column_stack(list(map(text_cells, parts)) if mixed else parts)
