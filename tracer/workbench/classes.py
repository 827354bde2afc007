"""Marking a class.

A generated problem is only ever marked from its stored file, never made again from the form,
where one changed option would mark the whole class against other numbers.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from tracer.errors import InputError
from tracer.formats.marks import class_bundle, class_forms
from tracer.handouts.checking import AnyMarks, mark_handout
from tracer.handouts.record import ENDING, MARKING_OPTIONS, may_be_handout, record_in
from tracer.marking.assignments import Assignment, may_be_answer
from tracer.marking.classes import ClassResults, mark_class
from tracer.marking.submissions import Submissions, common_folder, gathered
from tracer.pages.feedback.classes import ClassPages
from tracer.pipeline.hierarchical import cluster_problem
from tracer.pipeline.printed import as_printed
from tracer.reading.archives import is_archive, members, unpacked
from tracer.reading.problem import Content, Problem, load
from tracer.workbench import limits
from tracer.workbench.form import FieldError, Form
from tracer.workbench.replies import Reply, presented, zipped

# All that a problem file takes from the form.
FROM_THE_FORM = ("scale", "digits", "tolerance", "hint", "lang")


def mark(form: Form) -> Reply:
    if not form.files.get("answers"):
        return {"parts": {"marks": ""}}
    marks = _marks(form)
    return {"parts": {"marks": ClassPages(marks, form.lang).preview()}}


def marked(form: Form) -> Reply:
    marks = _marks(form)
    return presented(form, f"{marks.name}.class", class_forms(marks))


def save(form: Form) -> Reply:
    marks = _marks(form)
    return zipped(f"{marks.name}.class", class_bundle(marks, form.lang).files(form.lang))


def _marks(form: Form) -> AnyMarks:
    dropped = form.files.get("answers", [])
    files = [file for file in dropped if all(map(may_be_answer, PurePath(file.name).parts))]
    try:
        stored = list(dict.fromkeys(filter(_is_stored, files)))
        return _marked(form, stored, _handed([file for file in files if file not in stored]))
    except InputError as error:
        if error.place and error.place.source.startswith("-"):
            raise
        raise FieldError("answers", error) from None


def _is_stored(file: Content) -> bool:
    """Whether it is of the handout, and not of the students."""
    try:
        inside = members(file, (".toml", ENDING)) if is_archive(file) else [file]
    except InputError:  # it is listed among the answers that cannot be read
        return False
    return any(own.name.lower().endswith((".toml", ENDING)) for own in inside)


def _handed(answers: list[Content]) -> Submissions:
    handed = gathered(answers) if answers else Submissions([])
    if not 0 < len(handed.files) <= limits.MOST_ANSWERS:
        raise InputError("workbench.limit.answers", n=len(handed.files), most=limits.MOST_ANSWERS)
    return replace(handed, folders=handed.folders or [common_folder(handed.paths, PurePath())])


def _marked(form: Form, stored: list[Content], handed: Submissions) -> AnyMarks:
    """Against what came with the answers, or else against the sheet that the form makes."""

    def taken(names: Sequence[str]) -> dict[str, Any]:
        return {name: value for name, value in form.values().items() if name in names}

    def mark_answers(sources: Sequence[Any]) -> ClassResults:
        limits.check_sources(len(sources))
        values = taken(FROM_THE_FORM) if stored else form.values()
        problems = (load(source, values) for source in sources)
        return mark_class(
            [_assignment(p, as_on_sheet=not stored) for p in problems], handed, form.progress
        )

    if not stored:
        if form.is_fresh or "variants" in form.values():
            raise InputError("workbench.error.needs-problems")
        return mark_answers(unpacked(form.sources()))
    handouts = [file for file in stored if may_be_handout(file)]
    if len(handouts) != 1:
        if any(file.name.endswith(ENDING) for file in handouts):
            raise InputError("class.error.several-handouts", files=[file.name for file in handouts])
        return mark_answers(list(dict.fromkeys(unpacked(stored))))
    if record := record_in(handouts[0]):
        limits.check_sources(len(record.problems))
        limits.check_handout(1, [_size(load(problem)) for problem in record.problems])
    values = taken([name for name in MARKING_OPTIONS if name in FROM_THE_FORM])
    return mark_handout(
        handouts[0], handed, values, mark_answers, form.progress, most=limits.MOST_ANSWERS
    )


def _size(problem: Problem) -> int:
    return len(limits.hand_sized(problem).labels)


def _assignment(problem: Problem, as_on_sheet: bool) -> Assignment:
    limits.hand_sized(problem)
    [hierarchy] = cluster_problem(problem)
    return Assignment(
        [as_printed(hierarchy).hierarchy if as_on_sheet and not problem.setting else hierarchy]
    )
