"""`tracer solve`."""

from functools import partial
from typing import Any

from tracer.analysis import Analysis, analyse, group_name
from tracer.cli.command import Command
from tracer.cli.output import (
    STANDARD_OUTPUT,
    Documents,
    deliver,
    formatted,
)
from tracer.cli.terminal import Terminal
from tracer.data.problem import load
from tracer.render.document import analysis_document, by_group
from tracer.render.maths.grids import aligned, cell
from tracer.render.solution.working import solution_page
from tracer.wording import Message, say

LAST_MERGES = 20  # that the terminal lists
FIRST_MEMBERS = 4


def solve(arguments: list[str], values: dict[str, Any], terminal: Terminal) -> int:
    problem = load(arguments[0], values)
    terminal.lang = problem.options.message_language
    with terminal.progress() as progress:
        analyses = analyse(problem, progress)
        documents = _documents(analyses, terminal.lang)
    terminal.aside(analyses[0].dataset.reading)
    terminal.notes(note for analysis in analyses for note in analysis.notes)
    if problem.options.hybrid_log:
        _list_cycles(analyses, terminal)
    if STANDARD_OUTPUT not in documents:
        for analysis in analyses:
            _list_merges(analysis, terminal)
    deliver(documents, problem.files, terminal)
    return 0


def _documents(analyses: list[Analysis], lang: str) -> Documents:
    name, options = analyses[0].problem.name, analyses[0].options

    def csv() -> str:
        from tracer.render.tables import saved_table

        return saved_table(analyses, options.table)

    json = partial(by_group, analyses, analysis_document, lang)
    return formatted(name, options, partial(solution_page, analyses), json, csv)


def _list_cycles(analyses: list[Analysis], terminal: Terminal) -> None:
    for analysis in analyses:
        for number, cycle in enumerate(analysis.cycles, start=1):
            facts = vars(cycle) | {"number": number, "seconds": f"{cycle.seconds:.3f}"}
            terminal.aside(Message("cli.cycle", **facts))


def _list_merges(analysis: Analysis, terminal: Terminal) -> None:
    lang, tree, chosen = terminal.lang, analysis.tree, analysis.options.scale
    steps = range(max(0, tree.size - 1 - LAST_MERGES), tree.size - 1)
    headings = {"ward": "d_ward", "distance": "√(2·d_ward)"} if analysis.method.is_ward else {}
    headings.setdefault(chosen, say(lang, "cli.height", scale=chosen))
    precision = analysis.options.precision
    columns = [
        aligned([cell(h, precision) for h in analysis.heights_on(scale)[steps.start :]])
        for scale in headings
    ]

    def name(members: list[int]) -> str:
        labels = ", ".join(analysis.labels[row] for row in members[:FIRST_MEMBERS])
        return labels + (f", … ({len(members):,})" if len(members) > FIRST_MEMBERS else "")

    rows = [
        [
            str(step + 1),
            *map(name, sorted(tree.members(node).tolist() for node in tree.children[step])),
            *(c.text + "\u00a0" * round(c.padding + 0.1) for c in cells),
        ]
        for step, *cells in zip(steps, *columns, strict=True)
    ]
    if analysis.dataset.by:
        terminal.line(group_name(analysis.dataset))
    if steps.start:
        terminal.aside(Message("cli.last-merges", count=LAST_MERGES))
    fixed = [say(lang, "solve.results.step"), say(lang, "solve.results.clusters"), ""]
    terminal.table([*fixed, *headings.values()], rows, numbers=len(headings))


COMMAND = Command("solve", "INPUT", solve, formats=("html", "json", "pdf", "csv"))
