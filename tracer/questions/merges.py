"""The merge order: each step's two clusters and its height, with or without the dendrogram."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import isclose
from typing import NamedTuple

from tracer.engine.loop import Matrix
from tracer.engine.scales import SCALES, scales_of
from tracer.engine.trace import Union
from tracer.exact import ZERO, Value, approximate
from tracer.questions.heights import Heights
from tracer.questions.marks import Mark, Work
from tracer.questions.members import MergePart, OrderPart
from tracer.questions.mistaken import Mistaken, at_ties, mismeasured, mistaken
from tracer.questions.parts import NumberPart, Part, number_in
from tracer.questions.question import Question
from tracer.reading.merges import without_names
from tracer.wording import Message

Entries = Mapping[Union, Value]


class WrongTable(NamedTuple):
    """The merges and heights that a known mistake gives."""

    cause: str
    explanation: Message
    unions: Sequence[Union]
    heights: Sequence[Value]


class MergeOrder(Question):
    kind = "merges"

    @cached_property
    def steps(self) -> list[tuple[MergePart, NumberPart]]:
        unions, steps = self.hierarchy.unions, []
        for s, union in enumerate(unions):
            pair = Message("questions.merges.pair-at", step=s + 1)
            height = Message("questions.merges.height-at", step=s + 1)
            merge = MergePart(f"merge-{s + 1}", pair, self.objects, union, unions[:s])
            steps.append((merge, self._heights.part(f"height-{s + 1}", height, s)))
        return steps

    def blanks(self) -> Iterator[Part]:
        return (part for step in self.steps for part in step)

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        texts = without_names(texts, self.objects)
        marks = list(self._step_by_step(texts, work))
        is_wrong = any(mark.verdict == "incorrect" for mark in marks)
        if is_wrong and (table := self._wrong_table(texts, work)):
            named = Mark("incorrect", ZERO, table.cause, table.explanation)
            return (named if mark.verdict == "incorrect" else mark for mark in marks)
        if any(m.verdict == "correct" for m in marks) or any(m.points for m in marks[1::2]):
            return iter(marks)
        work.unions, work.heights = [], []  # with nothing right it is a guess, and not carried
        return (Mark("incorrect") if mark.verdict == "carried" else mark for mark in marks)

    def _step_by_step(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        """Each step is held against the key and, after an error, against the student's matrix."""
        slips: dict[Union, Value] = {}
        spent: Value = ZERO
        for s, (merge, height) in enumerate(self.steps):
            merge_text, height_text = texts[2 * s : 2 * s + 2]
            own = replace(merge, earlier=tuple(work.unions))
            matrices = self._own_matrices(work, slips) if len(work.unions) == s else []
            has_erred = slips or work.entries or work.unions != merge.earlier
            nearest = [pair[:2] for matrix in matrices for pair in matrix.nearest() if has_erred]
            union = own.union(merge_text)
            read = own if union and matrices else merge
            mark = read.mark(merge_text, *(replace(own, expected=pair) for pair in nearest))
            if not matrices or union is None:  # nothing from here on can be followed
                yield from (mark, height.mark(height_text))
                continue

            values = [matrix.pair_of(*union).value for matrix in matrices]
            heights = (self._heights.height(value, spent) for value in values)
            following = [height.expecting(h) for h in heights if h is not None]
            is_slip = not following or not following[0].mark(height_text).points
            is_overlooked = mark.verdict == "incorrect" and not is_slip
            yield mark._replace(cause="wrong-pair") if is_overlooked else mark
            yield height.mark(height_text, *following)

            given = number_in(height_text)
            if given is not None and is_slip and (value := self._heights.value(given, spent)):
                slips[union] = value
            spent += slips.get(union, values[0])
            work.unions.append(union)
            work.heights.append(given)

    def _own_matrices(self, work: Work, slips: Entries) -> list[Matrix]:
        """A wrong value from an earlier question may have been used here, or worked out afresh."""
        choices = [slips, {**work.entries, **slips}] if work.entries else [slips]
        return [self._matrix(entries, work.unions) for entries in choices]

    def _matrix(self, entries: Entries, unions: Sequence[Union]) -> Matrix:
        trace = self.hierarchy.trace
        matrix = Matrix(trace.start, trace.method, lambda pair: entries.get(pair[:2], pair.value))
        for union in unions:
            matrix.merge(matrix.pair_of(*union))
        return matrix

    def _wrong_table(self, texts: Sequence[str], work: Work) -> WrongTable | None:
        """A mistake is named only if it gives the whole table."""

        def is_written(heights: Sequence[Value]) -> bool:
            parts = map(NumberPart.expecting, (height for _, height in self.steps), heights)
            return bool(heights) and all(map(_is_given, parts, texts[1::2]))

        if len(unions := work.unions) < len(self.steps):
            return None
        if (right := at_ties(self._heights.replay, unions)) and is_written(self._heights.of(right)):
            return None  # it only breaks the sheet's rule for ties
        tables = (table for table in self.wrong_tables(unions) if table.unions == unions)
        return next((table for table in tables if is_written(table.heights)), None)

    def wrong_tables(self, unions: Sequence[Union] = ()) -> Iterator[WrongTable]:
        """If these merges are given, a mistake goes their way at its ties."""
        yield from self._on_other_scales
        for own in self._mistakes:
            trace = at_ties(own.replay, unions) if unions else own.trace
            if trace and (heights := self._heights.of(trace)):
                yield WrongTable(own.cause, own.explanation, trace.unions, heights)
        yield from self._unhalved()

    @cached_property
    def _mistakes(self) -> list[Mistaken]:
        return [*mistaken(self.hierarchy), *mismeasured(self.hierarchy)]

    @cached_property
    def _on_other_scales(self) -> list[WrongTable]:
        own, tables = self.hierarchy, []
        for scale in scales_of(own.method):
            why = Message("questions.merges.on-scale", scale=scale.formula(own.method))
            tables.append(WrongTable("other-scale", why, own.unions, [*own.heights_on(scale.name)]))
        return tables

    def _unhalved(self) -> Iterator[WrongTable]:
        """Ward's method from d² in place of d²/2, which doubles every value."""
        own = self.hierarchy
        if own.method.sums_squares and not SCALES[own.options.scale].share:
            values = [2 * value for value in own.working]
            heights = map(self._heights.height, values, accumulate(values, initial=ZERO))
            if len(found := [h for h in heights if h is not None]) == len(values):
                why = Message("questions.merges.unhalved")
                yield WrongTable("other-scale", why, own.unions, found)

    @cached_property
    def _heights(self) -> Heights:
        return Heights(self.hierarchy, self.hierarchy.options.scale)


def _is_given(part: NumberPart, text: str) -> bool:
    """A mistake is replayed to 15 digits, so a fraction or a root can only come close to it."""
    if (given := number_in(text)) is None:
        return False
    return bool(part.mark(text).points) or isclose(approximate(given), approximate(part.expected))


class DrawDendrogram(MergeOrder):
    """A drawing cannot be typed. Its table of merges and the order of its leaves stand for it."""

    kind, includes = "dendrogram", "merges"
    is_usual = True

    @cached_property
    def _leaves(self) -> OrderPart:
        order, prompt = self.hierarchy.tree.order.tolist(), Message("questions.dendrogram.leaves")
        return OrderPart("leaves", prompt, self.objects, order, self.hierarchy.unions)

    def blanks(self) -> Iterator[Part]:
        yield from super().blanks()
        yield self._leaves

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        yield from super().mark(texts[:-1], work)
        is_whole = len(work.unions) == len(self.steps)
        own = [replace(self._leaves, unions=work.unions)] if is_whole else []
        yield self._leaves.mark(texts[-1], *own)
