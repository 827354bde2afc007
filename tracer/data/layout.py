"""Find the table in a grid: its titles, its header rows, its body and its footnotes.

The danger is to take an object for a header or a note. So a row leaves the body only on evidence,
the rows that do are listed in a note, and a doubtful first row is an error.
"""

import re
from collections.abc import Callable, Collection, Sequence

import numpy as np

from tracer.data.cells import Grid
from tracer.data.columns import Column, Table
from tracer.data.records import Cells
from tracer.data.texts import (
    excerpt,
    folded,
    is_label_header,
    is_nearly_number,
    is_note,
    is_number,
    is_text,
    is_unit,
    label_text,
    starts_note,
    steps_of,
    without_unit,
)
from tracer.errors import InputError, Place
from tracer.exact.parsing import ascii_form
from tracer.wording import Message

_TOP = 60  # rows that are looked at to find the header
_YEAR = re.compile(r"(19|20)\d\d(\.?(0[1-9]|1[0-2])(\d\d)?)?")
_UNIT_ROW = ("単位", "단위", "unit", "units")


def table_of(grid: Grid, named: Collection[str] = ()) -> Table:
    """The table in a grid. `named` holds the column names that options give."""
    layout = _Layout(grid, named)
    headers, start = layout.top()
    end = layout.bottom(start)
    cells = np.array(grid.rows[start:end], dtype=object)
    plain = "_" not in "".join(map("".join, grid.rows[start:end]))
    above = [[label_text(cell) for cell in grid.rows[i]] for i in headers]
    if headers and _lacks_corner(above[-1], cells, grid):
        above = [["", *row[:-1]] for row in above]
    names = _names(above, layout.values) if headers else [""] * cells.shape[1]
    columns = [
        Column(name, cells[:, j], j + 1, tuple(row[j] for row in above if row[j]), plain)
        for j, name in enumerate(names)
        if name or any(cells[:, j])
    ]
    titles = [i for i in range(start) if i not in headers]
    notes = grid.left_out([*titles, *range(end, len(grid.rows))])
    if len(headers) > 1 or (headers and grid.rows[headers[0]][0] and layout.numbers(headers[0])):
        notes += (Message("read.note.headers", lines=[grid.lines[i] for i in headers]),)
    lines = np.array(grid.lines[start:end])
    table = Table(grid.source, tuple(columns), lines, grid.typed, notes, bool(headers))
    _check_lengths(table, spaced=grid.separator == " ")
    return table


def _is_value(cell: str) -> bool:
    return is_number(cell) or (cell[-1:] in "%％" and without_unit(cell) is not None)


