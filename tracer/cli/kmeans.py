"""`tracer kmeans`."""

from functools import partial
from typing import Any

from tracer.analysis import group_name
from tracer.cli.command import Command
from tracer.cli.output import (
    STANDARD_OUTPUT,
    deliver,
    formatted,
)
from tracer.cli.terminal import Terminal, first_few
from tracer.exact import plain_text
from tracer.render.document import by_group
from tracer.render.maths.grids import cell
from tracer.render.teaching.kmeans import kmeans_page, run_document
from tracer.teach.kmeans import Run, load_kmeans, run_kmeans
from tracer.wording import say

FIRST_CLUSTERS, FIRST_MEMBERS = 20, 6  # that the terminal lists


def kmeans(arguments: list[str], values: dict[str, Any], terminal: Terminal) -> int:
    problem = load_kmeans(arguments[0], values)
    options, name = problem.options, f"{problem.name}.kmeans"
    terminal.lang = options.message_language
    with terminal.progress() as progress:
        runs = run_kmeans(problem, progress)
        json = partial(by_group, runs, run_document, terminal.lang)
        documents = formatted(name, options, partial(kmeans_page, runs), json)
    terminal.aside(runs[0].dataset.reading)
    terminal.notes(note for run in runs for note in run.notes)
    if STANDARD_OUTPUT not in documents:
        for run in runs:
            _list_clusters(run, terminal)
    deliver(documents, problem.files, terminal)
    return 0


def _list_clusters(run: Run, terminal: Terminal) -> None:
    precision, last = run.options.precision, run.last
    rows = [
        [
            str(j + 1),
            first_few([run.data.labels[row] for row in members], FIRST_MEMBERS),
            str(len(members)),
            cell(last.sums_of_squares[j], precision).text,
        ]
        for j, members in enumerate(last.members[:FIRST_CLUSTERS])
    ]
    if run.k > FIRST_CLUSTERS:
        rows.append(["…", "", "", ""])
    if run.dataset.by:
        terminal.line(group_name(run.dataset))
    keys = ("round.cluster", "terminal.members", "terminal.size", "terminal.squares")
    terminal.table([say(terminal.lang, f"kmeans.{key}") for key in keys], rows, numbers=2)
    within = plain_text(last.within, precision)
    terminal.say("kmeans.terminal.total", count=len(run.rounds), within=within)


COMMAND = Command("kmeans", "INPUT", kmeans, formats=("html", "json", "pdf"))
