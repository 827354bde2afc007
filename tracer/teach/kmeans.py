"""From a problem to a traced run of k-means: its starting centres, and where R's default ends."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tracer.analysis import cluster, datasets, rows_of, varied
from tracer.data.problem import Problem, load
from tracer.data.records import MOST_EXACT_OBJECTS, Dataset, Observations
from tracer.engine.kmeans import ALGORITHMS, Point, Round, Space
from tracer.engine.metrics import metric_for
from tracer.errors import InputError, Place
from tracer.exact import parse_number, rational
from tracer.options import Options
from tracer.wording import Message

START = Place("--start")
Written = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Start:
    kind: Literal["objects", "coordinates", "ward"]
    centres: tuple[Point, ...]
    sources: tuple[tuple[int, ...], ...] = ()  # the rows that each centre is the mean of
    notes: tuple[Message, ...] = ()


@dataclass(frozen=True, eq=False)
class Run:
    problem: Problem
    dataset: Dataset
    data: Observations
    space: Space
    start: Start

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def k(self) -> int:
        return len(self.start.centres)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(ALGORITHMS[self.options.algorithm](self.space, self.start.centres))

    @property
    def last(self) -> Round:
        return self.rounds[-1]

    @cached_property
    def by_hartigan(self) -> tuple[Round, ...]:
        """R's default algorithm, from the same centres."""
        if self.options.algorithm == "hartigan":
            return self.rounds
        return tuple(ALGORITHMS["hartigan"](self.space, self.start.centres))

    @property
    def in_r(self) -> Literal["same", "elsewhere", "empty", "singletons"]:
        """How R's default ends. With the last two, it stops with an error."""
        if self.k == len(self.data.labels):
            return "singletons"
        if self.rounds[0].emptied:
            return "empty"
        same = set(self.by_hartigan[-1].members) == set(self.last.members)
        return "same" if same else "elsewhere"

    @property
    def meets_ties(self) -> bool:
        """Whether rounding error could send R another way, by either algorithm."""
        rounds = (*self.rounds, *self.by_hartigan)
        return any(visit.tied for each in rounds for visit in each.visits)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        notes = [*self.dataset.notes, *self.start.notes]
        if empty := [j + 1 for j, rows in enumerate(self.last.members) if not rows]:
            notes.append(Message("kmeans.note.empty", clusters=empty, left=self.k - len(empty)))
        if self.in_r == "elsewhere":
            key = "kmeans.note.maybe-elsewhere" if self.meets_ties else "kmeans.note.elsewhere"
            notes.append(Message(key))
        return tuple(notes)


def load_kmeans(source: Any, overrides: Mapping[str, Any]) -> Problem:
    """The problem. A new `k` or `start` also replaces the other, where a problem file has it."""
    problem = load(source, overrides)
    options, asked = problem.options, Options().with_values(overrides)
    if asked.start and not asked.clusters:
        return varied(problem, clusters=None)
    if asked.clusters and not asked.start and options.start:
        written = options.start if len(options.start) > 1 else options.start[0]
        return problem if len(written) == asked.clusters else varied(problem, start=())
    return problem


def run_kmeans(problem: Problem) -> list[Run]:
    """One run, or one for each group of `--by`."""
    options = problem.options
    if not options.clusters and not options.start:
        raise InputError("kmeans.error.how-many", Place("-k"))
    if metric_for(options.metric, squares=True).name != "euclidean":
        raise InputError("kmeans.error.metric", Place("--metric"), metric=options.metric)
    # A problem file may describe a hierarchy too. The only one needed here is plain Ward.
    problem = varied(
        problem, method="ward", prefer=(), two_way=False, history=None, cut=None, order_by=None
    )
    return [_run(problem, dataset) for dataset in datasets(problem)]


