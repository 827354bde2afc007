"""A class's responses to a handout, each marked against the sheet that it names."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from statistics import fmean
from typing import NamedTuple

from tracer.errors import InputError
from tracer.exact import Rational, decimal_text
from tracer.handouts.handout import Handout
from tracer.handouts.paper import Item, Paper
from tracer.marking.classes import Marks, Work
from tracer.options.values import folded
from tracer.progress import Progress
from tracer.questions.marks import Mark
from tracer.questions.parts import Part, number_in
from tracer.reading.codes import codes_in
from tracer.reading.dates import fractions_behind
from tracer.reading.names import file_names, natural
from tracer.reading.responses import Response, Student, without_point_zero
from tracer.reading.texts import excerpt
from tracer.wording import Message

LONGEST_ANSWER = 5000  # characters
FAR_BETTER = 0.4  # of the points
Numbers = set[tuple[str, str]]  # each with its part's id


@dataclass(frozen=True, eq=False, kw_only=True)
class Script(Work):
    """One response, marked."""

    response: Response
    paper: Paper | None = None
    typed: Mapping[str, str] = field(default_factory=dict)  # by part, as it was marked
    marks: Mapping[str, Mark] = field(default_factory=dict)
    remarks: tuple[Message, ...] = ()  # what the teacher should look at
    attempt: int = 1  # among the marked responses of this student
    attempts: int = 1

    @property
    def student(self) -> Student:
        return self.response.student

    @property
    def whose(self) -> str:
        group, number, name, email = self.student
        return " ".join(filter(None, (group, number, name))) or email

    @property
    def counts(self) -> bool:
        """Whether the class's figures include it. They take a student's last response."""
        return not self.error and self.attempt == self.attempts

    @property
    def is_doubtful(self) -> bool:
        return bool(self.error or self.remarks)

    @property
    def verdict(self) -> str:
        if not self.paper:
            return "unreadable"
        return "correct" if all(map(self.is_right, self.paper.items)) else "incorrect"

    @property
    def causes(self) -> list[str]:
        causes = (mark.cause for mark in self.marks.values() if mark.verdict != "correct")
        return list(dict.fromkeys(filter(None, causes))) if self.counts else []

    @property
    def score(self) -> float:
        return float(sum(mark.points for mark in self.marks.values()))

    def points(self, item: Item) -> float:
        return float(sum(self.marks[part.id].points for part in item.parts))

    def is_right(self, item: Item) -> bool:
        return all(self.marks[part.id].verdict == "correct" for part in item.parts)


class Share(NamedTuple):
    """How the class did on one question."""

    item: Item
    right: float  # the share of the students who had every part right
    mean: float  # of the points


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetResults(Marks[Script]):
    handout: Handout

    @property
    def paper(self) -> Paper:
        """All the sheets have the same questions and points, so the first speaks for them."""
        return self.handout.papers[0]

    @cached_property
    def counted(self) -> list[Script]:
        return [script for script in self.roster if script.counts]

    def overview(self) -> list[Message]:
        sentences = [Message("class.summary.responses", count=len(self.results))]
        if unmarked := len(self.results) - len(self.marked):
            sentences.append(Message("class.summary.unmarked", count=unmarked))
        if len(self.counted) < len(self.marked):
            sentences.append(Message("class.summary.repeated"))
        if scores := [script.score for script in self.counted]:
            facts = {"count": len(scores), "mean": figure(fmean(scores), 1)}
            sentences.append(Message("class.summary.mean", points=self.paper.points, **facts))
        return sentences

    def shares(self) -> list[Share]:
        return [
            Share(
                item,
                fmean(script.is_right(item) for script in self.counted),
                fmean(script.points(item) for script in self.counted),
            )
            for item in (self.paper.items if self.counted else ())
        ]


def figure(value: float, places: int) -> str:
    """A half is rounded up, as by hand, even where floating point has left it a little short.

    >>> figure(62.5, 0), figure(1.25, 1), figure(1.005, 2)
    ('63', '1.3', '1.01')
    """
    return decimal_text(Rational(round(value * 10**9), 10**9), places)


def mark_responses(
    handout: Handout, responses: Sequence[Response], progress: Progress | None = None
) -> SheetResults:
    keys = [(paper, _key_numbers(paper)) for paper in handout.papers]
    scripts = []
    for response in responses:
        script = Script(file=response.place.source, name="", response=response)
        try:
            scripts.append(_checked(_marked(script, _paper_for(response, handout)), keys))
        except InputError as error:
            scripts.append(replace(script, error=error))
        if progress:
            progress(len(scripts), len(responses))
    names = file_names(script.whose for script in scripts)
    scripts = [replace(script, name=name) for script, name in zip(scripts, names, strict=True)]
    results = _with_attempts(scripts)
    return SheetResults(
        name=handout.name, options=handout.options, results=results, handout=handout
    )


def _paper_for(response: Response, handout: Handout) -> Paper:
    """By the number or code that it gives, or else by a code in its file's name."""
    if response.error:
        raise response.error
    given = response.sheet or " ".join(PurePath(response.place.source).parts[-2:])
    if codes := codes_in(given):
        found = [p for p in handout.papers if any(e.setting.code in codes for e in p.exercises)]
    elif response.sheet:
        numbers = re.findall(r"\d{1,9}", folded(given).removeprefix(folded(handout.name)))
        found = [p for p in handout.papers if list(map(int, numbers)) == [int(p.id)]]
        if folded(given) == folded(handout.name) and len(handout.papers) == 1:
            found = list(handout.papers)
    elif len(handout.papers) > 1:
        raise InputError("class.error.which-sheet", response.place)
    else:
        found = list(handout.papers)
    if len(found) != 1:
        named = excerpt(response.sheet) or codes[0]
        raise InputError("class.error.no-such-sheet", response.place, given=named)
    return found[0]


