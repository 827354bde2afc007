"""Exact values: sympy's rationals, and rational combinations of square roots.

sympy's own expressions can misjudge the order of sums of roots, and are slow, so a `RootSum` stands
in for them until `to_sympy`. Both kinds take + − × and the comparisons, and divide by a rational.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, count
from math import gcd, inf, isqrt
from sys import float_info
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from sympy import QQ

from tracer.exact import radicals
from tracer.exact.radicals import UNIT, Radicals

if TYPE_CHECKING:
    from fractions import Fraction as Rational  # QQ is untyped, and this has the same arithmetic
else:
    Rational = QQ.dtype

__all__ = ["ONE", "ZERO", "Rational", "RootSum", "Value"]

ZERO, ONE = Rational(0), Rational(1)
BITS = 160  # binary places in the enclosure that every RootSum carries
_SCALE = 1 << BITS

Answer = TypeVar("Answer")


class RootSum:
    """A rational combination of square roots.

    It remembers how it was made, and two integers that it lies between when multiplied by 2**BITS.
    Those settle nearly every question. Only where they do not, as at a tie, is it written out.
    """

    __slots__ = ("_operands", "_radicals", "_terms", "_weights", "high", "low")

    def __init__(
        self,
        low: int,
        high: int,
        operands: Sequence[Value] = (),
        weights: Sequence[Rational] | None = None,  # None: the product of the two operands
        written_out: Radicals | None = None,
    ) -> None:
        self.low, self.high = low, high
        self._operands, self._weights, self._radicals = operands, weights, written_out
        self._terms: list[tuple[Rational, Rational]] | None = None

    def radicals(self, most: int | None = None) -> Radicals | None:
        """The sum written out, or None if that takes over `most` characters along the way."""
        pending = [self]  # no recursion: a chain of updates is as deep as there are objects
        while pending:
            node = pending[-1]
            if node._radicals is None:
                parts = [_known_radicals(operand) for operand in node._operands]
                known = [part for part in parts if part is not None]
                if most is not None and any(part.longer_than(most) for part in known):
                    return None
                if len(known) < len(parts):
                    pending.append(node._operands[parts.index(None)])  # type: ignore[arg-type]
                    continue
                node._radicals = node._combine(known)
            pending.pop()
        assert self._radicals is not None
        return None if most is not None and self._radicals.longer_than(most) else self._radicals

    def terms(self) -> list[tuple[Rational, Rational]]:
        """(coefficient, radicand) with like roots collected; a rational part has radicand 1."""
        if self._terms is None:
            written_out = self.radicals()
            assert written_out is not None
            self._terms = [
                (Rational(coefficient.numerator, coefficient.denominator), Rational(*radicand))
                for coefficient, radicand in written_out.collected()
            ]
        return self._terms

    def settle(self, step: Callable[[int, int], Answer]) -> Answer:
        """Apply a monotone step function of (numerator, denominator), such as sign or floor."""
        for low, high, denominator in self._enclosures():
            if (answer := step(low, denominator)) == step(high, denominator):
                return answer
        raise AssertionError("enclosures shrink without end")

    def _enclosures(self) -> Iterator[tuple[int, int, int]]:
        yield self.low, self.high, _SCALE
        if (exactly := rational(self)) is not None:
            yield exactly.numerator, exactly.numerator, exactly.denominator
        # An irrational number is never on a step's edge, so some precision decides.
        assert self._radicals is not None
        for doublings in count(1):
            yield *self._radicals.enclosure(BITS << doublings), 1 << (BITS << doublings)

    def _combine(self, parts: list[Radicals]) -> Radicals:
        if self._weights is None:
            return radicals.multiply(*parts)
        return radicals.add(
            (int(weight.numerator), int(weight.denominator), part)
            for weight, part in zip(self._weights, parts, strict=True)
        )

    def _compare(self, other: Value | int) -> int:
        low, high = (other.low, other.high) if isinstance(other, RootSum) else enclosure(other)
        if self.low > high or self.high < low:
            return 1 if self.low > high else -1
        if self is other:
            return 0
        return (self - other).settle(lambda top, _: (top > 0) - (top < 0))

    def __add__(self, other: Value | int) -> RootSum:
        return _lazy_sum((ONE, ONE), (self, _value(other)))

    def __sub__(self, other: Value | int) -> RootSum:
        return _lazy_sum((ONE, -ONE), (self, _value(other)))

    def __rsub__(self, other: Value | int) -> RootSum:
        return -self + other

    def __mul__(self, other: Value | int) -> RootSum:
        if not isinstance(other, RootSum):
            return _lazy_sum((ONE * other,), (self,))
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return RootSum(min(corners) >> BITS, (max(corners) >> BITS) + 1, (self, other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Rational | int) -> RootSum:
        return self * (ONE / other)

    def __neg__(self) -> RootSum:
        return self * -1

    def __abs__(self) -> RootSum:
        return -self if self < 0 else self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RootSum | Rational | int) and self._compare(other) == 0

    def __lt__(self, other: Value | int) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Value | int) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Value | int) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Value | int) -> bool:
        return self._compare(other) >= 0

    def __bool__(self) -> bool:
        return self != 0

    def __float__(self) -> float:
        """The nearest float, so that equal values give equal floats."""
        return self.settle(lambda top, bottom: int(top) / int(bottom)) + 0.0

    def __hash__(self) -> int:
        exactly = rational(self)
        return hash(float(self) if exactly is None else exactly)

    def __repr__(self) -> str:
        return f"RootSum(≈{float(self)})"


Value: TypeAlias = Rational | RootSum


def sqrt(square: Rational) -> Value:
    top, bottom = int(square.numerator), int(square.denominator)
    if (above := isqrt(top)) ** 2 == top and (below := isqrt(bottom)) ** 2 == bottom:
        return Rational(above, below)
    low = isqrt((top << 2 * BITS) // bottom)
    return RootSum(low, low + 1, written_out=Radicals({(top, bottom): 1}))


def rational(value: Value) -> Rational | None:
    """The value as a rational, if it is one: the roots in √8 − 2√2 + 1 cancel."""
    if not isinstance(value, RootSum):
        return value
    terms = value.terms()
    if any(radicand != 1 for _, radicand in terms):
        return None
    return terms[0][0] if terms else ZERO


def enclosure(value: Value | int) -> tuple[int, int]:
    """Integers that the value times 2**BITS lies between."""
    if isinstance(value, RootSum):
        return value.low, value.high
    low = (value.numerator << BITS) // value.denominator
    return low, low + 1


def float_below(value: Value) -> float:
    """Quick and finite. If a ≤ b, then float_below(a) ≤ float_above(b)."""
    try:
        if isinstance(value, RootSum):
            return value.low / _SCALE
        return int(value.numerator) / int(value.denominator)
    except OverflowError:
        return float_info.max if value > 0 else -float_info.max


def float_above(value: Value) -> float:
    return float_below(Rational(value.high, _SCALE) if isinstance(value, RootSum) else value)


def weighted_sum(weights: Sequence[Rational], values: Sequence[Value]) -> Value:
    """Σ weight × value, reduced to lowest terms once rather than after every operation."""
    top, bottom = 0, 1
    for weight, value in zip(weights, values):  # noqa: B905  (strict costs a tenth of the loop)
        if not weight.numerator:
            continue
        if isinstance(value, RootSum):
            return _lazy_sum(weights, values)
        below = weight.denominator * value.denominator
        common = gcd(bottom, below)
        top = top * (below // common) + weight.numerator * value.numerator * (bottom // common)
        bottom *= below // common
    return Rational(top, bottom)


def _lazy_sum(weights: Sequence[Rational], values: Sequence[Value]) -> RootSum:
    low = high = 0
    for weight, value in zip(weights, values):  # noqa: B905
        if not (top := weight.numerator):  # that term must never be written out
            return _lazy_sum([w for w in weights if w], list(compress(values, weights)))
        least, most = enclosure(value) if top > 0 else enclosure(value)[::-1]
        low += top * least // weight.denominator
        high += top * most // weight.denominator + 1
    return RootSum(low, high, values, weights)


def _value(number: Value | int) -> Value:
    return Rational(number) if isinstance(number, int) else number


def _known_radicals(value: Value) -> Radicals | None:
    if isinstance(value, RootSum):
        return value._radicals
    return Radicals({UNIT: int(value.numerator)}, int(value.denominator))


def approximate(value: Value) -> float:
    """The nearest float, or an infinity where there is none."""
    try:
        return float(value)
    except OverflowError:
        return inf if value > 0 else -inf
