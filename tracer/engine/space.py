"""The points of k-means: exact distances, centroids and sums of squares."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np

from tracer.dataset import Cells, Floats
from tracer.exact import ONE, ZERO, Rational
from tracer.exact.lattice import compact, dot, lattice, ratios, whole, whole_columns

Coordinates = tuple[Rational, ...]


class Space:
    """The points, and d² = Σ (x − y)² / divisor. Whole numbers inside keep wide tables quick."""

    def __init__(
        self, points: Sequence[Sequence[Rational]], divisors: Sequence[Rational] | None = None
    ) -> None:
        self.points = tuple(tuple(point) for point in points)
        self.divisors = tuple(divisors) if divisors else (ONE,) * len(self.points[0])
        counts, self._origins, self._steps = lattice(np.array(self.points, dtype=object))
        self._counts = compact(counts)
        self._weights, self._denominator = whole(self._steps**2 / self.divisors)
        self._norms = (counts * counts) @ self._weights
        self._frame = whole_columns(np.array([self._origins, self._steps]))
        # Each point's d² from one of them, over a denominator that is the same for all pairs.
        self.numerators_from = cache(lambda row: self._numerators(counts[row], 1).tolist())

    @cached_property
    def floats(self) -> Floats:
        """The points with plain Euclidean distances, about the minima so that no digit is lost."""
        (_, steps), units = self._frame
        deviations = np.sqrt([float(divisor) for divisor in self.divisors])
        return np.asarray((self._counts * steps / units).astype(float) / deviations)

    def squares_from(self, centre: Coordinates) -> Callable[[int], Rational]:
        """The function from a row to its d² from this centre."""
        return self._squares(*whole((centre - self._origins) / self._steps))

    def squares_from_mean(self, rows: Sequence[int]) -> Callable[[int], Rational]:
        """The same, from the centroid of these rows."""
        return self._squares(self._sums(rows), len(rows))

    def square_between(self, one: Coordinates, other: Coordinates) -> Rational:
        terms = zip(one, other, self.divisors, strict=True)
        return sum(((x - y) ** 2 / divisor for x, y, divisor in terms), ZERO)

    def centroid(self, rows: Sequence[int]) -> Coordinates | None:
        if not (size := len(rows)):
            return None
        (origins, steps), units = self._frame
        return tuple(ratios(origins * size + self._sums(rows) * steps, units * size))

    def sum_of_squares(self, rows: Sequence[int]) -> Rational:
        """L(C), about the centroid of these rows."""
        if not rows:
            return ZERO
        total = len(rows) * self._norms[list(rows)].sum() - self._sums(rows) ** 2 @ self._weights
        return Rational(int(total), len(rows) * self._denominator)

    def _sums(self, rows: Sequence[int]) -> Cells:
        return np.asarray(self._counts[list(rows)].sum(axis=0), dtype=object)

    def _squares(self, sums: Cells, size: int) -> Callable[[int], Rational]:
        tops, bottom = self._numerators(sums, size).tolist(), self._denominator * size * size
        return cache(lambda row: Rational(tops[row], bottom))  # most centres stand still for long

    def _numerators(self, sums: Cells, size: int) -> Cells:
        """Of each point's d² from the counts `sums / size`. The square is multiplied out."""
        pull = self._weights * sums
        return np.asarray(self._norms * size**2 - 2 * size * dot(self._counts, pull) + pull @ sums)
