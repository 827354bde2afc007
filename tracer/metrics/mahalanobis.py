"""Mahalanobis distance: the gaps, weighed by the inverse of a covariance matrix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from tracer.dataset import Cells, Floats, Observations
from tracer.errors import InputError, Place
from tracer.exact import ONE, Precision, Rational, Value, decimal
from tracer.exact.lattice import whole, whole_columns
from tracer.formula import Formula, Notation, Operand, Point, equation, numeral, shown
from tracer.formula.tree import Matrix, QuadraticForm
from tracer.metrics.metric import Covariance, Metric, Pdist, Unmeasurable
from tracer.metrics.variables import TwoPoints, Variables
from tracer.wording import Message

MOST_VARIABLES = 30  # of an exact inverse, whose digits grow with every variable
# A variable counts as determined by the others if less of its spread is left, as in R's `lm`.
# Exact singularity is not enough to ask for: standard scores and imputed values are rounded.
TOLERANCE = 1e-7
_METRIC = Place("--metric")


@dataclass(frozen=True)
class Mahalanobis(Metric):
    ddof: int = 1
    given: Covariance = ()  # in place of the data's own
    data: Observations | None = field(default=None, compare=False)  # that it was fitted to

    name = in_scipy = "mahalanobis"
    working = "covariance"
    uses_covariance = uses_whole_table = True
    exponent = Rational(2)

    def expression(self, variables: Variables) -> Formula:
        def form(points: TwoPoints) -> Formula:
            gaps = Point(*(Operand((x - y).evaluated()) for x, y in map(points.operands, columns)))
            if len(columns) != 2:
                return QuadraticForm(gaps, Matrix.of(self.inverse))
            share, adjugate = self.by_adjugate
            return share * QuadraticForm(gaps, adjugate)

        columns = range(len(self.data.variables) if self.data else 0)
        return variables.either("(x − y)^T S^{−1} (x − y)", form)

    @property
    def in_r(self) -> str:
        covariance = "cov(x)" if self.ddof else "cov(x) * (nrow(x) - 1) / nrow(x)"
        if self.given:
            covariance = f"rbind({self._given_rows('c({})')})"
        return f"dist(x %*% solve(chol({covariance})))"

    @property
    def in_python(self) -> str:
        covariance = f"np.atleast_2d(np.cov(x.T, ddof={self.ddof}))"
        if self.given:
            covariance = f"[{self._given_rows('[{}]')}]"
        return f'pdist(x, "mahalanobis", VI=np.linalg.inv({covariance}))'

    def _given_rows(self, form: str) -> str:
        rows = (", ".join(decimal(x) or str(x) for x in row) for row in self.given)
        return ",\n  ".join(map(form.format, rows))

    @property
    def asked(self) -> Message:
        if self.given:
            matrix = Matrix(*(Point(*map(_in_full, row)) for row in self.given))
            return Message("distances.asked.covariance", matrix=equation(Notation("S"), matrix))
        return Message(f"distances.asked.ddof-{self.ddof}")

    def configured(self, power: Value | None, ddof: int) -> Metric:
        return Mahalanobis(ddof)

    def with_covariance(self, covariance: Covariance) -> Metric:
        return replace(self, given=covariance)

    def fitted(self, data: Observations) -> Metric:
        if self.data:
            return self
        n, p = data.cells.shape
        if self.given:
            if len(self.given) != p:
                facts = {"size": len(self.given), "p": p, "names": data.variables}
                raise InputError("distances.error.covariance-size", Place("--covariance"), **facts)
            return replace(self, data=data)
        if n <= p:
            raise InputError("distances.error.few-objects", _METRIC, n=n, p=p)
        if p > MOST_VARIABLES and data.exact:
            raise InputError("distances.error.many-variables", _METRIC, p=p, most=MOST_VARIABLES)
        if constant := list(compress(data.variables, data.ranges == 0)):
            raise Unmeasurable("distances.error.constant", _METRIC, names=constant)
        fitted = replace(self, data=data)
        spread = abs(fitted._triangle.diagonal()) / np.linalg.norm(fitted._triangle, axis=0)
        for j in np.flatnonzero(spread < TOLERANCE)[:1]:
            facts = {"name": data.variables[j], "others": data.variables[:j]}
            raise Unmeasurable("distances.error.dependent", _METRIC, **facts)
        return fitted

    @cached_property
    def means(self) -> Cells:
        assert self.data
        return np.asarray(self.data.cells.sum(axis=0) / len(self.data.cells))

    @cached_property
    def covariance(self) -> Cells:
        assert self.data
        if self.given:
            return np.array(self.given, dtype=object)
        n = len(self.data.cells)
        if not self.data.exact:
            return np.asarray(self._triangle.T @ self._triangle)
        cells, units = whole_columns(self.data.cells)
        products = n * (cells.T @ cells) - np.outer(cells.sum(axis=0), cells.sum(axis=0))
        return np.asarray(ONE * products / (np.outer(units, units) * (n * (n - self.ddof))))

    @cached_property
    def inverse(self) -> Cells:
        if self.covariance.dtype != object:
            half = np.linalg.inv(self._triangle)
            return np.asarray(half @ half.T)
        cells, unit = whole(self.covariance)
        tops, bottom = DomainMatrix.from_list(cells.tolist(), ZZ).inv_den()
        return np.asarray(np.array(tops.to_list(), dtype=object) * Rational(unit, bottom))

    @property
    def determinant(self) -> Formula:
        """Of two variables."""
        (a, b), (_, d) = (map(Operand, row) for row in self.covariance)
        return a * d - b**2

    @cached_property
    def by_adjugate(self) -> tuple[Formula, Formula]:
        """The inverse for two variables as it is found by hand: 1/|S|, and the adjugate."""
        (a, b), (_, d) = self.covariance
        return numeral(1) / Operand(self.determinant.evaluated()), Matrix.of([[d, -b], [-b, a]])

    @cached_property
    def _triangle(self) -> Floats:
        """R, with RᵀR = S."""
        assert self.data
        if self.given:
            return np.asarray(np.linalg.cholesky(self.covariance.astype(np.float64)).T, np.float64)
        centred = (self.data.cells - self.means).astype(np.float64)
        return np.asarray(np.linalg.qr(centred, "r") / np.sqrt(len(centred) - self.ddof))

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        cells, units = whole_columns(data.cells)
        weights, denominator = whole(self.inverse / np.outer(units, units))
        weighted = cells @ weights
        norms = (weighted * cells).sum(axis=1)
        for i, row in enumerate(weighted):
            tops = norms[:i] + norms[i] - 2 * (cells[:i] @ row)
            yield [Rational(top, denominator) for top in tops]

    def in_floats(self, points: Floats, pdist: Pdist) -> Floats:
        return pdist((points - points[0]) @ np.linalg.inv(self._triangle))


def _in_full(number: Rational) -> Formula:
    """A given number, with all its digits."""
    return numeral(number) if decimal(number) else shown(number, Precision())
