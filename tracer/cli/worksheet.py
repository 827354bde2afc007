"""`tracer worksheet`."""

from functools import partial
from typing import Any

from tracer.cli.command import Command
from tracer.cli.output import STANDARD_OUTPUT, deliver, page_documents
from tracer.cli.terminal import Terminal
from tracer.render.worksheet import key_page, problem_files, sheet_page
from tracer.teach.handout import make_handout
from tracer.wording import Message


def worksheet(arguments: list[str], values: dict[str, Any], terminal: Terminal) -> int:
    with terminal.progress() as progress:
        handout = make_handout(arguments, values, progress)
        name, options, notes = handout.name, handout.options, list(handout.notes)
        documents = page_documents(name, partial(sheet_page, handout), options, "sheet")
        if STANDARD_OUTPUT in documents:
            notes.append(Message("worksheet.note.sheet-only"))
        else:
            folder = next(iter(documents)).parent
            documents |= page_documents(name, partial(key_page, handout), options, "key")
            documents |= {folder / file: text for file, text in problem_files(handout).items()}
    terminal.notes(notes)
    if handout.fresh and "seed" not in values:
        terminal.aside(Message("worksheet.note.seed", seed=options.seed))
    deliver(documents, handout.files, terminal)
    return 0


COMMAND = Command(
    "worksheet",
    "[INPUT...]",
    (
        *("read", "prepare", "method", "metric", "prefer", "seed", "scale", "clusters", "cut"),
        *("order_by", "digits", "title", "statement", "start", "methods", "worksheet", "generate"),
        *("lang", "format", "output"),
    ),
    worksheet,
    formats=("html", "pdf"),
)