def _marked(script: Script, paper: Paper) -> Script:
    typed, remarks = {}, []
    for name, texts in script.response.typed.items():
        part, text = paper.parts[name], texts[0][:LONGEST_ANSWER]
        typed[name] = text if part.is_numeric else without_point_zero(text)
        if len(texts) > 1:
            remarks.append(Message("class.remark.twice", part=name))
        if fractions := fractions_behind(text):
            typed[name] = _likeliest(fractions, part)
            remarks.append(Message("class.remark.date", part=name, date=text, text=typed[name]))
    if re.fullmatch(r"\d\.\d+E\+\d+", script.student.number, re.IGNORECASE):
        remarks.append(Message("class.remark.shortened"))
    marks = paper.mark(typed)
    if unread := [name for name, mark in marks.items() if mark.verdict == "unreadable"]:
        remarks.append(Message("class.remark.unread", parts=unread))
    return replace(script, paper=paper, typed=typed, marks=marks, remarks=tuple(remarks))


def _checked(script: Script, keys: Sequence[tuple[Paper, Numbers]]) -> Script:
    """One that fits another sheet far better may have the wrong number, and then has no cause."""
    assert script.paper
    own, written = script.paper, _numbers(script.paper, script.typed)
    other, shared = max(
        ((p, len(key & written)) for p, key in keys), key=lambda fit: (fit[1], fit[0] is own)
    )
    if other is own or shared <= len(written) / 2:
        return script
    remarked = _marked(script, other)
    if _right(remarked.marks) - _right(script.marks) < own.points * FAR_BETTER:
        return script
    score = figure(remarked.score, 1).removesuffix(".0")
    remark = Message("class.remark.other-sheet", sheet=other.id, score=score)
    marks = {name: Mark(mark.verdict, mark.points) for name, mark in script.marks.items()}
    return replace(script, marks=marks, remarks=(remark, *script.remarks))


def _numbers(paper: Paper, texts: Mapping[str, str]) -> Numbers:
    """To two digits. They tell which sheet is worth marking against, as choices would not."""
    return {
        (name, f"{float(number):.2g}")
        for name, text in texts.items()
        if paper.parts[name].is_numeric
        for item in re.split(r"[,、;\s]+", text.strip("() "))
        if (number := number_in(item))
    }


def _key_numbers(paper: Paper) -> Numbers:
    return _numbers(paper, {name: part.answer for name, part in paper.parts.items()})


def _right(marks: Mapping[str, Mark]) -> float:
    return float(sum(mark.points for mark in marks.values() if mark.verdict == "correct"))


def _likeliest(texts: Sequence[str], part: Part) -> str:
    """The student has the benefit of the doubt."""
    return next((text for text in texts if part.mark(text).verdict == "correct"), texts[0])


def _with_attempts(scripts: Sequence[Script]) -> list[Script]:
    """Two students may share a name, and one may mistype a number, so both have to agree."""
    attempts, writers = defaultdict(list), defaultdict(set)
    for script in (script for script in scripts if not script.error):
        attempts[_writer(script)].append(script)
        writers[script.student.group, natural(script.student.number)].add(_writer(script))

    def counted(script: Script) -> Script:
        own, student, remarks = attempts[_writer(script)], script.student, []
        attempt = own.index(script) + 1
        if len(own) > 1:
            key = "repeated" if attempt == len(own) else "superseded"
            remarks.append(Message(f"class.remark.{key}", attempt=attempt, count=len(own)))
        if student.number and len(writers[student.group, natural(student.number)]) > 1:
            remarks.append(Message("class.remark.same-number"))
        return replace(
            script, attempt=attempt, attempts=len(own), remarks=(*remarks, *script.remarks)
        )

    return [script if script.error else counted(script) for script in scripts]


def _writer(script: Script) -> Hashable:
    return folded(script.student.email) or natural(script.whose)
