"""`tracer problems`."""

from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.output import deliver, text_document
from tracer.cli.terminal import Terminal
from tracer.export.documents import json_text
from tracer.options import Options
from tracer.reading.problem import bundled, load
from tracer.wording import in_language, say


def problems(_: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    options = Options().with_values(values)
    lang = options.message_language
    listing = [
        {
            "name": problem.name,
            "title": in_language(problem.options.title or {}, lang),
            "method": "kmeans" if problem.options.starts_kmeans else problem.options.method,
            "teaches": in_language(problem.teaches, lang),
        }
        for problem in map(load, bundled())
    ]
    if options.format == "json":
        deliver(text_document("problems", json_text(listing), options), (), terminal)
    else:
        headings = [say(lang, f"cli.problems.{key}") for key in listing[0]]
        terminal.table(headings, [list(entry.values()) for entry in listing])
    return 0


COMMAND = Command("problems", "", problems, formats=("json",))
