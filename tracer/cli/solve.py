"""`tracer solve`."""

from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.report import Report
from tracer.cli.terminal import Terminal
from tracer.formats import made_from
from tracer.formats.results import solution_forms
from tracer.pages.tables import aligned, cell
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.problem import load
from tracer.results.hierarchy import Hierarchy, Unlogged
from tracer.wording import Message, say

LAST_MERGES = 20  # that the terminal lists
FIRST_MEMBERS = 4


def solve(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    problem = load(arguments[0], values)
    log = _list_cycles if problem.options.hybrid_log else None
    report = Report(cluster_problem, solution_forms, _list_merges, log)
    return report.run(problem, problem.name, terminal)


def _list_cycles(hierarchy: Hierarchy, terminal: Terminal) -> None:
    cycles = hierarchy.steps.cycles if isinstance(hierarchy.steps, Unlogged) else ()
    for number, cycle in enumerate(cycles, start=1):
        facts = vars(cycle) | {"number": number, "seconds": f"{cycle.seconds:.3f}"}
        terminal.aside(Message("cli.cycle", **facts))


def _list_merges(hierarchy: Hierarchy, terminal: Terminal) -> None:
    lang, tree, chosen = terminal.lang, hierarchy.tree, hierarchy.options.scale
    steps = range(max(0, tree.size - 1 - LAST_MERGES), tree.size - 1)
    divides = hierarchy.method.divides
    headings = (
        {"ward": "d_ward", "distance": "√(2·d_ward)"} if hierarchy.method.sums_squares else {}
    )
    headings.setdefault(chosen, say(lang, "cli.height", scale=chosen))
    precision = hierarchy.options.precision
    columns = [
        aligned([cell(h, precision) for h in hierarchy.heights_on(scale)[steps.start :]])
        for scale in headings
    ]

    def name(members: list[int]) -> str:
        labels = ", ".join(hierarchy.labels[row] for row in members[:FIRST_MEMBERS])
        return labels + (f", … ({len(members):,})" if len(members) > FIRST_MEMBERS else "")

    rows = [
        [
            str(hierarchy.step_numbers[step]),
            *map(name, sorted(tree.members(node).tolist() for node in tree.children[step])),
            *(c.text + "\u00a0" * round(c.padding + 0.1) for c in cells),
        ]
        for step, *cells in zip(steps, *columns, strict=True)
    ]
    if steps.start:
        terminal.aside(Message("splits.first" if divides else "cli.last-merges", count=LAST_MERGES))
    clusters = say(lang, "splits.parts" if divides else "solve.results.clusters")
    fixed = [say(lang, "solve.results.step"), clusters, ""]
    terminal.table(
        [*fixed, *headings.values()], rows[:: -1 if divides else 1], numbers=len(headings)
    )


COMMAND = Command(
    "solve",
    "INPUT",
    solve,
    formats=made_from("page", "json", "csv", "xlsx", "dendrograms"),
    common="method metric clusters standardize layout working numbers lang output",
    examples=["sake", "scores --method average -k 2 --layout brief --lang ko -o answer.pdf"],
)
