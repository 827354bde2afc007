"""`tracer kmeans`."""

from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.report import Report
from tracer.cli.terminal import Terminal, first_few
from tracer.exact import plain_text
from tracer.formats import made_from
from tracer.formats.results import kmeans_forms
from tracer.pages.tables import cell
from tracer.pipeline.kmeans import load_kmeans, study_kmeans
from tracer.results.kmeans import Run, Study
from tracer.wording import say

FIRST_CLUSTERS, FIRST_MEMBERS = 20, 6  # that the terminal lists


def kmeans(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    problem = load_kmeans(arguments[0], values)
    report = Report(study_kmeans, kmeans_forms, _list_runs)
    return report.run(problem, f"{problem.name}.kmeans", terminal)


def _list_runs(study: Study, terminal: Terminal) -> None:
    for number, run in enumerate(study.runs, start=1):
        if len(study.runs) > 1:
            terminal.say("kmeans.answer.from", number=number)
        _list_clusters(run, terminal)
        if run.start.restarts > 1:
            reached = len(run.start.endings[0].restarts)
            terminal.say("kmeans.terminal.restarts", count=run.start.restarts, reached=reached)


def _list_clusters(run: Run, terminal: Terminal) -> None:
    precision, last = run.options.precision, run.last
    rows = [
        [
            str(j + 1),
            first_few([run.names[row] for row in members], FIRST_MEMBERS),
            str(len(members)),
            cell(last.sums_of_squares[j], precision).text,
        ]
        for j, members in enumerate(last.members[:FIRST_CLUSTERS])
    ]
    if run.k > FIRST_CLUSTERS:
        rows.append(["…", "", "", ""])
    keys = ("terminal.cluster", "terminal.members", "terminal.size", "terminal.squares")
    terminal.table([say(terminal.lang, f"kmeans.{key}") for key in keys], rows, numbers=2)
    within = plain_text(last.within, precision)
    terminal.say("kmeans.terminal.total", count=len(run.rounds), within=within)


COMMAND = Command(
    "kmeans",
    "INPUT",
    kmeans,
    formats=made_from("page", "json", "csv", "xlsx"),
    common="clusters start start_clusters restarts seed standardize lang output",
    examples=["scores --start 1,5", "sake -k 2 --start random --restarts 10 --seed 1"],
)
