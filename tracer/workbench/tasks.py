"""What Solve can do with a problem: a task for each of four commands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tracer.formats import Forms, results
from tracer.options import Options
from tracer.pipeline.comparison import MAIN_METHODS, compare_methods
from tracer.pipeline.hierarchical import cluster_problem
from tracer.pipeline.kmeans import load_kmeans, study_kmeans
from tracer.pipeline.measurement import load_with_metrics, measure
from tracer.progress import Progress
from tracer.reading.problem import Problem, load


class Plan(NamedTuple):
    problem: Problem
    work: Callable[[Problem, Progress | None], Sequence[Any]]  # gives a result for each group
    times: int = 1  # that the objects are clustered or measured


@dataclass(frozen=True)
class Task:
    plan: Callable[[Any, Mapping[str, Any]], Plan]  # from a source and the form's values
    forms: Callable[..., Forms]  # from the results, and one of the `tables` if there are any
    suffix: str = ""  # of its files' names
    tables: Sequence[str] = ()
    has_matrices: bool = True  # in its files of numbers


def own_task(options: Options) -> str:
    """The one that a problem sets, where the form chooses none."""
    return "kmeans" if options.starts_kmeans else "solve"


def _solve(source: Any, values: Mapping[str, Any]) -> Plan:
    return Plan(load(source, values), cluster_problem)


def _kmeans(source: Any, values: Mapping[str, Any]) -> Plan:
    return Plan(load_kmeans(source, values), study_kmeans)


def _compare(source: Any, values: Mapping[str, Any]) -> Plan:
    problem = load(source, values)
    return Plan(problem, compare_methods, len(problem.options.methods or MAIN_METHODS))


def _distance(source: Any, values: Mapping[str, Any]) -> Plan:
    own = dict(values)
    if further := own.pop("metrics", ()):
        own["metric"] = [own.get("metric") or load(source).options.metric, *further]
    problem, names = load_with_metrics(source, own)
    return Plan(problem, partial(measure, names), len(names))


TASKS = {
    "solve": Task(
        _solve, results.solution_forms, tables=("history", "clusters", "distances", "cophenetic")
    ),
    "kmeans": Task(_kmeans, results.kmeans_forms, ".kmeans", has_matrices=False),
    "compare": Task(_compare, results.comparison_forms, ".compare"),
    "distance": Task(_distance, results.measurement_forms, ".distance"),
}
