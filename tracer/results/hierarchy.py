"""A hierarchy: the tree and its heights, whichever algorithm made them.

>>> from tracer.pipeline.hierarchical import cluster_problem
>>> from tracer.reading.problem import load
>>> [hierarchy] = cluster_problem(load([[0], [3], [10]], {"method": "single"}))
>>> print(*hierarchy.heights, hierarchy.cut(2).clusters)
3 7 ((0, 1), (2,))
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Cells, Dataset, Distances, Observations
from tracer.engine.divisive import Splitter
from tracer.engine.loop import starting_matrix, trace
from tracer.engine.methods import Method
from tracer.engine.scales import SCALES, Scale, scale_named, share_base
from tracer.engine.splits import Division
from tracer.engine.trace import Trace, Union
from tracer.engine.tree import Tree
from tracer.exact import Value
from tracer.metrics import Metric
from tracer.options import Options
from tracer.reading.problem import Problem, varied
from tracer.results.partition import Partition
from tracer.wording import Message

# How far a float height may be off: as a share of itself, and of the largest number in the data.
RELATIVE_ERROR, CANCELLATION_ERROR = 1e-11, 1e-14


@dataclass(frozen=True)
class Unlogged:
    """The steps of an algorithm that keeps no record of its single merges."""

    cycles: tuple[Any, ...] = ()  # of Hybrid Ward


@dataclass(frozen=True, eq=False)
class Hierarchy:
    problem: Problem
    dataset: Dataset
    tree: Tree
    working: Cells  # each merge's S, such as d_ward: exact values or floats
    steps: Trace | Division | Unlogged  # how the algorithm got there
    distances: Distances | None = None  # between the objects, if they were all kept
    notes: tuple[Message, ...] = ()
    columns: "Hierarchy | None" = None  # of the variables, with --two-way

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def labels(self) -> tuple[str, ...]:
        return self.dataset.labels

    @property
    def method(self) -> Method:
        return self.options.linkage

    @cached_property
    def metric(self) -> Metric:
        """That of `distances`. Under a squaring linkage, `sqeuclidean` is measured as Euclidean."""
        metric, table = self.options.linkage_metric, self.dataset.table
        return metric.fitted(table) if table else metric

    @property
    def scale(self) -> Scale:
        return SCALES[self.options.scale]

    @property
    def exact(self) -> bool:
        return self.dataset.exact

    @property
    def points(self) -> Observations | None:
        """The table, if the metric is one in which its clusters have centroids."""
        return self.dataset.table if self.metric.suits_centroids else None

    @property
    def has_trace(self) -> bool:
        """Whether every merge and every Lance–Williams update was logged."""
        return isinstance(self.steps, Trace)

    @property
    def trace(self) -> Trace:
        assert isinstance(self.steps, Trace), "ask `has_trace` first"
        return self.steps

    @property
    def has_splits(self) -> bool:
        """Whether it was divided from the top down, and every move was logged."""
        return isinstance(self.steps, Division)

    @property
    def division(self) -> Division:
        assert isinstance(self.steps, Division), "ask `has_splits` first"
        return self.steps

    @cached_property
    def splitter(self) -> Splitter:
        """For the average distances behind each move, and the other ways to split a cluster."""
        assert self.distances
        return Splitter(self.distances)

    @cached_property
    def unions(self) -> list[Union]:
        """The two clusters under each height, from the bottom up, whether merged or split."""
        assert not isinstance(self.steps, Unlogged), "ask `exact` first"
        return self.steps.unions

    @property
    def step_numbers(self) -> range:
        """For each height from the bottom up, the step (from 1) of the working that gives it."""
        numbers = range(1, len(self.labels))
        return numbers[::-1] if self.method.divides else numbers

    @cached_property
    def tied_steps(self) -> list[int]:
        """The steps (from 1, in the order of the working) at which a tie was broken."""
        if self.has_splits:
            tied = [bool(split.rivals) or any(split.ties) for split in self.division.splits]
        else:
            tied = [bool(merge.ties) for merge in self.trace.merges] if self.has_trace else []
        return [step for step, is_tied in enumerate(tied, start=1) if is_tied]

    def with_options(self, **changes: Any) -> "Hierarchy":
        """The same merges, shown or marked under other options."""
        return replace(self, problem=varied(self.problem, **changes))

    def heights_on(self, scale: str) -> Cells:
        return self._on(scale, self.working)

    def _on(self, scale: str, working: Cells) -> Cells:
        on = scale_named(scale)
        total = self.mean_start if on.share and not self.method.sums_squares else None
        return on.heights(working, self.method, total)

    @cached_property
    def mean_start(self) -> Any:
        """The mean of the first matrix, by which SAS divides."""
        if self.has_trace:
            return share_base(self.trace.start, self.method)
        from tracer.engine.large.matrix import condensed  # which imports SciPy

        distances = condensed(self.dataset.objects, self.metric)
        total = distances @ distances if self.method.squares else distances.sum()
        return float(total) / len(distances)

    @cached_property
    def heights(self) -> Cells:
        """On the scale that was asked for."""
        return self.heights_on(self.options.scale)

    @cached_property
    def linkage(self) -> NDArray[np.float64]:
        return self.tree.linkage(self.heights.astype(np.float64))

    @cached_property
    def k(self) -> int | None:
        """The number of clusters that `-k` or `--cut` leaves."""
        if self.options.cut is None:
            return self.options.clusters
        # After an inversion, a merge below the cut may need one above it. Neither is applied.
        return len(self.labels) - int(np.logical_and.accumulate(self.below_cut).sum())

    @property
    def below_cut(self) -> NDArray[np.bool_]:
        cut: Any = self.options.cut_height
        if self.exact:
            return np.asarray(self.heights <= cut, dtype=bool)
        return np.asarray(self._least_heights() <= float(cut) * (1 + RELATIVE_ERROR), dtype=bool)

    def _least_heights(self) -> Cells:
        """The heights less their rounding error: in floats, 30.1 − 30.0 is more than 0.1."""
        objects, distances = self.dataset.objects, self.heights_on("distance")
        numbers = objects.cells if isinstance(objects, Observations) else distances
        least = np.maximum(distances - np.abs(numbers).max() * CANCELLATION_ERROR, 0)
        working = SCALES["distance"].value(least, self.method)
        return self._on(self.options.scale, working)

    @property
    def cuts_across_inversion(self) -> bool:
        """Whether a merge below `--cut` builds on one above it."""
        if self.options.cut is None or self.k is None:
            return False
        return int(self.below_cut.sum()) != len(self.labels) - self.k

    def cut(self, k: int) -> Partition:
        return Partition(self.tree.cut(k), k)

    @cached_property
    def partition(self) -> Partition | None:
        """What `-k` or `--cut` leaves."""
        return None if self.k is None else self.cut(self.k)

    def unsquared_height(self) -> Value:
        """The last height that R gives if a rule for squares is run on the distances themselves."""
        assert self.distances
        method = self.method.unsquared()
        start = starting_matrix(self.distances.cells.tolist(), self.distances.squared, method)
        return trace(start, method).merges[-1].value

    @cached_property
    def inversions(self) -> list[int]:
        """The steps (from 0) that merge lower than the step before."""
        lower = np.asarray(self.working[1:] < self.working[:-1], dtype=bool)
        return [int(step) + 1 for step in np.flatnonzero(lower)]

    @cached_property
    def cophenetic_correlation(self) -> float | None:
        """Of the original distances with the merge heights; None if either does not vary."""
        if self.distances is None:
            return None
        below = np.tril_indices(len(self.labels), -1)
        original, heights = self.distances.floats[below], self.heights_on("distance")
        cophenetic = heights.astype(np.float64)[self.tree.joining_steps()[below]]
        if not np.ptp(original) or not np.ptp(cophenetic):
            return None
        return float(np.corrcoef(original, cophenetic)[0, 1])
