"""Minkowski distance: Manhattan distance at the power 1, and Euclidean at 2."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.dataset import Floats, Observations
from tracer.errors import InputError, Place
from tracer.exact import Precision, Rational, Value, decimal, plain_text, rational
from tracer.exact.kept import kept
from tracer.exact.lattice import compact
from tracer.formula import Formula, Operand
from tracer.formula.tree import raised, root
from tracer.metrics.euclidean import EUCLIDEAN
from tracer.metrics.manhattan import MANHATTAN
from tracer.metrics.metric import Metric, Pdist
from tracer.metrics.variables import Variables
from tracer.wording import Message

MOST_POWER = 20  # beyond it, R and SciPy overflow on ordinary data
_EXACT = {metric.exponent: metric for metric in (MANHATTAN, EUCLIDEAN)}


@dataclass(frozen=True)
class Minkowski(Metric):
    power: Value | None = None

    name = in_scipy = "minkowski"
    asked = None
    takes_power = measures_gaps = True

    def expression(self, variables: Variables) -> Formula:
        return variables.sum(lambda x, y: raised(abs(x - y), self.exponent))

    @property
    def exponent(self) -> Rational:
        if self.power is None:
            raise InputError("distances.error.no-power", Place("--metric"))
        power = rational(self.power)
        if power is None or not 1 <= power <= MOST_POWER or power.denominator > 1000:
            key = "distances.error.power" + "-below-one" * (self.power < 1)
            given = plain_text(self.power, Precision())
            raise InputError(key, Place("--power"), given=given, most=MOST_POWER)
        return power

    @property
    def rounds(self) -> bool:
        return self.exponent not in _EXACT

    @property
    def title(self) -> Message:
        """With its power, which a question has to state."""
        if self.power is None:
            return super().title
        return Message(
            "metrics.minkowski.with-power", power=decimal(self.exponent) or str(self.exponent)
        )

    @property
    def in_r(self) -> str:
        return f'dist(x, method = "minkowski", p = {self.exponent})'

    @property
    def in_python(self) -> str:
        return f'pdist(x, "minkowski", p={self.exponent})'

    def configured(self, power: Value | None, ddof: int) -> Metric:
        return Minkowski(power)

    def between(self, data: Observations, a: int, b: int) -> Value:
        value = super().between(data, a, b)
        return kept(root(Operand(value), self.exponent).evaluated()) if self.rounds else value

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        return self._rounded_rows(data) if self.rounds else _EXACT[self.exponent].rows(data)

    def _rounded_rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        counts, _, steps = data.lattice
        counts, power = compact(counts), float(self.exponent)
        spans = counts.max(axis=0) + 1  # a count may be too large for a float, but not its share
        widths = (spans * steps).astype(float)
        for b, row in enumerate(counts):
            gaps = (abs(counts[:b] - row) / spans).astype(float) * widths
            largest = gaps.max(axis=1, initial=1e-300)  # taken out, so that no power overflows
            near = largest * ((gaps / largest[:, None]) ** power).sum(axis=1) ** (1 / power)
            yield self._kept_row(data, b, near)

    def in_floats(self, points: Floats, pdist: Pdist) -> Floats:
        size = float(abs(points - points[0]).max()) or 1.0
        return size * pdist((points - points[0]) / size, self.in_scipy, p=float(self.exponent))
