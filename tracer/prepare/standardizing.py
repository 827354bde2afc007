"""Standardising: by columns, by rows, by both, to the range 0–1, or robustly over all cells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from math import sqrt
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Cells, Dataset, Floats, Observations, Preparation
from tracer.errors import InputError, Place
from tracer.exact import Rational
from tracer.exact import sqrt as exact_sqrt
from tracer.exact.kept import kept, kept_divisors, kept_root
from tracer.exact.lattice import Lattice, ratios, whole_columns
from tracer.metrics import Metric
from tracer.options import Options
from tracer.prepare.huber import K, huber
from tracer.prepare.numbers import denoised, floats, like
from tracer.prepare.step import after, table_of
from tracer.wording import Message


@dataclass(frozen=True, eq=False)
class Standardized(Preparation):
    """The three fields of `Moments` have an entry a column or a row, or one for all the cells."""

    kind: ClassVar[str] = "standardized"

    by: str  # columns, range, rows, both or all
    robust: bool
    ddof: int
    before: Observations
    means: Cells
    variances: Cells
    ordinary: NDArray[np.bool_]
    row_means: Cells | None = None  # these two for `both`, whose `means` holds the grand mean
    column_means: Cells | None = None
    deviations: Cells | None = None  # if the exact cells are divided by them; rounded if need be
    rounded_divisors: tuple[Rational, ...] = ()  # in place of many deviations or variances

    @property
    def asked(self) -> Message:
        way = "robust" if self.robust else f"{self.by}-{self.ddof}"
        return Message(f"prepare.asked.{way}")

    @property
    def names(self) -> tuple[str, ...]:
        """Of what each mean is the mean of; none if there is one for all the cells."""
        if self.by in ("columns", "range"):
            return self.before.variables
        return self.before.labels if self.by == "rows" else ()

    @property
    def standard_deviations(self) -> Cells:
        return np.sqrt(floats(self.variances)) if self.deviations is None else self.deviations

    @cached_property
    def centred(self) -> Cells:
        """The cells less their means."""
        return self._centred(slice(None))

    def _centred(self, rows: slice) -> Cells:
        cells = self.before.cells[rows]
        means = self.means[rows, None] if self.by == "rows" else self.means
        if self.row_means is not None:
            means = self.row_means[rows, None] + (self.column_means - self.means)
        return np.asarray(cells - means)

    def scores(self, rows: int | None = None) -> Floats:
        """The standard scores of every row, or of the first so many."""
        deviations = np.sqrt(floats(self.variances))
        if self.by == "rows":
            deviations = deviations[:rows, None]
        return floats(self.centred if rows is None else self._centred(slice(rows))) / deviations

    def first_values(self) -> Cells:
        """Those that the first mean and variance were worked from."""
        cells = self.before.cells
        return {"columns": cells[:, :1], "rows": cells[:1]}.get(self.by, cells).ravel()

    def first_clipping(self) -> tuple[float, float, int]:
        """The bounds at which Huber's estimate clips the first values, and how many it clips."""
        mean, reach = float(self.means[0]), K * float(self.variances[0]) ** 0.5
        clipped = np.abs(floats(self.first_values()) - mean) > reach
        return mean - reach, mean + reach, int(clipped.sum())


class Ranged(Standardized):
    """A column's minimum stands for its mean, and its range for its standard deviation."""


class Moments(NamedTuple):
    """One entry a column."""

    means: Cells
    variances: Cells
    ordinary: NDArray[np.bool_]  # Huber's estimates were asked for, but collapsed


def standardization(dataset: Dataset) -> Standardized | None:
    """The record of how the dataset was standardised, if it was."""
    return next((step for step in dataset.steps if isinstance(step, Standardized)), None)


def standardize(dataset: Dataset, options: Options) -> Dataset:
    table = table_of(dataset)
    if not table.variables:
        raise InputError("prepare.error.only-nominal", Place("--standardize"))
    if options.standardize in ("rows", "both") and len(table.variables) < 2:
        raise InputError("prepare.error.one-variable", Place("--standardize"))
    ways = {"columns": _columns, "range": _range, "rows": _rows, "both": _both, "none": _all}
    step = ways[options.standardize](table, options)
    if dataset.exact and step.by != "rows":
        step = _with_divisors(step, options.linkage_metric)
    return after(dataset, step, _scaled(step), _notes(step, table))


def _with_divisors(step: Standardized, metric: Metric) -> Standardized:
    """With what exact cells are divided by: the variances or, if it must be, their roots."""
    if step.deviations is None and not metric.takes_divisors:
        roots = [kept(exact_sqrt(variance)) for variance in step.variances]
        step = replace(step, deviations=np.array(roots, dtype=object))
    # Ranges are exact, and many pairs tie at a largest gap of exactly 1.
    if not step.names or (step.by == "range" and not metric.adds_terms):
        return step
    steps = step.before.lattice.steps
    if step.deviations is None:
        return replace(step, rounded_divisors=kept_divisors(list(step.variances), steps * steps))
    divisors = kept_divisors(list(step.deviations), steps)
    if divisors and step.by == "columns":  # the roots again, rounded so that more ties last
        roots = list(map(kept_root, step.variances, steps))
        divisors = kept_divisors(roots, steps) or tuple(roots)
    return replace(step, rounded_divisors=divisors)


