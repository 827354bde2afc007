"""Practise step by step. The browser keeps two texts, and sends them back as it got them:

sitting  which lesson is under way, and the moves so far
record   the finished lessons

A reply has `html` for the dialog, and either text if that has changed.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tracer.errors import InputError
from tracer.pages.labels import relabelled
from tracer.pages.page import page
from tracer.pages.tutor.screen import Screen
from tracer.questions.chance import new_seed
from tracer.reading.problem import Content, load
from tracer.tutor.lessons import TOPICS, Lesson, lesson, own_topic, printed_for
from tracer.tutor.record import MOST_BYTES, SETTINGS, Record, Result, Score
from tracer.tutor.sitting import MOST_MOVES, sit
from tracer.wording import Message
from tracer.workbench import limits
from tracer.workbench.bundled import course
from tracer.workbench.form import Form
from tracer.workbench.replies import Reply, download

VERSION = 1  # of a stored sitting. Another is begun again


class Offer(NamedTuple):
    fields: dict[str, str]  # of the Practise form
    topic: str = ""


@dataclass(frozen=True)
class _Chosen:
    """A form, equal to any other that has the same problem."""

    digest: str
    topic: str
    lang: str
    form: Form = field(compare=False)

    @classmethod
    def of(cls, form: Form, topic: Any) -> "_Chosen":
        options = sorted((key, x) for key, x in form.values().items() if key != "lang")
        data = [own.data if isinstance(own, Content) else _files(own) for own in form.sources()]
        digest = sha256(repr((options, data)).encode()).hexdigest()[:16]
        return cls(digest, topic if topic in TOPICS else "", form.lang, form)


def _files(problem: Path) -> list[bytes]:
    """Not its name: a site's course may be published again with other numbers."""
    return [path.read_bytes() for path in load(problem).files]


@lru_cache(maxsize=8)  # drawing a fresh problem takes far longer than marking an entry
def _lesson(chosen: _Chosen) -> Lesson:
    problem = chosen.form.problem()
    limits.hand_sized(problem)
    topic = chosen.topic or own_topic(problem)
    return lesson(relabelled(printed_for(problem, topic), problem, chosen.lang), topic)


def start(form: Form) -> Reply:
    """Goes on with the stored sitting, if it is of this lesson and was left unfinished."""
    stored, chosen = _stored(form), _Chosen.of(form, form.text("topic"))
    is_exam = bool(form.text("exam"))
    if [stored.get(key) for key in ("problem", "topic", "exam")] == [
        chosen.digest,
        chosen.topic,
        is_exam,
    ]:
        with suppress(InputError):
            return _played(chosen, is_exam, stored["moves"])
    return _played(chosen, is_exam, [])


def move(form: Form) -> Reply:
    stored, made = _stored(form), form.text("move")
    chosen = _Chosen.of(form, stored.get("topic"))
    if stored.get("problem") != chosen.digest:
        raise InputError("tutor.error.other-problem")
    moves = [] if made == "restart" else [*stored["moves"], made]
    return _played(chosen, bool(stored.get("exam")), moves)


def record(form: Form) -> Reply:
    try:
        return _record_screen(form, Record.read(form.text("record")))
    except InputError as error:  # the screen is still needed, to clear it
        return _record_screen(form, Record(), error.cause)


def export(form: Form) -> Reply:
    return download("dendrotrace-record.json", Record.read(form.text("record")).text)


def read_back(form: Form) -> Reply:
    """What the file holds is added to the record."""
    data = next((file.data for file in form.files.get("copy", ())), b"")
    copy = Record.read(data[: MOST_BYTES + 1].decode(errors="replace") or " ")
    both = Record.read(form.text("record")).adding(copy.results)
    return _record_screen(form, both) | {"record": both.text}


def clear(form: Form) -> Reply:
    return _record_screen(form, Record()) | {"record": "", "sitting": ""}


def _stored(form: Form) -> dict[str, Any]:
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored: dict[str, Any] = json.loads(form.text("sitting"))
        if stored["version"] == VERSION:
            return stored | {"moves": [str(own) for own in stored["moves"][:MOST_MOVES]]}
    return {}


def _played(chosen: _Chosen, is_exam: bool, moves: list[str]) -> Reply:
    form, sitting = chosen.form, sit(_lesson(chosen), moves, is_exam)
    stored = {"version": VERSION, "problem": chosen.digest, "topic": chosen.topic, "exam": is_exam}
    reply: Reply = {"sitting": json.dumps(stored | {"moves": sitting.moves})}
    context: dict[str, Any] = {"s": Screen(sitting), "fault": None}
    if sitting.turn is None:
        result = Result.of(sitting, _course_name(form, sitting.lesson.topic), datetime.now())
        reply["sitting"] = json.dumps(stored | {"moves": []})  # so it is recorded only once
        try:
            kept = Record.read(form.text("record")).adding([result] if result.skills else [])
            reply["record"] = kept.text
        except InputError as error:  # it is left as it is, and the lesson still ends
            kept, context["fault"] = Record([result]), error.cause
        scores = {skill: Score(*score) for skill, score in result.skills.items()}
        context |= {"scores": scores, "offers": _offers(kept, result)}
    return reply | {"html": page("tutor/screen.html", form.lang, **context)}


def _course_name(form: Form, topic: str) -> str:
    """Of a bundled problem, if it was worked as the course sets it."""
    if form.text("source") != "bundled":
        return ""
    problem = form.problem()
    worked = problem.name, problem.options.linkage, topic
    is_set = any((p.name, p.options.linkage, own_topic(p)) == worked for p in course().by_hand)
    return problem.name if is_set else ""


def _offers(kept: Record, last: Result | None) -> dict[str, Offer]:
    offers = {}
    if name := kept.next_of([problem.name for problem in course().by_hand]):
        offers["next"] = Offer({"source": "bundled", "bundled": name})
    if last:
        settings = {name: last.settings.get(name, "") for name in SETTINGS}
        fresh = {"source": "fresh", "seed": str(new_seed())}
        offers["like"] = Offer(fresh | settings, last.topic)
    return offers


def _record_screen(form: Form, kept: Record, fault: Message | None = None) -> Reply:
    offers = _offers(kept, kept.results[-1] if kept.results else None)
    context = {"record": kept, "course": course().by_hand, "offers": offers, "fault": fault}
    return {"html": page("tutor/record.html", form.lang, **context, most_bytes=MOST_BYTES)}


ACTIONS: dict[tuple[str, str], Callable[[Form], Reply]] = {
    ("practise", "tutor-start"): start,
    ("practise", "tutor-move"): move,
    ("practise", "tutor-record"): record,
    ("practise", "tutor-export"): export,
    ("practise", "tutor-read"): read_back,
    ("practise", "tutor-clear"): clear,
}
