"""The tables that `--format csv` and `xlsx` save. docs/output.md describes them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any

import numpy as np

from tracer.dataset import Cells, Distances
from tracer.engine.divisive import Splitter, divide
from tracer.engine.loop import Matrix, starting_matrix
from tracer.errors import InputError, Place
from tracer.exact import (
    Rational,
    RootSum,
    Value,
    decimal_text,
    round_significant,
    short_decimal,
    sqrt,
)
from tracer.export.spreadsheet import Field, Numeral
from tracer.reading import history
from tracer.results.hierarchy import Hierarchy
from tracer.wording import lookup, say

MOST_MATRIX_OBJECTS = 2000
EXCEL_DIGITS = 15
MOST_EXACT_DIGITS = 40  # of a fraction's numerator or denominator, unless a tie needs more

Rows = Iterable[Sequence[Field]]


def saved_rows(hierarchies: Sequence[Hierarchy], name: str | None = None) -> Rows:
    """By default, the clusters if there is a cut, and otherwise the history."""
    first = hierarchies[0]
    name = name or ("history" if first.k is None else "clusters")
    lang = first.options.message_language
    if name in _MATRICES and not first.dataset.by:
        rows = zip(first.labels, _matrix(name, first), strict=True)
        return [["", *first.labels], *([label, *row] for label, row in rows)]

    def long_rows() -> Iterator[Sequence[Field]]:
        yield [*first.dataset.by, *_headings(name, lang)]
        for hierarchy in hierarchies:
            group = hierarchy.dataset.by.values()
            rows = _pairs(name, hierarchy) if name in _MATRICES else _LISTS[name](hierarchy)
            yield from ([*group, *row] for row in rows)

    return long_rows()


def _headings(name: str, lang: str) -> list[str]:
    if name == "history":
        return [lookup(lang, f"history.column.{column}")[0] for column in history.COLUMNS]
    columns = ("label", "cluster") if name == "clusters" else ("one", "other", name)
    return [say(lang, f"tables.column.{column}") for column in columns]


def _clusters(hierarchy: Hierarchy) -> Rows:
    if hierarchy.partition is None:
        raise InputError("tables.needs-cut", Place("--table clusters"))
    return zip(hierarchy.labels, hierarchy.partition.numbers.tolist(), strict=True)


def _history(hierarchy: Hierarchy) -> Rows:
    """The earlier row leads. `--digits` is not applied: `--history` checks these distances."""
    labels, n = hierarchy.labels, len(hierarchy.labels)
    leaders = list(range(n))  # of each node
    merges = zip(hierarchy.tree.children.tolist(), hierarchy.linkage[:, 2].tolist(), strict=True)
    for step, ((a, b), height) in enumerate(merges, start=1):
        leader, joiner = sorted((leaders[a], leaders[b]))
        leaders.append(leader)
        yield n - step, height, labels[leader], labels[joiner]


def _pairs(name: str, hierarchy: Hierarchy) -> Rows:
    """A matrix as a list of pairs, because the groups of `--by` have different objects."""
    labels, matrix = hierarchy.labels, _matrix(name, hierarchy)
    return ((labels[i], labels[j], matrix[i][j]) for i, j in combinations(range(len(labels)), 2))


def _matrix(name: str, hierarchy: Hierarchy) -> Cells:
    if (n := len(hierarchy.labels)) > MOST_MATRIX_OBJECTS:
        facts = {"n": f"{n:,}", "most": f"{MOST_MATRIX_OBJECTS:,}"}
        raise InputError("tables.too-large", Place(f"--table {name}"), **facts)
    return _MATRICES[name](hierarchy)


def _cophenetic(hierarchy: Hierarchy) -> Cells:
    digits = hierarchy.options.digits
    heights = [_decimal(height, digits) for height in hierarchy.heights]
    return np.array([*heights, 0], dtype=object)[hierarchy.tree.joining_steps()]


def _distances(hierarchy: Hierarchy) -> Cells:
    """Written so that reading them back gives the same merges and the same ties."""
    digits, distances = hierarchy.options.digits, hierarchy.distances
    if distances is None:
        # Every digit of each float, where other tables stop at Excel's 15.
        write = repr if digits is None else f"{{:.{digits}f}}".format
        return _symmetric(_float_distances(hierarchy), lambda d: Numeral(write(float(d))))
    values = _symmetric(distances.cells, sqrt) if distances.squared else distances.cells
    if digits is not None:
        return _symmetric(values, lambda d: _decimal(d, digits))
    if not all(map(_is_short, distances.cells.flat)):
        # A standardised wide table has fractions of thousands of digits. Spare them if we can.
        rounded = _symmetric(values, lambda d: round_significant(d, EXCEL_DIGITS))
        if _gives_the_same_merges(rounded, hierarchy):
            return _symmetric(rounded, _decimal)
    return _symmetric(values, _exact)


def _float_distances(hierarchy: Hierarchy) -> Cells:
    from tracer.engine.large.matrix import distance_matrix  # which imports SciPy

    return distance_matrix(hierarchy.dataset.objects, hierarchy.metric)


def _gives_the_same_merges(distances: Cells, hierarchy: Hierarchy) -> bool:
    if hierarchy.has_splits:
        return divide(Splitter(Distances(hierarchy.labels, distances))).is_like(hierarchy.division)
    matrix = Matrix(starting_matrix(distances.tolist(), False, hierarchy.method), hierarchy.method)
    for merge in hierarchy.trace.merges:
        nearest = {pair[:2] for pair in (merge.pair, *merge.ties)}
        if {pair[:2] for pair in matrix.nearest()} != nearest:
            return False
        matrix.merge(matrix.pair_of(merge.left, merge.right))
    return True


def _symmetric(matrix: Cells, write: Callable[[Any], object]) -> Cells:
    written = np.zeros(matrix.shape, dtype=object)
    for i in range(1, len(matrix)):
        written[i, :i] = written[:i, i] = [write(value) for value in matrix[i, :i]]
    return written


def _decimal(value: Value | float, digits: int | None = None) -> Field:
    if digits is None:
        return float(value)
    return Numeral(
        f"{value:.{digits}f}" if isinstance(value, float) else decimal_text(value, digits)
    )


def _exact(value: Value) -> Field:
    """A number if Excel can hold it exactly; otherwise text such as 1/3 or √99.22."""
    if not isinstance(value, RootSum):
        short = short_decimal(value, EXCEL_DIGITS)
        return Numeral(short) if short and len(short) <= EXCEL_DIGITS + 2 else _fraction(value)
    terms = [
        _fraction(factor)
        if radicand == 1
        else ("" if factor == 1 else f"{_fraction(factor)}*") + _root(radicand)
        for factor, radicand in value.terms()
    ]
    return " + ".join(terms).replace("+ -", "- ") or 0


def _root(radicand: Rational) -> str:
    short = short_decimal(radicand, EXCEL_DIGITS)
    return f"√{short}" if short else f"√({_fraction(radicand)})"


def _fraction(number: Rational) -> str:
    # Python refuses to print an integer of more than 4,300 digits, but prints such a Decimal.
    top, bottom = (f"{Decimal(int(part)):f}" for part in (number.numerator, number.denominator))
    return top if bottom == "1" else f"{top}/{bottom}"


def _is_short(value: Value) -> bool:
    if isinstance(value, RootSum):  # as a user wrote it in a distance matrix
        return True
    return bool(max(abs(value.numerator), value.denominator) < 10**MOST_EXACT_DIGITS)


_MATRICES = {"distances": _distances, "cophenetic": _cophenetic}
_LISTS = {"clusters": _clusters, "history": _history}
