"""From a problem to the objects that it holds: bytes → grid → Layout → table or matrix.

    sources, workbooks              bytes, and the text or the sheet in them
    grid                            cells of text, split by `separated`, `spaced` or `printouts`
    yes_no                          ○ and × as 1 and 0, for a metric that counts them
    layout                          the Layout, proposed with the help of:
      header, headings              the header's rows, and a table of named columns
      roles, rows                   what each column is for, and which rows are objects
      summaries, vocabulary         the evidence for that: from the numbers, and from the names
      squares                       whether the values make a matrix
    observations, matrices          the objects, as the Layout says

`arrays` and `large_csv` are short cuts to a table. What one cell says is decided in `texts`.
"""

from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING, Any

from tracer.dataset import Dataset
from tracer.errors import InputError, Place
from tracer.options import Options, flag
from tracer.options.programs import MATRIX_FORMATS
from tracer.options.values import folded, split_names
from tracer.reading.arrays import opened
from tracer.reading.grid import Grid
from tracer.reading.history import labels_in
from tracer.reading.large_csv import large_table
from tracer.reading.layout import Layout, propose
from tracer.reading.observations import observations_of
from tracer.reading.sources import Content
from tracer.reading.yes_no import with_ones_and_zeros
from tracer.wording import Message

if TYPE_CHECKING:  # loading a problem of version 1 needs `layout_of`
    from tracer.reading.problem import Problem

# The options that each data format needs, and those that it cannot use.
_NEEDS = {"summarized": ("object_id",), "stacked": ("object_id", "attribute_id")}
_ROLES = ("by", "ordinal", "nominal", "object_id", "attribute_id")
_REFUSES = {
    "table": ("triangle", "object_id", "attribute_id"),
    "summarized": ("triangle", "label", "attribute_id"),
    "stacked": ("triangle", "label", "ordinal", "nominal"),
    **dict.fromkeys(MATRIX_FORMATS, (*_ROLES, "order_by")),
}


def read(problem: "Problem") -> list[Dataset]:
    """One dataset, or one for each group of `--by`."""
    options = problem.options
    if options.data_format or options.object_id or options.attribute_id:
        _check_format(options.data_format or "table", options)
    layout, remarks = layout_of(problem.data, options)
    _check_format(layout.data_format, options)
    _check_keep(layout, options)
    if layout.square:
        from tracer.reading.matrices import distances_of

        datasets = [distances_of(layout.square, layout, options)]
    else:
        datasets = observations_of(layout, options)
    remarks += (Message("read.as.transposed"),) * options.transpose
    notes = layout.table.notes
    notes += (Message("read.note.excluded", labels=options.exclude),) * bool(options.exclude)
    if kept := [name for name in problem.kept_from_version_1 if name in options.keep]:
        notes += (Message("read.note.version-1", names=kept),)
    return [
        replace(data, reading=reduce(_both, remarks, data.reading), notes=notes + data.notes)
        for data in datasets
    ]


def _both(first: Message, then: Message) -> Message:
    return Message("read.as.both", first=first, then=then)


def layout_of(source: Any, options: Options) -> tuple[Layout, tuple[Message, ...]]:
    """The layout of a Content or of data from Python, and remarks on how it was opened."""
    found = large_table(source, options) if isinstance(source, Content) else None
    data, remarks = found or (opened(source, options), ())
    if options.own_metric.takes_yes_no:
        data = with_ones_and_zeros(data)
    layout = propose(data, options)
    # A row that a saved history merges is an object, even if it is named as a total.
    if options.history and (left_out := set(layout.table.left_out)):
        merged = left_out & labels_in(options.history)
        layout = propose(data, replace(options, keep=(*options.keep, *merged)))
    return layout, data.remarks if isinstance(data, Grid) else remarks


def _check_keep(layout: Layout, options: Options) -> None:
    table = layout.table
    naming = table.columns[:1] + layout.labels if options.keep else ()
    rows = [*table.left_out, *(text for column in naming for text in column.texts)]
    for name in split_names(options.keep, [*rows, *(column.name for column in table.columns)]):
        if not table.matching(name) and folded(name) not in map(folded, rows):
            raise InputError("read.option.keep", Place("--keep"), name=name)


def _check_format(kind: str, options: Options) -> None:
    for name in _NEEDS.get(kind, ()):
        if not getattr(options, name):
            raise InputError("read.option.needs", kind=kind, option=flag(name))
    for name in _REFUSES[kind]:
        if getattr(options, name):
            key = "read.option.needs-long" if name.endswith("_id") else "read.option.refused"
            raise InputError(key, kind=kind, option=flag(name))
    if kind in MATRIX_FORMATS and options.missing == "impute":
        raise InputError("read.option.refused", kind=kind, option="--missing impute")
