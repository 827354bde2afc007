"""A short list of neighbours for each cluster, and a floor under its cost with all the rest."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from tracer.dataset import Floats
from tracer.engine.large.centroids import BLUR, Centroids
from tracer.engine.large.cores import in_parts
from tracer.engine.large.regions import LEAST_BATCH, Regions
from tracer.engine.large.screen import Space, candidates
from tracer.engine.tree import Indices

_FROM_TREE = 6  # neighbours, counting the query itself
_WORTH_REGIONS = 1 << 20  # pairs of a query and a cluster
_BESIDE = np.array([[-2], [-1], [1], [2]])
_ROOM = 1.3  # times the cost with a slot beside, for a list to hold more than the nearest
_NO_CEILING = 2.0**850  # above every cost
_SERVED = 0.6  # of a batch, for certain. A reach for its outliers too would take in far more
_MARGIN = 1 + 8 * BLUR  # for rounding
_CROWD = 32  # neighbours a query

Slots = NDArray[np.signedinteger[Any]]  # the lists keep them in 32 bits, to save memory
Pairs = tuple[Slots, Slots, Floats]


class Neighbours:
    """Pairs of slots (`own`, `other`) with their `cost`, in no order, and each slot's `floor`.

    Every cluster that would cost less than the floor is listed, and none that would cost more.
    So if a list is not empty, the nearest is on it.
    """

    def __init__(self, clusters: Centroids) -> None:
        self._clusters = clusters
        self.floor = np.zeros(len(clusters.sizes))
        self.own: Slots = np.empty(0, dtype=np.int32)
        self.other: Slots = np.empty(0, dtype=np.int32)
        self.cost = np.empty(0)
        if _tree_is_quicker(len(self.floor), clusters.variables):
            self.add(self._by_tree())

    def keep(self, kept: NDArray[np.bool_]) -> None:
        pairs = np.flatnonzero(kept)
        self.own, self.other, self.cost = self.own[pairs], self.other[pairs], self.cost[pairs]

    def add(self, found: Iterable[Pairs]) -> None:
        columns = zip((self.own, self.other, self.cost), *found, strict=True)
        self.own, self.other, self.cost = map(np.concatenate, columns)

    def measured(self, own: Indices, other: Indices) -> Pairs:
        """Those of the pairs that belong on the lists."""
        cost = self._clusters.costs(own, other)
        pairs = np.flatnonzero((cost <= self.floor[own]) & (own != other))
        return own[pairs].astype(np.int32), other[pairs].astype(np.int32), cost[pairs]

    def cheapest(self, by: Slots, other: Slots, cost: Floats) -> tuple[Floats, Indices]:
        """For each value of `by`, the least cost of these pairs; and the pairs that have it.

        At a tie, only the pair whose other has the lowest row.
        """
        least = np.full(len(self.floor), np.inf)
        np.minimum.at(least, by, cost)
        tied = np.flatnonzero(cost == least.take(by))
        by, rows = by[tied], self._clusters.rows.take(other[tied])
        first = np.full(len(least), self._clusters.objects)
        np.minimum.at(first, by, rows)
        return least, tied[rows == first.take(by)]

    def search(self, wanted: Indices, groups: Indices | None = None) -> None:
        """Make lists for slots that have none. A few outliers may be left for another search.

        With `groups`, a list holds other groups only, and may stay empty where a fellow member of
        the group has a nearer neighbour.
        """
        sizes = self._clusters.sizes
        everything = np.arange(len(sizes))
        space = Space(np.ascontiguousarray(self._clusters.centroids(everything).T), sizes, groups)
        if len(wanted) < 2 * LEAST_BATCH or len(wanted) * len(sizes) < _WORTH_REGIONS:
            self.floor[wanted] = np.inf
            self.add(self._screened(space, wanted, everything))
        else:
            self.add(self._by_regions(space, wanted, everything if groups is None else groups))

    def _by_tree(self) -> list[Pairs]:
        """Everybody's first list. A k-d tree knows no sizes or groups, so it serves no later."""
        slots = self._clusters.slots()
        centroids, inverses = self._clusters.centroids(slots), _inverses(self._clusters.sizes)
        tree = KDTree(centroids, leafsize=24, balanced_tree=False, compact_nodes=False)

        def ask(own: Indices) -> Pairs:
            distances, found = tree.query(centroids[own], _FROM_TREE + 1)
            clear = distances[:, -1] / _MARGIN - BLUR * np.abs(centroids[own]).sum(axis=1)
            self.floor[own] = np.maximum(clear, 0) ** 2 / inverses[own]
            return self.measured(np.repeat(own, _FROM_TREE), found[:, :-1].ravel())

        return in_parts(ask, slots, least=256, most=4096)

    def _by_regions(self, space: Space, wanted: Indices, groups: Indices) -> Iterator[Pairs]:
        regions, inverses = Regions(space, wanted), _inverses(space.sizes)
        needs = np.sqrt(self._ceilings(wanted, groups) * inverses) * _MARGIN

        def ask(part: Indices) -> list[Pairs]:
            batches = [regions.batches[i] for i in part]
            reaches = [np.sort(needs[batch])[int(_SERVED * len(batch))] for batch in batches]
            found: list[Pairs] = []
            for batch, (near, clear) in zip(batches, regions.within(batches, reaches), strict=True):
                self.floor[batch] = clear**2 / inverses[batch]
                found += self._screened(space, batch, near)
            return found

        return chain(*in_parts(ask, np.arange(len(regions.batches)), least=1, most=4))

    def _ceilings(self, wanted: Indices, groups: Indices) -> Floats:
        """For each wanted slot, a cost within which its group is sure to have a neighbour."""
        ceilings = np.full(len(groups), _NO_CEILING)
        np.minimum.at(ceilings, groups.take(self.own), self.cost)
        for beside in (wanted + _BESIDE) % len(groups):
            apart = groups[wanted] != groups[beside]
            own, other = wanted[apart], beside[apart]
            np.minimum.at(ceilings, groups[own], _ROOM * self._clusters.costs(own, other))
        return ceilings[groups]

    def _screened(self, space: Space, queries: Indices, others: Indices) -> Iterator[Pairs]:
        """The queries' lists among these others. Their floors come down to match."""
        for block, *pairs in candidates(space, queries, others, self.floor):
            own, other, cost = self.measured(*pairs)
            if len(own) > _CROWD * block:  # ties must not make the lists long, so keep the nearest
                _, best = self.cheapest(own, other, cost)
                own, other, cost = own[best], other[best], cost[best]
                self.floor[own] = cost
            yield own, other, cost


def _inverses(sizes: Floats) -> Floats:
    """A cost is d² over the sum of two inverse sizes. This is the most that sum can be."""
    inverses: Floats = 1 / sizes + 1 / sizes.min()
    return inverses


def _tree_is_quicker(clusters: int, variables: int) -> bool:
    return clusters > 100 << 3 * variables
