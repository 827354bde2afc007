"""A quicker way to the same distances, for metrics that scale with the gaps.

The tests hold the result against each metric's expression.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from tracer.dataset import Cells, Observations
from tracer.exact import ONE, Rational, Value
from tracer.exact.lattice import compact, whole
from tracer.metrics.metric import Metric


class InWholeNumbers(Metric):
    degree: ClassVar[int]  # multiplying a variable by c multiplies its term by c to this power
    stays_short = True
    asked = None

    @abstractmethod
    def whole_rows(self, counts: Cells, weights: Cells) -> Iterator[Cells]:
        """For each row, the expression's value with each earlier row; a term times its weight."""

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        counts, _, steps = data.lattice
        return self.weighted_rows(counts, steps**self.degree / np.array(data.divisors or ONE))

    def weighted_rows(self, counts: Cells, weights: Cells) -> Iterator[Sequence[Value]]:
        weights, denominator = whole(weights)
        rows = self.whole_rows(compact(counts), weights)
        return ([Rational(top, denominator) for top in row.tolist()] for row in rows)
