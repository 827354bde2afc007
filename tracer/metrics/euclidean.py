"""Euclidean distance, and its square.

>>> from tracer.exact import Precision
>>> from tracer.formula import worked
>>> from tracer.formula.latex import latex
>>> from tracer.metrics.variables import TwoPoints
>>> square = EUCLIDEAN.expression(TwoPoints((1, 5), (4, 1)))
>>> print(latex(worked(None, square, square.value, Precision())))
\\left(1 - 4\\right)^{2} + \\left(5 - 1\\right)^{2} = 25
"""

from collections.abc import Iterator

import numpy as np

from tracer.dataset import Cells
from tracer.exact import ONE, Rational
from tracer.exact.lattice import dot
from tracer.formula import Formula
from tracer.metrics.metric import Indicator, Metric
from tracer.metrics.variables import Variables
from tracer.metrics.whole_numbers import InWholeNumbers


class SumOfSquares(InWholeNumbers):
    suits_centroids = True
    takes_divisors = measures_gaps = True
    indicator = Indicator(ONE, divisor=2)
    degree = 2

    def expression(self, variables: Variables) -> Formula:
        return variables.sum(lambda x, y: (x - y) ** 2)

    @property
    def before_squaring(self) -> Metric:
        return EUCLIDEAN

    def whole_rows(self, counts: Cells, weights: Cells) -> Iterator[Cells]:
        # Multiplied out, which halves the work and in whole numbers loses nothing.
        norms = np.zeros(len(counts), dtype=object)
        for i, row in enumerate(counts):
            products = dot(counts[: i + 1], row * weights)
            norms[i] = products[i]
            yield norms[:i] + norms[i] - 2 * products[:i]


class Euclidean(SumOfSquares):
    name = "euclidean"
    in_r, in_scipy = "dist(x)", "euclidean"
    exponent = Rational(2)


class SquaredEuclidean(SumOfSquares):
    name = "sqeuclidean"
    in_r, in_scipy = "dist(x)^2", "sqeuclidean"


EUCLIDEAN, SQUARED_EUCLIDEAN = Euclidean(), SquaredEuclidean()
