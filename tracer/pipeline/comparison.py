"""From a problem to its hierarchy under each of several linkages."""

from dataclasses import replace

from tracer.dataset import MOST_EXACT_OBJECTS
from tracer.engine.linkages import method_named
from tracer.engine.loop import without_collection
from tracer.errors import InputError, Place
from tracer.options.commands import restricted_to
from tracer.pipeline.datasets import datasets
from tracer.pipeline.hierarchical import cluster
from tracer.progress import Progress
from tracer.reading.problem import Problem, varied
from tracer.results.comparison import Comparison
from tracer.results.hierarchy import Hierarchy

MAIN_METHODS = ("single", "complete", "average", "centroid", "ward")


@without_collection()
def compare_methods(problem: Problem, progress: Progress | None = None) -> list[Comparison]:
    """One comparison, or one for each group of `--by`."""
    options = problem.options
    methods = tuple(dict.fromkeys(options.methods or MAIN_METHODS))
    if len(methods) < 2:
        raise InputError("compare.error.one-method", Place("--methods"))
    # Each method takes its usual scale. Of a problem file's scales, only `distance` suits them all.
    own = restricted_to("compare", options)
    if "scale" in options.given:
        cut = options.cut if options.scale == "distance" else None
        own = own.changed(cut=cut).with_values({"scale": "distance"})
    problem = replace(problem, options=own)
    groups, comparisons = datasets(problem), list[Comparison]()
    for dataset in groups:
        if not dataset.exact:
            n, place = f"{len(dataset.labels):,}", Place(problem.name)
            raise InputError("compare.error.too-large", place, n=n, most=MOST_EXACT_OBJECTS)
        hierarchies: list[Hierarchy] = []
        for name in methods:
            # Choices between tied merges mean nothing to a method that divides.
            prefer = () if method_named(name).divides else own.prefer
            attempt = varied(problem, method=name, prefer=prefer)
            hierarchies.append(cluster(attempt, dataset, earlier=hierarchies))
            if progress:
                done = len(comparisons) * len(methods) + len(hierarchies)
                progress(done, len(groups) * len(methods))
        comparisons.append(Comparison(problem, dataset, tuple(hierarchies)))
    return comparisons
