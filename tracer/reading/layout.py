"""How an input is laid out: a record that options can set, and the function that proposes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import comb
from string import ascii_uppercase

import numpy as np

from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.options.programs import MATRIX_FORMATS
from tracer.options.values import folded
from tracer.reading import roles, rows
from tracer.reading.grid import Grid
from tracer.reading.headings import table_of
from tracer.reading.limits import check_size
from tracer.reading.rows import Indices
from tracer.reading.squares import Square, is_matrix, square_of, written
from tracer.reading.table import Column, Table, text_cells
from tracer.reading.texts import is_numbering
from tracer.wording import Message

_MOST_EXTRAS = 20  # rows of totals or columns of remarks around a matrix
_SQUARED = re.compile(
    r"squared[ -](euclid|dist|dissim)|distances? squared|\bd(²|\^2)|^d2$|ユークリッド平方"
    r"|(平方|[2２二]乗)(ユークリッド|距離)|距離の?(平方|[2２二]乗)"
    r"|제곱 ?(유클리|거리)|거리의? ?제곱",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, eq=False)
class Layout:
    data_format: str
    table: Table  # the columns under the header, with a note on each thing that was left out
    labels: tuple[Column, ...] = ()  # several are joined; with none, the rows are numbered
    variables: tuple[Column, ...] = ()
    rows: Indices = field(default_factory=lambda: np.arange(0))  # after `--exclude`
    roles: Mapping[str, tuple[Column, ...]] = field(default_factory=dict)  # by the option's name
    square: Square | None = None  # of a matrix, the values with an object in each row and column


def propose(data: Grid | Table, options: Options) -> Layout:
    """The layout that the options set, and that the data shows where they do not.

    Where two readings remain, it raises an InputError that names the option to settle it.
    """
    table = data if isinstance(data, Table) else table_of(data, options)
    if options.data_format == "pairs":
        return _as_pairs(table, options)
    if matrix := as_matrix(table, options):
        return matrix
    if table.doubt:
        raise table.doubt
    if options.data_format in MATRIX_FORMATS or options.triangle:
        raise InputError("read.matrix.shape", Place(table.source))
    if options.transpose:
        table = roles.transposed(table, options)
        if folded(options.label or "") != "none":
            options = replace(options, label=None)  # it named the column that is now the header
    return _as_table(table, options)


def _as_table(given: Table, options: Options) -> Layout:
    table = rows.with_levels_filled(given, roles.naming_columns(given, options))
    naming = roles.naming_columns(table, options)
    table = rows.without_extras(table, naming, options, by_numbers=not options.object_id)
    asked, naming = roles.asked(table, options), roles.naming_columns(table, options)
    kept, by = np.arange(len(table)), asked["by"]
    labels = asked["label"]
    if choose := options.label is None and not options.object_id:
        naming = [column for column in naming if column not in asked["columns"]]
        labels = roles.label_columns(table, naming, kept, by)
    if options.exclude:
        ways = [asked["object_id"] or labels, *([column] for column in naming)]
        names = [rows.row_labels(columns, kept) for columns in ways]
        kept = kept[~rows.excluded(options.exclude, names, table.left_out)]
        if choose and not roles.tell_apart(labels, kept, by):
            labels = roles.label_columns(table, naming, kept, by)
    takes_words = options.own_metric.takes_words and not options.attribute_id
    words = roles.word_columns(table, labels, asked, options) if takes_words else []
    if words := [name for name in words if name not in options.nominal]:
        return _as_table(given, replace(options, nominal=(*options.nominal, *words)))
    variables, notes = roles.variable_columns(table, labels, asked, options)
    if options.data_format is None and len(variables) == 1 and _may_be_pairs(labels[-2:]):
        is_grouped = by or len(labels) > 2
        key = "read.doubt.grouped-pairs" if is_grouped else "read.doubt.pairs"
        raise InputError(key, Place(table.source))
    if not options.transpose and _may_be_objects(variables, len(kept)):
        notes.append(Message("read.note.objects-across"))
    data_format = options.data_format or "table"
    return Layout(data_format, table.noting(*notes), labels, variables, kept, asked)


def _may_be_objects(variables: Sequence[Column], rows: int) -> bool:
    """Books often print objects A, B, C… across the page, over a few rows of variables."""
    names = [column.name for column in variables]
    return len(names) > rows and names == list(ascii_uppercase[: len(names)])


def _pairs_in(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """The labels in each row. One column may hold two, as in `A B` or `A-B`."""
    if len(columns) == 1:
        return [tuple(re.split(r" *[-–−－~〜～] *| ", text)) for text in columns[0].texts]
    return list(zip(*(column.texts for column in columns), strict=True))


def _may_be_pairs(labels: Sequence[Column]) -> bool:
    """Whether two columns share their labels, or one column lists every pair of some objects."""
    if len(labels) == 2:
        one, other = (set(column.texts) for column in labels)
        return 2 * len(one & other) >= len(one)
    pairs = set(map(frozenset, _pairs_in(labels)))
    n = len(frozenset().union(*pairs))
    return n > 2 and len(pairs) == comb(n, 2) and all(len(pair) == 2 for pair in pairs)


def as_matrix(table: Table, options: Options, size: int = 0) -> Layout | None:
    """The layout of a matrix, if the options or the data show one. `size` counts its objects."""
    certain = options.data_format in MATRIX_FORMATS or options.triangle is not None
    for_table = bool(options.data_format or options.by or options.ordinal or options.nominal)
    for_table = for_table or options.own_metric.takes_yes_no
    if (for_table and not certain) or abs(len(table) - len(table.columns)) > _MOST_EXTRAS:
        return None
    table = rows.without_extras(table, table.columns[:1], options)
    naming = roles.naming_columns(table, Options(keep=options.keep))
    found = roles.label_columns(table, naming, np.arange(len(table)))
    labels: list[Column | None] = [*(roles.given_label(table, options) if options.label else found)]
    is_numbered = not options.label and is_numbering(table.columns[0].texts)
    for label in labels[:1] or ([None, table.columns[0]] if is_numbered else [None]):
        columns, notes = roles.matrix_columns(table, label, options)
        if not columns or abs(len(table) - len(columns)) > 1:
            continue
        if not (square := square_of(table, label, columns, certain, size)):
            continue
        verdict = certain or is_matrix(square)
        if verdict is None and not _SQUARED.search(table.caption):
            raise table.doubt or InputError("read.doubt.matrix", Place(table.source))
        if verdict is not False:
            if not size:
                _check_edges(table, square, options)
            return Layout(_kind(table, options), table.noting(*notes), square=square)
    return None


def _check_edges(table: Table, square: Square, options: Options) -> None:
    """Refuse a matrix in which an edge could be the labels, the diagonal or distances."""
    if "" in square.labels:
        raise InputError("read.matrix.no-diagonal", Place(table.source))
    floats = square.scanned[0]
    strays = np.count_nonzero(np.nan_to_num(floats.diagonal()))
    is_triangle = np.isnan(floats[0, 1:] + floats[1:, 0]).all()
    if square.naming != "same" and is_triangle and 0 < strays < len(floats):
        raise InputError("read.doubt.diagonal", Place(table.source))
    if square.naming == "no" and not written(square.cells.diagonal()).any():
        first, top = table.columns[0], [column.first_texts(1)[0] for column in table.columns]
        if table.doubt and (is_numbering(top) or not top[0]):
            raise table.doubt
        if len(table) > 2 and is_numbering(first.texts) and not (options.label or table.typed):
            raise InputError("read.doubt.counting", table.place(0, first), name=first.title)


def _kind(table: Table, options: Options) -> str:
    """What a matrix holds: distances, unless its title or its corner says that they are squared."""
    if options.data_format or not _SQUARED.search(table.caption):
        return options.data_format or "distances"
    if re.search("root|根|제곱근|√", table.caption, re.IGNORECASE):
        raise InputError("read.doubt.squared", Place(table.source))
    return "squared-distances"


def _as_pairs(table: Table, options: Options) -> Layout:
    """A row for each pair: two columns of labels, and one of distances."""
    table = rows.without_extras(table, (), options)
    columns = [table.column(name, "--columns") for name in options.columns] or table.columns
    if len(columns) == 4 and not columns[0].name:  # the row numbers of R and pandas
        columns = columns[1:]
    pairs = _pairs_in(columns[:-1])
    if {len(pair) for pair in pairs} != {2}:
        raise InputError("read.matrix.pair-columns", Place(table.source), count=len(columns))
    at = {label: k for k, label in enumerate(dict.fromkeys(x for pair in pairs for x in pair))}
    check_size(len(at), len(at), table.source)
    cells = np.full((len(at), len(at)), "", dtype=object)
    for row, ((one, other), cell) in enumerate(
        zip(pairs, text_cells(columns[-1].cells), strict=True)
    ):
        if not one or not other:
            raise InputError("read.table.no-level", table.place(row, columns[bool(one)]))
        if cells[at[one], at[other]] not in ("", cell):
            raise InputError("read.matrix.pair-repeated", table.place(row), one=one, other=other)
        cells[at[one], at[other]] = cell
    square = Square(table.source, list(at), cells, [None] * len(at), "same")
    return Layout("pairs", table, square=square)
