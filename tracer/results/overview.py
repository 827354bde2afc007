"""Two looks at a table: its points in a plane, and six numbers for each variable."""

from typing import Any

import numpy as np

from tracer.dataset import Cells, Floats, Observations
from tracer.engine.components import principal_components
from tracer.reading.reshaping import present


def clusplot_points(data: Observations) -> tuple[Floats, float]:
    """As R's `clusplot` places three or more variables, and the share of variability that shows."""
    points = data.points()
    # It standardises them. A constant one then counts for nothing.
    deviations = np.where(np.ptp(points, axis=0) > 0, points.std(axis=0), np.inf)
    scores, _, shares = principal_components(points / deviations, 2)
    return flat(scores), float(shares.sum())


class Projection:
    """Into the plane that keeps the most of the distances: for two variables, their own."""

    def __init__(self, data: Observations) -> None:
        p = len(data.variables)
        self.is_rotated = p > 2
        self.deviations = np.sqrt([float(divisor) for divisor in data.divisors or [1] * p])
        self._origin, self._directions = np.zeros(p), np.eye(p)
        if self.is_rotated:
            points = data.points()
            self._origin = points.mean(axis=0)
            self._directions = principal_components(points, 2).loadings

    def __call__(self, points: Any) -> Floats:
        scaled = np.array(points, dtype=np.float64) / self.deviations
        return flat((scaled - self._origin) @ self._directions)


def flat(points: Floats) -> Floats:
    """Points of one or two coordinates, as points of the plane."""
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def six_numbers(column: Cells) -> list[Any]:
    """Least, lower quartile, median, mean, upper quartile and greatest, as R's `summary`."""
    exact, values = column.dtype == object, np.sort(column[present(column)])
    if not len(values):
        return [None] * 6

    def quartile(number: int) -> Any:
        below, quarters = divmod(number * (len(values) - 1), 4)
        if not quarters:
            return values[below]
        return values[below] + (values[below + 1] - values[below]) * quarters / 4

    mean = values.sum() / len(values)
    numbers = [quartile(0), quartile(1), quartile(2), mean, quartile(3), quartile(4)]
    return numbers if exact else [float(f"{x:.14g}") for x in numbers]


def missing_count(column: Cells) -> int:
    return int((~present(column)).sum())
