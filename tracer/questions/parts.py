"""The parts of a question. Each knows its answer, and marks what a student typed.

>>> part = NumberPart("mean", "m", Rational(7, 3), wrong=[(Rational(7, 2), "slip")])
>>> part.answer
'2.33'
>>> [part.mark(text).verdict for text in ("2.3", "7/3", "2", "")]
['correct', 'correct', 'incorrect', 'blank']
>>> part.mark("3.5").cause
'slip'
>>> part.mark("3", replace(part, expected=Rational(3))).verdict
'carried'
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from tracer.errors import InputError
from tracer.exact import ONE, Precision, Rational, Value, decimal
from tracer.formula import Formula
from tracer.marking.claims import Strictness, cut_off, fair
from tracer.marking.rounded_work import RoundedResults
from tracer.options import Options
from tracer.questions.marks import Mark
from tracer.reading.answers import Written, written
from tracer.reading.results import result_in, stated_in
from tracer.wording import Message

Prompt = Message | Formula | str  # what stands beside the blank
Judgement = tuple[Rational | bool, str | None]  # how much of it is right, and any known cause
CHOICE_MARKS = "①②③④⑤⑥⑦⑧⑨⑩"
LONGEST_TEXT = 10_000
# That of 6,58 or 0,707; not that of 1,234, which may as well mark thousands.
_DECIMAL_COMMA = re.compile(r"(?<=\d)[,，、](?=\d)(?!\d{3}\b)|(?<=\b0)[,，、](?=\d)")


class Unreadable(InputError):
    def __init__(self) -> None:
        super().__init__("worksheet.error.unreadable")


@dataclass(frozen=True, eq=False)
class Part(ABC):
    id: str  # within its question, until a paper numbers it
    prompt: Prompt
    _: KW_ONLY
    points: Rational = ONE

    is_numeric: ClassVar[bool] = False  # so the sheet has to say how to round
    is_long: ClassVar[bool] = False  # so it needs a wide blank

    @property
    @abstractmethod
    def answer(self) -> str:
        """The right answer, as a student would type it."""

    @abstractmethod
    def judge(self, text: str) -> Judgement:
        """Raises InputError if the text cannot be read."""

    def mark(self, text: str, *following: "Part") -> Mark:
        """`following` is this part as it would be, were the student's earlier errors right."""
        if result_in(text.strip()) in ("", "?"):
            return Mark("blank")
        try:
            share, cause = self.judge(short(text))
        except InputError:
            return Mark("unreadable")
        if share == 1:
            return Mark("correct", self.points)
        points = max([self.points * share, *(part.mark(text).points for part in following)])
        return Mark("incorrect", cause=cause).raised_to(points, self.points)


@dataclass(frozen=True, eq=False)
class CountPart(Part):
    """A count, with or without its counter, as in 3個."""

    expected: int

    @property
    def answer(self) -> str:
        return str(self.expected)

    def judge(self, text: str) -> Judgement:
        return _whole_number(stated_in(text)) == self.expected, None


@dataclass(frozen=True, eq=False)
class ChoicePart(Part):
    """One of ①, ②, …, which may be typed as 1, 2, …."""

    right: int  # from 0
    causes: Sequence[str | None]  # of each choice
    explanations: Sequence[Message | None] = ()
    values: Sequence[Part] = ()  # for each choice, a part that its value is right for

    @property
    def answer(self) -> str:
        return CHOICE_MARKS[self.right]

    def chosen(self, text: str) -> int:
        """By its mark, which a form exports with the whole choice after it; or by its value."""
        first = text.strip()[0]
        with suppress(Unreadable):
            number = _whole_number(first if first in CHOICE_MARKS else text)
            if 0 < number <= len(self.causes):
                return number - 1
        meant = [i for i, part in enumerate(self.values) if part.mark(text).verdict == "correct"]
        if len(meant) != 1:
            raise Unreadable
        return meant[0]

    def judge(self, text: str) -> Judgement:
        chosen = self.chosen(text)
        return chosen == self.right, self.causes[chosen]

    def mark(self, text: str, *following: Part) -> Mark:
        if (mark := super().mark(text, *following)).cause and self.explanations:
            return mark._replace(explanation=self.explanations[self.chosen(text)])
        return mark


