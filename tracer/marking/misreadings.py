"""Mistakes before any arithmetic: the data or the labels are not those that were given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations, islice

import numpy as np

from tracer.dataset import Floats, Observations
from tracer.engine.loop import starting_matrix
from tracer.engine.trace import Square
from tracer.exact import Rational, Value, round_to
from tracer.exact.kept import kept
from tracer.marking.coordinates import for_cells
from tracer.marking.distances import Measure, measuring
from tracer.marking.explanations import Mistake
from tracer.prepare.standardizing import standardization
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

# What a variable may be divided by, in place of its standard deviation.
_DIVISORS: dict[str, Callable[[Floats, int], Floats]] = {
    "variance": lambda x, ddof: x.var(axis=0, ddof=ddof),
    "variance-otherwise": lambda x, ddof: x.var(axis=0, ddof=1 - ddof),
    "mean": lambda x, _: x.mean(axis=0),
    "greatest": lambda x, _: x.max(axis=0),
    "undivided": lambda x, _: x.std(axis=0) * len(x) ** 0.5,
    "absolute": lambda x, _: abs(x - x.mean(axis=0)).mean(axis=0),
    "whole": lambda x, ddof: x.std(axis=0, ddof=ddof).round(),
    "tenths": lambda x, ddof: x.std(axis=0, ddof=ddof).round(1),
    "pooled": lambda x, ddof: np.full(x.shape[1], x.std(ddof=ddof)),
}


def label_mistakes(hierarchy: Hierarchy, right: Replay) -> Iterator[Mistake]:
    """The right work, under other objects' names."""
    labels, n, start = hierarchy.labels, len(right.start), right.start

    def mistake(rows: Sequence[int], wording: str, **facts: str) -> Mistake:
        moved = [[start[max(a, b)][min(a, b)] for b in rows[:i]] for i, a in enumerate(rows)]
        return Mistake("labels-mixed", replace(right, start=moved), wording, facts)

    for a, b in combinations(range(n), 2):
        rows = [b if row == a else a if row == b else row for row in range(n)]
        yield mistake(rows, "found", one=labels[a], other=labels[b])
    yield mistake(hierarchy.tree.order.tolist(), "leaves")
    yield mistake(range(n - 1, -1, -1), "reversed")
    yield from (mistake([(row + step) % n for row in range(n)], "shifted") for step in (1, -1))
    if hierarchy.dataset.table is None:
        by_columns = iter([start[b][a] for a, b in combinations(range(n), 2)])
        refilled: Square = [list(islice(by_columns, i)) for i in range(n)]
        yield Mistake("other-data", replace(right, start=refilled), "triangle")


def data_mistakes(hierarchy: Hierarchy, measure: Measure, right: Replay) -> Iterator[Mistake]:
    table, n = measure.table, len(right.start)
    variables = range(len(table.variables))

    mistakes = partial(with_table, hierarchy, right, "other-data")

    for j, name in enumerate(table.variables if len(variables) > 1 else ()):
        yield from mistakes(_columns(table, [k for k in variables if k != j]), "without", name=name)
        yield from mistakes(_columns(table, [j]), "only", name=name)
    if step := standardization(hierarchy.dataset):
        given, ddof = step.before.cells.astype(float), step.ddof
        scalings = [(key, "", divisor(given, ddof)) for key, divisor in _DIVISORS.items()]
        for j, name in enumerate(step.before.variables):
            is_left = np.arange(given.shape[1]) == j
            scalings.append(("but", name, np.where(is_left, 1, given.std(axis=0, ddof=ddof))))
        for key, name, divisors in scalings if step.by == "columns" else ():
            if divisors.all():
                scaled = replace(
                    step.before, cells=for_cells(kept)(given / divisors), divisors=None
                )
                yield from with_table(
                    hierarchy, right, "other-standardization", scaled, key, name=name
                )
        return
    numbers = np.array([Rational(row + 1) for row in range(n)], dtype=object)
    cells = np.column_stack([table.cells, numbers])
    yield from mistakes(Observations(table.labels, (*table.variables, ""), cells), "numbered")
    changes: dict[str, Callable[[Value], Value]] = {
        "unsigned": lambda x: max(x, -x),
        "rounded": lambda x: round_to(x, 0),
        "cut": lambda x: Rational(int(float(x))),
    }
    for wording, change in changes.items():
        if ((cells := for_cells(change)(table.cells)) != table.cells).any():
            yield from mistakes(replace(table, cells=cells), wording)


def with_table(
    hierarchy: Hierarchy, right: Replay, cause: str, table: Observations, wording: str, **facts: str
) -> list[Mistake]:
    """Nothing, if the metric refuses the table."""
    with suppress(ValueError):
        distances = hierarchy.metric.distances(table)
        start = starting_matrix(distances.cells.tolist(), distances.squared, right.method)
        lines = measuring(hierarchy, table, hierarchy.metric)
        return [Mistake(cause, replace(right, start=start), wording, facts, lines=lines)]
    return []


def _columns(table: Observations, kept: list[int]) -> Observations:
    divisors = table.divisors and tuple(table.divisors[j] for j in kept)
    variables = tuple(table.variables[j] for j in kept)
    return Observations(table.labels, variables, table.cells[:, kept], divisors)
