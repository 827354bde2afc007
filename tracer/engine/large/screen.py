"""Candidates for the few nearest clusters, from matrix products in single precision.

‖x − y‖² = ‖x‖² + ‖y‖² − 2x·y is quick but inexact. So it only rules out the clusters that are too
dear whatever the rounding, and the caller measures the few that remain.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Floats
from tracer.engine.large.centroids import BLUR
from tracer.engine.large.cores import product
from tracer.engine.tree import Indices

Singles = NDArray[np.float32]

_NEIGHBOURS = 10  # about so many are found for each query
_DEPTH, _LANES = 8, 32  # a query's costs are folded to an eighth, and then to 32 minima
_QUERIES, _CELLS = 32, 1 << 20  # a block's queries are a multiple of 32, with about so many costs
_FACTORS = 1 << 13  # and at most so many coordinates, or the product's tiles would be too thin
_MAGNITUDE = 30  # coordinates are scaled to about 2**this, to suit single precision
_FAR = 2.0**120  # above every cost
_SINGLE = np.finfo(np.float32)


@dataclass(frozen=True)
class Space:
    """What is searched. Clusters of one group are not each other's neighbours."""

    points: Floats  # a column a cluster
    sizes: Floats
    groups: Indices | None


def candidates(
    space: Space, queries: Indices, others: Indices, floors: Floats
) -> Iterator[tuple[int, Indices, Indices]]:
    """A number of queries at a time, and pairs (query, other) that include their nearest others.

    Each query's floor is lowered, until no pair that was left out costs less.
    """
    groups = space.groups
    if groups is not None and np.ptp(groups[queries]) == 0:
        others, groups = others[groups[others] != groups[queries[0]]], None
    if not len(others):
        return
    costs = _Costs(space, queries, others)
    step = max(min(_CELLS // len(others), _FACTORS // len(space.points)) // _QUERIES, 1) * _QUERIES
    for start in range(0, len(queries), step):
        part = slice(start, start + step)
        own, block = queries[part], costs.block(part)
        if groups is not None:
            np.putmask(block[: len(others)], groups[others, None] == groups[own], _FAR)
        folded = block.reshape(_DEPTH, -1, len(own)).min(axis=0)
        # Each minimum is another cluster's cost, and the least may be the query's own.
        minima = np.sort(folded.reshape(-1, _LANES, len(own)).min(axis=0), axis=0)
        limits, least, is_sharp = costs.limits(part, minima[_NEIGHBOURS])
        floors[own] = np.minimum(floors[own], least)
        if is_sharp or len(own) == 1:
            rows, columns = np.divmod(_cells_up_to(limits, block, folded), len(own))
            yield len(own), own[columns], others[rows]
            continue
        # Rounding hides some query's neighbours. From an origin nearer to it there is less.
        for half in np.array_split(np.arange(len(own)), 2):
            close = np.logical_or.reduce(block[: len(others), half] <= limits[half], axis=1)
            yield from candidates(space, own[half], others[close], floors)


def _cells_up_to(limits: Singles, block: Singles, folded: Singles) -> Indices:
    """The flat positions where block ≤ limits. Only the few folds that hold one are opened."""
    folds = np.flatnonzero(folded <= limits)
    cells = folds + np.arange(0, block.size, folded.size)[:, None]
    return cells.take(np.flatnonzero(block.take(cells) <= limits[folds % len(limits)]))


class _Costs:
    """Ward's costs, rounded down, from the products of (y, ‖y‖², 1) and (−2x, 1, ‖x‖²).

    Their errors grow with ‖x‖, so the origin is moved to one of the queries.
    """

    def __init__(self, space: Space, queries: Indices, others: Indices) -> None:
        variables, count = len(space.points), len(others)
        sizes, own_sizes = space.sizes[others], space.sizes[queries]
        are_rows = sizes.max() == own_sizes.max() == 1
        rounding = 2 * (variables + 6) * float(_SINGLE.eps)
        underflow = (variables + 2) * float(_SINGLE.tiny)
        origin = space.points[:, queries[len(queries) // 2]]
        moved = space.points.take(np.concatenate([others, queries]), 1)
        moved -= origin[:, None]
        blur = 0 if are_rows else BLUR * float(np.linalg.norm(origin))
        extent = max(moved.max(), -moved.min(), blur, 1e-100)
        self._exponent = _MAGNITUDE - int(np.frexp(extent)[1])
        scale = 2.0**self._exponent

        padded = count + -count % (_DEPTH * _LANES)
        factors = np.ones((variables + 2, padded + len(queries)), dtype=np.float32)
        scaled = factors[:-2, : moved.shape[1]]
        np.multiply(moved, scale, out=scaled, casting="same_kind")
        norms = np.einsum("ij,ij->j", scaled, scaled) * (1 - rounding)
        self._queries = np.ones((variables + 2, len(queries)), dtype=np.float32)
        self._queries[:-2], self._queries[-1] = -2 * scaled[:, count:], norms[count:] - underflow
        factors[-2, :count], factors[-2, count:] = norms[:count], _FAR
        self._others = factors[:, :padded].T

        # The products of (1/n_y, 1) and (1, 1/n_x) divide those. Between single rows they are 2.
        self._inverses: tuple[Singles, Singles] | None = None
        if are_rows:
            self._queries /= 2
        else:
            tall, small = np.ones((padded, 2), np.float32), np.ones((2, len(queries)), np.float32)
            tall[:count, 0], small[1] = 1 / sizes, 1 / own_sizes
            self._inverses = tall, small
        self._memory: Singles = np.empty(0, dtype=np.float32)

        # The centroids' cost is at most (ours + error) × growth. They are themselves rounded,
        # which moves the cost's root by up to the blur.
        self._errors = (8 * rounding * norms[count:].astype(np.float64) + 3 * underflow) * own_sizes
        self._growth, self._blurs = 1 + 8 * rounding, blur * scale * np.sqrt(own_sizes)

    def block(self, part: slice) -> Singles:
        """A column for each of these queries, and a row for each other cluster, then padding."""
        queries = self._queries[:, part]
        shape = 2, len(self._others), queries.shape[1]
        if self._memory.shape != shape:  # fresh memory for each block would double the time
            self._memory = np.empty(shape, dtype=np.float32)
        block: Singles = product(self._others, queries, self._memory[0])
        if self._inverses:
            block /= product(self._inverses[0], self._inverses[1][:, part], self._memory[1])
        return block

    def limits(self, part: slice, enough: Singles) -> tuple[Singles, Floats, bool]:
        """Limits that take in whatever may truly cost no more than the cell that shows `enough`.

        Also true floors for what they leave out, and whether our errors are small beside them.
        """
        errors, blurs = self._errors[part], self._blurs[part]
        roots = np.sqrt(np.minimum(enough + errors, _FAR / 8) * self._growth) + blurs
        limits = ((roots + blurs) ** 2).astype(np.float32)
        return limits, np.ldexp(roots, -self._exponent) ** 2, bool((errors <= enough).all())
