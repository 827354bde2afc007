"""The record of finished lessons, which the browser keeps as text, and what to offer next.

>>> len(Record.read(Record().text).results)
0
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, ClassVar, NamedTuple, Self

from tracer.errors import InputError
from tracer.options import Options
from tracer.tutor.lessons import TOPICS
from tracer.tutor.sitting import MOST_MOVES, Sitting
from tracer.tutor.tasks import SKILLS

FORMAT, VERSION = "dendrotrace-record", 1
MOST_RESULTS = 1000  # the latest are kept
MOST_BYTES = 2**20
LONGEST_NAME = 100
WELL = 0.8  # of the tasks, done unaided
SETTINGS = ("method", "beta", "metric", "power", "size")  # that another like it has too


class Score(NamedTuple):
    right: int
    asked: int

    @classmethod
    def of(cls, scores: Sequence[Sequence[int]]) -> Self:
        return cls(sum(own[0] for own in scores), sum(own[1] for own in scores))

    @property
    def share(self) -> float:
        return self.right / self.asked if self.asked else 0

    @property
    def went_well(self) -> bool:
        return self.share >= WELL


@dataclass(frozen=True)
class Result:
    when: str  # ISO 8601
    problem: str  # a bundled problem's name, or "" for any other
    topic: str
    exam: bool
    settings: Mapping[str, str]
    skills: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, sitting: Sitting, problem: str, when: datetime) -> Self:
        lesson, hierarchy = sitting.lesson, sitting.lesson.printed.hierarchy
        options = hierarchy.options.changed(size=len(hierarchy.labels))
        own = {name: getattr(options, name) for name in SETTINGS}
        settings = {name: str(x) for name, x in own.items() if x != getattr(Options, name)}
        skills = {skill: list(score) for skill, score in sitting.skills.items()}
        stamp = when.isoformat(timespec="seconds")
        return cls(stamp, problem, lesson.topic, sitting.is_exam, settings, skills)

    @classmethod
    def read(cls, keys: Any) -> Self:
        """Any fault raises. Keys that a later program has added are passed over."""
        result = cls(**{name: keys[name] for name in cls.__annotations__})
        datetime.fromisoformat(result.when)
        texts = [result.when, result.problem, *result.settings.values()]
        counts = [count for score in result.skills.values() for count in Score(*score)]
        if not (
            all(type(x) is str and x.isascii() and len(x) <= LONGEST_NAME for x in texts)
            and result.topic in TOPICS
            and type(result.exam) is bool
            and result.settings.keys() <= set(SETTINGS)
            and result.skills.keys() <= SKILLS.keys()
            and all(type(count) is int for count in counts)
            and all(0 <= right <= asked <= MOST_MOVES for right, asked in result.skills.values())
            and result.options
        ):
            raise ValueError
        return result

    @property
    def options(self) -> Options:
        return Options().with_values(self.settings).checked()

    @property
    def score(self) -> Score:
        return Score.of(list(self.skills.values()))


@dataclass(frozen=True)
class Record:
    results: Sequence[Result] = ()  # the oldest first
    recent: ClassVar[int] = 5  # results, by which a skill is judged

    @classmethod
    def read(cls, text: str) -> Self:
        """From text that anyone may have written. None at all is an empty record."""
        if len(text.encode()) > MOST_BYTES:
            raise InputError("tutor.error.record-size", most=MOST_BYTES // 2**20)
        if not text:
            return cls()
        try:
            keys = json.loads(text.removeprefix("\ufeff"))
            if keys["format"] != FORMAT or keys["version"] < 1:
                raise ValueError
            if keys["version"] <= VERSION:
                return cls(list(map(Result.read, keys["results"][-MOST_RESULTS:])))
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise InputError("tutor.error.record") from None
        raise InputError("tutor.error.record-version")

    @property
    def text(self) -> str:
        results = list(map(asdict, self.results))
        return json.dumps({"format": FORMAT, "version": VERSION, "results": results})

    def adding(self, results: Sequence[Result]) -> Self:
        """Those that it does not have yet, so that reading a copy back changes nothing."""
        every = {json.dumps(asdict(own), sort_keys=True): own for own in (*self.results, *results)}
        return type(self)(sorted(every.values(), key=lambda own: own.when)[-MOST_RESULTS:])

    def skills(self) -> dict[str, Score]:
        """By the latest results, so that early mistakes do not stay for ever."""
        scores = {s: [own.skills[s] for own in self.results if s in own.skills] for s in SKILLS}
        return {skill: Score.of(own[-self.recent :]) for skill, own in scores.items() if own}

    def problems(self) -> dict[str, Score]:
        """The latest score on each bundled problem."""
        return {own.problem: own.score for own in self.results if own.problem}

    def next_of(self, course: Sequence[str]) -> str | None:
        """The first new problem after the last that was worked; or else the weakest, if any is."""
        scores = self.problems()
        worked = [own.problem for own in self.results if own.problem in course]
        at = course.index(worked[-1]) + 1 if worked else 0
        new = (name for name in (*course[at:], *course[:at]) if name not in scores)
        weak = (name for name in course if name in scores and not scores[name].went_well)
        return next(new, None) or min(weak, key=lambda name: scores[name].share, default=None)
