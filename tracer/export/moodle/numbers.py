"""The decimals that a part accepts, and those that it knows a cause for, as Moodle's answers.

A part judges a number by its digits and Moodle by its value. So one interval takes the key's number
and all that are longer, and each shorter rounding is an answer of its own.

>>> part = NumberPart("mean", "m", Rational(7, 3), wrong=[(Rational(7), "slip")])
>>> [(own.text, own.tolerance, own.cause) for own in number_answers(part)]
[('2.33', '0.005', None), ('2.3', '0', None), ('7', '0.005', 'slip')]
"""

from collections.abc import Iterator
from functools import lru_cache

from tracer.exact import ZERO, Precision, Rational, Value, decimal_text, round_significant, round_to
from tracer.export.moodle.cloze import Answer
from tracer.marking.claims import Strictness
from tracer.marking.rounded_work import carried_to
from tracer.questions.parts import NumberPart
from tracer.reading.answers import Written

DIGITS = 13  # that Moodle's floating point is sure to keep
Interval = tuple[Rational, Rational]  # its middle, and the tolerance


def number_answers(part: NumberPart) -> list[Answer]:
    """Moodle takes the first that matches, and shows the very first as the right answer."""
    causes: dict[Interval, str | None] = {}
    ranges: list[tuple[Rational, Rational]] = []  # the ends of those that are more than a point
    wrong = ((own, cause) for x, cause in part.wrong for own in _around(x, part))
    for (x, room), cause in [*((own, None) for own in _right(part)), *wrong]:
        low, high = x - room, x + room
        if not any(least <= low and high <= most for least, most in ranges):
            causes.setdefault((x, room), cause)
            ranges += [(low, high)] if room else []
    return [Answer(_plain(x), not why, _plain(room), why) for (x, room), why in causes.items()]


def _right(part: NumberPart) -> Iterator[Interval]:
    yield from _around(part.expected, part)
    if not part.rounded or part.strictness:
        return
    value, places = _kept(part.expected), part.precision.places(part.expected)
    results = {
        (x, precision.places(x))
        for precision in _precisions(value, places)
        for x in map(_kept, set(part.rounded.at(precision)))
    }
    if any(x != value for x, _ in results):  # work with more digits still ends a little off
        room = Rational(1, 10**places) / 2
        yield round_to(value, places + 1), room
        results |= {(value - room, places), (value + room, places)}
    decimals = {own for x, most in results for own in _roundings(x, most, part.strictness)}
    yield from ((x, ZERO) for x in sorted(decimals))


def _around(exact: Value, part: NumberPart) -> Iterator[Interval]:
    """What would be right, were this the true value and nothing rounded along the way."""
    value, strictness = _kept(exact), part.strictness
    places = part.precision.places(value)
    if strictness.tolerance is None:
        yield round_to(value, places), Rational(1, 10**places) / 2
        yield from ((x, ZERO) for x in _roundings(value, places, strictness))
    else:
        yield round_to(value, places), ZERO
        yield value, _kept(strictness.tolerance)


def _precisions(value: Rational, most: int) -> set[Precision]:
    """Those that work may be carried to, up to the key's own."""
    cells = (Written("", round_to(value, places), places) for places in range(most + 1))
    return {precision for cell in cells for precision, _ in carried_to([cell], guard=0)}


@lru_cache(maxsize=1 << 12)
def _roundings(value: Rational, most: int, strictness: Strictness) -> list[Rational]:
    """Those that are right, with up to so many places. An exact half may go either way."""
    found = []
    for places in range(max(most, 0) + 1):
        x = round_to(value, places)
        low, high = strictness.on_own_scale(Written("", x, places))
        if low <= value <= high:
            found += [x, 2 * value - x] if abs(x - value) * 2 * 10**places == 1 else [x]
    return found


def _kept(value: Value | float) -> Rational:
    exact = Rational(*value.as_integer_ratio()) if isinstance(value, float) else value
    return round_significant(exact, DIGITS)


def _plain(value: Rational) -> str:
    return decimal_text(value, Precision(1, DIGITS).places(value)).rstrip("0").removesuffix(".")
