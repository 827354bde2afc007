"""From a problem to its runs of k-means."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from tracer.dataset import MOST_EXACT_OBJECTS, Dataset, Observations
from tracer.engine.space import Space
from tracer.errors import InputError, Place
from tracer.metrics import METRICS
from tracer.options import Options
from tracer.options.commands import restricted_to
from tracer.pipeline.datasets import datasets
from tracer.pipeline.given_starts import START, START_CLUSTERS, given_starts, may_give, only_draws
from tracer.pipeline.starts import StartFinder
from tracer.progress import Progress
from tracer.reading.problem import Problem, load, varied
from tracer.results.kmeans import Run, Start, Study

MOST_STARTS = 10  # side by side; the page works each of them
# The elbow plot goes up to ELBOW clusters, or to two more than were asked for.
ELBOW, MOST_POINTS = 8, 12


def load_kmeans(source: Any, overrides: Mapping[str, Any]) -> Problem:
    """The problem. A new `k` or start replaces what a problem file has that cannot go with it."""
    problem, asked = load(source, overrides), Options().with_values(overrides)
    if asked.starts_kmeans:
        problem = varied(problem, start=asked.start, start_clusters=asked.start_clusters)
        if only_draws(asked, problem):
            return problem
        return varied(problem, clusters=asked.clusters, restarts=asked.restarts)
    if asked.clusters and not may_give(problem.options, asked.clusters):
        return varied(problem, start=(), start_clusters=(), restarts=asked.restarts)
    return problem


def study_kmeans(problem: Problem, progress: Progress | None = None) -> list[Study]:
    """One study, or one for each group of `--by`."""
    options = problem.options
    if not options.clusters and not options.starts_kmeans:
        raise InputError("kmeans.error.how-many", Place("-k"))
    if not METRICS[options.metric].suits_centroids:
        raise InputError("kmeans.error.metric", Place("--metric"), metric=options.metric)
    options = restricted_to("kmeans", options)
    if options.standardize != "none" and "numbers" not in options.given:
        options = options.changed(numbers="decimal")  # rescaling gives fractions such as 571/4505
    problem = replace(problem, options=options)
    return [_study(problem, dataset, progress) for dataset in datasets(problem)]


def run_kmeans(problem: Problem, progress: Progress | None = None) -> list[Run]:
    """The best run of each study."""
    return [study.best for study in study_kmeans(varied(problem, criteria=False), progress)]


def sheet_run(problem: Problem) -> Run:
    """The run that a sheet asks for. A student works from one start."""
    if (problem.options.restarts or 1) > 1:
        raise InputError("kmeans.error.sheet-restarts", Place(problem.name))
    [study] = study_kmeans(varied(problem, criteria=False))
    if len(study.runs) > 1:
        raise InputError("kmeans.error.sheet-starts", Place(problem.name), count=len(study.runs))
    return study.best


def _study(problem: Problem, dataset: Dataset, progress: Progress | None) -> Study:
    data, options = _observations(problem, dataset), problem.options
    space = Space(data.cells.tolist(), data.divisors)
    given = given_starts(dataset, data, space, options)
    if options.restarts and not given:
        given = ["random"]  # as R's `nstart`
    k = _count_of_clusters(given, options, len(data.labels))
    kinds = [start for start in given if isinstance(start, str)]
    if options.restarts and not kinds:
        raise InputError("kmeans.error.restarts", Place("--restarts"))
    if len(given) > MOST_STARTS:
        raise InputError("kmeans.error.many-starts", START, count=len(given), most=MOST_STARTS)

    def run(start: Start) -> Run:
        return Run(problem, dataset, data, space, start)

    def runs(starts: Sequence[Start | str], k: int) -> tuple[Run, ...]:
        random = Random(options.seed or 0)
        found = [finder.drawn(s, k, random) if isinstance(s, str) else s for s in starts]
        return tuple(map(run, found or [finder.ward(k)]))

    finder = StartFinder(data, space, options, progress)
    study = Study(runs(given, k))
    if not options.criteria:
        return study
    counts = range(1, min(max(ELBOW, k + 2), finder.most_clusters) + 1)[-MOST_POINTS:]
    tried = {count: runs(kinds, count) + (study.runs if count == k else ()) for count in counts}
    return replace(study, by_k={count: Study(own).best for count, own in tried.items()})


def _observations(problem: Problem, dataset: Dataset) -> Observations:
    data, place = dataset.objects, Place(problem.name)
    if not isinstance(data, Observations):
        raise InputError("kmeans.error.matrix", place)
    if not dataset.exact:
        n = f"{len(data.labels):,}"
        raise InputError("kmeans.error.too-large", place, n=n, most=MOST_EXACT_OBJECTS)
    return data


def _count_of_clusters(given: Sequence[Start | str], options: Options, n: int) -> int:
    """k, on which `-k` and every start must agree."""
    counts = [len(start.centres) for start in given if isinstance(start, Start)]
    place = START if options.start else START_CLUSTERS
    if len(set(counts)) > 1:
        raise InputError("kmeans.error.unlike-starts", place, counts=counts)
    k = counts[0] if counts else options.clusters
    if not k:
        raise InputError("kmeans.error.how-many", Place("-k"))
    if options.clusters not in (None, k):
        key = "kmeans.error.start-count" if options.start else "kmeans.error.cluster-count"
        raise InputError(key, place, count=k, k=options.clusters)
    if k > n:
        raise InputError("pipeline.too-many-clusters", place if counts else Place("-k"), k=k, n=n)
    return k
