"""From a problem to its hierarchy."""

from collections.abc import Sequence
from dataclasses import replace

from tracer.dataset import Dataset, Distances
from tracer.engine.divisive import Splitter, divide
from tracer.engine.linkages import EXACT_METHODS
from tracer.engine.loop import preferring, starting_matrix, trace
from tracer.engine.scales import SCALES
from tracer.engine.trace import Square
from tracer.engine.tree import Tree
from tracer.errors import InputError, Place
from tracer.exact import Precision, approximate, plain_text
from tracer.options import Options
from tracer.pipeline.datasets import datasets, rows_of
from tracer.pipeline.history import (
    MISFITS,
    choosing,
    from_centroids,
    require_same_heights,
    same_merges,
    undoing,
)
from tracer.pipeline.programs import as_the_program_does
from tracer.progress import Progress
from tracer.reading.history import History, read_history
from tracer.reading.problem import Problem, varied
from tracer.results.hierarchy import Hierarchy, Unlogged
from tracer.wording import Message

MOST_HEIGHT = 1e150  # its square is still a float


def cluster_problem(problem: Problem, progress: Progress | None = None) -> list[Hierarchy]:
    """One hierarchy, or one for each group of `--by`."""
    return cluster_groups(problem, datasets(problem), progress)


def cluster_groups(
    problem: Problem, groups: list[Dataset], progress: Progress | None = None
) -> list[Hierarchy]:
    """The same, for a caller that has read and prepared the problem's objects already."""
    options = problem.options
    is_open = "method" not in options.given and not options.like
    if options.history and is_open and all(g.exact for g in groups):
        return _by_the_saved_method(problem, groups)
    return [cluster(problem, dataset, progress) for dataset in groups]


def cluster(
    problem: Problem,
    dataset: Dataset,
    progress: Progress | None = None,
    earlier: Sequence[Hierarchy] = (),
) -> Hierarchy:
    """`earlier` hierarchies of this dataset lend what they have measured."""
    problem, dataset = as_the_program_does(problem, dataset)
    options = problem.options
    if options.clusters and options.clusters > len(dataset.labels):
        raise InputError(
            "pipeline.too-many-clusters", Place("-k"), k=options.clusters, n=len(dataset.labels)
        )
    if isinstance(dataset.objects, Distances) and options.metric != Options.metric:
        raise InputError("pipeline.metric-for-matrix", Place("--metric"))
    history = read_history(options.history, dataset.labels, dataset.by) if options.history else None
    if options.prefer and options.linkage.divides:
        raise InputError("pipeline.merges-only", Place("--prefer"))
    if dataset.exact:
        hierarchy = _exactly(problem, dataset, history, progress, earlier)
    else:
        hierarchy = _in_floats(problem, dataset, history, progress)
    if options.beta is not None and not approximate(hierarchy.working[-1]) < MOST_HEIGHT:
        raise InputError("pipeline.beta-overflows", Place("--beta"))
    notes = [*dataset.notes, *hierarchy.notes, *_cut_notes(hierarchy)]
    if history:
        require_same_heights(history, hierarchy)
        notes.append(Message("history.followed", file=history.source, method=options.method))
    if dataset.order_values is not None:
        hierarchy = replace(hierarchy, tree=hierarchy.tree.ordered_by(list(dataset.order_values)))
    columns = _of_the_variables(problem, dataset) if options.two_way else None
    return replace(hierarchy, notes=tuple(notes), columns=columns)


def _by_the_saved_method(problem: Problem, groups: list[Dataset]) -> list[Hierarchy]:
    """A history table does not say which method made it, so take the first that fits."""
    refusals: list[InputError] = []
    for name in dict.fromkeys((problem.options.method, *EXACT_METHODS)):
        if SCALES[problem.options.scale].suits(EXACT_METHODS[name]):
            attempt = varied(problem, method=name)
            try:
                return [cluster(attempt, dataset) for dataset in groups]
            except InputError as refusal:
                if refusal.cause.key not in MISFITS:
                    raise (refusals[0] if refusals else refusal) from None
                refusals.append(refusal)
    raise refusals[0]


