"""Gower's distance: the mean of each number's gap over its range, and of the nominal mismatches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from tracer.dataset import Cells, Floats, Observations
from tracer.exact import Rational, Value
from tracer.exact.kept import kept_divisors
from tracer.formula import Formula, Operand, numeral, total
from tracer.metrics.manhattan import MANHATTAN
from tracer.metrics.metric import Metric, Pdist
from tracer.metrics.variables import TwoPoints, Variables


@dataclass(frozen=True)
class Gower(Metric):
    ranges: Sequence[Value | float] = field(default=(), compare=False)  # of the numeric variables
    nominal: tuple[range, ...] = field(default=(), compare=False)  # each one's indicator columns
    divisors: Sequence[Rational] = field(default=(), compare=False)  # the ranges, if rounded

    name = "gower"
    working = "ranges"
    uses_whole_table = takes_words = True
    indicator = MANHATTAN.indicator

    def expression(self, variables: Variables) -> Formula:
        def mean(points: TwoPoints) -> Formula:
            return numeral(1) / self._count * total(self.terms(points))

        return variables.either(r"\frac{1}{p} \sum_j δ_j", mean)

    def terms(self, points: TwoPoints) -> Iterator[Formula]:
        """One for each variable. A constant one counts 0, as in R's `daisy`."""
        for j, spread in enumerate(self.ranges):
            x, y = points.operands(j)
            yield abs(x - y) / Operand(spread, points.places(j)) if spread else numeral(0)
        for columns in self.nominal:
            yield numeral(int((points.one[columns] != points.other[columns]).any()))

    @property
    def in_r(self) -> str:
        numbers = [f"x[, 1:{len(self.ranges)}]" if self.nominal else "x"] if self.ranges else []
        levels = [
            f"factor(max.col(x[, {columns.start + 1}:{columns.stop}, drop = FALSE]))"
            for columns in self.nominal
        ]
        frame = ",\n  ".join(numbers + levels)
        return f'cluster::daisy(data.frame({frame}), "gower", warnType = FALSE)'

    @property
    def in_python(self) -> str:
        ranges = ", ".join(f"{float(spread):.15g}" for spread in self._scales(self.ranges))
        return f'pdist(x / [{ranges}], "cityblock") / {self._count}'

    def fitted(self, data: Observations) -> Metric:
        if self._count:
            return self
        numeric = slice(data.nominal[0].start if data.nominal else None)
        ranges = tuple(data.ranges[numeric])
        divisors = kept_divisors(ranges, data.lattice.steps[numeric]) if data.exact else ()
        return Gower(ranges, data.nominal, divisors)

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        counts, _, steps = data.lattice
        scales = self._scales(self.divisors or self.ranges)
        return MANHATTAN.weighted_rows(counts, steps / (scales * self._count))

    def in_floats(self, points: Floats, pdist: Pdist) -> Floats:
        scales = self._scales(self.ranges).astype(np.float64) * self._count
        return MANHATTAN.in_floats((points - points[0]) / scales, pdist)

    @property
    def _count(self) -> int:
        return len(self.ranges) + len(self.nominal)

    def _scales(self, ranges: Sequence[Value | float]) -> Cells:
        """What to divide each column by, for the terms to add up to the Manhattan distance."""
        indicators = [1] * sum(map(len, self.nominal))
        return np.array([spread or 1 for spread in ranges] + indicators, dtype=object)
