"""Fill in the cophenetic matrix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

from tracer.exact import ZERO, Rational, Value
from tracer.marking.claims import Position, block, fair
from tracer.marking.divisive import marker_for
from tracer.marking.marker import Marker, Marking
from tracer.questions.marks import Mark, Work
from tracer.questions.parts import Judgement, Part, typed
from tracer.questions.question import Question
from tracer.reading.answers import read_answer
from tracer.reading.labels import Labels
from tracer.reading.problem import Content
from tracer.results.hierarchy import Hierarchy


@dataclass(frozen=True, eq=False)
class MatrixPart(Part):
    """`check` marks it, in any form that it reads. Each right cell earns its share."""

    hierarchy: Hierarchy
    objects: Labels

    is_numeric = True

    @property
    def heights(self) -> list[list[Value]]:
        heights = [*self.hierarchy.heights, ZERO]
        return [[heights[step] for step in row] for row in self.hierarchy.tree.joining_steps()]

    @property
    def answer(self) -> str:
        precision = self.hierarchy.options.precision
        rows = (row[: i + 1] for i, row in enumerate(self.heights))
        return "".join(",".join(typed(height, precision) for height in row) + "\n" for row in rows)

    def marking(self, text: str) -> Marking:
        content = Content(self.id, text.encode(), "utf-8")
        return self._marker.mark(read_answer(content, self.objects))

    def judge(self, text: str) -> Judgement:
        marking = self.marking(text)
        return _share(marking, set()), next(iter(marking.causes), None)

    @cached_property
    def _marker(self) -> Marker:
        """A question states its scale, so no other is right."""
        given = self.hierarchy.options.given | {"scale"}
        return marker_for(self.hierarchy.with_options(given=given))


class FillCophenetic(Question):
    kind = "cophenetic"
    suits_splits = True

    def blanks(self) -> Iterator[Part]:
        yield self._matrix

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        """A wrong cell is carried if it copies the student's own merges, or follows from a slip."""
        [text], part = texts, self._matrix
        if (mark := part.mark(text)).verdict in ("incorrect", "partial"):
            marking = part.marking(text)
            carried = set(_copied(marking, work))
            carried |= marking.following if mark.cause in ("slip", "wrong-pair") else set()
            mark = mark.raised_to(part.points * _share(marking, carried), part.points)
        yield mark

    @cached_property
    def _matrix(self) -> MatrixPart:
        return MatrixPart("matrix", self.title, self.hierarchy, self.objects, points=Rational(4))


def _share(marking: Marking, excused: set[Position]) -> Rational:
    if marking.verdict == "undecided":
        return ZERO
    cells = comb(len(marking.hierarchy.labels), 2)
    return Rational(max(0, cells - len(marking.wrong - excused) - len(marking.blank)), cells)


def _copied(marking: Marking, work: Work) -> Iterator[Position]:
    for union, height in zip(work.unions, work.heights, strict=True):
        for cell in block(*union):
            spans = map(fair, marking.entries.get(cell, ()))
            if height is not None and all(low <= height <= high for low, high in spans):
                yield cell
