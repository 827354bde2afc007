"""Equations and worked lines. One that is false raises, so no page can print it.

`=` stands only where it is exact. What follows ≈ is what a calculator gives, rightly rounded.

>>> worked(None, Operand(2) + Operand(2), Rational(5), Precision())
Traceback (most recent call last):
tracer.formula.equations.FalseEquation: 2 + 2 is not 5

Only a side with a symbol in it, or with ⋯ for terms left out, is not checked.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise

from tracer.exact import Precision, Rational, Value, board_decimal, decimal, decimal_text, round_to
from tracer.formula.latex import latex
from tracer.formula.numbers import exactly, numeral, places_in, rounded, shown
from tracer.formula.tree import About, Equation, Formula, Number, Operand, Point, as_value

MOST_GUARD_DIGITS = 20
FLOAT_ERROR = 1e-6  # the most that a float result is off, as a share of the largest operand
SPARE_PLACES = 3  # among rounded operands, 25.375 stays whole but a 12-digit parameter does not


class FalseEquation(ArithmeticError):
    """A fault of the program, never of its input."""

    def __init__(self, left: Formula, right: Formula) -> None:
        super().__init__(f"{latex(left)} is not {latex(right)}")


def equation(*sides: Formula) -> Formula:
    """The sides in a row, without any that only repeats the one before it."""
    kept = [sides[0], *(side for before, side in pairwise(sides) if side != before)]
    for left, right in pairwise(side for side in kept if side.is_numeric):
        if not _agree(left, right):
            raise FalseEquation(left, right)
    return Equation(*kept)


def stated(
    number: Value | float, precision: Precision, *sides: Formula, exact_form: bool = True
) -> Formula:
    """`sides = 73259/600 ≈ 122.10`. With no sides, the value as it stands in a sentence."""
    value = as_value(number)
    may_be_exact = (exact_form or board_decimal(value)) and not any(s.is_rounded for s in sides)
    if exact := may_be_exact and exactly(value, precision):
        return _ending_exactly(value, precision, *sides, exact)
    approximate = rounded(value, precision)
    return equation(*sides, approximate) if sides else About(approximate)


def _ending_exactly(value: Value, precision: Precision, *sides: Formula) -> Formula:
    """A fraction or a root is followed by its decimal."""
    return equation(*sides, *([] if board_decimal(value) else [rounded(value, precision)]))


def worked(
    name: Formula | None, working: Formula, result: Value | float, precision: Precision
) -> Formula:
    """`name = working = result`, with the operands of the working written out.

    If anything is too long to write exactly, the operands are rounded, with just enough digits that
    a reader's calculator gives the printed result.
    """
    if isinstance(result, float):
        try:
            return worked(name, working, as_value(result), precision)
        except FalseEquation:
            # Rounding error can reach the printed digits. Then show what the operands give.
            exact = working.evaluated()
            if abs(float(exact) - result) > FLOAT_ERROR * max(abs(result), *_sizes(working)):
                raise
            return worked(name, working, exact, precision)
    first, *rest = _worked(working, Operand(result), precision).parts
    return Equation(*(equation(name, first).parts if name else [first]), *rest)


@lru_cache(maxsize=2048)  # the page in the next language has the same lines, under other names
def _worked(working: Formula, outcome: Operand, precision: Precision) -> Formula:
    result = outcome.value
    # An operand keeps a digit even at --digits 0: it may be a divisor.
    fine = precision if precision.significant else replace(precision, significant=1)
    exact = exactly(result, precision)
    if exact and not (substituted := written_out(working, fine)).is_rounded:
        return _ending_exactly(result, precision, substituted, exact)
    guards = range(MOST_GUARD_DIGITS + len(decimal_text(result, 0)))  # a large product needs more
    for wanted in _then_finer(precision):
        answer = round_to(result, places := wanted.places(result))
        for guard in guards:
            substituted = working.with_operands(partial(_as_decimal, _guarded(fine, guard)))
            value = substituted.value
            if not working.is_numeric or (value is not None and round_to(value, places) == answer):
                return stated(result, wanted, substituted)
    raise FalseEquation(written_out(working, fine), shown(result, fine))


def written_out(working: Formula, precision: Precision) -> Formula:
    """With each operand exact if that is short, and otherwise rounded."""
    return working.with_operands(partial(_as_written, precision))


def written_to_give(working: Formula, result: Formula, precision: Precision) -> Formula:
    """As `written_out`, with more digits if a calculator needs them to give this written result."""
    for guard in range(MOST_GUARD_DIGITS):
        if _agree(written := written_out(working, precision.finer(guard)), result):
            return written
    raise FalseEquation(written, result)


def _then_finer(precision: Precision) -> Iterator[Precision]:
    """Rounded operands may never reach an exact half, which then gets one more digit."""
    yield precision
    yield precision.finer()


@cache
def _guarded(precision: Precision, guard: int) -> Precision:
    """Small operands gain digits first, so that 113591.47 looks the same from line to line."""
    finer = precision.finer(guard)
    return replace(finer, decimals=max(precision.decimals, finer.decimals - 2))


def _sizes(working: Formula) -> Iterator[float]:
    return (abs(float(leaf.evaluated())) for leaf in working.leaves())


@lru_cache(maxsize=4096)  # an operand stands in many lines
def _as_written(precision: Precision, operand: Operand) -> Formula:
    value = operand.value
    if operand.places and isinstance(value, Rational) and decimal(value):
        return numeral(value, operand.places)
    return shown(value, precision)


@lru_cache(maxsize=4096)
def _as_decimal(precision: Precision, operand: Operand) -> Formula:
    value = operand.value
    text = board_decimal(value)
    if text and (operand.places or places_in(text) <= precision.places(value) + SPARE_PLACES):
        return _as_written(precision, operand)
    return rounded(value, precision)


def _agree(left: Formula, right: Formula) -> bool:
    if isinstance(left, Point) and isinstance(right, Point):
        return all(map(_agree, left.parts, right.parts))
    if (one := left.value) is None or (other := right.value) is None:
        return False  # 1/0, or a root inside a root
    if not (left.is_rounded or right.is_rounded):
        return bool(one == other)
    places = max(places_in(leaf.text) for leaf in right.leaves() if isinstance(leaf, Number))
    return bool(round_to(one, places) == other)