@dataclass(frozen=True, eq=False)
class NumberPart(Part):
    """A number, by the rules for a cell of a matrix."""

    expected: Value
    precision: Precision = field(default_factory=Precision)
    strictness: Strictness = field(default_factory=Strictness)
    wrong: Sequence[tuple[Value, str]] = ()  # values that known mistakes give, with their causes
    rounded: RoundedResults | None = None  # what right work gives, if it is rounded along the way

    is_numeric = True

    @classmethod
    def of(cls, id: str, prompt: Prompt, expected: Value, options: Options) -> Self:
        strictness = Strictness(options.digits, options.tolerance)
        return cls(id, prompt, expected, options.precision, strictness)

    @property
    def answer(self) -> str:
        return typed(self.expected, self.precision)

    def expecting(self, value: Value) -> Self:
        return replace(self, expected=value, wrong=(), rounded=None)

    def judge(self, text: str) -> Judgement:
        cell = cell_in(text)
        low, high = self.strictness.on_own_scale(cell)
        if low <= self.expected <= high:
            return True, None
        if cause := next((cause for value, cause in self.wrong if low <= value <= high), None):
            return False, cause
        if self.rounded and not self.strictness and self.rounded.include(cell):
            return True, None
        for cause, rule in (("too-few-digits", fair), ("truncated", cut_off)):
            if cell.decimals and (ends := rule(cell))[0] <= self.expected <= ends[1]:
                return False, cause
        return False, None


@dataclass(frozen=True, eq=False)
class NumbersPart(Part):
    """A point or a column: numbers in order, each with an equal share of the points."""

    numbers: Sequence[NumberPart]

    is_numeric = is_long = True

    @classmethod
    def of(
        cls, id: str, prompt: Prompt, named: Iterable[tuple[str, Value]], options: Options
    ) -> Self:
        return cls(id, prompt, [NumberPart.of(id, name, x, options) for name, x in named])

    @property
    def answer(self) -> str:
        listed = ", ".join(number.answer for number in self.numbers)
        return f"({listed})" if len(self.numbers) > 1 else listed

    def expecting(self, values: Sequence[Value]) -> Self:
        return replace(self, numbers=list(map(NumberPart.expecting, self.numbers, values)))

    def values(self, text: str) -> list[Value] | None:
        """What the student gave, if all of it can be read."""
        with suppress(InputError):
            values = [x for item in self._items(short(text)) if (x := number_in(item)) is not None]
            if len(values) == len(self.numbers):
                return values
        return None

    def judge(self, text: str) -> Judgement:
        marks = map(NumberPart.mark, self.numbers, self._items(text))
        return Rational(sum(mark.verdict == "correct" for mark in marks), len(self.numbers)), None

    def _items(self, text: str) -> list[str]:
        text = unicodedata.normalize("NFKC", text).strip()
        if listed := re.fullmatch(r"(?:.*[=≈≒] ?)?[(\[](.*)[)\]]", text):
            text = listed[1]
        items = re.split(r"[,、;\n]" if re.search(r"[,、;]", text) else r"\s+", text)
        if len(items) != len(self.numbers):
            raise Unreadable
        return items


def typed(value: Value, precision: Precision) -> str:
    """Its decimal if that ends, and otherwise as the key rounds it."""
    return decimal(value) or precision.text(value)


@lru_cache(maxsize=1 << 8)
def cell_in(text: str) -> Written:
    """The one number that a student gave."""
    if (cell := written(stated_in(_DECIMAL_COMMA.sub(".", text)))) is None:
        raise Unreadable
    return cell


def number_in(text: str) -> Value | None:
    """What a student gave for a number, if it can be read."""
    with suppress(InputError):
        return cell_in(short(text)).value
    return None


def _whole_number(text: str) -> int:
    plain = unicodedata.normalize("NFKC", text)
    if not (found := re.fullmatch(r"[^\d.−-]*(\d{1,9})(\.0)?\D*", plain)):
        raise Unreadable
    return int(found[1])


def short(text: str) -> str:
    """No answer to one part is long, and reading a long text would hold up a class."""
    if len(text) > LONGEST_TEXT:
        raise Unreadable
    return text
