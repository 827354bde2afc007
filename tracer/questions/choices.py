"""The choices of a multiple-choice question. Each wrong one says how a student comes to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tracer.exact import Rational
from tracer.questions.parts import ChoicePart, Part, Prompt
from tracer.wording import Message

WRONG_CHOICES = 3
ANSWER = Message("worksheet.answer")
T = TypeVar("T")


@dataclass(frozen=True)
class Choice(Generic[T]):
    value: T
    cause: str | None = None  # these two are None for the right one
    explanation: Message | None = None


def choice_part(
    id: str, prompt: Prompt, choices: Sequence[Choice[T]], points: int, values: Sequence[Part] = ()
) -> ChoicePart:
    causes, why = [own.cause for own in choices], [own.explanation for own in choices]
    return ChoicePart(id, prompt, causes.index(None), causes, why, values, points=Rational(points))
