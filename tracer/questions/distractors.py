"""The choices for one update: the right value, and what the known mistakes give in its place."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tracer.engine.scales import SCALES
from tracer.engine.trace import Update
from tracer.engine.tree import Cluster
from tracer.exact import Rational, Value, rational, round_to
from tracer.formula import Formula
from tracer.marking.rounding import rootable
from tracer.options import Options
from tracer.questions.chance import Chance
from tracer.questions.choices import WRONG_CHOICES, Choice
from tracer.questions.mistaken import mistaken
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay
from tracer.wording import Message


class Distractors:
    """The first merge as each known mistake would make it."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._method, self._precision = hierarchy.method, hierarchy.options.precision
        self._in_squares = hierarchy.options.is_in_squares
        self.scale = _asked_scale(hierarchy)
        # Nobody standardises by accident, but many forget to, or divide by the other n.
        scaling = ("other-standardization",) if hierarchy.options.standardize != "none" else ()
        self._mistaken = [(m, _first_updates(m.replay)) for m in mistaken(hierarchy, *scaling)]

    @property
    def symbol(self) -> Formula:
        """What the choices are values of."""
        return SCALES[self.scale or self._method.quantity.scale].formula(self._method)

    def places(self, update: Update) -> int:
        """The decimals of every choice, so that none stands out by its form."""
        return self._precision.places(self._right(update))

    def offered(self, update: Update, chance: Chance) -> list[Choice[Value]]:
        """In random order, and with the right one as often the greatest as the least."""
        right, wrong = self._right(update), self._distinct(update)
        below = [choice for choice in wrong if choice.value < right]
        above = [choice for choice in wrong if choice.value > right]
        count = min(WRONG_CHOICES, len(wrong))
        lower = chance.pick(range(max(0, count - len(above)), min(count, len(below)) + 1))
        return chance.shuffled([Choice(right), *below[:lower], *above[: count - lower]])

    def _right(self, update: Update) -> Value:
        return self._scaled(update.result)

    def _scaled(self, working: Value) -> Value:
        if self.scale is None or working <= 0:  # a mistake may leave no root to take
            return working
        if self._method.squares:
            working = rootable(working)
        height: Value = SCALES[self.scale].heights(np.array([working], object), self._method)[0]
        return height

    def _distinct(self, update: Update) -> list[Choice[Value]]:
        """Wrong values, each with an explanation of its own, that no rounding could confuse."""
        right, places = self._right(update), self.places(update)
        gap = max(Rational(2, 10**places), round_to(right, places) / 50)
        causes: Counter[str | None] = Counter()

        def worth(choice: Choice[Value]) -> tuple[bool, int]:
            """Prefer values that end if the right one does, and then causes not yet used."""
            causes[choice.cause] += 1
            return _ends(choice.value, places) != _ends(right, places), causes[choice.cause]

        kept = [Choice(right)]
        for choice in sorted(self._wrong(update), key=worth):
            value = round_to(choice.value, places)
            is_new = all(choice.explanation != k.explanation for k in kept)
            is_apart = all(abs(value - round_to(k.value, places)) >= gap for k in kept)
            if value > 0 and is_new and is_apart:
                kept.append(choice)
        return kept[1:]

    def _wrong(self, update: Update) -> Iterator[Choice[Value]]:
        method = self._method
        for mistake, results in self._mistaken:
            if (result := results.get(update.other)) is None:
                continue
            if (used := mistake.method) is None:
                yield Choice(self._scaled(result), mistake.cause, mistake.explanation)
            elif result >= 0:
                distance = used.distance(result)
                if self._in_squares and not used.squares:  # it then ran on the squares themselves
                    distance = method.distance(result / (method.divisor or 1))
                if method.squares and rational(distance * distance) is None:
                    distance = rootable(distance)
                value = self._scaled(method.working(distance))
                yield Choice(value, mistake.cause, mistake.explanation)
        scales = (method.quantity.scale, *(("distance", "squared") if method.squares else ()))
        for scale in (SCALES[name] for name in scales):
            explanation = Message("questions.update.other-scale", scale=scale.formula(method))
            yield Choice(scale.height(update.result, method), "other-scale", explanation)
        # Under single linkage nothing else is below the right value.
        explanation = Message("questions.update.merged-pair", scale=self.symbol)
        yield Choice(self._scaled(update.pq), "merged-pair", explanation)


def _asked_scale(hierarchy: Hierarchy) -> str | None:
    """The sheet's scale, or None for the value that the update formula itself gives.

    That is so on the usual scale, and on those that say nothing of a pair which is not merged.
    """
    scale = SCALES[hierarchy.options.scale]
    is_usual = scale.name in (hierarchy.method.quantity.scale, Options.scale)
    return None if is_usual or scale.running or scale.share else scale.name


def _first_updates(replay: Replay) -> dict[Cluster, Value]:
    matrix = replay.matrix()
    return {u.other: u.result for u in matrix.merge(replay.choices(matrix)[0]).updates}


def _ends(value: Value, places: int) -> bool:
    return bool(round_to(value, places) == value)
