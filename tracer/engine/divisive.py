"""DIANA: split the widest cluster until every object stands alone.

The object that is farthest on average from the others starts a splinter group. Then the object
that is nearer on average to that group than to the rest, by the most, joins it, while there is one.

>>> from tracer.exact import Rational
>>> line = [Rational(x) for x in (0, 2, 7, 10)]
>>> cells = np.array([[abs(x - y) for x in line] for y in line])
>>> for split in divide(Splitter(Distances(tuple("ABCD"), cells))).splits:
...     print(split.rest, split.splinter, split.diameter)
(0, 1) (2, 3) 10
(3,) (2,) 3
(1,) (0,) 2
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from tracer.dataset import Distances, Floats
from tracer.engine.splits import Division, Split
from tracer.engine.trace import Union
from tracer.engine.tree import Cluster, Indices
from tracer.exact import ZERO, Rational, Value, sqrt, weighted_sum

# Floats tell two averages apart only if they differ by more than this share of the diameter.
NEAR = 1e-10
BUDGET = 500  # moves, in the search through one cluster's ties


class TooManyWays(Exception):
    """The search through a cluster's ties gave up."""


class _Underway(NamedTuple):
    """A split that has begun."""

    movers: tuple[int, ...]
    ties: tuple[Cluster, ...]
    to_splinter: Floats  # each object's total distance to the movers


class FloatSplitter:
    """Splits clusters in floating point, where averages that are nearly equal count as tied."""

    def __init__(self, distances: Floats) -> None:
        self.size, self._floats = len(distances), distances

    def diameter(self, cluster: Cluster) -> Any:
        distinct = np.unique(self._first_equal[list(cluster)])
        return self._floats[np.ix_(distinct, distinct)].max()

    @cached_property
    def _first_equal(self) -> Indices:
        """For each object, the first with all the same distances. Equal ones leave one by one."""
        first = self._floats.argmin(axis=1)
        is_equal = (self._floats == self._floats[first]).all(axis=1)
        return np.where(is_equal, first, np.arange(self.size))

    def ways(self, cluster: Cluster) -> Iterator[Split]:
        """The split that takes the first object at each tie, and then those of other choices."""
        diameter, rows = self.diameter(cluster), np.array(cluster)
        if len(cluster) == 2:
            yield Split(cluster, diameter, cluster[:1], ((),))
            return
        if not diameter:  # any one object leaves, and no other follows
            for at, row in enumerate(cluster):
                yield Split(cluster, diameter, (row,), (cluster[:at] + cluster[at + 1 :],))
            return
        block = self._floats[np.ix_(rows, rows)]
        totals, slack = block.sum(axis=1), NEAR * float(diameter)

        def next_movers(state: _Underway) -> list[int]:
            gone, staying = len(state.movers), ~np.isin(rows, state.movers)
            if gone == len(rows) - 1:
                return []
            to_rest = (totals - state.to_splinter) / (len(rows) - gone - 1)
            gains = (to_rest - state.to_splinter / max(gone, 1))[staying]
            best = gains.max()
            near: list[int] = rows[staying][gains >= best - slack].tolist()
            if gone and best < -slack:
                return []
            if len(near) == 1 and best > slack:
                return near
            return self._settle(near, tuple(rows[staying].tolist()), state.movers, best > slack)

        def onward(state: _Underway, movers: list[int]) -> Iterator[_Underway]:
            tried = set()
            for row in movers:
                # Equal objects follow each other, so only the starter's order can matter.
                if state.movers and self._first_equal[row] in tried:
                    continue
                tried.add(self._first_equal[row])
                distances = block[rows.searchsorted(row)]
                ties = (*state.ties, tuple(other for other in movers if other != row))
                yield _Underway((*state.movers, row), ties, state.to_splinter + distances)

        # Depth first, without recursion: a splinter group can be as long as the cluster.
        pending, seen = [iter([_Underway((), (), np.zeros(len(rows)))])], set[bytes]()
        while pending:
            if len(seen) > len(rows) + BUDGET:
                raise TooManyWays
            if (state := next(pending[-1], None)) is None:
                pending.pop()
            elif (group := np.isin(rows, state.movers).tobytes()) not in seen:
                seen.add(group)
                if movers := next_movers(state):
                    pending.append(onward(state, movers))
                else:
                    yield Split(cluster, diameter, state.movers, state.ties)

    def _settle(self, near: list[int], rest: Cluster, splinter: Cluster, gains: bool) -> list[int]:
        """Those that may move, of the objects that floats cannot rank. `gains` is what floats say
        to whether moving brings them nearer.
        """
        return near if gains or not splinter else []


