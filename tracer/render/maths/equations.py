"""Numbers and equations as a teacher writes them on the board.

44.89 stands alone. 73259/600 and √99.22 are followed by ≈ and their rounded value. What is too long
to write exactly is rounded. `=` stands only where it is exact.
"""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import product
from math import lcm

from markupsafe import Markup

from tracer.exact import (
    Precision,
    Rational,
    Value,
    decimal,
    decimal_text,
    short_decimal,
    short_terms,
)
from tracer.render.maths.terms import Binding, Term, operator, root, signed_total
from tracer.render.words import t

Show = Callable[[Value], Term]  # how a calculation writes each of its operands
Calculation = Callable[[Show], Term]
MOST_GUARD_DIGITS = 20
SPARE_PLACES = 3  # among rounded operands, 25.375 stays whole but a 12-digit parameter does not


class About(Term):
    """A rounded value on its own in a sentence, where a word reads better than ≈."""

    def __html__(self) -> Markup:
        return t("common.about", value=super().__html__())


def as_value(number: Value | float) -> Value:
    """An exact value as it is. A float is a short decimal if only rounding error says otherwise."""
    if not isinstance(number, float | int):
        return number
    short = f"{number:.9g}"
    if abs(number - float(short)) <= 1e-14 * abs(number):
        return Rational(*Decimal(short).as_integer_ratio())
    # Its own binary fraction is too long to be written exactly, so it will be rounded.
    return Rational(*number.as_integer_ratio())


@lru_cache(maxsize=4096, typed=True)
def numeral(number: int | Rational, places: int = 0) -> Term:
    """A number whose decimal ends, padded to at least so many places: 51.0 beside 45.5."""
    value = Rational(number) if isinstance(number, int) else number
    text = short_decimal(value)
    assert text is not None, "not a short decimal"
    return _digits(decimal_text(value, places) if places > _places(text) else text, value)


def rounded(value: Value, precision: Precision) -> Term:
    return replace(_digits(precision.text(value), precision.round(value)), rounded=True)


def exactly(value: Value) -> Term | None:
    """The exact written form, or None if it is too long."""
    terms = short_terms(value)
    if terms is None:
        return None
    if len(terms) == 1 and terms[0][1] == 1:
        return _rational(terms[0][0])
    denominator = lcm(*(int(coefficient.denominator) for coefficient, _ in terms))
    whole = [(coefficient * denominator, radicand) for coefficient, radicand in terms]
    if denominator >= 10**6 or not all(short_decimal(multiple) for multiple, _ in whole):
        return None
    written = signed_total(_multiple_of_root(*term) for term in whole)
    return written if denominator == 1 else written / numeral(denominator)


def shown(value: Value, precision: Precision) -> Term:
    """One term for the value: exact if that is short, and otherwise rounded."""
    return exactly(value) or rounded(value, precision)


def equation(*sides: Term) -> Term:
    """The sides in a row: ≈ next to any that holds a rounded number, = between the others."""
    pieces, previous = list(sides[0].pieces), sides[0]
    for side in sides[1:]:
        if (side.row, side.rounded) != (previous.row, previous.rounded):
            sign = "≈" if side.rounded or previous.rounded else "="
            pieces += [operator(sign) + side.pieces[0], *side.pieces[1:]]
            previous = side
    return Term(tuple(pieces), Binding.SUM)


def stated(value: Value, precision: Precision, *sides: Term, exact_form: bool = True) -> Term:
    """`sides = 73259/600 ≈ 122.10`. With no sides, the value as it stands in a sentence."""
    is_decimal = decimal(value) is not None
    exact = exactly(value) if exact_form or is_decimal else None
    if exact and not any(side.rounded for side in sides):
        return equation(*sides, exact, *([] if is_decimal else [rounded(value, precision)]))
    approximate = rounded(value, precision)
    return equation(*sides, approximate) if sides else About(**vars(approximate))


def worked(name: Term | None, calculation: Calculation, value: Value, precision: Precision) -> Term:
    """`name = substituted numbers = result`, where the result is `value`.

    If anything is too long to write exactly, the operands are rounded, with just enough digits that
    a reader's calculator gives the printed result.
    """
    # An operand keeps a digit even at --digits 0: it may be a divisor.
    fine = replace(precision, significant=max(precision.significant, 1))
    names = [name] if name else []
    substituted = calculation(lambda operand: shown(operand, fine))
    if not substituted.rounded and exactly(value):
        return stated(value, precision, *names, substituted)
    # Rounded operands may never reach an exact half, which then gets one more digit.
    for wanted, guard in product((precision, precision.finer()), range(MOST_GUARD_DIGITS)):
        substituted = calculation(_as_decimals(fine.finer(guard)))
        if substituted.value is None or wanted.round(substituted.value) == wanted.round(value):
            return stated(value, wanted, *names, substituted)
    # Only a float can be further than that from its own operands. Show what they give.
    substituted = calculation(_as_decimals(fine.finer(SPARE_PLACES)))
    return stated(substituted.value or value, precision, *names, substituted)


def _as_decimals(precision: Precision) -> Show:
    def show(value: Value) -> Term:
        text = decimal(value)
        is_handy = text is not None and _places(text) <= precision.places(value) + SPARE_PLACES
        return shown(value, precision) if is_handy else rounded(value, precision)

    return show


def _rational(number: Rational) -> Term:
    if short_decimal(number) is not None:
        return numeral(number)
    fraction = numeral(abs(int(number.numerator))) / numeral(int(number.denominator))
    return -fraction if number < 0 else fraction


def _multiple_of_root(multiple: Rational, radicand: Rational) -> Term:
    if radicand == 1:
        return numeral(multiple)
    if multiple < 0:
        return -_multiple_of_root(-multiple, radicand)
    radical = root(_rational(radicand))
    if multiple == 1:
        return radical
    times = numeral(multiple) * radical
    return replace(times, pieces=(numeral(multiple).row + radical.row,))  # 2√2, with no ×


def _digits(text: str, value: Rational) -> Term:
    term = Term((f"<mn>{text.removeprefix('-')}</mn>",), value=abs(value))
    return -term if text.startswith("-") else term


def _places(text: str) -> int:
    return len(text.partition(".")[2])
