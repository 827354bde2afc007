"""Distances between observations, exactly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.engine.records import Progress
from tracer.exact import ONE, ZERO, Rational

Array = NDArray[Any]


@dataclass(frozen=True)
class Metric:
    """Raise each gap |x − y| to a power, then gather the variables."""

    name: str
    power: int
    gather: Callable[..., Any]
    in_scipy: str
    rooted: bool = False  # the distance is the root of what is gathered

    def gathered(
        self,
        cells: Array,
        divisors: Sequence[Rational] | None = None,
        progress: Progress | None = None,
    ) -> Array:
        """The square matrix of distances or, for a rooted metric, of their squares.

        Each variable's term is divided by its divisor, such as its variance.
        """
        numerators, denominator = self.whole(cells, divisors, progress)
        matrix = np.full((len(cells), len(cells)), ZERO, dtype=object)
        for i, row in enumerate(numerators):
            matrix[i, :i] = matrix[:i, i] = [Rational(total, denominator) for total in row]
        return matrix

    def whole(
        self, cells: Array, divisors: Sequence[Rational] | None, progress: Progress | None
    ) -> tuple[list[list[int]], int]:
        """The same below the diagonal, as numerators over one denominator."""
        # Whole numbers are far quicker than rationals, so take the denominators out first.
        units = [lcm(*(int(cell.denominator) for cell in column)) for column in cells.T]
        whole = np.array(
            [
                [x.numerator * (unit // x.denominator) for x, unit in zip(row, units, strict=True)]
                for row in cells
            ],
            dtype=object,
        )
        weights = [
            ONE / (divisor * unit**self.power)
            for divisor, unit in zip(divisors or [ONE] * len(units), units, strict=True)
        ]
        denominator = lcm(*(int(weight.denominator) for weight in weights))
        factors = np.array([(w * denominator).numerator for w in weights], dtype=object)

        rows = []
        for row in (_sums_of_squares if self.power == 2 else self._gaps)(whole, factors):
            rows.append(row.tolist())
            if progress:
                progress(len(rows) ** 2, len(cells) ** 2)
        return rows, denominator

    def _gaps(self, cells: Array, factors: Array) -> Iterator[Array]:
        for i, row in enumerate(cells):
            yield self.gather(abs(cells[:i] - row) * factors, axis=1)


def _sums_of_squares(cells: Array, factors: Array) -> Iterator[Array]:
    """Multiplied out, which halves the work and in whole numbers loses nothing."""
    norms = (cells * cells) @ factors
    for i, row in enumerate(cells):
        yield norms[:i] + norms[i] - 2 * (cells[:i] @ (row * factors))


METRICS = {
    metric.name: metric
    for metric in (
        Metric("euclidean", 2, np.sum, "euclidean", rooted=True),
        Metric("sqeuclidean", 2, np.sum, "sqeuclidean"),
        Metric("manhattan", 1, np.sum, "cityblock"),
        Metric("maximum", 1, np.max, "chebyshev"),
    )
}


def metric_for(name: str, squares: bool) -> Metric:
    """The metric to measure with. A method that squares D itself must not square twice."""
    return METRICS["euclidean" if squares and name == "sqeuclidean" else name]
