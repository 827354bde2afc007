"""The habits of rounding that may come on top of a mistake, or be the mistake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from tracer.exact import ZERO, Precision, Rational, Value, round_to
from tracer.marking.claims import Claims, Range, Tolerance, as_written, cut_off, fair
from tracer.marking.coordinates import rounded_coordinates
from tracer.marking.explanations import Explanation, Mistake
from tracer.marking.rounding import rounded_workings
from tracer.reading.answers import Written
from tracer.ties.branches import Replay

# How far from an answer a replay may be, for rounding to be tried on it.
SHARE, MARGIN = Rational(3, 100), Rational(16, 100)


@dataclass(frozen=True)
class Truncation(Precision):
    def round(self, value: Value) -> Rational:
        places = self.places(value)
        near, unit = round_to(value, places), Rational(1, 10**places)
        return near - unit if ZERO <= value < near else near


def loosely(cell: Written) -> Range:
    (low, high), size = fair(cell), max(cell.value, -cell.value)
    slack = size * SHARE + min(MARGIN, size / 4)
    return low - slack, high + slack


class Habits:
    """It keeps the replays that it has made."""

    def __init__(self, data_format: str | None) -> None:
        self._format = data_format
        self._workings, self._coordinates = cache(self._of_matrices), cache(self._of_coordinates)

    def on(
        self, mistake: Mistake, claims: Claims, every: Sequence[int]
    ) -> Iterator[tuple[Replay, Claims, Explanation]]:
        """Each replay with the claims that it is held against, and the words for its habit.

        The work is carried to each of `every` number of decimal places.
        """

        def habit(wording: str, places: int) -> Explanation:
            return Explanation("early-rounding", "", wording, {"places": places})

        replay, shown = mistake.replay, places_used(claims)
        as_rounded, as_cut = to_decimals_used(claims), claims.under(_cut_to(shown))
        yield replay, as_rounded, habit("heights", shown)
        yield replay, as_cut, habit("cut", shown)
        for places in every:
            for own in self._workings(replay, Precision.of(places)):
                yield own, as_rounded, habit("always" if own.amend else "found", places)
            for own in self._workings(replay, Truncation(places, 0)):
                yield own, as_cut, habit("cut", places)
                yield own, as_rounded, habit("cut", places)
        for places in every:
            for own in self._coordinates(mistake, Precision.of(places)):
                yield own, as_rounded, habit("along", places)

    def _of_matrices(self, replay: Replay, precision: Precision) -> list[Replay]:
        return list(rounded_workings(replay, self._format, precision))

    def _of_coordinates(self, mistake: Mistake, precision: Precision) -> list[Replay]:
        if mistake.source is None:
            return []
        dataset, metric = mistake.source
        return list(rounded_coordinates(dataset, metric, mistake.replay, self._format, precision))


def decimals_used(written: Written) -> int:
    """1 for 7.80."""
    return next(p for p in range(21) if p == 20 or round_to(written.value, p) == written.value)


def to_decimals_used(claims: Claims) -> Claims:
    """However few digits that leaves: 0.70 among heights to one decimal may be 0.74."""
    return claims.under(_rounded_to(places_used(claims)))


def places_used(claims: Claims) -> int:
    """Whole numbers may be so by chance, so they count as one decimal."""
    return max([1, *(decimals_used(w) for w in claims.written if w.decimals is not None)])


@cache
def _rounded_to(places: int) -> Tolerance:
    def rule(cell: Written) -> Range:
        is_shorter = cell.decimals is None or cell.decimals < places
        return fair(cell) if is_shorter else as_written(replace(cell, decimals=places))

    return rule


@cache
def _cut_to(places: int) -> Tolerance:
    return lambda w: cut_off(replace(w, decimals=w.decimals and min(w.decimals, places)))
