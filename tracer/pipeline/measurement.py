"""From a problem to its distances alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tracer.dataset import Cells, Dataset, Observations
from tracer.engine.loop import without_collection
from tracer.errors import InputError, Place
from tracer.exact import sqrt
from tracer.metrics import METRICS, Metric
from tracer.options import DECLARED, Options
from tracer.options.commands import restricted_to
from tracer.options.values import Several
from tracer.pipeline.datasets import prepared, rows_of
from tracer.prepare.step import table_of
from tracer.progress import Progress
from tracer.reading.problem import Problem, load, varied
from tracer.reading.reading import read
from tracer.results.measurement import Measured, Measurement

MOST_OBJECTS = 2000  # of whose every pair the distance is given


def load_with_metrics(source: Any, values: Mapping[str, Any]) -> tuple[Problem, tuple[str, ...]]:
    """The problem, and the names of its metrics: here `metric` may give several."""
    names: tuple[str, ...] = ()
    if values.get("metric") is not None:
        names = Several(DECLARED["metric"].kind).parse(values["metric"], Place("--metric"))
    # A power and a covariance matrix are each checked against the metric that takes them.
    powered, weighted = (_first(names, ability) for ability in ("takes_power", "uses_covariance"))
    problem = load(source, {**values, "metric": weighted, "power": None})
    covariance = problem.options.covariance
    problem = load(source, {**values, "metric": powered, "covariance": None})
    # No linkage is run, and one that squares would measure with another metric.
    options = restricted_to("distance", problem.options).changed(
        method="single", covariance=covariance
    )
    if "method" in problem.options.given and "statement" not in values:
        options = options.changed(statement=None)  # the file's question is about a tree
    return replace(problem, options=options), names or (options.metric,)


def measure(
    names: Sequence[str], problem: Problem, progress: Progress | None = None
) -> list[Measurement]:
    """One measurement, or one for each group of `--by` that holds a pair that was asked for."""
    groups = read(varied(problem, metric=_first(names, "takes_yes_no", "takes_words")))
    if groups[0].table is None:
        raise InputError("distances.error.matrix", Place(problem.name))
    found = {group: _pairs(group, problem.options) for group in groups}
    for one, other in problem.options.pair:
        if not any({one, other} <= set(group.labels) for group in groups):
            rows_of(sum((group.labels for group in groups), ()), (one, other), "--pair")
            raise InputError("distances.error.two-groups", Place("--pair"), one=one, other=other)
    return [
        _measurement(problem, names, group, pairs, progress)
        for group, pairs in found.items()
        if pairs or not problem.options.pair
    ]


def _first(names: Sequence[str], *abilities: str) -> str | None:
    """The first metric with the first ability that any has, or else the first of all."""
    return max(names, key=lambda n: [getattr(METRICS[n], each) for each in abilities], default=None)


def _pairs(group: Dataset, options: Options) -> tuple[tuple[int, int], ...]:
    if len(group.labels) == 2 and not options.pair:  # its one pair needs no table
        return ((0, 1),)
    own = (pair for pair in dict.fromkeys(options.pair) if set(pair) <= set(group.labels))
    return tuple((group.labels.index(one), group.labels.index(other)) for one, other in own)


def _measurement(
    problem: Problem,
    names: Sequence[str],
    group: Dataset,
    pairs: tuple[tuple[int, int], ...],
    progress: Progress | None,
) -> Measurement:
    rows = [*dict.fromkeys(row for pair in pairs for row in pair)] or [*range(len(group.labels))]
    if len(rows) > MOST_OBJECTS:
        sizes = {"n": f"{len(rows):,}", "most": f"{MOST_OBJECTS:,}"}
        raise InputError("distances.error.too-many", Place(problem.name), **sizes)
    parts = []
    for name in names:
        options = _options_for(name, names, problem.options)
        dataset = prepared(group, options)
        table = table_of(dataset)
        metric = options.own_metric.fitted(table)
        chosen = replace(
            table, labels=tuple(table.labels[i] for i in rows), cells=table.cells[rows]
        )
        parts.append(Measured(metric, dataset, _distances(chosen, metric, progress)))
    return Measurement(problem, tuple(rows), pairs, tuple(parts))


def _options_for(name: str, names: Sequence[str], options: Options) -> Options:
    """A `ddof` that only another metric's covariances need is not this one's to refuse."""
    spare = options.standardize == "none" and any(METRICS[n].uses_covariance for n in names)
    ddof = Options.ddof if spare and not METRICS[name].uses_covariance else options.ddof
    return options.changed(metric=name, ddof=ddof)


def _distances(table: Observations, metric: Metric, progress: Progress | None) -> Cells:
    if not table.exact:
        from tracer.engine.large.matrix import distance_matrix  # which imports SciPy

        return distance_matrix(table, metric)
    cells = metric.distances(table, progress).cells
    if metric.is_root:
        below = np.tril_indices(len(cells), -1)
        with without_collection():
            cells[below] = cells.T[below] = list(map(sqrt, cells[below]))
    return cells
