"""Clusters as Ward's method sees them, and the merges that made them."""

import numpy as np

from tracer.dataset import Floats
from tracer.engine.large.centroids import Centroids
from tracer.engine.tree import Indices
from tracer.progress import Progress


class Clusters(Centroids):
    """Equal rows are merged from the start. A cluster lives in the slot of its first row."""

    def __init__(self, points: Floats, progress: Progress | None = None) -> None:
        super().__init__(points)
        self._progress = progress
        self._children = np.empty((self.objects - 1, 2), dtype=np.intp)
        self._costs = np.zeros(self.objects - 1)
        self._counts = np.empty(self.objects - 1)
        self._levels = np.zeros(2 * self.objects - 1)  # the highest cost of a merge in each node
        self._nodes: Indices = np.empty_like(self.rows)  # by slot
        self._merge_equal_rows()
        self._report()

    @property
    def count(self) -> int:
        return self.objects - self.merged

    def merge(self, a: Indices, b: Indices) -> Indices:
        """Merge disjoint pairs. Returns, for every slot, the slot that now holds its objects."""
        swap = self.rows[b] < self.rows[a]
        a, b = np.where(swap, b, a), np.where(swap, a, b)
        steps = np.arange(self.merged, self.merged + len(a))
        children, costs = np.column_stack([self._nodes[a], self._nodes[b]]), self.costs(a, b)
        self._absorb(a, b)
        self._children[steps], self._costs[steps] = children, costs
        self._counts[steps], self._nodes[a] = self.sizes[a], self.objects + steps
        self._levels[self._nodes[a]] = np.maximum(costs, np.maximum(*self._levels[children.T]))
        self.merged += len(a)
        self._report()
        homes = np.arange(len(self.alive))
        homes[b] = a
        return homes

    def compact(self) -> None:
        """Give up the slots that merges have emptied. The others keep their order."""
        slots = self.slots()
        self._nodes = self._nodes[slots]
        self._keep(slots)

    def linkage(self) -> Floats:
        """SciPy's linkage matrix: the cheapest merge first, but never before its children."""
        order = np.argsort(self._levels[self.objects :], kind="stable")
        renumbered = np.arange(len(self._levels))
        renumbered[self.objects + order] = self.objects + np.arange(len(order))
        children = np.sort(renumbered[self._children[order]], axis=1)
        return np.column_stack([children, self.heights(self._costs[order]), self._counts[order]])

    def _report(self) -> None:
        if self._progress:
            self._progress(self.merged, self.objects - 1)

    def _merge_equal_rows(self) -> None:
        """Add each copy of a row to it in turn."""
        rows = np.argsort(self.originals, kind="stable")
        is_copy = self.originals[rows] != rows
        starts, copies = np.flatnonzero(~is_copy), np.flatnonzero(is_copy)
        sizes = np.diff(starts, append=len(rows))

        nodes = rows.copy()
        nodes[copies] = self.objects + np.arange(len(copies))
        self._children[: len(copies)] = np.column_stack([nodes[copies - 1], rows[copies]])
        self._counts[: len(copies)] = copies - np.repeat(starts, sizes - 1) + 1
        slots = np.argsort(self.rows)
        self._nodes[slots], self.sizes[slots] = nodes[starts + sizes - 1], sizes
        self.merged = len(copies)
