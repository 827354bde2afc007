"""What one student gets: numbered questions, whose parts have ids and points, and their marks.

>>> import tracer
>>> line = [["", "x"], ["A", 1], ["B", 2], ["C", 8], ["D", 10]]
>>> [paper] = tracer.worksheet(line, questions="cut", cut=5, points=6).handout.papers
>>> {name: part.answer for name, part in paper.parts.items()}
{'1a': '2', '1b': '{A, B}, {C, D}'}
>>> [(mark.verdict, float(mark.points)) for mark in paper.mark({"1a": "2"}).values()]
[('correct', 2.0), ('blank', 0.0)]
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from string import ascii_lowercase

from tracer.errors import InputError, Place
from tracer.exact import Rational
from tracer.options import flag
from tracer.pipeline.printed import Printed
from tracer.questions import QUESTION_KINDS
from tracer.questions.marks import Mark, Work
from tracer.questions.parts import Part
from tracer.questions.question import Question
from tracer.reading.problem import Problem
from tracer.reading.setting import Setting

_LETTERS = [*ascii_lowercase, *(letter * 2 for letter in ascii_lowercase)]


@dataclass(frozen=True, eq=False)
class Exercise:
    printed: Printed
    questions: Sequence[Question]

    @property
    def problem(self) -> Problem:
        return self.printed.hierarchy.problem

    @property
    def setting(self) -> Setting:
        assert self.problem.setting, "an exercise gets its setting as it goes into a handout"
        return self.problem.setting

    @property
    def points(self) -> Sequence[int]:
        """Of each question."""
        return self.problem.options.points or [question.points for question in self.questions]


@dataclass(frozen=True, eq=False)
class Item:
    """A question in its place on a paper."""

    number: int
    exercise: Exercise
    question: Question
    points: int

    @cached_property
    def parts(self) -> list[Part]:
        """With the ids that the sheet prints (`2`; `3a`, `3b`, …), and their share of points."""
        parts = self.question.parts
        letters = _LETTERS if len(parts) > 1 else [""]
        return [
            replace(part, id=f"{self.number}{letter}", points=self._scaled(part.points))
            for part, letter in zip(parts, letters, strict=False)
        ]

    def mark(self, typed: Mapping[str, str], work: Work) -> dict[str, Mark]:
        ids = [part.id for part in self.parts]
        marks = self.question.mark([typed.get(name, "") for name in ids], work)
        return {
            name: mark._replace(points=self._scaled(mark.points))
            for name, mark in zip(ids, marks, strict=True)
        }

    def _scaled(self, points: Rational) -> Rational:
        return points * self.points / self.question.points


@dataclass(frozen=True)
class Paper:
    variant: int | None
    exercises: Sequence[Exercise]

    @property
    def id(self) -> str:
        """The variant's number, which the sheet prints; `1` for a handout with no variants."""
        return str(self.variant or 1)

    @cached_property
    def items(self) -> list[Item]:
        """The questions, numbered through the whole paper."""
        asked = [
            (e, *own) for e in self.exercises for own in zip(e.questions, e.points, strict=True)
        ]
        return [Item(number, *own) for number, own in enumerate(asked, start=1)]

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.id: part for item in self.items for part in item.parts}

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items)

    def mark(self, typed: Mapping[str, str]) -> dict[str, Mark]:
        """The mark of every part, from what a student typed under each id."""
        works, marks = {exercise: Work() for exercise in self.exercises}, dict[str, Mark]()
        # An error is carried in the order of the working, whatever that of the sheet.
        kinds = list(QUESTION_KINDS)
        for item in sorted(self.items, key=lambda own: kinds.index(own.question.kind)):
            marks |= item.mark(typed, works[item.exercise])
        return {name: marks[name] for name in self.parts}


def share_points(exercises: Sequence[Exercise], points: Sequence[int]) -> list[Sequence[int]]:
    """Each exercise's share of a paper's points or, with none, those that its problem gives."""
    if not points:
        own = ((exercise, exercise.problem.options.points) for exercise in exercises)
        return [share_points([exercise], given)[0] if given else () for exercise, given in own]
    kinds = [question.kind for exercise in exercises for question in exercise.questions]
    if len(kinds) != len(points):
        facts = {"given": len(points), "count": len(kinds), "kinds": kinds}
        raise InputError("worksheet.error.points", Place(flag("points")), **facts)
    rest = iter(points)
    return [tuple(islice(rest, len(exercise.questions))) for exercise in exercises]
