"""`tracer generate`."""

from pathlib import Path
from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.destinations import destination, is_stream, stem
from tracer.cli.output import deliver, text_document
from tracer.cli.terminal import Terminal
from tracer.errors import InputError, Place
from tracer.export.problem_file import problem_file
from tracer.handouts import generation
from tracer.options import Options
from tracer.wording import Message


def generate(_: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    options = generation.settled(Options().with_values(values))
    if options.variants and is_stream(options.output):
        raise InputError("worksheet.error.one-file", Place(f"-o {options.output}"))
    path = destination(generation.name_for(options), options, "toml")
    documents: dict[Path, str | bytes] = {}
    with terminal.progress() as progress:
        if options.variants:
            for problem in generation.generate(options, stem(path)):
                documents[path.with_name(f"{problem.name}.toml")] = problem_file(problem)
                progress(len(documents), options.variants)
        else:
            [problem] = generation.generate(options)
            documents |= text_document(problem.name, problem_file(problem), options, "toml")
    if "seed" not in values:
        terminal.aside(Message("worksheet.note.seed", seed=options.seed))
    deliver(documents, (), terminal)
    return 0


COMMAND = Command(
    "generate",
    "",
    generate,
    formats=("toml",),
    common="method size variables feature seed output",
    examples=["--method average --size 6 -o practice.toml"],
)
