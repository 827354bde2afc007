"""The one merge loop: take the nearest pair, merge it, update the matrix.

A known mistake, a saved history or another branch of a tie is this loop with one part swapped:
the start, the method's rule, the choice of the pair, or what is written down for an update.

>>> from tracer.engine.linkages import METHODS
>>> from tracer.exact import Rational
>>> start = [[], [Rational(2)], [Rational(6), Rational(5)]]
>>> for merge in trace(start, METHODS["average"]).merges:
...     print(merge.left, merge.right, merge.value)
(0,) (1,) 2
(0, 1) (2,) 11/2
"""

import gc
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from math import inf
from operator import call

import numpy as np

from tracer.engine.methods import Method
from tracer.engine.trace import Merge, Pair, Square, Trace, Updates
from tracer.engine.tree import Cluster
from tracer.exact import Value, float_above, float_below

Amendment = Callable[[Pair], Value]  # what is written down for an entry, in place of its value


class Matrix:
    """The distances between the present clusters, each cluster named by its first row."""

    def __init__(self, start: Square, method: Method, amend: Amendment | None = None) -> None:
        self.method, self._amend = method, amend
        self.clusters: dict[int, Cluster] = {row: (row,) for row in range(len(start))}
        self._rows = [list(row[:i]) for i, row in enumerate(start)]
        if amend:
            for pair in list(self.pairs()):
                self._rows[pair.right[0]][pair.left[0]] = amend(pair)
        # A float below each entry, in one of the pair's two places, finds those worth comparing.
        self._floors = np.full((len(start), len(start)), inf)
        for i, row in enumerate(self._rows):
            self._floors[i, :i] = list(map(float_below, row))
        self._nearest: list[Pair] = []
        self._find_nearest()

    def pair(self, a: int, b: int) -> Pair:
        """The entry for the clusters whose first rows are a and b."""
        a, b = min(a, b), max(a, b)
        return Pair(self.clusters[a], self.clusters[b], self._rows[b][a])

    def pair_of(self, left: Cluster, right: Cluster) -> Pair:
        """A cluster goes by its first row."""
        return self.pair(left[0], right[0])

    def pairs(self) -> Iterator[Pair]:
        return (self.pair(a, b) for a in self.clusters for b in self.clusters if a < b)

    def nearest(self) -> list[Pair]:
        """Every pair at the least distance, in the order (1,2), (1,3), …, (2,3), …."""
        return list(self._nearest)

    def merge(self, pair: Pair) -> Merge:
        """Merge a pair, nearest or not, and update the distances to every other cluster."""
        left, right, pq = pair
        p, q = left[0], right[0]
        ties = self.nearest()
        self._nearest = [tie for tie in ties if tie[0][0] not in (p, q) and tie[1][0] not in (p, q)]
        if pq == ties[0].value:
            del ties[bisect_left(ties, (left, right))]
        else:
            ties.clear()
        updates = self.updates(pair)
        del self.clusters[q]
        united = self.clusters[p] = tuple(sorted(left + right))
        values = updates.results
        if self._amend:
            pairs = zip(updates.others, values, strict=True)
            values = tuple(self._amend(Pair(min(united, c), max(united, c), s)) for c, s in pairs)
        rows, floors = self._rows, [inf] * len(self._rows)
        for other, value in zip(updates.others, values, strict=True):
            if (r := other[0]) < p:
                rows[p][r] = value
            else:
                rows[r][p] = value
            floors[r] = float_below(value)
        self._floors[q] = self._floors[:, q] = self._floors[:, p] = inf
        self._floors[p] = floors
        self._find_nearest()
        return Merge(left, right, pq, tuple(ties), updates)

    def updates(self, pair: Pair) -> Updates:
        """The distance from the union of a pair to each other cluster."""
        left, right, pq = pair
        rest = [r for r in self.clusters if r != left[0] and r != right[0]]
        others = tuple(map(self.clusters.__getitem__, rest))
        prs, qrs = self._line(left[0], rest), self._line(right[0], rest)
        sizes = list(map(len, others))
        by_size = {n: self.method.coefficients(len(left), len(right), n) for n in set(sizes)}
        formulas = {n: coefficients.formula(pq) for n, coefficients in by_size.items()}
        results = tuple(map(call, map(formulas.__getitem__, sizes), prs, qrs))
        return Updates(others, tuple(map(by_size.__getitem__, sizes)), prs, qrs, pq, results)

    def copy(self) -> "Matrix":
        """An independent matrix, to follow another branch of a tie."""
        twin = copy(self)
        twin.clusters, twin._rows = dict(self.clusters), [list(row) for row in self._rows]
        twin._floors, twin._nearest = self._floors.copy(), list(self._nearest)
        return twin

    def _line(self, a: int, others: list[int]) -> tuple[Value, ...]:
        rows = self._rows
        return tuple([rows[a][r] if r < a else rows[r][a] for r in others])

    def _find_nearest(self) -> None:
        """Those in `_nearest` are equal, and have left `_floors`: ties are compared only once."""
        if len(self.clusters) < 2:
            return
        floors, n, nearest, beaten = self._floors.ravel(), len(self._rows), self._nearest, []
        if not nearest:
            place = int(floors.argmin())
            nearest, floors[place] = [self.pair(*divmod(place, n))], inf
        for place in (floors <= float_above(nearest[0].value)).nonzero()[0].tolist():
            pair, floors[place] = self.pair(*divmod(place, n)), inf
            if pair.value == nearest[0].value:
                nearest.append(pair)
            elif pair.value > nearest[0].value:
                beaten.append(pair)
            else:
                beaten += nearest
                nearest = [pair]
        for left, right, value in beaten:
            self._floors[right[0], left[0]] = float_below(value)
        self._nearest = sorted(nearest)


PairChooser = Callable[[Matrix], Pair]


def preferring(preferences: Sequence[tuple[int, int]] = ()) -> PairChooser:
    """At a tie, take the pair that unites the earliest preference, or else the first pair."""

    def choose(matrix: Matrix) -> Pair:
        nearest = matrix.nearest()
        preferred = (pair for a, b in preferences for pair in nearest if pair.unites(a, b))
        return next(preferred, nearest[0])

    return choose


@contextmanager
def without_collection() -> Iterator[None]:
    """A log is many small records with no cycles; searching it for garbage doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            if gc.get_count()[0] > 100_000:
                gc.collect(1)  # one pass over a long log, in place of one for each generation
            gc.enable()


@without_collection()
def starting_matrix(given: Square, squared: bool, method: Method) -> list[list[Value]]:
    """Distances (or, if `squared`, their squares) on the method's working scale."""
    return [[method.working(value, squared) for value in row[:i]] for i, row in enumerate(given)]


@without_collection()
def trace(start: Square, method: Method, choose: PairChooser | None = None) -> Trace:
    choose = choose or preferring()
    matrix = Matrix(start, method)
    return Trace(method, start, tuple(matrix.merge(choose(matrix)) for _ in start[1:]))