def _of_the_variables(problem: Problem, dataset: Dataset) -> Hierarchy:
    """The same method on the transposed table, without the options that concern the objects."""
    from tracer.prepare.transposing import transposed

    own = problem.options
    method = "fast-ward" if own.is_hybrid else own.method
    kept = ("metric", "power", "beta", "scale", "digits", "lang")
    options = Options(method=method, **{name: getattr(own, name) for name in kept})
    return cluster(replace(problem, options=options), transposed(dataset, options))


def _exactly(
    problem: Problem,
    dataset: Dataset,
    history: History | None,
    progress: Progress | None,
    earlier: Sequence[Hierarchy],
) -> Hierarchy:
    method, metric = problem.options.linkage, problem.options.linkage_metric
    same = (own for own in earlier if own.dataset.objects is dataset.objects)
    alike = [own for own in same if own.metric == metric]
    distances = (alike and alike[0].distances) or metric.matrix_for(dataset.objects, progress)
    if method.divides:
        splitter = Splitter(distances)
        log = divide(splitter, undoing(history, splitter) if history else None)
        return Hierarchy(problem, dataset, log.tree, log.working, log, distances)
    starts = (a.trace.start for a in alike if a.has_trace and a.method.divisor == method.divisor)
    try:
        start = next(starts, None) or starting_matrix(
            distances.cells.tolist(), distances.squared, method
        )
    except ValueError:
        raise InputError("pipeline.nested-roots", method=method.name) from None
    return _merged(problem, dataset, history, distances, start)


def _merged(
    problem: Problem, dataset: Dataset, history: History | None, distances: Distances, start: Square
) -> Hierarchy:
    options, labels, method = problem.options, dataset.labels, problem.options.linkage
    # With --by, a preference concerns only the group that holds both objects.
    wanted = [pair for pair in options.prefer if not dataset.by or set(pair) <= set(labels)]
    preferences = [(a, b) for a, b in (rows_of(labels, pair, "--prefer") for pair in wanted)]
    log = trace(start, method, choosing(history) if history else preferring(preferences))
    notes = tuple(
        Message("pipeline.unused-preference", one=labels[a], other=labels[b])
        for a, b in preferences
        if not any(merge.ties and merge.pair.unites(a, b) for merge in log.merges)
    )
    return Hierarchy(problem, dataset, log.tree, log.working, log, distances, notes=notes)


def _in_floats(
    problem: Problem, dataset: Dataset, history: History | None, progress: Progress | None
) -> Hierarchy:
    # SciPy takes longer to import than a small problem takes to solve.
    from tracer.pipeline.floating import linkage_in_floats

    options, objects = problem.options, dataset.objects
    if options.prefer:
        raise InputError("pipeline.exact-only", Place("--prefer"))
    method = options.linkage
    notes = (Message("pipeline.floating-point", n=f"{len(dataset.labels):,}"),)
    if history and method.sums_squares and options.linkage_metric.suits_centroids and dataset.table:
        tree, working = from_centroids(history, dataset.table.points())
        return Hierarchy(problem, dataset, tree, working, Unlogged(), notes=notes)

    linkage, cycles = linkage_in_floats(objects, options, progress)
    tree = Tree.from_linkage(linkage)
    if history:
        tree = same_merges(history, tree, linkage[:, 2], method)
    working = SCALES["distance"].value(linkage[:, 2], method)
    return Hierarchy(problem, dataset, tree, working, Unlogged(cycles), notes=notes)


def _cut_notes(hierarchy: Hierarchy) -> list[Message]:
    cut, k = hierarchy.options.cut, hierarchy.k
    if cut is not None and hierarchy.cuts_across_inversion:
        return [Message("pipeline.cut-across-inversion", cut=plain_text(cut, Precision()), k=k)]
    step = len(hierarchy.labels) - (hierarchy.options.clusters or len(hierarchy.labels))
    if step and hierarchy.has_trace and hierarchy.trace.merges[step - 1].ties:
        return [Message("pipeline.cut-at-tie", step=step, k=k)]
    if step and hierarchy.has_splits and (k or 0) > 1:
        last = len(hierarchy.labels) - step - 1  # the split that leaves k clusters
        if hierarchy.division.splits[last - 1].rivals:
            return [Message("pipeline.cut-at-equal-diameters", step=last, k=k)]
    return []