def _run(problem: Problem, dataset: Dataset) -> Run:
    data, options = dataset.objects, problem.options
    if not isinstance(data, Observations):
        raise InputError("kmeans.error.matrix", Place(problem.name))
    n = len(data.labels)
    if not dataset.exact:
        place = Place(problem.name)
        raise InputError("kmeans.error.too-large", place, n=f"{n:,}", most=MOST_EXACT_OBJECTS)
    space = Space(data.cells.tolist(), data.divisors)
    start = _given_start(dataset, data, options) if options.start else None
    k = len(start.centres) if start else options.clusters or 0
    if options.clusters not in (None, k):
        raise InputError("kmeans.error.start-count", START, count=k, k=options.clusters)
    if k > n:
        raise InputError("analysis.too-many-clusters", START if start else Place("-k"), k=k, n=n)
    return Run(problem, dataset, data, space, start or _ward_start(problem, dataset, space, k))


def _ward_start(problem: Problem, dataset: Dataset, space: Space, k: int) -> Start:
    if k > (distinct := len(set(space.points))):
        raise InputError("kmeans.error.few-distinct", Place("-k"), k=k, distinct=distinct)
    numbers = cluster(problem, dataset).tree.cut(k).tolist()
    groups = tuple(tuple(i for i, g in enumerate(numbers) if g == j) for j in range(1, k + 1))
    return Start("ward", tuple(filter(None, map(space.centroid, groups))), groups)


def _given_start(dataset: Dataset, data: Observations, options: Options) -> Start:
    """Between commas, labels if they can be. Between semicolons, coordinates if they can be."""
    rows = _with_wide_separators(options.start, data.labels)
    items = tuple(item for row in rows for item in row)
    numeric = all(_coordinate(item) is not None for item in items)
    one_variable, known = len(data.variables) == 1, set(items) <= set(data.labels)
    if len(rows) > 1:
        labelled = len(rows) == len(items) and not (numeric and (one_variable or not known))
    elif numeric and options.clusters == 1 and len(items) > 1:
        labelled = False
    elif numeric and one_variable and not known:
        labelled, rows = False, tuple((item,) for item in items)
    else:
        labelled = True

    if labelled:
        chosen = rows_of(data.labels, items, "--start")
        doubt = Message("kmeans.note.read-as-labels", example=";".join(items))
        centres = tuple(tuple(data.cells[row]) for row in chosen)
        notes = (doubt,) if numeric and one_variable and len(items) > 1 else ()
        start = Start("objects", centres, tuple((row,) for row in chosen), notes)
    else:
        if options.standardize in ("rows", "both"):
            raise InputError("kmeans.error.rescaled", START, standardize=options.standardize)
        start = Start("coordinates", tuple(_point(row, dataset, data) for row in rows))

    for j, centre in enumerate(start.centres):
        if (first := start.centres.index(centre)) < j:
            raise InputError("kmeans.error.same-centres", START, one=first + 1, other=j + 1)
    return start


def _with_wide_separators(rows: Written, labels: Sequence[str]) -> Written:
    """A Japanese keyboard types 、 or ， and ；. They separate too, unless they are in labels."""
    if all(item in labels for row in rows for item in row):
        return rows
    points = (point for row in rows for point in ",".join(row).split("；") if point.strip())
    return tuple(tuple(item.strip() for item in re.split("[,，、]", point)) for point in points)


def _point(row: Sequence[str], dataset: Dataset, data: Observations) -> Point:
    """In the data's own units. A column that standardising left out may be given or not."""
    variables, given = data.variables, dataset.given
    if isinstance(given, Observations) and len(row) > len(variables):
        variables = given.variables if set(variables) < set(given.variables) else variables
    if len(row) != len(variables):
        raise InputError(
            "kmeans.error.coordinates",
            START,
            given=",".join(row),
            count=len(data.variables),
            variables=data.variables,
        )
    values = [_coordinate(text) for text in row]
    if None in values:
        raise InputError("kmeans.error.not-a-number", START, given=row[values.index(None)])
    return tuple(x for x, name in zip(values, variables, strict=True) if name in data.variables)


def _coordinate(text: str) -> Any:
    """A rational, or None. A point may stand in brackets: (1,2);(3,4)."""
    try:
        return rational(parse_number(text.strip("()（） ")))
    except ValueError:
        return None
