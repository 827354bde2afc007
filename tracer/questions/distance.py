"""The distance between two objects."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from tracer.engine.scales import SCALES
from tracer.exact import Precision, Value, sqrt
from tracer.formula import Notation
from tracer.formula.tree import Applied, Label
from tracer.marking.coordinates import rounded_starts
from tracer.marking.rounded_work import RoundedResults
from tracer.marking.rounding import rootable
from tracer.metrics import EUCLIDEAN, MANHATTAN
from tracer.questions.chance import Chance
from tracer.questions.marks import Mark, Work
from tracer.questions.mistaken import told_apart
from tracer.questions.parts import NumberPart, number_in
from tracer.questions.question import Question, Unsuited
from tracer.results.hierarchy import Hierarchy


@dataclass(frozen=True, eq=False)
class DistanceBetween(Question):
    pair: tuple[int, int]

    kind = "distance"
    is_usual = True
    needs_merges = uses_own_method = False

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        """Not the nearest two, whose distance is asked again as the first height."""
        if hierarchy.dataset.table is None:
            raise Unsuited("worksheet.unsuited.no-table", cls.place(hierarchy))
        (first,), (second,) = hierarchy.unions[0]
        pairs = chance.shuffled(combinations(range(len(hierarchy.labels)), 2))
        questions = [cls(hierarchy, pair) for pair in pairs if pair != (first, second)]
        return next((own for own in questions if not any(own.flaws())), questions[0])

    @cached_property
    def expected(self) -> Value:
        distances, is_squared = self.hierarchy.distances, self.hierarchy.options.is_in_squares
        assert distances
        return (distances.square if is_squared else distances.distance)(*self.pair)

    def flaws(self) -> Iterator[str]:
        if not all(told_apart(float(self.expected), float(value)) for value, _ in self._wrong):
            yield "a distance that a mistake gives too"

    def blanks(self) -> Iterator[NumberPart]:
        options = self.hierarchy.options
        names = (Label(self.hierarchy.labels[row]) for row in self.pair)
        prompt = Applied(Notation("d^2" if options.is_in_squares else "d"), *names)
        part = NumberPart.of("distance", prompt, self.expected, options)
        yield replace(part, wrong=self._wrong, rounded=RoundedResults(self._rounded))

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        [text], (a, b), own = texts, self.pair, self.hierarchy
        mark, given = self.parts[0].mark(text), number_in(text)
        if mark.verdict == "incorrect" and given is not None and given > 0:
            squared = own.options.is_in_squares
            with suppress(ValueError):  # a sum of roots has no exact square
                work.entries[(a,), (b,)] = own.method.working(given, squared)
        yield mark

    @cached_property
    def _wrong(self) -> list[tuple[Value, str]]:
        own, (a, b) = self.hierarchy, self.pair
        data, wrong = own.dataset.table, list[tuple[Value, str]]()
        assert data
        assert own.distances
        if own.options.is_in_squares:
            wrong.append((own.distances.distance(a, b), "other-metric"))
        elif own.distances.squared:
            wrong.append((own.distances.square(a, b), "no-root"))
        if data.divisors:
            raw = own.metric.between(replace(data, divisors=None), a, b)
            is_root = own.metric.is_root and not own.options.is_in_squares
            wrong.append((sqrt(rootable(raw)) if is_root else raw, "other-standardization"))
        elif len(data.variables) > 1 and not own.metric.takes_yes_no:
            for metric in (metric for metric in (EUCLIDEAN, MANHATTAN) if metric is not own.metric):
                value = metric.between(data, a, b)
                wrong.append((sqrt(rootable(value)) if metric.is_root else value, "other-metric"))
        return wrong

    def _rounded(self, precision: Precision) -> Iterator[Value]:
        own, (a, b) = self.hierarchy, self.pair
        scale = SCALES[own.options.usual_scale]
        return (scale.height(start[b][a], own.method) for start in rounded_starts(own, precision))
