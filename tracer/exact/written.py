"""How an exact value is written: for the board, for JSON, and as a sympy expression."""

from functools import lru_cache
from itertools import count
from typing import Any

import sympy

from tracer.exact.radicals import UNIT, without_small_squares
from tracer.exact.rounding import Precision
from tracer.exact.values import ONE, Rational, RootSum, Value, approximate, rational

MOST_DIGITS = 12  # of a decimal that is taken as it stands
# Past these, a teacher writes a rounded value.
BOARD_DIGITS, BOARD_PLACES = 7, 4  # a decimal may have either
LARGEST_FRACTION = 10**9  # numerator times denominator: 73259/600, but not 876805/95238
MOST_TERMS = 2  # in a sum of roots
LONGEST_TEXT = 2000
_MANY_TENS = 10**400


def short_decimal(number: Rational, most_digits: int = MOST_DIGITS) -> str | None:
    """`44.89`, if the decimal ends within so many significant digits."""
    if number.denominator == 1:
        return str(number.numerator) if abs(number.numerator) < 10 ** (2 * most_digits) else None
    if (places := _places(number.denominator)) is None:
        return None
    digits = abs(number.numerator) * 10**places // number.denominator
    if digits >= 10**most_digits:
        return None
    text = str(digits).zfill(places + 1)
    return f"{'-' * (number.numerator < 0)}{text[:-places]}.{text[-places:]}"


def short_terms(value: Value) -> list[tuple[Rational, Rational]] | None:
    """(coefficient, radicand) as written on the board, or None if too long to write exactly.

    A whole radicand gives up its small squares (√8 = 2√2); a decimal one stays as it is (√99.22).
    """
    if not isinstance(value, RootSum):
        return [(value, ONE)] if _is_short(value) else None
    if value.radicals(LONGEST_TEXT) is None:
        return None
    terms = value.terms()
    if len(terms) > MOST_TERMS:
        return None
    if not all(_is_short(number) for term in terms for number in term):
        return None
    simplified = [_without_squares(*term) for term in terms] or [(Rational(0), ONE)]
    return sorted(simplified, key=lambda term: (term[0] < 0, term[1]))


def decimal(value: Value) -> str | None:
    """The value's decimal, if it is short and exact."""
    if isinstance(value, RootSum):
        near = approximate(value)  # nearly always shows that the digits go on, and is far quicker
        goes_on = abs(near) < 10**MOST_DIGITS and float(f"{near:.{MOST_DIGITS}g}") != near
        if goes_on or value.radicals(LONGEST_TEXT) is None:
            return None
    number = rational(value)
    return None if number is None else short_decimal(number)


def board_decimal(value: Value) -> str | None:
    """The same, if a teacher would write all of it: 226.6504, but not 2.99271590539."""
    whole, _, places = (text := decimal(value) or "").partition(".")
    fits = len(places) <= BOARD_PLACES or len((whole + places).lstrip("-0")) <= BOARD_DIGITS
    return text if text and fits else None


def plain_text(value: Value, precision: Precision) -> str:
    """A decimal for a terminal or a message: exact if it is short, else `≈` and rounded."""
    return decimal(value) or f"≈{precision.text(value)}"


def exact_text(value: Value) -> str | None:
    """`(sqrt(2) + 3*sqrt(5))/4`, which sympy can read; None past LONGEST_TEXT characters."""
    if not isinstance(value, RootSum):
        return _fraction_text(value.numerator, value.denominator)
    written_out = value.radicals(LONGEST_TEXT)
    if written_out is None:
        return None
    terms = []
    for radicand, multiple in written_out.multiples.items():
        factor, inside = _fraction_text(multiple, 1), _fraction_text(*radicand)
        if factor is None or inside is None:
            return None
        prefix = {1: "", -1: "-"}.get(multiple, f"{factor}*")
        terms.append(factor if radicand == UNIT else f"{prefix}sqrt({inside})")
    text = " + ".join(terms).replace("+ -", "- ") or "0"
    if written_out.denominator != 1:
        if (below := _fraction_text(written_out.denominator, 1)) is None:
            return None
        text = f"({text})/{below}" if len(terms) > 1 else f"{text}/{below}"
    return text if len(text) <= LONGEST_TEXT else None


def to_sympy(value: Value) -> Any:
    if not isinstance(value, RootSum):
        return sympy.Rational(int(value.numerator), int(value.denominator))
    terms = [(to_sympy(factor), to_sympy(radicand)) for factor, radicand in value.terms()]
    # sympy factors a radicand, which is slow for a long one and fails for some: 42655⁴ + 4.
    if all(radicand.p * radicand.q < 10**18 for _, radicand in terms):
        try:
            return sympy.Add(*(factor * sympy.sqrt(radicand) for factor, radicand in terms))
        except ValueError:
            pass
    with sympy.evaluate(False):
        return sympy.Add(*(sympy.sqrt(r) if f == 1 else f * sympy.sqrt(r) for f, r in terms))


@lru_cache(maxsize=1024)
def _places(denominator: int) -> int | None:
    """After how many places a decimal with this denominator ends, if it does."""
    if denominator.bit_length() > 400 or _MANY_TENS % denominator:
        return None
    return next(places for places in count() if 10**places % denominator == 0)


def _is_short(number: Rational) -> bool:
    small = abs(number.numerator) * number.denominator < LARGEST_FRACTION
    return small or board_decimal(number) is not None


def _without_squares(coefficient: Rational, radicand: Rational) -> tuple[Rational, Rational]:
    if radicand.denominator != 1:
        return coefficient, radicand
    outside, inside = without_small_squares(int(radicand.numerator))
    return coefficient * outside, Rational(inside)


def _fraction_text(top: int, bottom: int) -> str | None:
    # Python refuses to print an integer of more than 4,300 digits, so measure first.
    if top.bit_length() + bottom.bit_length() > 4 * LONGEST_TEXT:
        return None
    text = f"{top}/{bottom}" if bottom != 1 else str(top)
    return text if len(text) <= LONGEST_TEXT else None
