"""Rule out the clusters that are far from a whole batch of queries, before any is screened.

A sample of the queries are pivots, and each cluster lies in the region of its nearest pivot. The
queries of one region are a batch. Along the line from their pivot to another, they all lie behind
some point, and a cluster of that other region is at least as far from them as it is past the point.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import cdist

from tracer.dataset import Floats
from tracer.engine.large.centroids import BLUR
from tracer.engine.large.cores import in_parts, product
from tracer.engine.large.screen import Space
from tracer.engine.tree import Indices

LEAST_BATCH = 64
_ENDLESS = 2.0**425  # beyond every distance, with a square that is still a float


class Regions:
    def __init__(self, space: Space, queries: Indices) -> None:
        # Each region costs a pass over all the clusters, and a larger one has more within reach.
        size = max(5 * math.isqrt(len(queries)) // 2, LEAST_BATCH)
        points, sample = space.points, queries[size // 2 :: size]
        if space.groups is not None:  # then the neighbours may lie far from every query
            rest = np.delete(np.arange(points.shape[1]), queries)
            sample = np.append(sample, rest[:: max(len(rest) // len(sample), size)])
        pivots = points[:, sample]
        origin = np.median(pivots, axis=1, keepdims=True)
        pivots -= origin
        self._blur = 2 * BLUR * float(np.abs(origin).sum())
        self._lengths, self._apart = np.linalg.norm(pivots, axis=0), cdist(pivots.T, pivots.T)
        # The product of (y, 1) and (−2c, ‖c‖²) is a score: ‖y − c‖², less the same for every c.
        self._pivots = np.vstack([-2 * pivots, self._lengths**2])
        self._points = np.ones((len(points) + 1, points.shape[1]))
        np.subtract(points, origin, out=self._points[:-1])
        parts = in_parts(self._nearest_pivots, np.arange(points.shape[1]), least=2048, most=2048)
        self._homes, self._scores = map(np.concatenate, zip(*parts, strict=True))

        homes = self._homes[queries]
        order = np.argsort(homes.astype(np.uint16), kind="stable")  # a radix sort
        regions = np.split(queries[order], np.flatnonzero(np.diff(homes[order])) + 1)
        self.batches = [
            run for own in regions for run in np.array_split(own, len(own) // (8 * size) + 1)
        ]

    def within(
        self, batches: list[Indices], reaches: list[float]
    ) -> Iterator[tuple[Indices, Floats]]:
        """For each batch, some clusters, and a distance for each query within which are no others.

        That distance is the batch's reach, or more for a query that stands back from the front.
        """
        homes = self._homes[[batch[0] for batch in batches]]
        all_scores = product(self._points.T, self._pivots[:, homes]).T
        for batch, reach, home, scores in zip(batches, reaches, homes, all_scores, strict=True):
            own = self._points.take(batch, 1)
            # Along the line between two pivots, the difference of their scores has this slope.
            slopes = 2 * self._apart[home]
            places = product(own.T, self._pivots[:, [home]] - self._pivots)
            front = places.max(axis=0)
            limits = front + slopes * (reach + self._blur) + self._rounding(own, home, reach)
            near = np.flatnonzero(scores - self._scores <= limits.take(self._homes))
            elsewhere = slopes > 0
            depths = (front - places).T[elsewhere] / slopes[elsewhere, None]
            yield near, reach + depths.min(axis=0, initial=_ENDLESS)

    def _rounding(self, own: Floats, home: int, reach: float) -> Floats:
        """For each pivot, the most error in its scores and the home's, as far out as matters."""
        lengths = self._lengths[home] + self._lengths
        extent = 3 * np.linalg.norm(own[:-1], axis=0).max() + reach
        rounding: Floats = 4 * len(own) * BLUR * (extent + lengths) * lengths
        return rounding

    def _nearest_pivots(self, part: Indices) -> tuple[Indices, Floats]:
        scores = product(self._points[:, part[0] : part[-1] + 1].T, self._pivots)
        homes = scores.argmin(axis=1)
        return homes, scores[np.arange(len(part)), homes]
