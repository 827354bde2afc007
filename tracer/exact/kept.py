"""What cannot stay exact, such as a cube root, is rounded once and is exact from there on."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate
from math import factorial, gcd, lcm

import sympy

from tracer.exact.radicals import without_small_squares
from tracer.exact.rounding import round_significant
from tracer.exact.values import Rational, Value, sqrt
from tracer.exact.written import to_sympy

DIGITS = 12
_FLOAT_ERROR = 4e-15  # of a few operations, as a share of the result
LONGEST_DENOMINATOR = 1024  # bits, of a sum that is kept exact
_SMALL_FACTORS = factorial(20)


def kept(value: Value | float) -> Rational:
    """At 12 significant digits. Equal exact values stay equal."""
    if isinstance(value, float):
        return Rational(*Decimal(f"{value:.{DIGITS}g}").as_integer_ratio())
    return round_significant(value, DIGITS)


def surely_kept(near: float) -> Rational | None:
    """What `kept` gives for the value that a float stands for, unless its error could matter."""
    low, high = (f"{near * (1 + error):.{DIGITS}g}" for error in (-_FLOAT_ERROR, _FLOAT_ERROR))
    return kept(near) if low == high else None


def kept_root(square: Rational, unit: Rational) -> Rational:
    """To 12 digits, but for the unit and small factors: √12 stays twice √3."""
    in_units = square / unit**2
    outside, inside = without_small_squares(int(in_units.numerator * in_units.denominator))
    return unit * outside * kept(sqrt(Rational(inside))) / in_units.denominator


def kept_divisors(divisors: Sequence[Rational], units: Iterable[Rational]) -> tuple[Rational, ...]:
    """Divisors for a sum over many variables, or none if they can stay as they are.

    Each brings a denominator of its own, so the sum would grow with every variable. Decimals share
    theirs, so the reciprocals are rounded. A variable's terms are whole multiples of its unit.
    """
    in_units = [divisor / unit for divisor, unit in zip(divisors, units, strict=True)]
    tops = [int(each.numerator) or 1 for each in in_units]
    if all(common.bit_length() <= LONGEST_DENOMINATOR for common in accumulate(tops, lcm)):
        return ()
    # Ties last longest if neither the unit nor a small factor is rounded: 1/3 + 1/6 is still 1/2.
    large = (top // gcd(top, _SMALL_FACTORS) for top in tops)
    return tuple(d / (top * kept(Rational(1, top))) for d, top in zip(divisors, large, strict=True))


def fractional_power(base: Value, exponent: Rational) -> Rational:
    """To 40 digits: exact if it is a short decimal, and otherwise far finer than any page.

    >>> print(fractional_power(Rational(27), Rational(1, 3)))
    3
    """
    power = sympy.Float(to_sympy(base).evalf(50), 50) ** to_sympy(exponent)
    return Rational(*Decimal(str(power.evalf(40))).as_integer_ratio())
