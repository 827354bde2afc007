"""Mistakes in the first matrix: edits of the metric's formula, and of what is made of its value."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from math import comb

import numpy as np

from tracer.dataset import Floats, Observations
from tracer.engine.methods import Method
from tracer.engine.scales import SCALES
from tracer.engine.trace import Square, Trace, Union
from tracer.exact import approximate
from tracer.exact.kept import kept
from tracer.formula import MOST_TERMS, Formula, Notation, Operand, numeral
from tracer.formula.tree import root
from tracer.marking.edits import Edit, Values, distinct, edits, substituted
from tracer.marking.explanations import Formulas, Lines, Mistake, Reckoning
from tracer.marking.updates import finite
from tracer.metrics import Metric
from tracer.metrics.variables import TwoPoints
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

MOST_VARIABLES = 8


@dataclass(frozen=True)
class _Lettered(TwoPoints):
    """x_1, y_1, x_2, … in place of the numbers, and each part that is no sum as its own symbol."""

    parts: dict[str, Callable[[TwoPoints], Formula]] = field(default_factory=dict)

    def operands(self, j: int) -> tuple[Formula, Formula]:
        x, y = ("x", "y") if self.side is None else ("xy"[self.side],) * 2
        return Notation(f"{x}_{j + 1}"), Notation(f"{y}_{j + 1}")

    def either(self, notation: str, numbers: Callable[[TwoPoints], Formula]) -> Formula:
        self.parts[notation] = numbers
        return Notation(notation)


class Measure:
    """A metric's formula for one table, with a symbol for each number of the two objects."""

    def __init__(self, table: Observations, metric: Metric) -> None:
        self.table, self.metric = table, metric.fitted(table)
        self._points = _Lettered(table.cells[0], table.cells[0], table.divisors)
        self.formula = root(self.metric.expression(self._points), metric.exponent)
        self.later, self.earlier = np.array(np.tril_indices(len(table.labels), -1)).tolist()

    @property
    def has_parts(self) -> bool:
        """Whether it needs more than the two rows' numbers, one by one."""
        return bool(self._points.parts)

    def values(self, cells: Floats) -> Values:
        """For every pair of rows of one table, or of each of many."""
        sides = {"x": cells[..., self.earlier, :], "y": cells[..., self.later, :]}
        variables = range(cells.shape[-1])
        values = {f"{x}_{j + 1}": side[..., j] for x, side in sides.items() for j in variables}
        for symbol, part in self._points.parts.items():
            pairs = zip(self.earlier, self.later, strict=True)
            parts = (part(self._two(a, b)).evaluated() for a, b in pairs)
            values[symbol] = np.array(list(map(approximate, parts)))
        return values

    def edits(self) -> Iterator[Edit]:
        parts = list(map(Notation, self._points.parts))
        yield from edits(self.formula, (), parts)
        if len(self.table.variables) == 2:  # each object's own two numbers are subtracted
            one, other = Notation("y_1"), Notation("x_2")
            yield Edit(substituted(self.formula, {one: other, other: one}), "exchanged", one, other)

    def lines(self, theirs: Formula, trace: Trace, union: Union) -> Lines | None:
        if len(union[0] + union[1]) > 2:
            return None
        two = self._two(union[0][0], union[1][0])
        parts = self._points.parts.items()
        values: dict[Formula, Formula] = {Notation(symbol): part(two) for symbol, part in parts}
        for j in range(len(two.one)):
            values.update(zip(self._points.operands(j), two.operands(j), strict=True))
        return Lines("d", substituted(theirs, values), substituted(self.formula, values))

    def _two(self, a: int, b: int) -> TwoPoints:
        return TwoPoints(self.table.cells[a], self.table.cells[b], self.table.divisors)


def measure_of(hierarchy: Hierarchy) -> Measure | None:
    """None for a matrix, or for a table that nobody works by hand."""
    table = hierarchy.dataset.table
    if table is None or len(table.variables) > MOST_VARIABLES or table.nominal:
        return None
    return Measure(table, hierarchy.metric)


def distance_mistakes(measure: Measure, right: Replay) -> Iterator[Mistake]:
    name, values = Notation("d(x, y)"), measure.values(measure.table.cells.astype(float))
    for edit, distances in distinct(measure.edits(), measure.formula, values):
        working = SCALES["distance"].value(distances, right.method)
        yield Mistake(
            "distance-formula",
            replace(right, start=_start(working, len(right.start))),
            details=edit.sentences,
            formulas=Formulas.of("distance", name, edit.formula, measure.formula),
            lines=partial(measure.lines, edit.formula),
        )


def first_matrix_mistakes(hierarchy: Hierarchy, right: Replay) -> Iterator[Mistake]:
    """From a similarity to a distance, and from a distance to what the method works with."""
    method, is_similarity = right.method, hierarchy.options.data_format == "similarities"
    given = Notation("s" if is_similarity else "d")
    formula = _working(numeral(1) - given if is_similarity else given, method)
    if formula is given:
        return
    below = (value for i, row in enumerate(right.start) for value in row[:i])
    distances = SCALES["distance"].height(np.array(list(map(approximate, below))), method)
    numbers = 1 - distances if is_similarity else distances
    inverse = _working(numeral(1) / given, method)
    found = chain(edits(formula), [Edit(inverse, "replaced", formula, inverse)] * is_similarity)

    def lines(theirs: Formula, trace: Trace, union: Union) -> Lines | None:
        (a, *more), (b, *others) = union
        value = method.distance(right.start[b][a])
        values: dict[Formula, Formula] = {given: Operand(1 - value if is_similarity else value)}
        both = substituted(theirs, values), substituted(formula, values)
        return None if more or others else Lines(method.quantity.symbol, *both)

    place, name = "similarity" if is_similarity else "first", Notation(method.quantity.symbol)
    for edit, working in distinct(found, formula, {given.text: numbers}):
        yield Mistake(
            "first-matrix",
            replace(right, start=_start(working, len(right.start))),
            details=edit.sentences,
            formulas=Formulas.of(place, name, edit.formula, formula),
            lines=partial(lines, edit.formula),
        )


def measured(table: Observations, metric: Metric, a: int, b: int) -> Formula:
    """The distance between two rows, in numbers."""
    two = TwoPoints(table.cells[a], table.cells[b], table.divisors)
    return root(metric.expression(two), metric.exponent)


def measuring(hierarchy: Hierarchy, table: Observations | None, metric: Metric) -> Reckoning:
    """The lines of a student who measures another table, or with another metric."""

    def lines(trace: Trace, union: Union) -> Lines | None:
        true, rows = hierarchy.dataset.table, union[0] + union[1]
        if table is None or true is None or len(rows) > 2 or len(true.variables) > MOST_TERMS:
            return None
        with suppress(ValueError):
            both = (table, metric), (true, hierarchy.metric)
            theirs, right = (measured(own, its.fitted(own), *rows) for own, its in both)
            return Lines("d", theirs, right)
        return None

    return lines


def _working(distance: Formula, method: Method) -> Formula:
    if method.divisor is None:
        return distance
    return distance**2 if method.divisor == 1 else distance**2 / method.divisor


def _start(below: Floats, size: int) -> Square:
    """An edit may have left one number for all."""
    entries = map(kept, map(finite, np.broadcast_to(below, comb(size, 2)).tolist()))
    return [[next(entries) for _ in range(i)] for i in range(size)]
