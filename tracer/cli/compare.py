"""`tracer compare`."""

from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.report import Report
from tracer.cli.terminal import Terminal, first_few
from tracer.formats import made_from
from tracer.formats.results import comparison_forms
from tracer.pages.comparison.side_by_side import correlation_cells
from tracer.pages.heights import height_caption
from tracer.pipeline.comparison import compare_methods
from tracer.reading.problem import load
from tracer.results.comparison import Comparison
from tracer.wording import say

FIRST_MEMBERS, FIRST_SIZES = 4, 8  # that the terminal lists


def compare(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    problem = load(arguments[0], values)
    report = Report(compare_methods, comparison_forms, _summarise)
    return report.run(problem, f"{problem.name}.compare", terminal)


def _summarise(comparison: Comparison, terminal: Terminal) -> None:
    _list_methods(comparison, terminal)
    for hierarchy in comparison.dividing:
        terminal.say("compare.terminal.divides", method=hierarchy.method.title)
    if len(comparison.merging) > 1:
        _tell_divergence(comparison, terminal)


def _list_methods(comparison: Comparison, terminal: Terminal) -> None:
    lang, precision = terminal.lang, comparison.options.precision
    rows = [
        [
            a.method.title.text(lang),
            first_few(list(map(str, a.cut(a.k or 2).sizes)), FIRST_SIZES),
            height_caption(a.heights[-1], precision),
            correlation.text,
        ]
        for a, correlation in zip(
            comparison.hierarchies, correlation_cells(comparison), strict=True
        )
    ]
    keys = ("method", "cuts.sizes", "terminal.last-height", "measures.cophenetic")
    terminal.table([say(lang, f"compare.{key}") for key in keys], rows, numbers=2)


def _tell_divergence(comparison: Comparison, terminal: Terminal) -> None:
    if not comparison.divergences:
        terminal.say("compare.terminal.agree")
        return
    divergence, labels = comparison.divergences[0], comparison.dataset.labels
    key = "compare.terminal.tie" if divergence.nearest_in_all else "compare.terminal.part"
    terminal.say(key, step=divergence.step + 1)
    for pair, hierarchies in divergence.choices.items():
        one, other = (
            first_few([labels[row] for row in cluster], FIRST_MEMBERS) for cluster in pair
        )
        methods = [hierarchy.method.title for hierarchy in hierarchies]
        terminal.say("compare.terminal.choice", one=one, other=other, methods=methods)


COMMAND = Command(
    "compare",
    "INPUT",
    compare,
    formats=made_from("page", "json"),
    common="methods metric clusters standardize lang output",
    examples=["scores", "chaining --methods single,complete -k 2"],
)
