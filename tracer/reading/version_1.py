"""The migration of a problem file from version 1: options that keep its answer as it was."""

import re
from contextlib import suppress
from typing import Any, cast

import numpy as np

from tracer.errors import InputError
from tracer.options import Options
from tracer.options.values import folded
from tracer.reading.layout import Layout
from tracer.reading.reading import layout_of
from tracer.reading.table import Column, floats_of
from tracer.reading.texts import numbering
from tracer.reading.vocabulary import is_id_header, is_label_header

# Version 1 left out only rows of these names that add up, and leading identifiers of these.
_TOTAL = "[合総小]?計|総数|全体|[합총소]?계|총합|전체|totals?|grandtotal|sum"
_IDENTIFIER = (
    r".*(?:番号|コード|번호|코드|[_.]id|_code)|no\.?|id|unnamed:0|"
    r"(?:student|sample|subject|customer|user)(?:id|no\.?)|連番|通番|학번|순번|연번"
)


def migrated(data: Any, options: Options) -> Options:
    # Heights, and a cut, were on the scale of the distances unless the file gave another.
    has_moved = options.scale != "distance" or (
        options.cut is not None and options.cuts_at_similarity
    )
    if has_moved and "scale" not in options.given:
        options = options.with_values({"scale": "distance"})
    # Version 1 had no `keep`, so a file that has it was written for today's rules.
    kept = [] if options.keep else _left_out(data, options)
    return _with_start_kept(data, options.with_values({"keep": kept}) if kept else options)


def _with_start_kept(data: Any, options: Options) -> Options:
    """With one variable and no labels, a start of 2,4 meant the objects in those rows."""
    if len(options.start) == 1:
        with suppress(InputError, KeyError, ValueError):
            layout = layout_of(data, options)[0]
            [column] = () if layout.labels else layout.variables
            values = dict(zip(numbering(len(layout.table)), column.texts, strict=True))
            return options.with_values({"start": [[values[str(row)]] for row in options.start[0]]})
    return options


def _left_out(data: Any, options: Options) -> list[str]:
    """The rows and columns that version 1 used, and that are now left out."""
    try:
        layout = layout_of(data, options)[0]
        return _rows(data, layout, options) + _columns(layout, options)
    except InputError as error:
        if error.cause.key != "read.doubt.rank":
            return []  # reading the problem will report it
        rank = str(error.cause.facts["number"])
        return [rank, *_left_out(data, options.changed(keep=(*options.keep, rank)))]


def _rows(data: Any, layout: Layout, options: Options) -> list[str]:
    notes = [x for x in layout.table.notes if x.key in ("read.note.total", "read.note.hidden-rows")]
    names = [name for note in notes for name in cast(list[str], note.facts["labels"])]
    if options.transpose:  # the file's columns are the objects
        unturned = options.changed(transpose=False, columns=(), exclude=())
        with suppress(InputError):
            names += _columns(layout_of(data, unturned)[0], unturned)
    totals = [name for name in names if re.fullmatch(_TOTAL, folded(name))]
    if totals and layout.variables:
        whole = layout_of(data, options.changed(keep=(*options.keep, *totals)))[0]
        sums, with_totals = (np.nansum(floats_of(x.variables), axis=1) for x in (layout, whole))
        adds_up = len(sums) == len(with_totals) and np.isclose(with_totals, 2 * sums, rtol=0.01)
        totals = totals if np.mean(adds_up) >= 0.5 else []
    return [name for name in names if name not in totals]


def _columns(layout: Layout, options: Options) -> list[str]:
    if options.columns or not layout.variables:
        return []
    roles = (column for columns in layout.roles.values() for column in columns)
    used = {column.number for column in (*layout.variables, *roles)}
    unused = [c for c in layout.table.columns if c.number not in used and c.counts[0] > c.counts[1]]
    first = layout.variables[0].number
    return [c.name or str(c.number) for c in unused if c.number > first or _was_variable(c)]


def _was_variable(leading: Column) -> bool:
    name = leading.name
    if is_id_header(name):
        return not re.fullmatch(_IDENTIFIER, folded(name))
    is_code = re.fullmatch(r"0\d+", min(leading.texts))
    return bool(name) and not is_label_header(name) and not is_code
