"""A value as a teacher writes it: 44.89, 73259/600 or 2√2, and rounded where those are too long."""

from functools import lru_cache
from math import lcm

from tracer.exact import (
    Precision,
    Rational,
    Value,
    board_decimal,
    decimal_text,
    round_to,
    short_decimal,
    short_terms,
)
from tracer.formula.tree import Formula, Multiple, Number, Root, signed_total


@lru_cache(maxsize=4096, typed=True)
def numeral(number: int | Rational, places: int = 0) -> Formula:
    """A number whose decimal ends, padded to at least so many places: 51.0 beside 45.5."""
    value = Rational(number) if isinstance(number, int) else number
    text = short_decimal(value)
    assert text is not None, "not a short decimal"
    return _digits(decimal_text(value, places) if places > places_in(text) else text, value)


def rounded(value: Value, precision: Precision) -> Formula:
    number = round_to(value, places := precision.places(value))
    return _digits(decimal_text(number, places), number, is_rounded=True)


def exactly(value: Value, precision: Precision) -> Formula | None:
    """The exact written form, or None if it is too long or a calculator would not show it."""
    terms = None if precision.as_calculator and not board_decimal(value) else short_terms(value)
    if terms is None:
        return None
    match terms:
        case [(number, 1)]:
            return _rational(number)
        case [(1, radicand)]:
            return Root(_rational(radicand))
    denominator = lcm(*(int(coefficient.denominator) for coefficient, _ in terms))
    whole = [(coefficient * denominator, radicand) for coefficient, radicand in terms]
    if denominator >= 10**6 or not all(board_decimal(multiple) for multiple, _ in whole):
        return None
    written = signed_total(_multiple_of_root(*term) for term in whole)
    return written if denominator == 1 else written / denominator


def shown(value: Value, precision: Precision) -> Formula:
    """Exact if that is short, and otherwise rounded."""
    return exactly(value, precision) or rounded(value, precision)


def places_in(text: str) -> int:
    return len(text.partition(".")[2])


def _rational(number: Rational) -> Formula:
    if board_decimal(number):
        return numeral(number)
    fraction = numeral(abs(int(number.numerator))) / int(number.denominator)
    return -fraction if number < 0 else fraction


def _multiple_of_root(multiple: Rational, radicand: Rational) -> Formula:
    if radicand == 1:
        return numeral(multiple)
    if multiple < 0:
        return -_multiple_of_root(-multiple, radicand)
    root = Root(_rational(radicand))
    return root if multiple == 1 else Multiple(numeral(multiple), root)


def _digits(text: str, value: Rational, is_rounded: bool = False) -> Formula:
    number = Number(text.removeprefix("-"), abs(value), is_rounded)
    return -number if text.startswith("-") else number
