"""What a linkage is: a rule for the Lance–Williams coefficients, and the quantity that it updates.

When clusters p and q merge into t, the distance from t to any other cluster r becomes

    S_tr = α_p S_pr + α_q S_qr + β S_pq + γ |S_pr − S_qr|

`linkages` has the table of them. Code asks a linkage what it is like, and never for its name.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from tracer.engine.definitions import Definition
from tracer.exact import ONE, ZERO, Rational, Value, rational, sqrt, weighted_sum
from tracer.metrics import Metric
from tracer.wording import Message

HALF = Rational(1, 2)

Terms = tuple[Any, Any, Any, Any]  # α_p, α_q, β, γ
UpdateRule = Callable[[Any, Any, Any], Terms]  # from the sizes n_p, n_q, n_r


class Coefficients(NamedTuple):
    alpha_p: Rational
    alpha_q: Rational
    beta: Rational
    gamma: Rational

    @property
    def extreme(self) -> Callable[[Value, Value], Value] | None:
        """`min` or `max`, if that is all the formula does: α = 1/2 and γ = ∓1/2."""
        return min if self == _MINIMUM else max if self == _MAXIMUM else None

    @property
    def is_monotone(self) -> bool:
        """Milligan's condition (1979), under which no update gives less than S_pq."""
        least = min(self.alpha_p, self.alpha_q)
        return min(least, least + self.gamma) >= 0 and sum(self[:3]) >= ONE

    def formula(self, pq: Value) -> Callable[[Value, Value], Value]:
        """The Lance–Williams formula, as a function of S_pr and S_qr."""
        if self.gamma:  # `min` and `max` keep the operand itself, not a sum that equals it
            return self.extreme or (
                lambda pr, qr: weighted_sum(self, (pr, qr, pq, max(pr, qr) - min(pr, qr)))
            )
        weights, last = (self[:3], (pq,)) if self.beta else (self[:2], ())
        return lambda pr, qr: weighted_sum(weights, (pr, qr, *last))

    def apply(self, pr: Value, qr: Value, pq: Value) -> Value:
        return self.formula(pq)(pr, qr)


_MINIMUM, _MAXIMUM = (HALF, HALF, ZERO, -HALF), (HALF, HALF, ZERO, HALF)


@dataclass(frozen=True)
class Quantity:
    """What a linkage's matrix holds: the working value S."""

    key: str  # in the wording
    symbol: str  # these three in formula notation: S, and the distance and its square from S
    distance: str
    square: str
    divisor: int | None  # S = D²/divisor; None for S = D
    scale: str  # on which the height is S itself
    scales_shown: tuple[str, ...] = ()  # beside the one that was asked for
    is_sum_of_squares: bool = False  # a merge's S is what it adds to the sum of squares


DISTANCE = Quantity("plain", "d", "d", "d^2", None, "distance")
SQUARE = Quantity("squared", "d^2", "d", "d^2", 1, "squared", ("squared",))
WARD_DISTANCE = Quantity(
    "ward",
    symbol="d_{ward}",
    distance=r"\sqrt{2 d_{ward}}",
    square="2 d_{ward}",
    divisor=2,
    scale="ward",
    scales_shown=("ward", "distance"),
    is_sum_of_squares=True,
)


def _no_rule(p: Any, q: Any, r: Any) -> Terms:
    raise TypeError("a method that divides updates no distance")