class Splitter(FloatSplitter):
    """Splits clusters exactly. Floats only rule out the objects that are clearly behind."""

    def __init__(self, distances: Distances) -> None:
        # Each distinct distance is known by its rank, so that data full of ties costs little.
        super().__init__(distances.floats)
        below = np.tril_indices(self.size)
        entries = list(zip(self._floats[below].tolist(), distances.cells[below], strict=True))
        distinct, ranks = list[Any](), [0] * len(entries)
        entry = entries.__getitem__
        for (_, value), places in groupby(sorted(range(len(entries)), key=entry), key=entry):
            for place in places:
                ranks[place] = len(distinct)
            distinct.append(value)
        self._ranks = np.zeros((self.size, self.size), dtype=np.intp)
        self._ranks[below] = self._ranks.T[below] = ranks
        self._value = cache(lambda i: sqrt(distinct[i]) if distances.squared else distinct[i])

    def diameter(self, cluster: Cluster) -> Value:
        diameter: Value = self._value(self._ranks[np.ix_(cluster, cluster)].max())
        return diameter

    def farthest(self, cluster: Cluster) -> tuple[int, int]:
        """The first two objects that are a diameter apart."""
        above = np.triu(self._ranks[np.ix_(cluster, cluster)] + 1, 1)
        one, other = divmod(int(above.argmax()), len(cluster))
        return cluster[one], cluster[other]

    def average(self, row: int, group: Cluster) -> Value:
        """The mean distance from an object to the other objects of a group."""
        others = [other for other in group if other != row]
        ranks, counts = np.unique(self._ranks[row, others], return_counts=True)
        shares = [Rational(count, len(others)) for count in counts.tolist()]
        return weighted_sum(shares, [self._value(rank) for rank in ranks.tolist()])

    def gain(self, row: int, rest: Cluster, splinter: Cluster) -> Value:
        """How much nearer an object is, on average, to the splinter group than to the rest."""
        to_rest = self.average(row, rest)
        return to_rest - self.average(row, splinter) if splinter else to_rest

    def leads(self, split: Split) -> Iterator[Value]:
        """How far the choice at each move was ahead of each that it beat, such as to stop."""
        for move in split.moves():
            gains = [self.gain(row, move.rest, move.splinter) for row in move.rest]
            best = max(ZERO, *gains)
            yield from (best - gain for gain in (ZERO, *gains) if gain != best)

    def other_parts(self, split: Split) -> Union | None:
        """What another choice at the ties gives, if any gives other parts."""
        return next(
            (way.parts for way in self.ways(split.cluster) if way.parts != split.parts), None
        )

    def _settle(self, near: list[int], rest: Cluster, splinter: Cluster, gains: bool) -> list[int]:
        exactly = {row: self.gain(row, rest, splinter) for row in near}
        best = max(exactly.values())
        return [row for row in near if exactly[row] == best] if best > 0 or not splinter else []


# From the clusters of the greatest diameter, to the split of one of them.
SplitChooser = Callable[[list[Cluster]], Split]


def divide(splitter: FloatSplitter, choose: SplitChooser | None = None) -> Division:
    """Of equally wide clusters the first is split. Its parts take its place in the list."""
    choose = choose or (lambda widest: next(splitter.ways(widest[0])))
    whole = tuple(range(splitter.size))
    clusters, diameters, splits = [whole], [splitter.diameter(whole)], []
    while clusters:
        greatest = max(diameters)
        widest = [c for c, d in zip(clusters, diameters, strict=True) if d == greatest]
        split = choose(widest)
        splits.append(replace(split, rivals=tuple(c for c in widest if c != split.cluster)))
        at, parts = clusters.index(split.cluster), [p for p in split.parts if len(p) > 1]
        clusters[at : at + 1], diameters[at : at + 1] = parts, map(splitter.diameter, parts)
    return Division(tuple(splits))
