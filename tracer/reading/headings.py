"""From a grid to a table of named columns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from tracer.errors import InputError
from tracer.options import Options
from tracer.reading.grid import Grid
from tracer.reading.header import find_parts
from tracer.reading.roles import named_columns
from tracer.reading.table import Column, Table
from tracer.reading.texts import is_number, is_unit, label_text
from tracer.wording import Message


def table_of(grid: Grid, options: Options) -> Table:
    """The table in a grid, with a note on the titles and footnotes that were left out."""
    parts = find_parts(grid, options.header, named_columns(options))
    grid, header, body = parts.grid, parts.header, parts.body
    rows = grid.rows[body.start : body.stop]
    cells = np.fromiter(chain.from_iterable(rows), object).reshape(len(rows), -1)
    above = [[label_text(cell) for cell in grid.rows[i]] for i in header]
    names = _names(above, parts.values) if header else [""] * cells.shape[1]
    columns = [
        Column(name, cells[:, j], j + 1, tuple(row[j] for row in above), j in grid.hidden_columns)
        for j, name in enumerate(names)
        if name or any(cells[:, j])
    ]
    above_body = [i for i in range(body.start) if i not in header]
    aside = [*above_body, *range(body.stop, len(grid.rows))]  # titles and footnotes
    notes = [Message("read.note.lines", texts=list(map(grid.text, aside)))] if aside else []
    if len(header) > 1 or (header and names[0] and any(map(is_number, names))):
        notes.append(Message("read.note.headers", lines=[grid.lines[i] for i in header]))
    caption = [*(" ".join(grid.rows[i]).strip() for i in (*aside, *header[:-1])), names[0]]
    lines = np.array(grid.lines[body.start : body.stop])
    table = Table(grid.source, tuple(columns), lines, grid.typed, tuple(notes), bool(header))
    table = replace(
        table, caption="\n".join(caption), hidden=grid.hidden_lines, indents=grid.indents
    )
    return replace(table, doubt=parts.doubt or _uneven_row(table, grid, body.start, options))


def _names(above: list[list[str]], values: Sequence[int]) -> list[str]:
    """One name a column: from the lowest header row that tells them apart, or from all joined."""
    rows = [row for row in above if not all(is_unit(row[j]) for j in values if row[j])] or above
    # A row with some units that we know may hold others, so any other row goes first.
    if telling := [r for r in reversed(rows) if len({r[j] for j in values if r[j]}) == len(values)]:
        row = min(telling, key=lambda row: any(is_unit(row[j]) for j in values))
        return [next(filter(None, cells), "") for cells in zip(row, *above, strict=True)]
    for row in rows[:-1]:  # a merged cell has its text in its first column only
        for j in values[1:]:
            row[j] = row[j] or row[j - 1]
    return [" ".join(dict.fromkeys(filter(None, cells))) for cells in zip(*rows, strict=True)]


def _uneven_row(table: Table, grid: Grid, start: int, options: Options) -> InputError | None:
    """The error for a row that is too long or, where an empty cell leaves no trace, too short."""
    last, spaced = table.columns[-1], grid.separator == " "
    if len(table.columns) > 1 and table.headed and not last.name and (spaced or last.counts[0]):
        key, wrong = "read.table.long-row", last.cells != ""
        if grid.separator is None and not grid.typed:  # in a workbook, no cell can have slipped
            if options.columns:
                return None
            key = "read.table.unnamed"
    elif spaced and not (filled := last.cells != "").all():
        key, wrong = "read.table.uneven-row", filled != (2 * filled.sum() >= len(filled))
    else:
        return None
    row = start + int(np.argmax(wrong))
    return InputError(key, grid.place(row), text=grid.text(row))
