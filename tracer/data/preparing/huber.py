"""Huber's proposal 2: a mean and a standard deviation that a few outliers cannot drag away.

The iteration, its start and its end are those of R's `MASS::hubers(x, k = 2)`, so that a student
who checks in R sees the same digits.
"""

from math import erf, exp, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.data.preparing.numbers import Floats

K = 2
_INSIDE = erf(K / sqrt(2))
# The variance of a standard normal variable clipped to ±K.
BETA = _INSIDE + K**2 * (1 - _INSIDE) - 2 * K * exp(-(K**2) / 2) / sqrt(2 * pi)
_MAD_TO_DEVIATION = 1.4826
_MOST_ROUNDS, _TOLERANCE = 30, 1e-6


class Estimates(NamedTuple):
    """One entry a column."""

    means: Floats
    deviations: Floats
    collapsed: NDArray[np.bool_]  # Huber's deviation is 0, so the ordinary estimates are given


def huber(table: Floats) -> Estimates:
    n = len(table)
    medians = np.median(table, axis=0)
    table = table - medians  # so that data far from the origin keeps its digits
    ordinary = table.std(axis=0, ddof=1)
    mad = np.median(np.abs(table), axis=0) * _MAD_TO_DEVIATION
    collapsed = (mad == 0) & _collapses(table)
    means = np.where(collapsed, table.mean(axis=0), 0.0)
    deviations = np.where(mad > 0, mad, ordinary)

    moving = ~collapsed
    for _ in range(_MOST_ROUNDS):
        clipped = np.clip(table, means - K * deviations, means + K * deviations)
        new_means = clipped.mean(axis=0)
        clipped -= new_means
        new_deviations = np.sqrt(np.einsum("ij,ij->j", clipped, clipped) / (n - 1) / BETA)
        change = np.maximum(np.abs(new_means - means), np.abs(new_deviations - deviations))
        moving &= change >= _TOLERANCE * deviations
        if not moving.any():
            break
        means[moving], deviations[moving] = new_means[moving], new_deviations[moving]
    return Estimates(means + medians, deviations, collapsed & (ordinary > 0))


def _collapses(centred: Floats) -> NDArray[np.bool_]:
    """Whether so many cells equal the median that each round only shrinks the deviation."""
    above, below = (centred > 0).sum(axis=0), (centred < 0).sum(axis=0)
    equal = np.maximum(len(centred) - above - below, 1)
    # The clipped cells' sum of squares, in units of the variance, as the variance goes to 0.
    squares = K**2 * (above + below + (above - below) ** 2 / equal)
    return np.asarray(squares <= (len(centred) - 1) * BETA)