class _Layout:
    def __init__(self, grid: Grid, named: Collection[str]) -> None:
        self.grid, self.rows, self.named = grid, grid.rows, named
        sample = grid.rows[: min(_TOP, max(50_000 // len(grid.rows[0]), 8))]
        self.sample = len(sample)
        columns = list(zip(*sample, strict=True))
        self.is_value: Callable[[str], object] = _is_value
        if not any(_is_value(cell) for row in sample for cell in row):
            self.is_value = without_unit
        counts = [sum(map(bool, map(self.is_value, cells))) for cells in columns]
        # The columns that hold the values; without any number, every column may.
        self.values = [j for j, count in enumerate(counts) if 2 * count >= max(counts)]
        self.has_numbers = any(counts)

    def cells(self, i: int) -> list[str]:
        return [self.rows[i][j] for j in self.values]

    def label(self, i: int) -> str:
        """The row's first cell to the left of the values."""
        return next(filter(None, self.rows[i][: self.values[0]]), "")

    def numbers(self, i: int) -> int:
        return sum(bool(self.is_value(cell)) for cell in self.cells(i))

    def covers(self, i: int) -> bool:
        cells = self.cells(i)
        corner = self.values == [0, 1] and not cells[0] and is_text(cells[1])  # over row numbers
        return corner or 2 * sum(map(bool, cells)) > len(self.values)

    def is_data(self, i: int) -> bool:
        texts = sum(is_text(cell) and not self.is_value(cell) for cell in self.cells(i))
        return self.covers(i) and self.numbers(i) >= max(texts, 1)

    def top(self) -> tuple[list[int], int]:
        """The header rows, and the first row of the body."""
        if not self.has_numbers:
            first = next((i for i in range(self.sample) if self.covers(i)), 0)
            if first + 1 == len(self.rows):
                raise InputError("read.table.no-numbers", Place(self.grid.source))
            return [first], first + 1
        headers: list[int] = []
        strays: list[int] = []  # rows that are objects, unless a header follows them
        for i in range(len(self.rows) - 1):
            if self.is_header(i, headers):
                if headers and strays:
                    break
                headers, strays = [*headers, i], []
            elif self.is_data(i):
                break
            elif not self.is_aside(i, headers):
                strays.append(i)
        else:
            i = len(self.rows) - 1
        start = min([*strays, i])
        if len(headers) == 1 and headers[0] and self.is_group_row(headers[0] - 1):
            headers.insert(0, headers[0] - 1)
        return headers, start

    def is_group_row(self, i: int) -> bool:
        """Whether the row has merged cells, each over several columns, such as 男 and 女."""
        cells = self.cells(i)
        return bool(cells[0]) and sum(map(bool, cells)) > 1 and not is_note(self.rows[i])

    def is_aside(self, i: int, headers: list[int]) -> bool:
        """Whether a row that is neither header nor full of values can be passed over."""
        if headers and self.values[0] and not self.label(i) and not self.numbers(i):
            return True  # dashes in place of units
        if not self.numbers(i) and (not headers or not self.label(i)) and not self.covers(i):
            return not any(cell and not is_text(cell) for cell in self.cells(i))
        return is_note(self.rows[i]) and not (headers and self.numbers(i))

    def is_header(self, i: int, headers: list[int]) -> bool:
        cells, label = [cell for cell in self.cells(i) if cell], self.label(i)
        # A header with no corner cell lies one column to the left.
        shifted = not self.rows[i][-1] and self.values[0] > 0 and bool(label)
        if shifted and not headers and len(cells) == len(self.values) - 1:
            if len(self.values) == 1:
                alone = self.grid.separator != "," and not self.is_next_header(i)
                return alone and not is_number(label) and not is_note([label])
            if self.are_years(i, [label, *cells]):
                return True
        elif not self.covers(i):
            return False
        naming = [label] if headers else self.rows[i]
        if any(label_text(cell) in self.named and not cell.isdecimal() for cell in naming):
            return True
        words = [cell for cell in cells if is_text(cell) and not self.is_value(cell)]
        numbers = [cell for cell in cells if self.is_value(cell)]
        if numbers:
            return self.covers(i) and self.is_numeric_header(i, numbers, words, bool(headers))
        if not words:  # only marks of missing values, or variables called X
            return not headers and all(cell.isalpha() and len(cell) == 1 for cell in cells)
        if all(map(is_nearly_number, words)) and label and not is_label_header(label):
            return False
        if not headers or not label or label == self.label(headers[-1]) or is_label_header(label):
            return self.values[0] > 0 or not headers or all(map(is_unit, words)) or len(words) > 1
        # A row with a label of its own is an object if it has one word throughout, such as 欠席, or
        # if its label or its cells are like those below.
        peer = label[:-1] == self.label(i + 1)[:-1]
        all_named = len(set(self.cells(i - 1)) - {""}) == len(self.values)
        spoilt = all_named and all(word[0].isdecimal() for word in words)
        units = folded(label).strip("()") in _UNIT_ROW or all(map(is_unit, words))
        return units or (len(set(words)) > 1 and not peer and not spoilt)

    def is_next_header(self, i: int) -> bool:
        return not self.numbers(i + 1) and self.covers(i + 1)

    def are_years(self, i: int, cells: Sequence[str]) -> bool:
        """Whether the cells are years or months in order, and the next rows hold other numbers."""
        texts = [ascii_form(cell) for cell in cells]
        in_order = sorted(texts) in (texts, texts[::-1])
        if not in_order or not all(map(_YEAR.fullmatch, texts)):
            return False
        below = [c for k in range(i + 1, self.sample) for c in self.cells(k) if is_number(c)]
        alike = sum(bool(re.fullmatch(r"[12]\d{3}", ascii_form(cell))) for cell in below)
        return 2 * alike <= len(below) or (len(texts) > 2 and steps_of(texts) in ({1}, {5}))

    def is_numeric_header(self, i: int, numbers: list[str], words: list[str], under: bool) -> bool:
        """Whether a row with numbers names the columns, as it rarely does `under` a header."""
        label, steps = self.label(i), steps_of(numbers)
        if any(map(is_nearly_number, words)):
            return False
        if self.values[0] and not label and self.label(i + 1):
            return not under or self.are_years(i, numbers) or steps == {1}
        if not self.rows[i][0] and not self.values[0]:  # over a first column that counts the rows
            counting = steps_of(row[0] for row in self.rows[i + 1 : self.sample]) == {1}
            return not under and (counting or steps == {1} or self.are_years(i, numbers))
        if self.grid.typed:
            return False
        repeats = under and bool(label) and label == self.label(i - 1)
        years = self.are_years(i, numbers)
        alone = len(numbers) > 1 and not under and len(label) != 1
        if years and (repeats or is_label_header(label) or alone):
            return True
        if under:
            return False
        if is_label_header(label or self.rows[i][0]) and not is_label_header(self.label(i + 1)):
            return True
        if words and self.rows[i][0] in words and steps == {1}:
            return True
        regular = len(numbers) > 2 and len(steps) == 1 and min(steps) > 0
        if label:
            doubtful = years or (regular and len(label) > 1 and not re.search(r"\d", label))
        else:  # 0,1,2 over decimals
            below = self.cells(i + 1)
            doubtful = steps == {1} and numbers[0] in "01" and all("." in cell for cell in below)
        if doubtful and not any(map(str.isdecimal, self.named)):  # columns given by position
            shown = excerpt(" ".join(filter(None, self.rows[i])))
            raise InputError("read.doubt.header", self.grid.place(i), text=shown)
        return False

    def bottom(self, start: int) -> int:
        """Where the footnotes begin."""
        last = len(self.rows)
        while last > start + 1 and not self.is_full(last - 1):
            last -= 1
        return footnotes(self.grid, last, lambda i: not any(self.cells(i)) or self.is_prose(i))

    def is_full(self, i: int) -> bool:
        if not self.has_numbers:
            return self.covers(i)
        whole = self.numbers(i) == len(self.values) > 1
        return whole or (self.is_data(i) and not self.is_prose(i))

    def is_prose(self, i: int) -> bool:
        if self.values == [0]:
            return is_note(self.rows[i])
        # `(株)山田,5` is an object, and `Source: survey,2020` a note.
        first = next(filter(None, self.rows[i]))
        return starts_note(first) and (not self.numbers(i) or bool(re.search("[:：]", first)))


def footnotes(grid: Grid, first: int, may_be_note: Callable[[int], bool]) -> int:
    """The row, from `first` on, that starts the footnotes: a note, or text after an empty line."""
    lines = grid.lines
    for i in range(max(first, 1), len(lines)):
        apart = lines[i] - lines[i - 1] > (lines[i - 1] - lines[i - 2] if i > 1 else 1)
        if may_be_note(i) and (apart or is_note(grid.rows[i])):
            return i
    return len(lines)


def _lacks_corner(header: list[str], cells: Cells, grid: Grid) -> bool:
    """Whether the header is one cell short because it has none over the labels, as R writes it."""
    first, last = cells[:_TOP, 0].tolist(), cells[:_TOP, -1].tolist()
    filled = 2 * sum(map(bool, last)) > len(last)
    if header[-1] or not header[0] or not filled or is_label_header(header[0]):
        return False
    if grid.separator == "," and all(re.fullmatch(r"\d{3}(\.\d+)?", cell) for cell in last):
        return False  # these may be the ends of numbers such as 1,234
    counting = all(cell.isdecimal() for cell in first) and len(set(first)) == len(first)
    return any(map(is_text, first)) or (
        counting and (grid.separator != "," or steps_of(first) == {1})
    )


def _names(above: list[list[str]], values: list[int]) -> list[str]:
    """One name a column: from the lowest header row that tells them apart, or from all joined."""
    if len(above) == 1:
        return above[0]
    rows = [row for row in above if not all(is_unit(row[j]) for j in values if row[j])] or above
    for row in reversed(rows):
        if len({row[j] for j in values if row[j]}) == len(values):
            return [
                name or next(filter(None, cells), "")
                for name, *cells in zip(row, *rows, strict=True)
            ]
    for row in rows[:-1]:  # a merged cell has its text in its first column only
        for j in values[1:]:
            row[j] = row[j] or row[j - 1]
    return [" ".join(dict.fromkeys(filter(None, cells))) for cells in zip(*rows, strict=True)]


def _check_lengths(table: Table, spaced: bool) -> None:
    """Refuse a row that is too long or, where an empty cell leaves no trace, too short."""
    last, headed = table.columns[-1], table.headed
    if len(table.columns) < 2 or not (spaced or (headed and not last.name and last.counts[0])):
        return
    filled = last.cells != ""
    if headed and not last.name:
        named = max((j for j, column in enumerate(table.columns) if column.name), default=0)
        row = int(np.argmax(table.columns[named + 1].cells != ""))
        raise InputError("read.table.long-row", table.place(row), text=_row_text(table, row))
    if not filled.all():
        row = int(np.argmax(filled != (2 * filled.sum() >= len(filled))))
        raise InputError("read.table.uneven-row", table.place(row), text=_row_text(table, row))


def _row_text(table: Table, row: int) -> str:
    return excerpt(" ".join(filter(None, (column.cells[row] for column in table.columns))))
