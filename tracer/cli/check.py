"""`tracer check`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from tracer.cli import BAD_INPUT
from tracer.cli.classes import class_documents, list_class
from tracer.cli.command import Arguments, Command
from tracer.cli.output import STANDARD_OUTPUT, Documents, deliver, formatted
from tracer.cli.terminal import Terminal
from tracer.cli.verdict import short_form
from tracer.formats import made_from
from tracer.formats.marks import class_forms, feedback_forms
from tracer.handouts.checking import AnyMarks, mark_handout
from tracer.handouts.record import may_be_handout
from tracer.marking.assignments import Assignment
from tracer.marking.classes import ClassResults, mark_class
from tracer.marking.marker import Marking, cluster_for_marking
from tracer.marking.submissions import Submissions, gathered, is_collection
from tracer.reading.problem import load

NOT_CORRECT = 1


def check(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    source, inputs = arguments[0], [Path(word) for word in arguments[:1] if isinstance(word, str)]
    given = [Path(word) if isinstance(word, str) else word for word in arguments[1:]]
    is_class = len(given) > 1 or is_collection(given[0])

    def handed() -> Submissions:
        return gathered(given, inputs) if is_class else Submissions(given)

    with terminal.progress() as progress:

        def mark_answers(sources: Sequence[Any]) -> ClassResults:
            problems = [load(own, values) for own in sources]
            terminal.lang = problems[0].options.message_language
            inputs.extend(file for problem in problems for file in problem.files)
            assignments = [Assignment(cluster_for_marking(problem)) for problem in problems]
            return mark_class(assignments, handed(), progress)

        marks: AnyMarks
        if may_be_handout(source):
            marks = mark_handout(source, handed(), values, mark_answers, progress)
        else:
            marks = mark_answers([source])
    errors = [result.error for result in marks.roster if result.error]
    if not is_class and len(errors) == len(marks.results) == 1:
        raise errors[0]

    alone = marks.results[0].marking if isinstance(marks, ClassResults) and not is_class else None
    documents = _documents(alone, marks, terminal) if alone else class_documents(marks, terminal)
    terminal.notes(marks.notes)
    if STANDARD_OUTPUT not in documents:
        _list_one(alone, terminal) if alone else list_class(marks, terminal)
    for error in errors:
        terminal.error(error)
    deliver(documents, [*inputs, *(Path(result.file) for result in marks.results)], terminal)
    all_correct = all(result.verdict == "correct" for result in marks.results)
    return BAD_INPUT if errors else 0 if all_correct else NOT_CORRECT


def _documents(marking: Marking, marks: AnyMarks, terminal: Terminal) -> Documents:
    name = f"{PurePath(marking.answer.name).stem}.feedback"
    if marks.options.format == "xlsx":
        return class_documents(marks, terminal)
    forms = replace(feedback_forms(marking), csv=class_forms(marks).csv)
    return formatted(name, marks.options, forms, terminal.lang)


def _list_one(marking: Marking, terminal: Terminal) -> None:
    for message in short_form(marking):
        terminal.line(message.text(terminal.lang))


COMMAND = Command(
    "check",
    "INPUT ANSWER...",
    check,
    made_from("page", "json", "csv", "xlsx"),
    common="method metric scale clusters hint lang output",
    examples=["scores answer.csv --method single", "quiz/ responses.xlsx -o marks/"],
)
