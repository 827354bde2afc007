"""What `--start` and `--start-clusters` mean for some data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from tracer.dataset import Dataset, Observations
from tracer.engine.kmeans import Members
from tracer.engine.restarts import WEIGHTS
from tracer.engine.space import Coordinates, Space
from tracer.errors import InputError, Place
from tracer.exact import parse_number, rational
from tracer.options import Options
from tracer.options.values import Points, Rows, each_start, folded, with_wide_separators
from tracer.pipeline.datasets import rows_of
from tracer.reading.problem import Problem
from tracer.reading.reading import read
from tracer.results.kmeans import Start, value_names
from tracer.wording import Message

START, START_CLUSTERS = Place("--start"), Place("--start-clusters")


def given_starts(
    dataset: Dataset, data: Observations, space: Space, options: Options
) -> list[Start | str]:
    """Each start, or the kind of draw that will give it."""
    centres = (_read(rows, dataset, data, options) for rows in each_start(options.start))
    clusters = (_from_clusters(rows, dataset, space) for rows in each_start(options.start_clusters))
    return [*chain(*centres), *clusters]


def only_draws(asked: Options, problem: Problem) -> bool:
    """Whether every start is drawn, so that none of them says how many clusters there are."""
    starts = each_start(asked.start)
    if asked.start_clusters or not all(map(_kind_of_draw, starts)):
        return False
    labels = [label for dataset in read(problem) for label in dataset.labels]
    return all(_draws(rows, labels, asked) for rows in starts)


def may_give(options: Options, k: int) -> bool:
    """Whether the starts could be of k centres, as far as can be told without the data."""

    def fits(rows: Rows) -> bool:
        count = len(rows if len(rows) > 1 else rows[0])
        return count == k or bool(_kind_of_draw(rows)) or any(map(fits, _entries(rows)))

    partitions = each_start(options.start_clusters)
    return all(map(fits, each_start(options.start))) and all(len(p) == k for p in partitions)


def _read(rows: Rows, dataset: Dataset, data: Observations, options: Options) -> list[Start | str]:
    """A list such as ["A,B", "C,D"] is one start if it can be, and otherwise a start an entry."""
    if kind := _draws(rows, data.labels, options):
        return [kind]
    entries = [] if set(rows[0]) <= set(data.labels) else _entries(rows)
    try:
        start = _at_centres(rows, dataset, data, options)
    except InputError:
        if not entries:
            raise
    else:
        if not entries or options.clusters == len(start.centres):
            return [start]
        if not options.clusters:
            note = Message("kmeans.note.read-as-one", k=len(start.centres))
            return [replace(start, notes=(*start.notes, note))]
    return [start for entry in entries for start in _read(entry, dataset, data, options)]


def _draws(rows: Rows, labels: Sequence[str], options: Options) -> str | None:
    """The kind of draw. An object labelled `random` goes first, if one centre is enough."""
    is_label = rows[0][0] in labels and options.clusters in (None, 1) and not options.restarts
    return None if is_label else _kind_of_draw(rows)


def _kind_of_draw(rows: Rows) -> str | None:
    name = folded(",".join(item for row in rows for item in row)).replace("k-means", "kmeans")
    return name if name in WEIGHTS else None


def _entries(rows: Rows) -> list[Rows]:
    """The items of a list, if each is a whole start."""
    items = rows[0] if len(rows) == 1 and len(rows[0]) > 1 else ()
    entries = [entry for item in items for entry in each_start(Points().parse(item, START))]
    whole = (_kind_of_draw(entry) or sum(map(len, entry)) > 1 for entry in entries)
    return entries if all(whole) else []


def _at_centres(rows: Rows, dataset: Dataset, data: Observations, options: Options) -> Start:
    rows = with_wide_separators(rows, data.labels)
    if points := _as_coordinates(rows, data, options.clusters):
        if options.standardize not in ("none", "columns"):
            raise InputError("kmeans.error.rescaled", START, standardize=options.standardize)
        start = Start("coordinates", tuple(_point(row, dataset, data) for row in points))
    else:
        labels = tuple(item for row in rows for item in row)
        start = _at_objects(labels, data)
        _refuse_doubt(labels, start, value_names(dataset))
    return _apart(start, "kmeans.error.same-centres", START)


def _from_clusters(rows: Rows, dataset: Dataset, space: Space) -> Start:
    """With one variable, by labels or by values. What the page calls the objects goes first."""
    rows, values = with_wide_separators(rows, dataset.labels), value_names(dataset)
    members = _by_values(rows, space)
    try:
        if not (values and members):
            members = _by_labels(rows, dataset.labels)
    except InputError as error:
        if values:
            raise InputError("kmeans.error.values", START_CLUSTERS, values=values) from error
        if not members:
            raise
    start = Start("clusters", tuple(filter(None, map(space.centroid, members))), members)
    return _apart(start, "kmeans.error.same-means", START_CLUSTERS)


def _by_labels(rows: Rows, labels: tuple[str, ...]) -> Members:
    members = tuple(tuple(sorted(rows_of(labels, row, START_CLUSTERS.source))) for row in rows)
    counts = Counter(label for row in rows for label in row)
    if twice := [label for label in labels if counts[label] > 1]:
        raise InputError("kmeans.error.twice", START_CLUSTERS, labels=twice)
    if missing := [label for label in labels if not counts[label]]:
        raise InputError("kmeans.error.left-out", START_CLUSTERS, labels=missing)
    return members


def _by_values(rows: Rows, space: Space) -> Members:
    """The clusters, or none unless the items are the values, each as often as it occurs."""
    clusters = [[(_coordinate(item),) for item in row] for row in rows]
    if Counter(point for cluster in clusters for point in cluster) != Counter(space.points):
        return ()
    free: dict[Coordinates, list[int]] = {}
    for row, point in enumerate(space.points):
        free.setdefault(point, []).append(row)
    return tuple(tuple(sorted(free[point].pop(0) for point in cluster)) for cluster in clusters)


def _apart(start: Start, error: str, place: Place) -> Start:
    for j, centre in enumerate(start.centres):
        if (first := start.centres.index(centre)) < j:
            raise InputError(error, place, one=first + 1, other=j + 1)
    return start


def _as_coordinates(rows: Rows, data: Observations, k: int | None) -> Rows:
    """A row for each centre; or none, if the items are labels.

    Between commas they are labels if they can be. Between semicolons, coordinates if they can be.
    """
    items = [item for row in rows for item in row]
    numeric, known = _are_numbers(items), set(items) <= set(data.labels)
    one_variable = len(data.variables) == 1
    if len(rows) > 1:
        has_commas = len(items) > len(rows)
        return rows if has_commas or (numeric and (one_variable or not known)) else ()
    if numeric and k == 1 and len(items) > 1:
        return rows
    return tuple((item,) for item in items) if numeric and one_variable and not known else ()


def _at_objects(labels: tuple[str, ...], data: Observations) -> Start:
    rows = rows_of(data.labels, labels, "--start")
    centres = tuple(tuple(data.cells[row]) for row in rows)
    in_doubt = len(data.variables) == 1 and len(labels) > 1 and _are_numbers(labels)
    notes = (Message("kmeans.note.read-as-labels", example=";".join(labels)),) if in_doubt else ()
    return Start("objects", centres, tuple((row,) for row in rows), notes)


def _refuse_doubt(labels: tuple[str, ...], start: Start, values: tuple[str, ...]) -> None:
    """Where a page calls the objects by their values, 2,4 may as well be those as row numbers."""
    meant = tuple(values[row] for row in start.objects) if values else labels
    if len(labels) > 1 and meant != labels:
        ways = {"values": ";".join(labels), "rows": ";".join(meant)}
        raise InputError("kmeans.error.values-or-rows", START, **ways)


def _are_numbers(items: Sequence[str]) -> bool:
    return all(_coordinate(item) is not None for item in items)


def _point(row: Sequence[str], dataset: Dataset, data: Observations) -> Coordinates:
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
