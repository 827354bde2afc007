"""The choices of a multiple-choice question. Each wrong one says how a student comes to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from tracer.exact import Rational
from tracer.questions.marks import Mark
from tracer.questions.parts import ChoicePart, Part, Prompt, Unreadable
from tracer.wording import Message

WRONG_CHOICES = 3
ANSWER = Message("worksheet.answer")
T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    value: T
    cause: str | None = None  # these two are None for the right one
    explanation: Message | None = None


@dataclass(frozen=True, eq=False)
class _ExplainedPart(ChoicePart):
    explanations: Sequence[Message | None]
    values: Sequence[Part]  # for each choice, a part that its own value is right for

    def chosen(self, text: str) -> int:
        """By its mark or, failing that, by what it says."""
        with suppress(Unreadable):
            return super().chosen(text)
        meant = [i for i, part in enumerate(self.values) if part.mark(text).verdict == "correct"]
        if len(meant) != 1:
            raise Unreadable
        return meant[0]

    def mark(self, text: str, *following: Part) -> Mark:
        if (mark := super().mark(text, *following)).cause is None:
            return mark
        return mark._replace(explanation=self.explanations[self.chosen(text)])


def choice_part(
    id: str, prompt: Prompt, choices: Sequence[Choice[T]], points: int, values: Sequence[Part] = ()
) -> ChoicePart:
    causes = [choice.cause for choice in choices]
    explanations = [choice.explanation for choice in choices]
    return _ExplainedPart(
        id, prompt, causes.index(None), causes, explanations, values, points=Rational(points)
    )