def _varying(table: Observations) -> Observations:
    varies = table.ranges != 0
    if not varies.any():
        raise InputError("prepare.error.all-equal", Place("--standardize"))
    if varies.all():
        return table
    variables = tuple(compress(table.variables, varies))
    return Observations(table.labels, variables, table.cells[:, varies])


def _range(table: Observations, options: Options) -> Standardized:
    table = _varying(table)
    ranges = table.ranges
    moments = Moments(table.minima, ranges * ranges, np.zeros(len(ranges), dtype=bool))
    return Ranged("range", False, 1, table, *moments, deviations=ranges)


def _columns(table: Observations, options: Options) -> Standardized:
    table = _varying(table)
    return _record("columns", options, table, _moments(table.cells, options))


def _rows(table: Observations, options: Options) -> Standardized:
    cells = table.cells
    if constant := list(compress(table.labels, (cells == cells[:, :1]).all(axis=1))):
        raise InputError("prepare.error.constant-rows", Place("--standardize"), labels=constant)
    return _record("rows", options, table, _moments(cells.T, options))


def _both(table: Observations, options: Options) -> Standardized:
    cells = table.cells
    rows, columns, grand = (
        _moments(part, options).means for part in (cells.T, cells, cells.reshape(-1, 1))
    )
    centred = cells - rows[:, None] - (columns - grand)
    # Rounding error must not be scaled up into a pattern.
    exact = table.exact and not options.robust
    if np.ptp(floats(centred)) <= (0 if exact else np.abs(floats(cells)).max() * 1e-11):
        raise InputError("prepare.error.additive", Place("--standardize"))
    moments = _moments(centred.reshape(-1, 1), options)._replace(means=grand)
    return replace(_record("both", options, table, moments), row_means=rows, column_means=columns)


def _all(table: Observations, options: Options) -> Standardized:
    if (table.cells == table.cells[0, 0]).all():
        raise InputError("prepare.error.all-equal", Place("--robust"))
    return _record("all", options, table, _moments(table.cells.reshape(-1, 1), options))


def _moments(cells: Cells, options: Options) -> Moments:
    if options.robust:
        means, deviations, collapsed = huber(floats(cells))
        means = denoised(means, deviations)
        return Moments(like(cells, means), like(cells, deviations**2), collapsed)
    n = len(cells)
    if cells.dtype == object:  # exact, so the shorter formula loses nothing
        tops, units = whole_columns(cells)
        sums = tops.sum(axis=0)
        means = ratios(sums, n * units)
        squares = ratios(n * (tops * tops).sum(axis=0) - sums * sums, n * units * units)
    else:
        squares = cells.var(axis=0) * n
        means = denoised(cells.sum(axis=0) / n, np.sqrt(squares / n))
    return Moments(means, squares / (n - options.ddof), np.zeros(len(means), dtype=bool))


def _record(by: str, options: Options, table: Observations, moments: Moments) -> Standardized:
    return Standardized(by, options.robust, options.ddof, table, *moments)


def _notes(step: Standardized, given: Observations) -> Iterator[Message]:
    used = set(step.before.variables)
    if constant := [name for name in given.variables if name not in used]:
        yield Message("prepare.note.constant-columns", names=constant)
    if step.ordinary.any() and step.names:
        yield Message("prepare.note.collapsed", names=list(compress(step.names, step.ordinary)))
    elif step.ordinary.any():
        yield Message("prepare.note.collapsed-all")


def _scaled(step: Standardized) -> Observations:
    table = step.before
    if not table.exact:
        return replace(table, cells=step.scores())
    if step.by == "rows":
        return replace(table, cells=like(table.cells, _row_scores(step)))
    means = 0 if step.by == "both" else step.means
    table = replace(table, cells=step.centred) if step.by == "both" else table
    if step.deviations is None:
        # A column's mean cancels in x − y, so the working can keep the numbers as they were given.
        variances = np.broadcast_to(step.variances, len(table.variables))
        return replace(table, divisors=step.rounded_divisors or tuple(variances))
    counts, origins, steps = table.lattice
    divisors = np.array(step.rounded_divisors or step.deviations)
    scores = Lattice(counts, (origins - means) / divisors, steps / divisors)
    return replace(table, cells=scores.cells())


def _row_scores(step: Standardized) -> Floats:
    """Scores from their exact squares, so that proportional rows come out exactly alike."""

    def score(gap: Rational, variance: Rational) -> float:
        top = gap.numerator**2 * variance.denominator
        size = sqrt(int(top) / int(gap.denominator**2 * variance.numerator))
        return -size if gap.numerator < 0 else size

    rows = zip(step.centred, step.variances, strict=True)
    return np.array([[score(gap, variance) for gap in row] for row, variance in rows])
