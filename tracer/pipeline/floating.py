"""Clustering in floating point: which algorithm takes the problem. Importing this imports SciPy."""

from tracer.dataset import MOST_EXACT_OBJECTS, Floats, Objects, Observations
from tracer.engine.large import square
from tracer.engine.large.fast import fast_ward
from tracer.engine.large.hybrid import Cycle, hybrid_ward
from tracer.engine.large.matrix import MOST_OBJECTS, distance_matrix, matrix_linkage
from tracer.engine.large.single import single_linkage
from tracer.engine.linkages import FLOATING_WARD
from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.progress import Progress

_QUICK_IN_SCIPY = 6000  # objects, in about a second


def linkage_in_floats(
    objects: Objects, options: Options, progress: Progress | None = None
) -> tuple[Floats, tuple[Cycle, ...]]:
    """SciPy's linkage matrix, on the `distance` scale, and the cycles if Hybrid Ward made it."""
    method, place = options.linkage, Place("--method")
    metric = options.linkage_metric
    if metric.suits_centroids and isinstance(objects, Observations) and method.extreme is min:
        merges = single_linkage(objects.points(), progress)
        if not metric.is_root:  # squared distances come in the same order
            merges[:, 2] **= 2
        return merges, ()
    if metric.suits_centroids and isinstance(objects, Observations) and method.sums_squares:
        if not options.is_hybrid:
            return fast_ward(objects.points(), progress), ()
        hybrid = hybrid_ward(
            objects.points(),
            goal=options.hybrid_goal,
            cycles=options.hybrid_cycles,
            initial_k=options.hybrid_initial_k,
            pca_dim=options.hybrid_pca_dim,
            seed=options.seed or 0,
            progress=progress,
        )
        return hybrid.linkage, hybrid.cycles

    if options.method in FLOATING_WARD:
        if not isinstance(objects, Observations):
            raise InputError("large.needs-table", place, method=options.method)
        raise InputError("large.needs-euclidean", place, method=options.method, metric=metric.name)
    most = MOST_OBJECTS if method.in_scipy else MOST_EXACT_OBJECTS
    if method.divides or method.beta is not None:  # which have loops of our own
        most = square.MOST_OBJECTS
    if len(objects.labels) > most:
        sizes = {"n": f"{len(objects.labels):,}", "most": f"{most:,}"}
        raise InputError("large.too-many", place, method=method.name, **sizes)
    if method.divides:
        return square.divisive_linkage(distance_matrix(objects, metric)), ()
    if not method.in_scipy:
        return square.flexible_linkage(distance_matrix(objects, metric), method), ()
    if progress and len(objects.labels) > _QUICK_IN_SCIPY:
        progress(0, 0)
    return matrix_linkage(objects, method, metric), ()