@dataclass(frozen=True)
class Method:
    name: str
    rule: UpdateRule = _no_rule
    in_r: str = ""  # hclust's name for it, if there is one
    in_scipy: str = ""  # the SciPy linkage with the same rule, if there is one
    quantity: Quantity = DISTANCE
    definition: Definition | None = None  # with one, the page confirms each update
    # The next two only shorten the search through ties. Without them, every order is tried.
    # Merging one tied pair cannot change or undercut a tied pair of other clusters:
    independent_ties: bool = False
    # The distance between two clusters does not depend on the order in which they were built:
    order_free: bool = False
    r_squares: bool = False  # hclust squares the distances itself, and takes the root at the end
    is_unsquared: bool = False  # a rule for squares, run on the distances as they are
    r_call: str = ""  # if hclust lacks it, the call on `d` that R's package cluster has for it
    beta: Rational | None = None  # if it is the user's to choose
    divides: bool = False  # it splits clusters from the top down, and so has no rule

    @property
    def divisor(self) -> int | None:
        return self.quantity.divisor

    @property
    def squares(self) -> bool:
        return self.quantity.divisor is not None

    @property
    def sums_squares(self) -> bool:
        """Whether the merges' values add up to the total sum of squares."""
        return self.quantity.is_sum_of_squares

    def measure(self, metric: Metric) -> Metric:
        """The metric to measure with. A linkage that squares D itself must not square twice."""
        return metric.before_squaring if self.squares else metric

    @property
    def key(self) -> str:
        """Its name in wording keys, where a dot would be a separator."""
        return self.name.replace(".", "-")

    @property
    def title(self) -> Message:
        """Its name, with β if that was a choice."""
        if self.beta is None:
            return Message(f"methods.{self.key}.name")
        return Message(f"methods.{self.key}.title", beta=str(self.beta).replace("-", "−"))

    @property
    def extreme(self) -> Callable[[Value, Value], Value] | None:
        """`min` or `max`, if that is all an update does."""
        return next((sample.extreme for sample in self._samples), None)

    @property
    def has_beta(self) -> bool:
        return any(sample.beta for sample in self._samples)

    @cached_property
    def uses_sizes(self) -> bool:
        return len(set(self._samples)) > 1

    @cached_property
    def may_invert(self) -> bool:
        """Whether a merge can be lower than the one before it."""
        return not all(sample.is_monotone for sample in self._samples)

    @cached_property
    def unites_duplicates_alike(self) -> bool:
        """Whether equal objects, merged in any order, end up equally far from the others."""
        return self.order_free or all(c.alpha_p + c.alpha_q == 1 for c in self._samples)

    @cached_property
    def _samples(self) -> list[Coefficients]:
        """The coefficients for clusters of one and two objects, which show the rule's traits."""
        if self.divides:
            return []
        return [self.coefficients(*sizes) for sizes in product((1, 2), repeat=3)]

    def unsquared(self) -> "Method":
        """The same rule run on D as it is given, which is what R does unless it is told not to."""
        return replace(
            self,
            name=f"{self.name}.D",
            in_r=self.in_r.removesuffix("2"),
            quantity=DISTANCE,
            definition=None,
            r_squares=False,
            is_unsquared=True,
        )

    def with_rule(self, rule: UpdateRule) -> "Method":
        """With another rule, of which nothing is known."""
        return replace(self, rule=rule, definition=None, independent_ties=False, order_free=False)

    def coefficients(self, n_p: int, n_q: int, n_r: int) -> Coefficients:
        return _coefficients(self.rule, n_p, n_q, n_r)

    def working(self, given: Value, squared: bool = False) -> Value:
        """S for two objects, from D or, if `squared`, from D²."""
        if (divisor := self.quantity.divisor) is None:
            return sqrt(_as_rational(given)) if squared else given
        square = _as_rational(given if squared else given * given)
        return square if divisor == 1 else Rational(square.numerator, square.denominator * divisor)

    def distance(self, working: Value) -> Value:
        """S on the scale of the original distances: √(2·d_ward) for Ward."""
        return working if self.divisor is None else sqrt(_as_rational(working) * self.divisor)


@lru_cache(maxsize=4096)
def _coefficients(rule: UpdateRule, *sizes: int) -> Coefficients:
    return Coefficients(*rule(*map(Rational, sizes)))


def _as_rational(value: Value) -> Rational:
    if (number := rational(value)) is None:
        raise ValueError("a squared distance must be rational")
    return number
