"""The distance between two clusters by a linkage's definition, from the original data.

The merge loop never uses this. Pages do, to work by definition or to confirm an update.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple

from tracer.dataset import Distances, Observations
from tracer.engine.tree import Cluster
from tracer.exact import ONE, ZERO, Value
from tracer.formula import MOST_TERMS, Formula, Notation, Operand, numeral, total
from tracer.formula.tree import Sum
from tracer.metrics import EUCLIDEAN
from tracer.metrics.variables import TwoPoints


class AllPairs(NamedTuple):
    """Every pair of an object of one cluster and an object of the other."""

    n1: Formula
    n2: Formula
    distances: list[Formula]
    halved: Iterable[Formula]  # each pair's weight, if an object's is halved at each merge


@dataclass(frozen=True)
class OverPairs:
    """A definition from the distances between the objects."""

    formula: Notation
    expression: Callable[[AllPairs], Formula]


class Centre(NamedTuple):
    key: str  # in the wording
    symbol: str
    halves: bool  # a merge gives the midpoint of the two centres, whatever the sizes


CENTROID, MIDPOINT = Centre("centroids", "g", False), Centre("midpoints", "m", True)


@dataclass(frozen=True)
class BetweenCentres:
    """A definition from the two sizes and the squared distance between the clusters' centres."""

    formula: Notation
    centre: Centre
    expression: Callable[[Formula, Formula, Formula], Formula]


Definition = OverPairs | BetweenCentres


class Geometry:
    """The clusters of one tree, among the original distances and, if there are any, points."""

    def __init__(
        self,
        distances: Distances,
        points: Observations | None,
        merges: Iterable[tuple[Cluster, Cluster]],
    ) -> None:
        self.distances, self.points = distances, points
        # For each cluster, how many merges deep each of its objects is.
        self._depths: dict[Cluster, dict[int, int]] = {
            (i,): {i: 0} for i in range(len(distances.labels))
        }
        for left, right in merges:
            parts = self._depths[left] | self._depths[right]
            self._depths[tuple(sorted(parts))] = {row: depth + 1 for row, depth in parts.items()}

    def between(self, definition: Definition, one: Cluster, other: Cluster) -> Formula | None:
        """None if the definition needs centres and there are no points."""
        if isinstance(definition, OverPairs):
            return self.over_pairs(definition, one, other, self._distance)
        if self.points is None:
            return None
        first, second = (self.centre(definition.centre, cluster) for cluster in (one, other))
        square = self._square(first, second, abridge=True)
        return definition.expression(numeral(len(one)), numeral(len(other)), square)

    def over_pairs(
        self,
        definition: OverPairs,
        one: Cluster,
        other: Cluster,
        distance: Callable[[int, int], Formula],
    ) -> Formula:
        """With whatever stands for the distance between two objects: its value, or its name."""
        pairs = list(product(one, other))
        depths = (self._depths[one][i] + self._depths[other][j] for i, j in pairs)
        halved = (numeral(1) / 2**depth for depth in depths)
        sizes = numeral(len(one)), numeral(len(other))
        return definition.expression(AllPairs(*sizes, [distance(*pair) for pair in pairs], halved))

    def centre(self, kind: Centre, cluster: Cluster) -> list[Value]:
        assert self.points
        rows = self.points.cells[list(cluster)]
        if kind.halves:
            return list(rows.T @ [ONE / 2 ** self._depths[cluster][row] for row in cluster])
        return list(rows.sum(axis=0) / len(cluster))

    def sum_of_squares(self, cluster: Cluster) -> Formula:
        """L(C): the squared distances to the centroid, or those of all pairs over n."""
        if len(cluster) == 1:
            return Operand(ZERO)
        if self.points is None:
            squares = (self.distances.square(i, j) for i, j in combinations(cluster, 2))
            return numeral(1) / len(cluster) * total(map(Operand, squares))
        centroid, rows = self.centre(CENTROID, cluster), self.points.cells[list(cluster)]
        each = [self._square(row, centroid) for row in rows]
        if rows.size > MOST_TERMS:
            return total(Operand(square.evaluated()) for square in each)
        return total(term for square in each for term in terms_of(square))

    def _distance(self, a: int, b: int) -> Formula:
        return Operand(self.distances.distance(a, b))

    def _square(self, one: Any, other: Any, abridge: bool = False) -> Formula:
        assert self.points
        return EUCLIDEAN.expression(TwoPoints(one, other, self.points.divisors, abridge=abridge))


def terms_of(formula: Formula) -> Sequence[Formula]:
    return formula.parts if isinstance(formula, Sum) else [formula]


def total_sum_of_squares(distances: Distances, points: Observations | None) -> Formula:
    """T, without any merge: variable by variable or, with no points, from all the D²."""
    n = len(distances.labels)
    if points is None:
        return (
            Operand(sum((distances.square(a, b) for a, b in combinations(range(n), 2)), ZERO)) / n
        )
    counts, _, steps = points.lattice
    squares = n * (counts * counts).sum(axis=0) - counts.sum(axis=0) ** 2
    return total(map(Operand, squares * steps * steps / n / (points.divisors or 1)))
