"""Tables of rationals as whole numbers, which are far quicker to work with."""

from math import gcd, lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.exact.values import Rational

Array = NDArray[Any]

_WORD = 62  # bits that a machine integer holds, with room for a sign and a carry
_COUNT = 48  # bits of a count in one, which leaves room to add many of them
_FEW = 16  # rows or columns, with which machine integers save nothing


class Lattice(NamedTuple):
    """A table whose cells are origin + count × step, with an origin and a step for each column.

    Each step is as long as can be, so the counts do not depend on a column's unit.

    >>> found = lattice(np.array([[Rational(5, 2)], [Rational(1)], [Rational(7)]]))
    >>> print(*found.counts.ravel(), *found.origins, *found.steps)
    1 0 4 1 3/2
    """

    counts: Array  # Python's integers
    origins: Array
    steps: Array

    def cells(self) -> Array:
        (origins, steps), units = whole_columns(np.array([self.origins, self.steps]))
        return ratios(origins + self.counts * steps, units)


def lattice(cells: Array) -> Lattice:
    tops, units = whole_columns(cells)
    least = tops.min(axis=0)
    gaps = tops - least
    strides = np.array([gcd(*column) or 1 for column in gaps.T.tolist()], dtype=object)
    return Lattice(gaps // strides, ratios(least, units), ratios(strides, units))


def whole(cells: Array) -> tuple[Array, int]:
    """Rationals as numerators, and their one denominator."""
    values = cells.ravel().tolist()
    unit = lcm(*{x.denominator for x in values})
    tops = [int(x.numerator * (unit // x.denominator)) for x in values]
    return np.array(tops, dtype=object).reshape(cells.shape), unit


def whole_columns(cells: Array) -> tuple[Array, Array]:
    """The same, with a denominator for each column."""
    columns, units = zip(*map(whole, cells.T), strict=True)
    return np.column_stack(columns), np.array(units, dtype=object)


def ratios(tops: Array, bottoms: Array | int) -> Array:
    """Whole numbers as rationals again."""
    return np.asarray(np.frompyfunc(Rational, 2, 1)(tops, bottoms))


def compact(counts: Array) -> Array:
    """As machine integers, if they fit."""
    return counts.astype(np.int64) if abs(counts).max() < 1 << _COUNT else counts


def dot(counts: Array, weights: Array) -> Array:
    """`counts @ weights`, exactly. No count is negative.

    Machine integers take the weights a few digits at a time, so that no sum overflows.
    """
    if counts.dtype != object and min(counts.shape) > _FEW:
        bits = _WORD - int(counts.max()).bit_length() - len(weights).bit_length()
        if bits >= 8:
            *lower, top = range(0, abs(weights).max().bit_length() + 1, bits)
            total = (counts @ (weights >> top).astype(np.int64)).astype(object)
            for shift in reversed(lower):
                digits = (weights >> shift) & ((1 << bits) - 1)
                total = (total << bits) + counts @ digits.astype(np.int64)
            return np.asarray(total)
    return np.asarray(counts.astype(object, copy=False) @ weights)
