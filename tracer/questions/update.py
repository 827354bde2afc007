"""Multiple choice: the distance from the first merged cluster to one other object."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from tracer.engine.scales import SCALES
from tracer.engine.trace import Update
from tracer.exact import Precision, Value, decimal_text
from tracer.formula import Formula, rounded
from tracer.marking.rounding import rootable
from tracer.questions.chance import Chance
from tracer.questions.choices import ANSWER, WRONG_CHOICES, Choice, choice_part
from tracer.questions.distractors import Distractors
from tracer.questions.marks import Mark, Work
from tracer.questions.parts import ChoicePart, NumberPart
from tracer.questions.question import Question, Unlucky
from tracer.results.hierarchy import Hierarchy


@dataclass(frozen=True, eq=False)
class FirstUpdate(Question):
    update: Update
    choices: Sequence[Choice[Value]]
    places: int
    scale: str | None  # of the choices; None for the value that the update formula gives
    symbol: Formula

    kind = "update"
    is_usual = True

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        choices = Distractors(hierarchy)
        form = choices.scale, choices.symbol
        questions = [
            cls(hierarchy, update, choices.offered(update, chance), choices.places(update), *form)
            for update in chance.shuffled(hierarchy.trace.merges[0].updates)
        ]
        # A value that is also a later merge's height would put an answer among the choices.
        heights = {*hierarchy.working[1:], *hierarchy.heights[1:]}

        def worth(question: Self) -> tuple[int, int]:
            return len([*question.flaws()]), sum(c.value in heights for c in question.choices)

        best = min(questions, key=worth)
        if len(best.choices) < WRONG_CHOICES:
            raise Unlucky("worksheet.unsuited.choices", cls.place(hierarchy))
        return best

    @property
    def values(self) -> list[Formula]:
        """The choices, all with the same decimals, less any trailing zeros that all share."""
        texts = [decimal_text(choice.value, self.places) for choice in self.choices]
        places = max(len(text.partition(".")[2].rstrip("0")) for text in texts)
        return [rounded(choice.value, Precision.of(places)) for choice in self.choices]

    def flaws(self) -> Iterator[str]:
        if len(self.choices) <= WRONG_CHOICES:
            yield "few choices"
        if self.update.pr == self.update.qr:
            yield "an update of two equal values"

    def blanks(self) -> Iterator[ChoicePart]:
        values = [NumberPart("", ANSWER, choice.value) for choice in self.choices]
        yield choice_part("choice", ANSWER, self.choices, points=2, values=values)

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        [part], [text], method = self.blanks(), texts, self.hierarchy.method
        if (mark := part.mark(text)).verdict == "incorrect":
            value = rootable(self.choices[part.chosen(text)].value)
            left, right = sorted((self.hierarchy.trace.merges[0].united, self.update.other))
            scale = SCALES[self.scale or method.quantity.scale]
            work.entries[left, right] = scale.value(value, method)
        yield mark
