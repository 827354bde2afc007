"""`tracer worksheet`."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.destinations import destination, is_stream, stem
from tracer.cli.output import Documents, deliver, formatted
from tracer.cli.terminal import Terminal
from tracer.export.handout import record_name
from tracer.formats import Forms, made_from
from tracer.formats.bundles import handout_bundle
from tracer.formats.results import sheet_forms
from tracer.handouts.handout import Handout, make_handout, named
from tracer.progress import Progress
from tracer.wording import Message


def worksheet(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    with terminal.progress() as progress:
        handout = make_handout(arguments, values, progress)
    options, notes = handout.options, list(handout.notes)
    documents: Documents
    if options.format == "json":
        name = record_name(handout).removesuffix(".json")
        documents = formatted(name, options, sheet_forms(handout), terminal.lang)
    elif options.format in made_from("quiz"):
        notes.append(Message("moodle.note.mark", points=handout.papers[0].points))
        documents = formatted(handout.name, options, sheet_forms(handout), terminal.lang)
    elif is_stream(options.output):
        notes.append(Message("worksheet.note.sheet-only"))
        documents = formatted(handout.name, options, sheet_forms(handout), terminal.lang)
    else:
        with terminal.progress() as progress:
            documents = _files(handout, progress)
    terminal.notes(notes)
    if handout.fresh and "seed" not in values:
        terminal.aside(Message("worksheet.note.seed", seed=options.seed))
    deliver(documents, handout.files, terminal)
    return 0


def _files(handout: Handout, progress: Progress) -> dict[Path, str | bytes]:
    options = handout.options
    path = destination(handout.name, options, options.format)
    if handout.fresh:  # `-o exam.pdf` names the problem files too, so that two exams keep their own
        handout = named(handout, stem(path))
    bundle = handout_bundle(handout, stem(path), options.page_languages)
    begun, pages = count(), len(bundle.pages) * len(options.page_languages)

    def counted(forms: Forms, lang: str) -> str:
        progress(next(begun), pages)
        return forms.page(lang)

    documents: dict[Path, str | bytes] = {}
    for (_, part), forms in bundle.pages.items():
        page = Forms(partial(counted, forms))
        documents |= formatted(handout.name, options, page, options.message_language, part)
    documents |= {path.with_name(name): data for name, data in bundle.data.items()}
    progress(pages, pages)
    return documents


COMMAND = Command(
    "worksheet",
    "[INPUT...]",
    worksheet,
    made_from("page", "json", "quiz"),
    common="method questions points size variants seed lang output",
    examples=["scores --method single", "--method ward --variants 3 -o quiz/"],
)
