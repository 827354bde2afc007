"""A way to make a mistake, and a cause that gives an answer, with what it takes to word them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracer.dataset import Dataset, Floats
from tracer.engine.trace import Pair, Trace, Union
from tracer.exact import Value
from tracer.formula import Formula
from tracer.formula.tree import Equation
from tracer.metrics import Metric
from tracer.ties.branches import Replay
from tracer.wording import Message

NO_ROOT = "no-root"  # a topic that two causes share


@dataclass(frozen=True, eq=False)
class Slip:
    entry: Pair  # with the value that it should have had
    value: Value  # a value, on the working scale, that gives the answer
    own: Trace  # the student's merges with the right arithmetic
    trace: Trace  # the working with the slip


class Lines(NamedTuple):
    """One entry of a matrix, with its numbers put into a mistaken formula and the right one."""

    symbol: str
    theirs: Formula
    right: Formula | None = None  # None where the usual line serves
    stands_alone: bool = False  # it takes nothing from an earlier matrix


class Formulas(NamedTuple):
    """The student's formula and the right one, in symbols."""

    place: str  # in the calculation; `symbols` in check.toml says what the letters are there
    theirs: Formula
    right: Formula

    @classmethod
    def of(cls, place: str, name: Formula, theirs: Formula, right: Formula) -> "Formulas":
        return cls(place, Equation(name, theirs), Equation(name, right))


Reckoning = Callable[[Trace, Union], Lines | None]  # None for an entry that it has no part in
Filling = Callable[[Trace, Floats], Floats]  # the cophenetic matrix, from the right heights


@dataclass(frozen=True, eq=False)
class Mistake:
    """One way to go wrong. A cause may have many."""

    cause: str
    replay: Replay
    wording: str = "found"  # its sentence, among those of the cause
    facts: Mapping[str, Any] = field(default_factory=dict)
    topic: str | None = None  # its table in check.toml, if that is not the cause's own
    details: tuple[Message, ...] = ()  # further sentences
    formulas: Formulas | None = None
    lines: Reckoning | None = None
    filling: Filling | None = None  # if the mistake comes after the merges
    source: tuple[Dataset, Metric] | None = None  # if its first matrix is rightly measured from one

    def explanation(self, scale: str, trace: Trace | None) -> "Explanation":
        words = self.wording, self.facts, self.topic, self.details, self.formulas, self.lines
        return Explanation(self.cause, scale, *words, trace=trace)


@dataclass(frozen=True, eq=False)
class Explanation:
    cause: str
    scale: str
    wording: str = "found"
    facts: Mapping[str, Any] = field(default_factory=dict)
    topic: str | None = None
    details: tuple[Message, ...] = ()
    formulas: Formulas | None = None
    lines: Reckoning | None = None
    trace: Trace | None = None  # the student's likely working, if it differs from the right one
    slip: Slip | None = None
    besides: tuple["Explanation", ...] = ()  # without which this one does not give the answer

    @property
    def subject(self) -> str:
        """Its table in check.toml."""
        return self.topic or self.cause

    @property
    def name(self) -> Message:
        name = self.sentence("name")
        other = self.facts.get("method") or self.facts.get("metric")
        return Message("check.short.which", cause=name, which=other) if other else name

    def sentence(self, entry: str, **facts: object) -> Message:
        """One of the entries of its table in check.toml."""
        return Message(f"check.cause.{self.subject}.{entry}", **self.facts, **facts)
