"""Each cluster's nearest by Ward's cost, kept up to date through merges with few searches."""

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Floats
from tracer.engine.large.clusters import Clusters
from tracer.engine.large.cores import in_parts
from tracer.engine.large.neighbours import Neighbours, Pairs
from tracer.engine.linkages import ward
from tracer.engine.tree import Indices

_LOWER = 0xFFFFFFFF  # two indices sort together as the halves of one integer


class Nearest:
    """By slot: the nearest cluster's `slot`, its `cost`, and a floor under every other's, `second`.

    Where the nearest is not `known`, `cost` is a floor under the cost of any merge. Floors stay
    true as other clusters merge, because Ward's cost is reducible.
    """

    def __init__(self, clusters: Clusters) -> None:
        clusters.compact()
        self._clusters, self._lists = clusters, Neighbours(clusters)
        self._choose()

    def find(self, wanted: Indices) -> None:
        self._lists.search(wanted)
        self._choose()

    def merge(self, a: Indices, b: Indices) -> None:
        """Merge each b with its nearest, a. The union inherits the neighbours of both."""
        clusters, lists = self._clusters, self._lists
        lists.floor[a] = lists.floor[b] = self._floors_of_unions(a, b)
        merged = np.zeros(clusters.count, dtype=bool)
        merged[a] = merged[b] = True
        changed = merged.take(lists.own) | merged.take(lists.other)

        homes = clusters.merge(a, b)
        slots = (np.cumsum(clusters.alive, dtype=np.int32) - 1)[homes]  # once the gaps are closed
        lists.own, lists.other = slots.take(lists.own), slots.take(lists.other)
        lists.floor = lists.floor[clusters.alive]
        clusters.compact()
        self._measure_again(changed)
        self._choose()

    def _measure_again(self, changed: NDArray[np.bool_]) -> None:
        lists = self._lists
        pairs = (lists.own.astype(np.int64) << 32 | lists.other).compress(changed)
        lists.keep(~changed)
        pairs.sort()
        pairs = pairs.compress(np.diff(pairs, prepend=-1) != 0)  # far quicker than np.unique

        def measure(part: Indices) -> Pairs:
            return lists.measured(part >> 32, part & _LOWER)

        lists.add(in_parts(measure, pairs, least=1 << 14, most=1 << 16))

    def _floors_of_unions(self, a: Indices, b: Indices) -> Floats:
        """The update formula on the floors of a and b, for a cluster r that neither lists.

        Since α_a + α_b + β = 1, it is the pair's own cost plus α times each floor's excess over
        that. The α grow with r's size, so the smallest cluster's give a floor for all.
        """
        sizes, cost = self._clusters.sizes, self.cost[b]
        alpha_a, alpha_b, _, _ = ward(sizes[a], sizes[b], sizes.min())
        floor_a, floor_b = self._lists.floor[a], self._lists.floor[b]
        floors: Floats = cost + alpha_a * (floor_a - cost) + alpha_b * (floor_b - cost)
        return floors

    def _choose(self) -> None:
        lists = self._lists
        least, best = lists.cheapest(lists.own, lists.other, lists.cost)
        self.known, self.cost = least <= lists.floor, np.minimum(least, lists.floor)
        self.slot = np.arange(len(least))
        self.slot[lists.own[best]] = lists.other[best]
        rest, self.second = lists.cost.copy(), lists.floor.copy()
        rest[best] = np.inf
        np.minimum.at(self.second, lists.own, rest)
