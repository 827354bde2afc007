"""Two looks at a table of observations: R's `clusplot` and R's `summary`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tracer.dataset import Dataset, Observations
from tracer.exact import Precision
from tracer.formula import as_value
from tracer.pages.figures.scatter import Axis, Plane, Scatter
from tracer.pages.tables import Block, Cell, cell, grid
from tracer.pages.words import t
from tracer.results.ellipses import smallest_ellipse
from tracer.results.overview import Projection, clusplot_points, missing_count, six_numbers
from tracer.results.partition import Partition

FEW = 12  # objects, for which a small plot will do
MOST_POINTS = 2000  # that are drawn; the ellipses still go round all
MOST_OUTLINES = 30
MOST_VARIABLES = 30
STATISTICS = ("least", "lower", "median", "mean", "upper", "most")


@dataclass(frozen=True)
class ClusterPlot:
    picture: Scatter
    basis: str  # line, plane or correlation
    share: str | None  # of the variability, in per cent, if the axes are components that vary
    outlined: bool
    drawn: int | None  # how many points, if not all


class Overview:
    def __init__(self, dataset: Dataset, partition: Partition | None, digits: int | None) -> None:
        assert dataset.table
        self.dataset, self.plot = dataset, cluster_plot(dataset.table, partition, digits)
        self.summary, self.is_whole = summary_table(dataset, digits)


def cluster_plot(
    data: Observations, partition: Partition | None, digits: int | None = None
) -> ClusterPlot:
    n, p = data.cells.shape
    basis = ("line", "plane", "correlation")[min(p, 3) - 1]
    if p > 2:
        (points, share), axes = clusplot_points(data), component_axes()
    else:
        own = Projection(data)
        points, share, axes = own(data.cells), 0, list(map(Axis, data.variables, own.deviations))
    numbers = np.zeros(n, dtype=int) if partition is None else partition.numbers
    present = [] if partition is None else np.unique(numbers).tolist()
    outlined = present if len(present) <= MOST_OUTLINES else []
    outlines = {g: smallest_ellipse(points[numbers == g]) for g in outlined}
    extent = np.vstack([points, *(ellipse.corners for ellipse in outlines.values())])
    # At random, since rows often come in a repeating order; seeded, so that the page is the same.
    rows = (
        np.sort(np.random.default_rng(0).permutation(n)[:MOST_POINTS]) if n > MOST_POINTS else ...
    )
    picture = Plane(extent, axes, (400, 300) if n <= FEW else (540, 420)).plot(
        points[rows], numbers[rows].tolist(), data.labels, outlines=outlines
    )
    percent = Precision.of(digits).text(as_value(100 * share)) if share else None
    return ClusterPlot(
        picture, basis, percent, bool(outlines), MOST_POINTS if n > MOST_POINTS else None
    )


def component_axes() -> list[Axis]:
    return [Axis(t("kmeans.plot.component", number=number).plain) for number in (1, 2)]


def summary_table(dataset: Dataset, digits: int | None = None) -> tuple[list[Block], bool]:
    """Of the variables as they were given, a row each; and whether those are all."""
    data, precision = dataset.given, Precision.of(digits)
    if not isinstance(data, Observations) or not data.variables:
        return [], True
    if dataset.attributes and _is_map(dataset):  # a few cells of a map say nothing
        return [], True
    columns = data.cells.T[:MOST_VARIABLES]
    missing = [missing_count(column) for column in columns]
    rows: list[tuple[str, Sequence[Cell]]] = [
        (
            name,
            [cell(x, precision, exact_form=False) for x in six_numbers(column)]
            + [Cell(str(count))] * any(missing),
        )
        for name, column, count in zip(data.variables, columns, missing, strict=False)
    ]
    headings = [t(f"kmeans.summary.{name}") for name in STATISTICS + ("missing",) * any(missing)]
    return grid(headings, rows), len(rows) == len(data.variables)


def _is_map(dataset: Dataset) -> bool:
    from tracer.prepare.spatial import Wafer  # which only stacked data needs

    return Wafer.of(dataset.attributes) is not None
