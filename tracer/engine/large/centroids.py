"""Points with weights, and Ward's cost between them, with no distance matrix."""

import numpy as np
from scipy.spatial import KDTree

from tracer.dataset import Floats
from tracer.engine.tree import Indices

BLUR = 4 * float(np.finfo(np.float64).eps)  # bounds the relative rounding of a centroid

# Coordinates are scaled, by a power of two and so exactly, until the largest is about 2**this.
# Sums of squares then neither overflow nor lose the smallest gaps.
_MAGNITUDE = 400
_CELLS_AT_ONCE = 1 << 15


class Centroids:
    """A centroid of size 1 for each distinct row, in a slot of the arrays.

    Near rows tend to have near slots. A centroid is a row plus an offset: the two are kept apart so
    that the gap between two centroids keeps its digits however far they are from the origin.
    """

    def __init__(self, points: Floats) -> None:
        self.objects = len(points)
        self.originals = _first_equal_rows(points)
        self._exponent = _MAGNITUDE - int(np.frexp(max(points.max(), -points.min()))[1])
        rows = np.flatnonzero(self.originals == np.arange(self.objects))
        distinct = np.ldexp(points.take(rows, 0), self._exponent)
        order = KDTree(distinct, leafsize=32, balanced_tree=False).indices
        self.rows, self._anchors = rows[order], distinct.take(order, 0)
        self._offsets = np.zeros_like(self._anchors)
        self.sizes, self.alive = np.ones(len(rows)), np.ones(len(rows), dtype=bool)
        self._moved = False

    @property
    def variables(self) -> int:
        return int(self._anchors.shape[1])

    def slots(self) -> Indices:
        return np.flatnonzero(self.alive)

    def centroids(self, slots: Indices) -> Floats:
        """Rounded, so good for finding candidates only."""
        centroids: Floats = self._anchors.take(slots, 0) + self._offsets.take(slots, 0)
        return centroids

    def costs(self, a: Indices, b: Indices) -> Floats:
        """d_ward of each pair, in the scaled units."""
        squares = np.empty(len(a))
        step = _CELLS_AT_ONCE // self.variables + 1
        for start in range(0, len(a), step):
            part = slice(start, start + step)
            gaps = self._gaps(a[part], b[part])
            np.einsum("ij,ij->i", gaps, gaps, out=squares[part])
        n_a, n_b = self.sizes[a], self.sizes[b]
        squares *= n_a * n_b / (n_a + n_b)
        return squares

    def costs_to_union(self, r: Indices, p: Indices, q: Indices) -> Floats:
        """d_ward from r to what p and q would merge into."""
        n_r, n_t = self.sizes[r], self.sizes[p] + self.sizes[q]
        gaps = self._gaps(r, p) + self._gaps(p, q) * (self.sizes[q] / n_t)[:, None]
        costs: Floats = np.einsum("ij,ij->i", gaps, gaps) * (n_r * n_t / (n_r + n_t))
        return costs

    def heights(self, costs: Floats) -> Floats:
        """√(2·d_ward) in the data's own units, which for two rows is their distance."""
        return np.ldexp(np.sqrt(2 * costs), -self._exponent)

    def _absorb(self, a: Indices, b: Indices) -> None:
        sizes = self.sizes[a] + self.sizes[b]
        self._offsets[a] += self._gaps(a, b) * (self.sizes[b] / sizes)[:, None]
        self.sizes[a], self.alive[b], self._moved = sizes, False, True

    def _keep(self, slots: Indices) -> None:
        self.rows, self.sizes, self.alive = self.rows[slots], self.sizes[slots], self.alive[slots]
        self._anchors, self._offsets = self._anchors.take(slots, 0), self._offsets.take(slots, 0)

    def _gaps(self, a: Indices, b: Indices) -> Floats:
        """The centroids of b less those of a."""
        gaps: Floats = self._anchors.take(b, 0)
        gaps -= self._anchors.take(a, 0)
        if self._moved:
            gaps += self._offsets.take(b, 0) - self._offsets.take(a, 0)
        return gaps


def _first_equal_rows(points: Floats) -> Indices:
    """For each row, the first that equals it."""
    column = np.sort(points[:, 0])
    if (column[1:] != column[:-1]).all():  # usual for measurements, and far quicker to see
        return np.arange(len(points))
    cells = np.add(points, 0.0, order="C")  # −0.0 becomes 0.0, so equal rows have equal bytes
    as_bytes = cells.view(np.dtype((np.void, cells[0].nbytes))).ravel()
    _, firsts, groups = np.unique(as_bytes, return_index=True, return_inverse=True)
    return firsts[groups]
