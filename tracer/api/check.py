"""`tracer.check`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from tracer.api import Page
from tracer.api.solve import Solution
from tracer.api.worksheet import Worksheet
from tracer.export.documents import json_text
from tracer.export.gradebook import class_csv, class_document, class_xlsx
from tracer.export.marks import marking_document
from tracer.formats import Forms
from tracer.formats.marks import class_forms, feedback_forms
from tracer.handouts.checking import AnyMarks, mark_handout
from tracer.handouts.record import ENDING, may_be_handout
from tracer.marking.assignments import Assignment, answer_path, assignment_for
from tracer.marking.classes import ClassResults, Result, mark_class
from tracer.marking.marker import Marking, cluster_for_marking
from tracer.marking.submissions import gathered, is_collection
from tracer.options.commands import for_command
from tracer.pages.feedback.classes import ClassPages
from tracer.reading.problem import Content, load


def check(source: Any, work: Any = None, **options: Any) -> "Check | ClassCheck":
    """Mark one answer, or the responses to a handout, given as a file or as data.

    An answer is a cophenetic matrix, a merge list, the working or a partition.
    `source` is a Solution, anything that `tracer.solve` takes, or a handout: a Worksheet, or the
    folder or ZIP that `worksheet` wrote. The options are those of the command line. Beside `work`,
    `answer` is the option that names its form; without `work`, it is the work itself.
    """
    if work is None and "answer" not in options:
        raise TypeError("check() needs the work to mark")
    answer = options.pop("answer") if work is None else work
    if not _is_handout(source):
        return Check(
            assignment_for(answer_path(answer), _assignments(source, options)).mark(answer)
        )
    marks = _marks(source, [answer], options)
    if len(marks.results) == 1 and not is_collection(answer):
        [only] = marks.results
        if only.error:
            raise only.error
        if isinstance(only, Result) and only.marking:
            return Check(only.marking)
    return ClassCheck(marks)


def check_class(source: Any, answers: Any, **options: Any) -> "ClassCheck":
    """Mark many answers: a list of them, or a folder or ZIP. A handout takes tables too."""
    is_one = isinstance(answers, str | PathLike | Content) or hasattr(answers, "iloc")
    return ClassCheck(_marks(source, [answers] if is_one else list(answers), options))


class ClassCheck(Page):
    """A class's marks. Its page is the summary, followed by every student's feedback."""

    def __init__(self, marks: AnyMarks) -> None:
        super().__init__(marks)
        self.marks, self.results, self.commonest = marks, marks.results, marks.commonest

    def summary(self, lang: str | None = None) -> str:
        return ClassPages(self.marks, self._language(lang)).summary()

    def pages(self, lang: str | None = None) -> dict[str, str]:
        """Each student's feedback, by a name that is fit for a file."""
        return ClassPages(self.marks, self._language(lang)).students()

    def csv(self, lang: str | None = None) -> str:
        return class_csv(self.marks, self._language(lang))

    def xlsx(self, lang: str | None = None) -> bytes:
        return class_xlsx(self.marks, self._language(lang))

    def document(self, lang: str | None = None) -> list[dict[str, Any]]:
        """What `--format json` writes."""
        return class_document(self.marks, lang or self._options.message_language)

    def _forms(self) -> Forms:
        return class_forms(self.marks)

    def __repr__(self) -> str:
        return f"ClassCheck({self.marks.name!r}, {len(self.results)} results)"


class Check(Page):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking.hierarchy)
        self.marking = marking
        document = self.as_dict()
        self.verdict, self.scale, self.causes = marking.verdict, marking.scale, marking.causes
        self.answer: str = document["answer"]  # its form
        self.rounded: bool = document["rounded"]
        self.settings: dict[str, Any] | None = document["settings"]
        self.wrong_cells: list[tuple[str, str]] = [(a, b) for a, b in document["wrong_cells"]]
        self.first_wrong_step: int | None = document["first_wrong_step"]

    def as_dict(self) -> dict[str, Any]:
        """What `--format json` writes."""
        return marking_document(self.marking)

    def _forms(self) -> Forms:
        return feedback_forms(self.marking)

    def __repr__(self) -> str:
        return f"Check(verdict={self.verdict!r}, scale={self.scale!r}, causes={self.causes})"


def _is_handout(source: Any) -> bool:
    return isinstance(source, Worksheet) or may_be_handout(source)


def _marks(source: Any, answers: Sequence[Any], options: Mapping[str, Any]) -> AnyMarks:
    handed = gathered(answers)
    if not _is_handout(source):
        return mark_class(_assignments(source, options), handed)
    if isinstance(source, Worksheet):
        source = Content(ENDING, json_text(source.as_dict()).encode())

    def mark_answers(problems: Sequence[Any]) -> ClassResults:
        return mark_class([a for own in problems for a in _assignments(own, options)], handed)

    return mark_handout(source, handed, for_command("check", options), mark_answers)


def _assignments(source: Any, options: Mapping[str, Any]) -> list[Assignment]:
    options = for_command("check", options)
    solutions = source if isinstance(source, list) and source else [source]  # a list, with `by`
    if not isinstance(solutions[0], Solution):
        return [Assignment(cluster_for_marking(load(source, options)))]
    if not options:
        return [Assignment([solution.hierarchy for solution in solutions])]
    problem = solutions[0].hierarchy.problem
    problem = replace(problem, options=problem.options.with_values(options).checked())
    return [Assignment(cluster_for_marking(problem))]
