"""A class's marks, in the terminal and as files."""

from dataclasses import replace
from pathlib import Path

from tracer.cli.output import Documents, formatted
from tracer.cli.terminal import Terminal
from tracer.export.gradebook import cause_in, points_text
from tracer.export.marks import COLUMNS, roster_row
from tracer.formats import made_from
from tracer.formats.marks import class_bundle, class_forms
from tracer.formats.seal import vouching
from tracer.handouts.checking import AnyMarks
from tracer.handouts.scripts import SheetResults
from tracer.marking.classes import UNKNOWN, ClassResults
from tracer.wording import Message, say

SHORT_COLUMNS = ("name", "verdict", "cause", "step")


def class_documents(marks: AnyMarks, terminal: Terminal) -> Documents:
    options, lang, name = marks.options, terminal.lang, f"{marks.name}.class"
    if options.format not in made_from("page") or options.output == "-":
        return formatted(name, options, class_forms(marks), lang)

    # Many files, so whatever -o names is a folder.
    folder, bundle = Path(options.output or ""), class_bundle(marks, lang)
    options = replace(options, output=f"{folder}/")
    (_, summary), *feedback = bundle.pages.items()
    table = bundle.data[f"{name}.csv"]
    pages = formatted(name, options, summary, lang)
    documents: dict[Path, str | bytes] = {
        **{path: vouching(page, [table]) for path, page in pages.items()},
        **{folder / file: data for file, data in bundle.data.items()},
    }
    with terminal.progress() as progress:
        for done, ((student, part), forms) in enumerate(feedback, start=1):
            documents |= formatted(student, options, forms, lang, part)
            progress(done, len(feedback))
    return documents


def list_class(marks: AnyMarks, terminal: Terminal) -> None:
    """Why something could not be marked is told once, as an error, and not here."""
    if isinstance(marks, SheetResults):
        _list_scores(marks, terminal)
    else:
        _list_verdicts(marks, terminal)
    if commonest := [(cause, count) for cause, count in marks.commonest() if cause != UNKNOWN][:3]:
        counts = [
            Message("check.short.count", what=cause_in(marks, c), count=n) for c, n in commonest
        ]
        terminal.say("check.short.commonest", counts=counts)


def _list_scores(marks: SheetResults, terminal: Terminal) -> None:
    lang = terminal.lang
    terminal.table(
        [say(lang, f"class.column.{column}") for column in ("name", "sheet", "score")],
        (
            [s.whose, s.paper.id, points_text(s.score)]
            if s.paper
            else [s.whose, "", say(lang, "class.unmarked")]
            for s in marks.roster
        ),
        numbers=2,
    )
    for sentence in marks.overview():
        terminal.line(sentence.text(lang))
    for script in marks.roster:
        for remark in script.remarks:
            terminal.line(f"{script.whose}: {remark.text(lang)}")


def _list_verdicts(marks: ClassResults, terminal: Terminal) -> None:
    lang = terminal.lang
    rows = [roster_row(replace(result, error=None), lang) for result in marks.roster]
    terminal.table(
        [say(lang, f"check.column.{column}") for column in SHORT_COLUMNS],
        ([str(row[COLUMNS.index(column)] or "") for column in SHORT_COLUMNS] for row in rows),
        numbers=1,
    )
    counts = [Message("check.short.count", what=v, count=n) for v, n in marks.verdicts()]
    terminal.say("check.short.totals", counts=counts)
