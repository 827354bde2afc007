"""Choosing a cut: the sums of squares that each one leaves, and its silhouettes.

These describe a tree and never decide a merge, so both paths work them out in floating point.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from tracer.dataset import Distances, Floats
from tracer.engine.tree import Indices, Tree
from tracer.prepare.numbers import denoised, floats
from tracer.results.hierarchy import Hierarchy
from tracer.results.silhouettes import Silhouettes, silhouettes


class Cuts:
    """What each number of clusters k would give. Its merge is the one that leaves k clusters."""

    def __init__(self, hierarchy: Hierarchy, squares: Floats | None = None) -> None:
        """With `squares`, a matrix of d², sums of squares come from those if nothing else does."""
        self.hierarchy, self.tree, self.n = hierarchy, hierarchy.tree, len(hierarchy.labels)
        self.from_merges, self._squares = hierarchy.method.sums_squares, squares

    @cached_property
    def total(self) -> float | None:
        """The total sum of squares; None if it is 0, or if a bare matrix gives it no meaning."""
        return self.within(1) or None

    def within(self, k: int) -> float:
        """The sum of squares within k clusters."""
        return float(self._running[self.n - k])

    def increase(self, k: int) -> float:
        """What the merge adds to the sum of squares."""
        return float(self._increases[self.n - k - 1])

    def merged(self, k: int) -> list[tuple[int, float]]:
        """The size and the sum of squares of each of the merge's two clusters."""
        nodes = self.tree.children[self.n - k - 1].tolist()
        return [(int(self.tree.sizes[node]), self._sums[node]) for node in nodes]

    def r2(self, k: int) -> float:
        assert self.total
        return 1 - self.within(k) / self.total

    def semipartial_r2(self, k: int) -> float:
        assert self.total
        return self.increase(k) / self.total

    def clearest(self, most: int) -> int | None:
        """The k, up to `most`, whose next merge rises furthest above its last, if one k does."""
        heights = self.hierarchy.heights_on("distance")[-most:]
        rises = list(heights[1:] - heights[:-1])
        if len(rises) < 2 or max(rises) <= 0 or rises.count(max(rises)) > 1:
            return None
        return most - rises.index(max(rises))

    def silhouettes(self, k: int) -> Silhouettes | None:
        return silhouettes(self.hierarchy.cut(k), self._distances)

    @cached_property
    def matrix(self) -> Floats | None:
        """The distances between all the objects, if they were kept."""
        matrix = self.hierarchy.distances or self.hierarchy.dataset.objects
        return matrix.floats if isinstance(matrix, Distances) else None

    @cached_property
    def _increases(self) -> Floats:
        if self.from_merges:
            return floats(self.hierarchy.working)
        if table := self.hierarchy.dataset.table:
            return increases_of(self.tree, table.points())
        if self._squares is not None:
            return _increases_by_pairs(self.tree, self._squares)
        return np.zeros(self.n - 1)

    @cached_property
    def _running(self) -> Floats:
        return np.append(0, np.cumsum(self._increases))

    @cached_property
    def _sums(self) -> list[float]:
        """Of each node."""
        sums = [0.0] * self.n
        for (p, q), rise in zip(self.tree.children.tolist(), self._increases.tolist(), strict=True):
            sums.append(sums[p] + sums[q] + rise)
        return sums

    def _distances(self, rows: Indices) -> Floats:
        """Between the given objects, in the metric that they were clustered with."""
        if self.matrix is not None:
            return self.matrix[np.ix_(rows, rows)]
        from tracer.engine.large.matrix import distance_matrix  # which imports SciPy

        table = self.hierarchy.dataset.table
        assert table
        return distance_matrix(replace(table, cells=table.cells[rows]), self.hierarchy.metric)


def increases_of(tree: Tree, points: Floats) -> Floats:
    """What each merge adds to the sum of squares, from the centroids of its two clusters."""
    sizes, centred = tree.sizes.astype(np.float64), points - points.mean(axis=0)
    centroids = np.array(tree.totals(list(centred))) / sizes[:, None]
    p, q = tree.children.T
    gaps = denoised(centroids[p] - centroids[q], np.abs(centred).max(axis=0))
    return np.asarray(sizes[p] * sizes[q] / (sizes[p] + sizes[q]) * (gaps**2).sum(axis=1))


def _increases_by_pairs(tree: Tree, squares: Floats) -> Floats:
    """The same from d²: a cluster's sum of squares is that of its pairs, over its size."""
    in_pairs = [0.0] * tree.size
    for p, q in tree.children.tolist():
        across = squares[np.ix_(tree.members(p), tree.members(q))].sum()
        in_pairs.append(in_pairs[p] + in_pairs[q] + across)
    sums = np.array(in_pairs) / tree.sizes
    return np.asarray(sums[tree.size :] - sums[tree.children].sum(axis=1))
