"""One less a similarity: the cosine of the angle between two rows, or their correlation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from tracer.dataset import Cells, Floats, Observations
from tracer.errors import Place
from tracer.exact import ONE, Rational, RootSum, Value, rational, sqrt, weighted_sum
from tracer.exact.kept import kept
from tracer.exact.lattice import whole
from tracer.formula import Formula, Root, numeral
from tracer.metrics.metric import Metric, Pdist, Unmeasurable
from tracer.metrics.variables import Variables


@dataclass(frozen=True)
class Cosine(Metric):
    rounds: bool = False

    name = in_scipy = "cosine"
    in_r = "as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2))))"

    def expression(self, variables: Variables) -> Formula:
        one, other = (
            own.let(symbol, Root(own.sum(lambda x, _: x**2)))
            for own, symbol in zip(variables.each(), ("‖x‖", "‖y‖"), strict=True)
        )
        inner = variables.let("x · y", variables.sum(lambda x, y: x * y))
        return numeral(1) - variables.let("cos θ", inner / (one * other))

    def vectors(self, cells: Cells) -> Cells:
        """A vector for each row, between which the angles are measured."""
        return cells

    def lacks_direction(self, row: Cells) -> bool:
        return not row.any()

    @property
    def before_squaring(self) -> Metric:
        """The square of 1 − 1/√2 holds a root, and a merge's height would be the root of that."""
        return replace(self, rounds=True)

    def fitted(self, data: Observations) -> Metric:
        if labels := list(compress(data.labels, map(self.lacks_direction, data.cells))):
            raise Unmeasurable(f"distances.error.{self.name}", Place("--metric"), labels=labels)
        return self

    def between(self, data: Observations, a: int, b: int) -> Value:
        value = super().between(data, a, b)
        return self._entry(value) if (number := rational(value)) is None else number

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        vectors = self.vectors(whole(data.cells)[0])
        norms = (vectors * vectors).sum(axis=1)
        for i, row in enumerate(vectors):
            pairs = zip(vectors[:i] @ row, norms[:i] * norms[i], strict=True)
            yield [self._entry(_one_less(inner, product)) for inner, product in pairs]

    def in_floats(self, points: Floats, pdist: Pdist) -> Floats:
        # Half the squared chord is 1 − cos θ, and keeps its digits where the angle is small.
        vectors = self.vectors(points)
        return pdist(vectors / (vectors**2).sum(axis=1, keepdims=True) ** 0.5, "sqeuclidean") / 2

    def _entry(self, value: Value) -> Value:
        return kept(value) if self.rounds and isinstance(value, RootSum) else value


class Correlation(Cosine):
    name = in_scipy = "correlation"
    in_r = "as.dist(1 - cor(t(x)))"
    usual_variables = 4  # with two, every correlation is 1 or −1

    def expression(self, variables: Variables) -> Formula:
        def moments(own: Variables, letter: str) -> tuple[Formula, Formula]:
            mean = own.let(rf"\bar{{{letter}}}", numeral(1) / own.count * own.sum(lambda x, _: x))
            return mean, own.let(f"S_{{{letter * 2}}}", own.sum(lambda x, _: (x - mean) ** 2))

        (x_bar, s_xx), (y_bar, s_yy) = map(moments, variables.each(), "xy")
        s_xy = variables.let("S_{xy}", variables.sum(lambda x, y: (x - x_bar) * (y - y_bar)))
        return numeral(1) - variables.let("r", s_xy / Root(s_xx * s_yy))

    def vectors(self, cells: Cells) -> Cells:
        # Less the first value, so that floats far from 0 keep their digits.
        shifted = cells - cells[:, :1]
        centred: Cells = shifted * cells.shape[1] - shifted.sum(axis=1, keepdims=True)
        return centred

    def lacks_direction(self, row: Cells) -> bool:
        return all(x == row[0] for x in row)


def _one_less(inner: int, product: int) -> Value:
    """1 − inner/√product."""
    return weighted_sum((ONE, Rational(-inner, product)), (ONE, sqrt(Rational(product))))
