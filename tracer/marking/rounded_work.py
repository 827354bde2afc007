"""Whether right work gives a number, if it is rounded along the way.

`carried_to` is the one rule for how finely it must be rounded. `check`, the sheets, Moodle and the
tutor all go by it, and replay the work at each precision that it allows.

>>> from tracer.exact import Rational
>>> cell = Written("4.5", Rational(9, 2), 1)
>>> [precision.text(Rational(40, 9)) for precision, _ in carried_to([cell])]
['4.4', '4.44', '4.444', '4.44', '4.444']
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil, inf

from tracer.exact import Precision, Value, approximate, decimal_text
from tracer.marking.claims import SIGNIFICANT, Claims, Span, Tolerance, fair, half_up, span_of
from tracer.marking.coordinates import rounded_coordinates
from tracer.marking.reach import Reach
from tracer.marking.rounding import MOST_BY_HAND, rounded_workings
from tracer.marking.search import SMALL_BUDGET, branch_giving
from tracer.reading.answers import Written
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

FEWEST_DECIMALS, FEWEST_DIGITS = 1, 3  # work is carried to so many decimals or significant digits
GUARD_DIGITS = 2  # and is tried with up to so many more than its answer shows
ANY_PLACE = -100  # the decimals of a precision that counts only significant digits
AS_IN_A_KEY = Precision()


def carried_to(
    cells: Collection[Written], power: int = 1, guard: int = GUARD_DIGITS
) -> Iterator[tuple[Precision, Tolerance]]:
    """Each precision that the work behind these decimals may have had, with what they then claim.

    It is never coarser than they are. But a square, whose `power` is 2, has twice the digits of
    the number that was squared.
    """
    shown = max([0, *(cell.decimals or 0 for cell in cells)])
    digits = max(map(significant_digits, cells), default=0)
    # Under `fair`, 2.254 could become 2.25 in the working and then 2.2 in the answer.
    for places in range(max(ceil(shown / power), FEWEST_DECIMALS), shown + guard + 1):
        yield Precision(places, SIGNIFICANT), half_up if places > shown else fair
    for count in range(max(ceil(digits / power), FEWEST_DIGITS), digits + guard + 1):
        yield Precision(ANY_PLACE, count), half_up
    is_as_in_a_key = all((c.decimals or 0) <= power * AS_IN_A_KEY.places(c.value) for c in cells)
    if is_as_in_a_key and shown > AS_IN_A_KEY.decimals:  # as in 0.707 beside 12.64
        yield AS_IN_A_KEY, half_up


@dataclass(frozen=True)
class RoundedResults:
    """What rounded work gives for one number."""

    at: Callable[[Precision], Iterable[Value | float]]
    power: int = 1  # as `carried_to` takes it
    bounds: Callable[[Precision], Span] = lambda _: (-inf, inf)  # which only save time

    def include(self, cell: Written) -> bool:
        for precision, rule in carried_to([cell], self.power) if cell.decimals is not None else ():
            (low, high), (least, most) = span_of((cell,), rule), self.bounds(precision)
            results = self.at(precision) if low <= most and least <= high else ()
            if any(low <= (x if isinstance(x, float) else approximate(x)) <= high for x in results):
                return True
        return False


class RoundedWork:
    """Right work on one problem. It keeps the replays that it has made."""

    def __init__(self, hierarchy: Hierarchy, right: Replay, budget: int = SMALL_BUDGET) -> None:
        self._by_hand, self._budget = len(right.start) <= MOST_BY_HAND, budget
        self.reach = Reach(hierarchy, right)
        source, work = (hierarchy.dataset, hierarchy.metric), (right, hierarchy.options.data_format)
        self._habits = (  # the commoner first, and each made only when it is needed
            cache(lambda precision: list(rounded_workings(*work, precision))),
            cache(lambda precision: list(rounded_coordinates(*source, *work, precision))),
        )

    def scales_giving(self, claims: Claims, scales: Sequence[str]) -> Iterator[str]:
        """The scales on which some rounded work gives every number that is a decimal."""
        decimals = claims.only(lambda written: written.decimals is not None)
        cells, held = decimals.written, cache(lambda rule: decimals.under(rule, exact=True))
        attempts = list(carried_to(cells)) if cells and self._by_hand else []
        for scale in scales:
            if any(
                branch_giving(replay, held(rule), scale, self._budget).path
                for precision, rule in attempts
                if self.reach.covers(held(rule), scale, precision)
                for replay in self.replays(precision)
            ):
                yield scale

    def as_shown(self, claims: Claims) -> list[Replay]:
        """The work with its matrices rounded to the decimals that the answer shows."""
        coarsest, _ = next(carried_to(claims.written))
        return self._habits[0](coarsest) if self._by_hand else []

    def replays(self, precision: Precision) -> Iterator[Replay]:
        """The work under every habit of rounding to this precision."""
        return (replay for habits in self._habits for replay in habits(precision))


def significant_digits(cell: Written) -> int:
    """3 for 4.50, and for 1230."""
    text = decimal_text(cell.value, max(cell.decimals or 0, 0)).removeprefix("-")
    return len(text.replace(".", "").lstrip("0") if "." in text else text.strip("0"))
