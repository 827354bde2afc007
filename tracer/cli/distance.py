"""`tracer distance`."""

from functools import partial
from typing import Any

from tracer.cli.command import Arguments, Command
from tracer.cli.report import Report
from tracer.cli.terminal import Terminal
from tracer.formats import made_from
from tracer.formats.results import measurement_forms
from tracer.pages.heights import height_caption
from tracer.pipeline.measurement import load_with_metrics, measure
from tracer.results.measurement import Measurement
from tracer.wording import say

FIRST_PAIRS = 15  # that the terminal lists


def distance(arguments: Arguments, values: dict[str, Any], terminal: Terminal) -> int:
    problem, names = load_with_metrics(arguments[0], values)
    work = partial(measure, names)
    report = Report(work, measurement_forms, _summarise)
    return report.run(problem, f"{problem.name}.distance", terminal)


def _summarise(measurement: Measurement, terminal: Terminal) -> None:
    lang, labels, parts = terminal.lang, measurement.labels, measurement.parts
    precision, places = measurement.options.precision, measurement.places()
    rows = [
        [labels[i], labels[j], *(height_caption(p.distances[i, j], precision) for p in parts)]
        for i, j in places[:FIRST_PAIRS]
    ]
    sides = [say(lang, f"tables.column.{key}") for key in ("one", "other")]
    terminal.table([*sides, *(part.metric.title.text(lang) for part in parts)], rows, len(parts))
    if len(places) > FIRST_PAIRS:
        terminal.say("distances.first-pairs", shown=FIRST_PAIRS, count=f"{len(places):,}")


COMMAND = Command(
    "distance",
    "INPUT",
    distance,
    made_from("page", "json", "csv", "xlsx"),
    several=("metric",),
    common="metric pair standardize numbers lang output",
    examples=["scores", "scores --pair 1,3 --metric euclidean,manhattan,cosine"],
)
