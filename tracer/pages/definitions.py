"""The worked lines that give a distance between clusters from the linkage's definition."""

from collections.abc import Iterable, Iterator
from functools import cache

from tracer.engine.definitions import BetweenCentres, Geometry, OverPairs
from tracer.engine.trace import Merge
from tracer.engine.tree import Cluster
from tracer.exact import Precision, Value
from tracer.formula import (
    MOST_TERMS,
    Formula,
    Notation,
    Operand,
    Point,
    abridged,
    equation,
    shown,
    total,
    worked,
    written_to_give,
)
from tracer.formula.tree import Applied, Members
from tracer.pages.names import Names
from tracer.results.hierarchy import Hierarchy

MOST_NAMED = 6  # pairs of objects; with more, a line goes straight to their distances
_SUM = Notation("L")  # of squares


class DefinitionLines:
    def __init__(self, hierarchy: Hierarchy, names: Names, precision: Precision) -> None:
        assert hierarchy.distances
        self.method, self.names, self.precision = hierarchy.method, names, precision
        self.points, definition = hierarchy.points, self.method.definition
        self.geometry = Geometry(hierarchy.distances, self.points, hierarchy.unions)
        self.centre = (
            definition.centre if self.points and isinstance(definition, BetweenCentres) else None
        )
        # Without coordinates there are no centres, but there are still sums of squares.
        self.applies = bool(
            self.centre or isinstance(definition, OverPairs) or self.method.sums_squares
        )
        self._sum_of_squares = cache(self.geometry.sum_of_squares)

    def between(self, one: Cluster, other: Cluster, value: Value) -> Formula | None:
        """The line that must come to the matrix's value; None if it cannot be worked here."""
        definition = self.method.definition
        working = self.geometry.between(definition, one, other) if definition else None
        name = self.names.between(self.method.quantity.symbol, one, other)
        if isinstance(definition, OverPairs) and len(one) * len(other) <= MOST_NAMED:
            name = equation(name, self.geometry.over_pairs(definition, one, other, self._name))
        return working and worked(name, working, value, self.precision)

    # Centres

    def centres(self, clusters: Iterable[Cluster]) -> list[Formula]:
        """The points that distances between these clusters are worked from."""
        if (kind := self.centre) is None:
            return []
        return [
            equation(self.names.between(kind.symbol, cluster), self._point(self._at(cluster)))
            for cluster in clusters
            if len(cluster) > 1
        ]

    def new_centre(self, left: Cluster, right: Cluster) -> Formula:
        """The centre of their union, worked: the mean of its objects, or of the two centres."""
        assert self.centre
        assert self.points
        united = tuple(sorted(left + right))
        rows = (
            [self.geometry.centre(self.centre, part) for part in (left, right)]
            if self.centre.halves
            else self.points.cells[list(united)]
        )
        name, at = self.names.between(self.centre.symbol, united), self._at(united)
        if len(rows) * len(at) > MOST_TERMS:
            return equation(name, self._point(at))
        means = [
            written_to_give(total(Operand(row[j]) for row in rows) / len(rows), x, self.precision)
            for j, x in enumerate(at)
        ]
        return equation(name, self._point(means), self._point(at))

    # Sums of squares

    def by_sums(self, one: Cluster, other: Cluster, value: Value) -> Iterator[Formula]:
        """d_ward as textbooks define it: the union's sum of squares, less those of its parts."""
        united = tuple(sorted(one + other))
        # It has no name of its own until it is made.
        parts = self.names(one), self.names(other)
        members = Members(*parts) if self.names.numbered else self.names.members(united)
        if self.centre:
            centre = Applied(Notation(self.centre.symbol), members)
            yield equation(centre, self._point(self._at(united)))
        yield self.sum_line(united, members)
        whole, first, second = (Applied(_SUM, called) for called in (members, *parts))
        name = self.names.between(self.method.quantity.symbol, one, other)
        yield self._increase(equation(name, whole - first - second), one, other, value)

    def sum_line(self, cluster: Cluster, called: Formula | None = None) -> Formula:
        working = self._sum_of_squares(cluster)
        name = Applied(_SUM, called or self.names(cluster))
        return worked(name, working, working.evaluated(), self.precision)

    def both_ways(self, merge: Merge) -> Iterator[Formula]:
        """A merge's d_ward as the increase in the sum of squares, and from the centroids."""
        for cluster in (merge.united, merge.left, merge.right):
            yield self.sum_line(cluster)
        yield self._increase(Notation("L(C_1 ∪ C_2) − L(C_1) − L(C_2)"), *merge.pair)
        assert self.method.definition
        if working := self.geometry.between(self.method.definition, merge.left, merge.right):
            name = Notation(r"\frac{n_1 n_2}{n_1 + n_2} ‖g_1 − g_2‖^2")
            yield worked(name, working, merge.value, self.precision)

    def _increase(self, name: Formula, one: Cluster, other: Cluster, value: Value) -> Formula:
        whole, first, second = (
            Operand(self._sum_of_squares(cluster).evaluated())
            for cluster in (tuple(sorted(one + other)), one, other)
        )
        return worked(name, whole - first - second, value, self.precision)

    def _name(self, a: int, b: int) -> Formula:
        return self.names.between("d", (a,), (b,))

    def _at(self, cluster: Cluster) -> list[Formula]:
        assert self.centre
        return [shown(x, self.precision) for x in self.geometry.centre(self.centre, cluster)]

    def _point(self, coordinates: list[Formula]) -> Formula:
        if len(coordinates) == 1:
            return coordinates[0]
        return Point(*abridged(coordinates, lambda x: x))
