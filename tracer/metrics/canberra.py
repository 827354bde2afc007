"""Canberra distance: each gap as a share of the two values' sizes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from tracer.dataset import Observations
from tracer.exact import Rational, Value
from tracer.exact.kept import kept
from tracer.exact.lattice import compact, whole_columns
from tracer.formula import Formula, numeral
from tracer.metrics.metric import Metric
from tracer.metrics.variables import Variables

# Every pair has its own denominators, and a linkage's sums collect them all. Past this many bits
# in their common multiple, times the number of pairs, the distances are rounded.
MOST_WORK = 2e7


@dataclass(frozen=True)
class Canberra(Metric):
    rounds: bool = field(default=False, compare=False)

    name = in_scipy = "canberra"
    # R's own "canberra" drops a term of 0/0 and scales the others up.
    in_r = """as.dist(apply(x, 1, function(a) apply(x, 1, function(b)
  sum(abs(a - b) / (abs(a) + abs(b)), na.rm = TRUE))))"""

    def expression(self, variables: Variables) -> Formula:
        def term(x: Formula, y: Formula) -> Formula:
            return numeral(0) if x.value == y.value == 0 else abs(x - y) / (abs(x) + abs(y))

        return variables.sum(term)

    def fitted(self, data: Observations) -> Metric:
        if self.rounds or not data.exact:
            return self
        (n, p), largest = data.cells.shape, 2 * abs(whole_columns(data.cells)[0]).max()
        pairs = n * (n - 1) // 2
        # The common multiple of 1, …, m has about 1.5 m bits.
        bits = min(3 * largest // 2, pairs * p * largest.bit_length())
        return Canberra(rounds=bits * pairs > MOST_WORK)

    def between(self, data: Observations, a: int, b: int) -> Value:
        value = super().between(data, a, b)
        return kept(value) if self.rounds else value

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        cells, _ = whole_columns(data.cells)
        if self.rounds:  # a term does not depend on its variable's unit
            cells = compact(cells // np.maximum(np.gcd.reduce(cells), 1))
        for i, row in enumerate(cells):
            gaps, sizes = abs(cells[:i] - row), abs(cells[:i]) + abs(row)
            sizes[sizes == 0] = 1
            if self.rounds:
                yield self._kept_row(data, i, (gaps / sizes).astype(float).sum(axis=1))
            else:
                bottoms = sizes.prod(axis=1)
                tops = (gaps * (bottoms[:, None] // sizes)).sum(axis=1)
                yield list(map(Rational, tops, bottoms))
