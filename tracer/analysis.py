"""One way through: read, prepare, cluster, cut. Pages, JSON and marking all start from an Analysis."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.data.problem import Problem
from tracer.data.reading import read
from tracer.data.records import Cells, Dataset, Distances, Objects
from tracer.engine.loop import preferring, starting_matrix, trace
from tracer.engine.methods import Method, method_named
from tracer.engine.metrics import METRICS, Metric, metric_for
from tracer.engine.records import Trace
from tracer.engine.scales import SCALES
from tracer.engine.tree import Indices, Tree
from tracer.errors import InputError, Place
from tracer.exact import Precision, plain_text
from tracer.options import Options
from tracer.wording import Message

Progress = Callable[[int, int], None]  # merges done, and merges in all


@dataclass(frozen=True, eq=False)
class Analysis:
    problem: Problem
    dataset: Dataset
    tree: Tree
    working: Cells  # each merge's S, such as d_ward: exact values or floats
    distances: Distances | None = None  # these two are None on the floating-point path
    trace: Trace | None = None
    cycles: tuple[Any, ...] = ()  # of Hybrid Ward
    notes: tuple[Message, ...] = ()

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def labels(self) -> tuple[str, ...]:
        return self.dataset.labels

    @property
    def method(self) -> Method:
        return method_named(self.options.method)

    @property
    def metric(self) -> Metric:
        return metric_for(self.options.metric, self.method.squares)

    def heights_on(self, scale: str) -> Cells:
        return SCALES[scale].heights(self.working, self.method)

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
        # Stop at the first merge above the cut: any lower one after it builds on that merge.
        return len(self.labels) - int(np.logical_and.accumulate(self.below_cut).sum())

    @property
    def below_cut(self) -> NDArray[np.bool_]:
        cut: Any = self.options.cut
        return np.asarray(self.heights <= (cut if self.dataset.exact else float(cut)), dtype=bool)

    @cached_property
    def clusters(self) -> Indices | None:
        return None if self.k is None else self.tree.cut(self.k)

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
        given, heights = self.distances.cells[below], self.heights_on("distance")
        if (given == given[0]).all() or (heights == heights[0]).all():
            return None
        original = given.astype(np.float64) ** (0.5 if self.distances.squared else 1)
        cophenetic = heights.astype(np.float64)[self.tree.joining_steps()[below]]
        if not np.ptp(original) or not np.ptp(cophenetic):  # they differ, but not as floats
            return None
        return float(np.corrcoef(original, cophenetic)[0, 1])


def analyse(problem: Problem, progress: Progress | None = None) -> list[Analysis]:
    """One analysis, or one for each group of `--by`."""
    return [cluster(problem, dataset, progress) for dataset in datasets(problem)]


def datasets(problem: Problem) -> list[Dataset]:
    """The problem's objects, read and prepared."""
    return read(problem)


def cluster(problem: Problem, dataset: Dataset, progress: Progress | None = None) -> Analysis:
    options = problem.options
    if options.clusters and options.clusters > len(dataset.labels):
        raise InputError(
            "analysis.too-many-clusters", Place("-k"), k=options.clusters, n=len(dataset.labels)
        )
    if isinstance(dataset.objects, Distances) and options.metric != "euclidean":
        raise InputError("analysis.metric-for-matrix", Place("--metric"))
    analysis = (
        _exactly(problem, dataset) if dataset.exact else _in_floats(problem, dataset, progress)
    )
    if dataset.order_values is not None:
        analysis = replace(analysis, tree=analysis.tree.ordered_by(list(dataset.order_values)))
    return replace(analysis, notes=(*dataset.notes, *analysis.notes, *_cut_notes(analysis)))


def measure(objects: Objects, metric: Metric = METRICS["euclidean"]) -> Distances:
    if isinstance(objects, Distances):
        return objects
    return Distances(
        objects.labels, metric.gathered(objects.cells, objects.divisors), metric.rooted
    )


def rows_of(labels: tuple[str, ...], wanted: tuple[str, ...], option: str) -> list[int]:
    """The rows of the objects that an option names."""
    for label in wanted:
        if label not in labels:
            raise InputError("analysis.unknown-label", Place(option), label=label, labels=labels)
    return [labels.index(label) for label in wanted]


def _exactly(problem: Problem, dataset: Dataset) -> Analysis:
    options, labels = problem.options, dataset.labels
    method = method_named(options.method)
    distances = measure(dataset.objects, metric_for(options.metric, method.squares))
    try:
        start = starting_matrix(distances.cells.tolist(), distances.squared, method)
    except ValueError:
        raise InputError("analysis.nested-roots", method=method.name) from None
    # With --by, a preference concerns only the group that holds both objects.
    wanted = [pair for pair in options.prefer if not dataset.by or set(pair) <= set(labels)]
    preferences = [(a, b) for a, b in (rows_of(labels, pair, "--prefer") for pair in wanted)]
    log = trace(start, method, preferring(preferences))
    notes = tuple(
        Message("analysis.unused-preference", one=labels[a], other=labels[b])
        for a, b in preferences
        if not any(merge.ties and merge.pair.unites(a, b) for merge in log.merges)
    )
    working = np.array([merge.value for merge in log.merges], dtype=object)
    return Analysis(problem, dataset, log.tree, working, distances, log, notes=notes)


def _in_floats(problem: Problem, dataset: Dataset, progress: Progress | None) -> Analysis:
    from tracer import large  # SciPy takes longer to import than a small problem takes to solve

    if problem.options.prefer:
        raise InputError("analysis.exact-only", Place("--prefer"))
    linkage, cycles = large.cluster(dataset.objects, problem.options, progress)
    divisor = method_named(problem.options.method).divisor
    working = linkage[:, 2] ** 2 / divisor if divisor else linkage[:, 2]
    note = Message("analysis.floating-point", n=f"{len(dataset.labels):,}")
    return Analysis(
        problem, dataset, Tree.from_linkage(linkage), working, cycles=tuple(cycles), notes=(note,)
    )


def _cut_notes(analysis: Analysis) -> list[Message]:
    cut, k = analysis.options.cut, analysis.k
    if cut is None or k is None or analysis.below_cut.sum() == len(analysis.labels) - k:
        return []
    return [Message("analysis.cut-across-inversion", cut=plain_text(cut, Precision()), k=k)]
