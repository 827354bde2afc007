"""The user's own data as it was read: a grid, with buttons that set the options of its Layout."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from tracer.errors import InputError, Place
from tracer.reading.arrays import opened
from tracer.reading.grid import Grid, read_grid
from tracer.reading.header import find_parts
from tracer.reading.headings import table_of
from tracer.reading.layout import Layout, propose
from tracer.reading.problem import Problem
from tracer.reading.roles import named_columns
from tracer.reading.rows import row_labels
from tracer.reading.table import Column
from tracer.reading.texts import label_text
from tracer.reading.yes_no import with_ones_and_zeros
from tracer.workbench.refusals import listed

MOST_ROWS, MOST_COLUMNS = 40, 30  # that are shown

Values = dict[str, str]  # what a button sets


@dataclass(frozen=True)
class ColumnView:
    title: str = ""
    role: str = ""  # `label`, `left-out`, or nothing
    as_label: Values | None = None  # or, if it is the labels, to number the rows instead
    leave_out: Values | None = None  # or, if it is left out, to use it


@dataclass(frozen=True)
class RowView:
    line: int  # as `--header` counts
    cells: Sequence[str]
    role: str  # `header`, `left-out`, or nothing
    as_header: Values
    leave_out: Values | None
    wrong: int | None  # the cell that the error is about


class LayoutView:
    """Where the reader stops at an error or a doubt, the grid shows as much as is settled."""

    def __init__(self, problem: Problem, place: Place | None) -> None:
        self._options = options = problem.options
        self._content = problem.data
        grid = opened(problem.data, options)
        assert isinstance(grid, Grid)  # only data from Python is a table already
        read = with_ones_and_zeros(grid) if options.own_metric.takes_yes_no else grid
        assert isinstance(read, Grid)
        self._grid, self._header, self._body = grid, tuple[int, ...](), range(len(grid.rows))
        self._columns: Sequence[Column] = ()
        self._layout: Layout | None = None
        with suppress(InputError):
            parts = find_parts(read, options.header, named_columns(options))
            self._grid, self._header, self._body = parts.grid, parts.header, parts.body
            self._columns = table_of(read, options).columns
            self._layout = None if options.transpose else propose(read, options)
        self._place = place if place and place.source == grid.source else Place("")
        self._objects = self._objects_by_row()

    @property
    def is_whole(self) -> bool:
        return len(self._grid.rows) <= MOST_ROWS and len(self._grid.rows[0]) <= MOST_COLUMNS

    @property
    def columns(self) -> list[ColumnView]:
        is_table = not (self._options.transpose or (self._layout and self._layout.square))
        views = {c.number: self._column(c) for c in self._columns[:MOST_COLUMNS] if is_table}
        numbers = range(1, min(len(self._grid.rows[0]), MOST_COLUMNS) + 1)
        return [views.get(number, ColumnView()) for number in numbers]

    @property
    def rows(self) -> list[RowView]:
        """The first ones, and the one with the error."""
        lines = enumerate(self._grid.lines)
        return [self._row(i) for i, line in lines if i < MOST_ROWS or line == self._place.line]

    def span(self, text: str) -> tuple[int, int, int] | None:
        """Of the error in the text that the data came as: its line, and where its cell starts and
        ends, in UTF-16 units as a browser counts. With no cell, nothing of the line is selected.
        """
        number, lines = self._place.line, text.split("\n")
        if not number or number > len(lines):
            return None
        grid, line, start, end = read_grid(self._content), lines[number - 1], 0, 0
        wrong = self._wrong_cell()
        if wrong is not None and number in grid.lines:
            for j, cell in enumerate(grid.rows[list(grid.lines).index(number)][: wrong + 1]):
                after = max(line.find(grid.separator or " ", end) + 1, end) if j else 0
                start = line.find(cell, end) if cell else after
                if start < 0:
                    return number, 0, 0
                end = start + len(cell)
        return number, _units(line[:start]), _units(line[:end])

    def _wrong_cell(self) -> int | None:
        title, square = self._place.column, self._layout and self._layout.square
        named = [column.number - 1 for column in self._columns if column.title == title]
        if not named and square and title in square.labels:  # a matrix with no header
            return square.labels.index(title) + (square.naming != "no")
        return named[0] if len(named) == 1 else None

    def _objects_by_row(self) -> dict[int, tuple[str, bool]]:
        """For rows of the grid: the object's label, and whether it is used."""
        if not (layout := self._layout):
            return {}
        if square := layout.square:
            lines, labels = square.lines, square.labels
            used = [label not in self._options.exclude for label in labels]
        else:
            every = np.arange(len(layout.table))
            lines = [layout.table.place(i).line for i in every.tolist()]
            labels = row_labels(layout.roles.get("object_id") or layout.labels, every)
            used = np.isin(every, layout.rows).tolist()
        free = defaultdict[int | None, list[int]](list)  # a line may hold several points
        for i in self._body:
            free[self._grid.lines[i]].append(i)
        objects = zip(lines, labels, used, strict=False)
        return {free[line].pop(0): (x, is_used) for line, x, is_used in objects if free[line]}

    def _row(self, i: int) -> RowView:
        grid, options = self._grid, self._options
        line, cells, leave_out = grid.lines[i] - grid.lines_above, grid.rows[i], None
        role = "header" if i in self._header else "" if i in self._body else "left-out"
        if not role and i in self._objects:
            label, is_used = self._objects[i]
            others = [name for name in options.exclude if name != label]
            role = "" if is_used else "left-out"
            leave_out = {"exclude": listed([*others, label] if is_used else others)}
        elif not role and self._layout:
            totals = [cell for cell in cells if cell in self._layout.table.left_out]
            role = "left-out" if totals else ""
            leave_out = {"keep": listed([*options.keep, totals[0]])} if totals else None
        as_header = {"header": "none" if role == "header" else str(line)}
        wrong = self._wrong_cell() if grid.lines[i] == self._place.line else None
        return RowView(
            line, list(map(label_text, cells[:MOST_COLUMNS])), role, as_header, leave_out, wrong
        )

    def _column(self, column: Column) -> ColumnView:
        layout, options = self._layout, self._options
        if layout and any(column.number == c.number for c in _with_roles(layout)):
            return ColumnView(column.title)
        labels = [c.number for c in layout.labels] if layout else []
        guessed = (c for c in self._columns if c.counts[0] and not c.is_wordy)
        variables = {c.number for c in (layout.variables if layout else guessed)}

        def naming(numbers: set[int]) -> str:
            return listed(self._name(c) for c in self._columns if c.number in numbers)

        if column.number in labels:
            return ColumnView(column.title, "label", {"label": "none"})
        as_label = {"label": self._name(column)}
        if options.columns:
            as_label["columns"] = naming(variables - {column.number})
        toggled = variables ^ {column.number}
        leave_out = {"columns": naming(toggled)} if toggled and column.counts[0] else None
        role = "left-out" if layout and column.number not in variables else ""
        return ColumnView(column.title, role, as_label, leave_out)

    def _name(self, column: Column) -> str:
        is_unique = sum(other.name == column.name for other in self._columns) == 1
        return column.name if column.name and is_unique else str(column.number)


def _with_roles(layout: Layout) -> list[Column]:
    """The columns that other controls have given a job."""
    roles = layout.roles.keys() - {"label", "columns", "order_by"}
    return [column for role in roles for column in layout.roles[role]]


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
