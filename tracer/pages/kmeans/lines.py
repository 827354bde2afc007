"""How a run of k-means writes its clusters, centres and distances."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from tracer.dataset import Observations
from tracer.engine.space import Coordinates, Space
from tracer.exact import ZERO, Precision, Rational, Value, board_decimal
from tracer.formula import (
    Formula,
    Notation,
    Operand,
    Point,
    abridged,
    equation,
    numeral,
    rounded,
    shown,
    total,
    worked,
    written_to_give,
)
from tracer.formula.tree import Applied, Members
from tracer.metrics import EUCLIDEAN
from tracer.metrics.variables import TwoPoints
from tracer.pages.inline import Inline
from tracer.pages.names import Names
from tracer.pages.sizes import OPEN
from tracer.pages.tables import data_places
from tracer.pages.words import phrase, t

MOST_ADDENDS = 6  # in a mean; beyond them only their total is written


def symbol(letter: str, cluster: int) -> Formula:
    """C₁ for a cluster and g₁ for its centre, from a cluster's index."""
    return Notation(f"{letter}_{{{cluster + 1}}}")


def telling_apart(precision: Precision, values: Iterable[Value]) -> Precision:
    """Fine enough that no two different values look alike."""
    for one, other in pairwise(sorted(values)):
        precision = precision.telling_apart(one, other)
    return precision


class RunLines:
    """What the rounds of a run share."""

    symbol = staticmethod(symbol)

    def __init__(self, data: Observations, k: int, precision: Precision) -> None:
        self.data, self.precision = data, precision
        self.names = Names(data.labels)
        self.n, self.k, self._places = len(data.labels), k, data_places(data)

    @cached_property
    def space(self) -> Space:
        return Space(self.data.cells.tolist(), self.data.divisors)

    def members(self, cluster: int, rows: Sequence[int]) -> Inline:
        return phrase(symbol("C", cluster), " = ", self.set_of(rows) if rows else "∅")

    def named(self, row: int) -> Inline:
        """An object in a sentence. Korean quotes it, or a label 4 would count four objects."""
        return t("kmeans.label", label=self.names((row,)))

    def set_of(self, rows: Iterable[int]) -> Formula:
        """With every member, however many."""
        return Members(*(self.names((row,)) for row in rows))

    def centre(self, cluster: int, centre: Coordinates, rows: Sequence[int] = ()) -> Formula:
        """`g₁ = (…)`; given its rows, as their mean."""
        return self.point(symbol("g", cluster), centre, rows)

    def point(self, name: Formula, point: Coordinates, rows: Sequence[int] = ()) -> Formula:
        sides = (
            [self._coordinates(lambda j: self._mean(rows, j, point[j]))] if len(rows) > 1 else []
        )
        exact = self._coordinates(lambda j: shown(point[j], self.precision))
        if self.n <= OPEN and not any(side.is_rounded for side in (exact, *sides)):
            sides.append(exact)
        return equation(name, *sides, self._coordinates(lambda j: self._as_decimal(point[j])))

    def square(self, row: int, cluster: int, centre: Coordinates, value: Rational) -> Formula:
        """`d²(A, g₁) = (1 − 2)² + … = value`."""
        name = Applied(Notation("d^2"), self.names((row,)), symbol("g", cluster))
        data = self.data
        points = TwoPoints(data.cells[row], centre, data.divisors, self._places, abridge=True)
        return worked(name, EUCLIDEAN.expression(points), value, self.precision)

    def sum(self, name: Formula, values: Sequence[Value]) -> Formula:
        return worked(name, total(abridged(values, Operand)), sum(values, ZERO), self.precision)

    def _mean(self, rows: Sequence[int], variable: int, mean: Rational) -> Formula:
        column = self.data.cells[list(rows), variable]
        addends = column if self.n <= OPEN and len(rows) <= MOST_ADDENDS else [column.sum()]
        working = total(Operand(x, self._places(variable)) for x in addends) / len(rows)
        return written_to_give(working, self._as_decimal(mean), self.precision.finer(2))

    def _coordinates(self, term: Callable[[int], Formula]) -> Formula:
        """(a, b, …), or one alone."""
        terms = abridged(range(len(self.data.variables)), term)
        return Point(*terms) if len(terms) > 1 else terms[0]

    def _as_decimal(self, value: Rational) -> Formula:
        return numeral(value) if board_decimal(value) else rounded(value, self.precision)
