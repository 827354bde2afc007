"""The linkage methods, as rows of Lance–Williams coefficients.

When clusters p and q merge into t, the distance from t to any other cluster r becomes

    S_tr = α_p S_pr + α_q S_qr + β S_pq + γ |S_pr − S_qr|

To add a method, add a row here, and its wording in `methods.toml` and `compare.toml` of each
language. A rule is plain arithmetic on the sizes, because the page calls it too: with symbols to
print the formula, and with numerals to print the substitution.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from tracer.exact import ONE, ZERO, Rational, Value, rational, sqrt, weighted_sum

HALF = Rational(1, 2)

Terms = tuple[Any, Any, Any, Any]  # α_p, α_q, β, γ
Rule = Callable[[Any, Any, Any], Terms]  # from the sizes n_p, n_q, n_r


def single(p: Any, q: Any, r: Any) -> Terms:
    return HALF, HALF, ZERO, -HALF


def complete(p: Any, q: Any, r: Any) -> Terms:
    return HALF, HALF, ZERO, HALF


def average(p: Any, q: Any, r: Any) -> Terms:
    return p / (p + q), q / (p + q), ZERO, ZERO


def mcquitty(p: Any, q: Any, r: Any) -> Terms:
    return HALF, HALF, ZERO, ZERO


def centroid(p: Any, q: Any, r: Any) -> Terms:
    return p / (p + q), q / (p + q), -(p * q / (p + q) ** 2), ZERO


def median(p: Any, q: Any, r: Any) -> Terms:
    return HALF, HALF, -HALF / 2, ZERO


def ward(p: Any, q: Any, r: Any) -> Terms:
    return (p + r) / (p + q + r), (q + r) / (p + q + r), -(r / (p + q + r)), ZERO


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

    def apply(self, pr: Value, qr: Value, pq: Value) -> Value:
        """The Lance–Williams formula."""
        if not self.gamma.numerator:
            return weighted_sum(self[:3], (pr, qr, pq))
        # Keep the chosen operand itself, not a sum that equals it.
        if choose := self.extreme:
            return choose(pr, qr)
        return weighted_sum(self, (pr, qr, pq, max(pr, qr) - min(pr, qr)))


_MINIMUM, _MAXIMUM = single(1, 1, 1), complete(1, 1, 1)


@dataclass(frozen=True)
class Method:
    """A rule, and the working scale S that it updates: D itself, D², or Ward's D²/2."""

    name: str
    rule: Rule
    in_r: str = ""  # hclust's name for it, if there is one
    in_scipy: str = ""  # the SciPy linkage with the same rule, if there is one
    divisor: int | None = None  # S = D²/divisor; None for S = D

    @property
    def squares(self) -> bool:
        return self.divisor is not None

    @property
    def is_ward(self) -> bool:
        """Whether S is d_ward, the increase in the within-cluster sum of squares."""
        return self.divisor == 2

    @property
    def key(self) -> str:
        """Its name in wording keys, where a dot would be a separator."""
        return self.name.replace(".", "-")

    @property
    def extreme(self) -> Callable[[Value, Value], Value] | None:
        """`min` or `max`, if that is all an update does."""
        return self._samples[0].extreme

    @property
    def has_beta(self) -> bool:
        return bool(self._samples[0].beta)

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
        return self.rule is ward or all(c.alpha_p + c.alpha_q == 1 for c in self._samples)

    @cached_property
    def _samples(self) -> list[Coefficients]:
        """What a rule is like is read from its coefficients for small clusters."""
        return [self.coefficients(*sizes) for sizes in product((1, 2), repeat=3)]

    def unsquared(self) -> "Method":
        """The same rule run on D as it is given, which is what R does unless it is told not to."""
        return replace(self, name=f"{self.name}.D", in_r=self.in_r.removesuffix("2"), divisor=None)

    def coefficients(self, n_p: int, n_q: int, n_r: int) -> Coefficients:
        return _coefficients(self.rule, n_p, n_q, n_r)

    def working(self, given: Value, squared: bool = False) -> Value:
        """S for two objects, from D or, if `squared`, from D²."""
        if self.divisor is None:
            return sqrt(_as_rational(given)) if squared else given
        square = _as_rational(given if squared else given * given)
        return Rational(square.numerator, square.denominator * self.divisor)

    def distance(self, working: Value) -> Value:
        """S on the scale of the original distances: √(2·d_ward) for Ward."""
        return working if self.divisor is None else sqrt(_as_rational(working) * self.divisor)


METHODS = {
    method.name: method
    for method in (
        Method("single", single, "single", "single"),
        Method("complete", complete, "complete", "complete"),
        Method("average", average, "average", "average"),
        Method("mcquitty", mcquitty, "mcquitty", "weighted"),
        Method("centroid", centroid, "centroid", "centroid", divisor=1),
        Method("median", median, "median", "median", divisor=1),
        Method("ward", ward, "ward.D2", "ward", divisor=2),
    )
}
METHODS |= {f"{name}.D": METHODS[name].unsquared() for name in ("ward", "centroid", "median")}
FLOATING_WARD = ("fast-ward", "hybrid-ward")


def method_named(name: str) -> Method:
    return METHODS["ward" if name in FLOATING_WARD else name]


@lru_cache(maxsize=4096)
def _coefficients(rule: Rule, *sizes: int) -> Coefficients:
    return Coefficients(*rule(*map(Rational, sizes)))


def _as_rational(value: Value) -> Rational:
    if (number := rational(value)) is None:
        raise ValueError("a squared distance must be rational")
    return number
