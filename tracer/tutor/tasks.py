"""The one thing that a student is asked next. It marks an answer, and has the hints for it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeVar

from tracer.errors import InputError
from tracer.exact import Precision, Rational, Value, approximate, board_decimal
from tracer.exact.parsing import ascii_form
from tracer.formula import Formula, Operand, stated, written_out
from tracer.formula.tree import Equation
from tracer.marking.claims import Tolerance, as_written, cut_off, fair, span_of
from tracer.marking.rounded_work import RoundedResults, significant_digits
from tracer.marking.rounding import rootable
from tracer.options import Options
from tracer.questions.parts import NumberPart, cell_in, number_in
from tracer.reading.answers import Written
from tracer.tutor.boards import Board, Name, Number
from tracer.wording import Message

Verdict = Literal["correct", "carried", "incorrect"]
Result = TypeVar("Result")
Script = Generator["Task", Any, Result]  # it is sent a Number, or the key of a choice

# What the record counts, and the kinds of task that go to each.
SKILLS = {
    "distances": "distance conversion square",
    "pairs": "pair",
    "heights": "height negative diameter",
    "updates": "update",
    "cophenetic": "cophenetic",
    "splits": "widest average gain starter mover",
    "assigning": "assign stop",
    "centres": "centre within",
}
LONGEST_ENTRY = 60
LARGEST = Rational(10**30)  # a slip has to be drawn, too
DIGITS_FOR_EDIT = 2  # among so many edits, one would give any single digit by chance
_ARITHMETIC = re.compile(r"(?=.*[\d)] ?(?:[-+*÷^] ?[\d(√]|²))[-+*/÷^²√().\d ]+")
_NO_RESULTS = RoundedResults(lambda _: ())


class Cause(NamedTuple):
    """Why an entry may be wrong. It never holds the right value."""

    words: Sequence[Name]
    is_edit: bool = False

    @classmethod
    def named(cls, key: str, **facts: object) -> "Cause":
        return cls([Message(f"tutor.cause.{key}", **facts)])


Mistakes = Iterable[tuple[Value | float, Cause]]  # what each gives, the likelier first


@dataclass(frozen=True, eq=False, kw_only=True)
class Task(ABC):
    kind: str  # its table under `task` in tutor.toml
    stage: Message
    board: Callable[[], Board]
    facts: Mapping[str, object] = field(default_factory=dict)  # for its sentences
    may_skip: bool = False  # together with the tasks of its kind that follow

    @property
    def skill(self) -> str:
        return next(skill for skill, kinds in SKILLS.items() if self.kind in kinds.split())

    @property
    def prompt(self) -> Message:
        return self.sentence("prompt")

    def sentence(self, entry: str, **facts: object) -> Message:
        return Message(f"tutor.task.{self.kind}.{entry}", **self.facts, **facts)

    @property
    @abstractmethod
    def solution(self) -> Any:
        """What the lesson goes on with if the student leaves the task to it."""

    @abstractmethod
    def judge(self, text: str) -> tuple[Verdict, Any]:
        """Also what the lesson would go on with. Raises InputError if the text is no answer."""

    @abstractmethod
    def cause(self, text: str) -> Cause: ...

    @abstractmethod
    def rungs(self) -> Sequence[Iterable[Name]]:
        """The hints. The last is the answer. A replay only counts them, so they may be lazy."""

    @abstractmethod
    def echo(self, text: str) -> Sequence[Name]:
        """An answer, as it is quoted to the student."""


@dataclass(frozen=True, eq=False, kw_only=True)
class NumberTask(Task):
    name: Formula
    expected: Number
    options: Options
    formulas: Sequence[Name]  # in symbols
    working: Formula  # with the numbers that the student has before them
    before: Sequence[tuple[Formula, Formula]] = ()  # names and workings that lead up to it
    mistakes: Callable[[], Mistakes] = tuple
    # What right work gives if it rounds numbers that are not in `working`.
    rounded: RoundedResults = _NO_RESULTS

    @property
    def solution(self) -> Number:
        return self.expected

    def judge(self, text: str) -> tuple[Verdict, Number]:
        cell, (true, own, shown) = _read(text), self.expected
        part = NumberPart.of("", self.name, true, self.options)
        is_exact = cell.value in self.expected
        value = cell.value if is_exact else rootable(cell.value)
        if part.judge(text)[0]:
            return "correct", Number(true, true, value)
        following = replace(part, expected=shown, rounded=replace(self.rounded, at=self._rounded))
        if part.expecting(own).judge(text)[0] or following.judge(text)[0]:
            return "carried" if self.expected.has_slip else "correct", Number(true, own, value)
        return "incorrect", Number(true, value, value)

    def cause(self, text: str) -> Cause:
        cell = _read(text)

        def gives(value: Value | float, rule: Tolerance = fair) -> bool:
            low, high = span_of((cell,), rule)
            return low <= (value if isinstance(value, float) else approximate(value)) <= high

        is_telling = cell.decimals is None or significant_digits(cell) >= DIGITS_FOR_EDIT
        near = [
            Cause.named(key)
            for key, rule in (("too-few-digits", as_written), ("truncated", cut_off))
            if gives(self.expected.written, rule)
        ]
        for value, cause in self.mistakes():
            if cause.is_edit and (near or not is_telling):
                continue
            if gives(value) and not gives(self.expected.written):
                return cause
        return near[0] if near else Cause.named("unknown")

    def rungs(self) -> Sequence[Iterable[Name]]:
        precision = self.options.precision
        lines = (*self.before, (self.name, self.working))
        numbers = (Equation(name, written_out(working, precision)) for name, working in lines)
        value = map(stated, [self.expected.written], [precision], [self.name])
        is_copied = isinstance(self.working, Operand)  # so its numbers would be the answer
        rungs = [self.sentence("advice")], self.formulas, [] if is_copied else numbers, value
        return [rung for rung in rungs if rung]

    def echo(self, text: str) -> Sequence[Name]:
        return [self.name, f" = {text}"]

    def _rounded(self, precision: Precision) -> Iterator[Value | float]:
        """The numbers before the student may be rounded as they are, or as the screen has them."""
        values = (_rounded(self.working, own).value for own in (precision, self.options.precision))
        return chain((value for value in values if value is not None), self.rounded.at(precision))


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceTask(Task):
    choices: Mapping[str, Name]
    right: Sequence[str]  # several at a tie
    is_on_board: bool = False  # so it needs no buttons
    causes: Mapping[str, str] = field(default_factory=dict)  # of some wrong choices

    @property
    def solution(self) -> str:
        return self.right[0]

    def judge(self, text: str) -> tuple[Verdict, str]:
        if text not in self.choices:
            raise InputError("tutor.error.choice")
        return "correct" if text in self.right else "incorrect", text

    def cause(self, text: str) -> Cause:
        return Cause([self.sentence(self.causes.get(text, "wrong"))])

    def rungs(self) -> list[Sequence[Name]]:
        answer = Message("tutor.hint.choose", choice=self.choices[self.solution])
        return [[self.sentence("advice")], [answer]]

    def echo(self, text: str) -> Sequence[Name]:
        return [self.choices[text]]


def best(choose: Callable[..., Any], numbers: Mapping[str, Number]) -> list[str]:
    """The keys of the least or the greatest numbers: as they are written, or else unrounded."""
    own, shown = (choose(number[form] for number in numbers.values()) for form in (1, 2))
    found = [key for key, n in numbers.items() if n.written == shown or n.own == own]
    return sorted(found, key=lambda key: (numbers[key].written != shown, numbers[key].own != own))


def worked_from(work: Callable[..., Value], *numbers: Number) -> Number:
    """In each of the three forms."""
    return Number(*(work(*values) for values in zip(*numbers, strict=True)))


def _rounded(working: Formula, precision: Precision) -> Formula:
    def write(operand: Operand) -> Formula:
        return operand if board_decimal(operand.value) else Operand(precision.round(operand.value))

    return working.with_operands(write)


def _read(text: str) -> Written:
    if len(text) > LONGEST_ENTRY or number_in(text) is None:
        is_sum = _ARITHMETIC.fullmatch(ascii_form(text[:LONGEST_ENTRY]))
        raise InputError("tutor.error.arithmetic" if is_sum else "tutor.error.number")
    cell = cell_in(text)
    if cell.value and not 1 / LARGEST < max(cell.value, -cell.value) < LARGEST:
        raise InputError("tutor.error.range")
    return cell
