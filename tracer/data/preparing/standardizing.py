"""Standardising: by columns, by rows, by both, or robustly over all the cells at once."""

from dataclasses import dataclass, replace
from math import sqrt
from typing import ClassVar

import numpy as np

from tracer.data.preparing.huber import BETA, huber
from tracer.data.preparing.numbers import DIGITS, Floats, denoised, floats, like
from tracer.data.preparing.step import after, table_of
from tracer.data.records import Cells, Dataset, Observations, Preparation
from tracer.engine.metrics import METRICS
from tracer.errors import InputError, Place
from tracer.exact import Rational, round_significant
from tracer.exact import sqrt as exact_sqrt
from tracer.options import Options
from tracer.wording import Message


@dataclass(frozen=True, eq=False)
class Standardized(Preparation):
    """`means` and `variances` have an entry for each column or each row, or one for all cells."""

    kind: ClassVar[str] = "standardized"
    beta: ClassVar[float] = BETA

    by: str  # columns, rows, both or all
    robust: bool
    ddof: int
    before: Observations
    means: Cells
    variances: Cells
    centred: Cells  # the cells less their means
    exact: bool  # nothing was rounded
    row_means: Cells | None = None  # these two for `both`, whose `means` holds the grand mean
    column_means: Cells | None = None

    def scores(self) -> Floats:
        deviations = np.sqrt(floats(self.variances))
        return floats(self.centred) / (deviations[:, None] if self.by == "rows" else deviations)


def standardize(dataset: Dataset, options: Options) -> Dataset:
    if options.standardize == "none" and not options.robust:
        return dataset
    table = table_of(dataset)
    if not table.variables:
        raise InputError("prepare.error.only-nominal", Place("--standardize"))
    if options.standardize in ("rows", "both") and len(table.variables) < 2:
        raise InputError("prepare.error.one-variable", Place("--standardize"))
    by = options.standardize if options.standardize != "none" else "all"
    work = {"columns": _columns, "rows": _rows, "both": _both, "all": _all}[by]
    estimator = _Estimator(options.robust, options.ddof, [])
    step = work(table, estimator)

    squares = METRICS[options.metric].power == 2
    step = replace(step, exact=step.exact and squares and dataset.exact)
    return after(dataset, step, _scaled(step, squares), estimator.notes)


@dataclass(frozen=True)
class _Estimator:
    robust: bool
    ddof: int
    notes: list[Message]

    def moments(self, cells: Cells, names: tuple[str, ...] = ()) -> tuple[Cells, Cells]:
        """The mean and the variance of each column."""
        if not self.robust:
            means, squares = _means_and_squares(cells)
            return means, squares / (len(cells) - self.ddof)
        means, deviations, collapsed = huber(floats(cells))
        if collapsed.any():
            which = [names[i] for i in np.flatnonzero(collapsed)] if names else None
            self.notes.append(
                Message("prepare.note.collapsed", names=which)
                if which
                else Message("prepare.note.collapsed-all")
            )
        return like(cells, denoised(means, deviations)), like(cells, deviations**2)


def _means_and_squares(cells: Cells) -> tuple[Cells, Cells]:
    n = len(cells)
    if cells.dtype != object:
        return cells.mean(axis=0), cells.var(axis=0) * n
    sums = cells.sum(axis=0)
    return sums / n, (cells * cells).sum(axis=0) - sums * sums / n


def _columns(table: Observations, estimator: _Estimator) -> Standardized:
    varies = (table.cells != table.cells[0]).any(axis=0)
    if not varies.any():
        raise InputError("prepare.error.all-equal", Place("--standardize"))
    if not varies.all():
        names = np.array(table.variables, dtype=object)
        estimator.notes.append(Message("prepare.note.constant-columns", names=list(names[~varies])))
        table = Observations(table.labels, tuple(names[varies]), table.cells[:, varies])
    means, variances = estimator.moments(table.cells, table.variables)
    return _record("columns", estimator, table, means, variances, table.cells - means)


def _rows(table: Observations, estimator: _Estimator) -> Standardized:
    cells = table.cells
    constant = np.flatnonzero((cells == cells[:, :1]).all(axis=1))
    if constant.size:
        labels = [table.labels[row] for row in constant]
        raise InputError("prepare.error.constant-rows", Place("--standardize"), labels=labels)
    means, variances = estimator.moments(cells.T, table.labels)
    return _record("rows", estimator, table, means, variances, cells - means[:, None])


def _both(table: Observations, estimator: _Estimator) -> Standardized:
    cells = table.cells
    row_means, _ = estimator.moments(cells.T, table.labels)
    column_means, _ = estimator.moments(cells, table.variables)
    grand_mean, _ = estimator.moments(cells.reshape(-1, 1))
    centred = cells - row_means[:, None] - (column_means - grand_mean)
    # Rounding error must not be scaled up into a pattern.
    noise = (
        0 if cells.dtype == object and not estimator.robust else abs(floats(cells)).max() * 1e-11
    )
    if np.ptp(floats(centred)) <= noise:
        raise InputError("prepare.error.additive", Place("--standardize"))
    _, variance = estimator.moments(centred.reshape(-1, 1))
    record = _record("both", estimator, table, grand_mean, variance, centred)
    return replace(record, row_means=row_means, column_means=column_means)


def _all(table: Observations, estimator: _Estimator) -> Standardized:
    if (table.cells == table.cells[0, 0]).all():
        raise InputError("prepare.error.all-equal", Place("--robust"))
    mean, variance = estimator.moments(table.cells.reshape(-1, 1))
    return _record("all", estimator, table, mean, variance, table.cells - mean)


def _record(
    by: str, how: _Estimator, table: Observations, means: Cells, variances: Cells, centred: Cells
) -> Standardized:
    exact = by != "rows" and not how.robust
    return Standardized(by, how.robust, how.ddof, table, means, variances, centred, exact)


def _scaled(step: Standardized, squares: bool) -> Observations:
    table = step.before
    if table.cells.dtype != object:
        return replace(table, cells=step.scores())
    if step.by == "rows":
        return replace(table, cells=like(table.cells, _row_scores(step)))
    variances = np.broadcast_to(step.variances, len(table.variables))
    if not squares:
        deviations = [round_significant(exact_sqrt(v), DIGITS) for v in variances]
        return replace(table, cells=step.centred / np.array(deviations, dtype=object))
    # A column's mean cancels in x − y, so the working can keep the numbers as they were given.
    cells = step.centred if step.by == "both" else table.cells
    return replace(table, cells=cells, divisors=tuple(variances))


def _row_scores(step: Standardized) -> Floats:
    """Scores from their exact squares, so that proportional rows come out exactly alike."""

    def score(gap: Rational, variance: Rational) -> float:
        top = gap.numerator**2 * variance.denominator
        size = sqrt(int(top) / int(gap.denominator**2 * variance.numerator))
        return -size if gap.numerator < 0 else size

    rows = zip(step.centred, step.variances, strict=True)
    return np.array([[score(gap, variance) for gap in row] for row, variance in rows])
