"""Manhattan distance: the sum of the gaps."""

from collections.abc import Iterator

from tracer.dataset import Cells
from tracer.exact import ONE
from tracer.exact.lattice import dot
from tracer.formula import Formula
from tracer.metrics.metric import Indicator
from tracer.metrics.variables import Variables
from tracer.metrics.whole_numbers import InWholeNumbers


class Manhattan(InWholeNumbers):
    name = "manhattan"
    in_r, in_scipy = 'dist(x, method = "manhattan")', "cityblock"
    indicator = Indicator(ONE / 2)
    measures_gaps = True
    degree = 1

    def expression(self, variables: Variables) -> Formula:
        return variables.sum(lambda x, y: abs(x - y))

    def whole_rows(self, counts: Cells, weights: Cells) -> Iterator[Cells]:
        return (dot(abs(counts[:i] - row), weights) for i, row in enumerate(counts))


MANHATTAN = Manhattan()
