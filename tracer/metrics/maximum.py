"""Chebyshev distance: the largest gap."""

from collections.abc import Iterator

import numpy as np

from tracer.dataset import Cells
from tracer.exact import ONE
from tracer.formula import Formula
from tracer.metrics.metric import Indicator
from tracer.metrics.variables import Variables
from tracer.metrics.whole_numbers import InWholeNumbers


class Maximum(InWholeNumbers):
    name = "maximum"
    in_r, in_scipy = 'dist(x, method = "maximum")', "chebyshev"
    indicator = Indicator(ONE)
    measures_gaps = True
    adds_terms = False
    degree = 1

    def expression(self, variables: Variables) -> Formula:
        return variables.max(lambda x, y: abs(x - y))

    def whole_rows(self, counts: Cells, weights: Cells) -> Iterator[Cells]:
        # Floats rule out the gaps that are clearly behind.
        spans = counts.max(axis=0) + 1
        shares = (spans * weights / max(spans * weights)).astype(np.float64)
        for i, row in enumerate(counts):
            gaps = abs(counts[:i] - row)
            near = (gaps / spans).astype(np.float64) * shares
            others, columns = np.nonzero(near >= near.max(axis=1, keepdims=True) * (1 - 1e-12))
            starts = np.searchsorted(others, range(i))
            yield np.maximum.reduceat(gaps[others, columns] * weights[columns], starts)


MAXIMUM = Maximum()
