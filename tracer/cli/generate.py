"""`tracer generate`."""

from pathlib import Path
from typing import Any

from tracer.cli.command import Command
from tracer.cli.output import deliver, destination, text_document
from tracer.cli.terminal import Terminal
from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.render.problem_file import problem_file
from tracer.teach import generation
from tracer.wording import Message


def generate(_: list[str], values: dict[str, Any], terminal: Terminal) -> int:
    options = generation.settled(Options().with_values(values))
    if options.variants and options.output == "-":
        raise InputError("worksheet.error.one-file", Place("-o -"))
    documents: dict[Path, str | bytes] = {}
    with terminal.progress() as progress:
        for number, problem in enumerate(generation.generate(options), start=1):
            text = problem_file(problem)
            if options.variants:
                variant = problem.name.rpartition("-")[2]
                path = destination(generation.name_for(options), options, "toml")
                documents[path.with_name(f"{path.stem}-{variant}.toml")] = text
                progress(number, options.variants)
            else:
                documents |= text_document(problem.name, text, options, "toml")
    if "seed" not in values:
        terminal.aside(Message("worksheet.note.seed", seed=options.seed))
    deliver(documents, (), terminal)
    return 0


COMMAND = Command(
    "generate",
    "",
    (
        *("data_format", "standardize", "ddof", "method", "metric", "seed", "scale", "clusters"),
        *("title", "statement", "generate", "lang", "output"),
    ),
    generate,
)
