"""How a metric's distances are worked from a table, line by line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import chain, combinations, islice

from tracer.dataset import Observations
from tracer.exact import ONE, Precision, Rational, Value, decimal, rational
from tracer.formula import (
    MOST_TERMS,
    Formula,
    Notation,
    Operand,
    abridged,
    stated,
    worked,
    written_out,
)
from tracer.formula.tree import Fraction, Greatest, QuadraticForm, Root, Sum, root
from tracer.metrics import MANHATTAN, Metric
from tracer.metrics.variables import Quantity, TwoPoints
from tracer.pages.digits import Digits
from tracer.pages.names import Names
from tracer.pages.tables import MOST_VARIABLES, Block, data_places, given_cell
from tracer.pages.words import t

Pair = tuple[int, int]
Line = list[object]  # equations, after the objects' names if the first equation has none
Lines = list[Formula]

FIRST_PAIRS = 3  # that are worked, if there are too many
MOST_TERMS_IN_ALL = 10_000  # pairs times variables
WIDEST_ROOT = 44  # characters. A root cannot break, and must fit a phone
WIDEST_MATRIX = 3  # variables, in a pair's line


class MetricWorking:
    def __init__(
        self,
        metric: Metric,
        data: Observations,
        precision: Precision,
        pairs: Sequence[Pair] = (),
        is_large: bool = False,
    ) -> None:
        """`metric` is fitted to `data`. Without `pairs`, it works all or, of many, the first."""
        self.metric, self.data, self.precision = metric, data, precision
        self.names, self._places = Names(data.labels), data_places(data)
        n, p = data.cells.shape
        is_large |= n * (n - 1) // 2 * p > MOST_TERMS_IN_ALL
        most = FIRST_PAIRS if is_large else None
        self.pairs = pairs or list(islice(combinations(range(n), 2), most))
        self.is_excerpt = not pairs and len(self.pairs) < n * (n - 1) // 2
        is_distance = metric.measures_gaps and metric.before_squaring is metric  # not a square
        self.is_gap = p == 1 and is_distance and not data.divisors
        self._pair_lines = cache(self._work_pair)

    def definition(self, symbol: str = "d") -> list[Formula]:
        if self.is_gap:
            return [Notation("d(x, y) = |x − y|")]
        return self.metric.definition(bool(self.data.divisors), symbol)

    def object_lines(self) -> Iterator[Line]:
        """What belongs to one object alone, such as its length, is worked once for each."""
        for place, row in enumerate(dict.fromkeys(row for pair in self.pairs for row in pair)):
            side = place if len(self.pairs) == 1 else 0  # of one pair, the second is y
            if not (own := [q for q in self._quantities(row, row) if q.side == side]):
                return
            digits = self._digits(pair for pair in self.pairs if row in pair)
            yield [t("distances.of-one", label=self.data.labels[row]), *self._lines(own, digits)]

    def lines(self) -> Iterator[Line]:
        return (self.line(a, b) for a, b in self.pairs)

    def line(self, a: int, b: int, as_square: bool = False, symbol: str = "d") -> Line:
        """Down to d(A, B) or, if the metric finds the square first, `as_square` to d²(A, B)."""
        first, last = self._pair_lines(a, b, as_square and self.metric.is_root, symbol)
        names = t("distances.of-two", one=self.data.labels[a], other=self.data.labels[b])
        return [names, *first, *last] if first else [*last]

    def answer(self, a: int, b: int, distance: Value | float) -> list[Formula]:
        """The distance and, if it is found from a similarity, that last of its quantities."""
        name = self.names.between("d", (a,), (b,))
        for symbol, formula, _ in self._quantities(a, b)[-1:]:
            similarity = formula.evaluated()
            state = partial(stated, exact_form=rational(similarity) is not None)
            return [
                state(distance, self.precision, name),
                state(similarity, self._digits([(a, b)]).of(similarity), Notation(symbol)),
            ]
        return [stated(distance, self.precision, name)]

    # The tables that `Metric.working` names. Each is imported with the one metric that has it.

    def covariance(self) -> object:
        from tracer.metrics.mahalanobis import Mahalanobis
        from tracer.pages.distances.covariance import CovarianceView

        assert isinstance(self.metric, Mahalanobis)
        return CovarianceView(self.metric, self.data, self._digits(self.pairs))

    def counts(self) -> dict[str, int]:
        """The 2 × 2 table of the first pair."""
        from tracer.metrics.yes_no import counts

        return counts(*self.data.cells[list(self.pairs[0])])

    @property
    def has_empty_pair(self) -> bool:
        """Whether two rows have no yes between them."""
        return int((self.data.cells == 0).all(axis=1).sum()) > 1

    @property
    def has_many_ranges(self) -> bool:
        return len(self.data.variables) - sum(map(len, self.data.nominal)) > MOST_VARIABLES

    def ranges(self) -> list[Block]:
        """Of Gower's numeric variables, or the first of many."""
        from tracer.metrics.gower import Gower
        from tracer.pages.preparation.ranges import extremes_table

        assert isinstance(self.metric, Gower)
        count = min(len(self.metric.ranges), MOST_VARIABLES)
        return extremes_table(self.data, count, self.precision)

    def points(self, a: int, b: int) -> TwoPoints:
        return TwoPoints(self.data.cells[a], self.data.cells[b], self.data.divisors, self.places)

    def places(self, variable: int) -> int:
        """Its decimals, unless its terms are among those that are always left out."""
        is_left_out = MOST_TERMS <= variable < len(self.data.variables) - 1
        return 0 if is_left_out else self._places(variable)

    def _quantities(self, a: int, b: int) -> list[Quantity]:
        self.metric.expression(points := self.points(a, b))
        return points.quantities

    def _work_pair(self, a: int, b: int, as_square: bool, symbol: str) -> tuple[Lines, Lines]:
        """What is found on the way, and then the distance."""

        def name(power: Rational) -> Formula:
            text = symbol if power == 1 else f"{symbol}^{{{decimal(power) or power}}}"
            return self.names.between(text, (a,), (b,))

        points = self.points(a, b)
        metric = MANHATTAN if self.is_gap and not as_square else self.metric
        last = self._last_lines(metric.expression(points), metric.exponent, name, as_square)
        digits = Digits(self.precision, last)
        if metric.uses_covariance:
            from tracer.pages.distances.covariance import difference

            return [difference(points, digits)], last
        return self._lines([q for q in points.quantities if q.side is None], digits), last

    def _digits(self, pairs: Iterable[Pair]) -> Digits:
        """Those that the lines of these pairs use."""
        parts = (part for pair in pairs for part in self._pair_lines(*pair, False, "d"))
        return Digits(self.precision, chain(*parts))

    def _lines(self, quantities: Sequence[Quantity], digits: Digits) -> Lines:
        backwards = [
            digits.noted(_worked(Notation(symbol), formula, digits.of(formula.evaluated())))
            for symbol, formula, _ in reversed(quantities)
        ]
        return backwards[::-1]

    def _last_lines(
        self,
        expression: Formula,
        exponent: Rational,
        name: Callable[[Rational], Formula],
        as_square: bool,
    ) -> Lines:
        precision = self.precision
        if exponent == 1 or as_square:
            return [_worked(name(exponent), expression, precision)]
        taken = root(Operand(power := expression.evaluated()), exponent)
        if self.metric.uses_covariance or not self._fits_under_a_root:
            last = _worked(name(ONE), taken, precision)
            return [_worked(name(exponent), expression, Digits(precision, [last]).of(power)), last]
        whole = root(expression, exponent)
        sides = [written_out(side, precision) for side in (whole, taken)]
        if any(side.is_rounded for side in sides):
            return [_worked(name(ONE), whole, precision)]
        return [stated(taken.evaluated(), precision, name(ONE), *sides)]

    @cached_property
    def _fits_under_a_root(self) -> bool:
        """Decided by the first pair, so that all the lines are alike."""
        if (p := len(self.data.variables)) > WIDEST_ROOT:
            return False
        rows = self.data.cells[list(self.pairs[0])]
        cells = [
            given_cell(x, self.precision, self.places(j)) for j in range(p) for x in rows[:, j]
        ]
        return sum(len(cell.text) + 3 for cell in cells) <= WIDEST_ROOT


def _worked(name: Formula, formula: Formula, precision: Precision) -> Formula:
    value, written = formula.evaluated(), shortened(formula)
    if isinstance(formula, Root) or rational(value) is not None:
        return worked(name, written, value, precision)
    # 8/(√2 × √34) is left as it stands, and what follows from it is worked in decimals.
    exact = written_out(written, precision)
    if isinstance(formula, Fraction) and not exact.is_rounded:
        return stated(value, precision, name, exact, exact_form=False)
    return worked(name, written, value, replace(precision, as_calculator=True))


def shortened(formula: Formula) -> Formula:
    """With ⋯ for most of many terms, and a symbol for a large matrix."""
    if isinstance(formula, QuadraticForm) and len(formula.parts[0].parts) > WIDEST_MATRIX:
        return Notation("(x − y)^T S^{−1} (x − y)")
    if isinstance(formula, Sum | Greatest):
        return type(formula)(*abridged(formula.parts, shortened))
    return type(formula)(*map(shortened, formula.parts)) if formula.parts else formula
