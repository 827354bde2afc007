"""The ways in which right work rounds the numbers that its matrices are computed from.

These are the standard scores, the squares that add up to a distance and, where a linkage is worked
from its definition, the centres of the clusters.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import product
from typing import Any

import numpy as np

from tracer.dataset import Cells, Dataset
from tracer.engine.definitions import BetweenCentres
from tracer.engine.loop import Matrix, starting_matrix
from tracer.engine.methods import Method
from tracer.engine.trace import Pair, Square, Union, Updates
from tracer.engine.tree import Cluster
from tracer.exact import ONE, ZERO, Precision, Rational, Value, sqrt
from tracer.formula import Formula, numeral
from tracer.marking.claims import SIGNIFICANT
from tracer.marking.rounding import each_entry, each_update, table_roundings
from tracer.metrics import Metric
from tracer.prepare.standardizing import standardization
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

Point = tuple[Value, ...]
SquaredDistance = Callable[[Point, Point], Value]
# By each cluster's first row: its centre as it is written, and as the next is worked from it.
Placed = dict[int, tuple[Point, Point]]

MOST_CELLS = 150  # of a table that is worked by hand


def rounded_coordinates(
    dataset: Dataset, metric: Metric, right: Replay, data_format: str | None, precision: Precision
) -> Iterator[Replay]:
    """The loop under each of these habits, but for those that round only the matrices."""
    method, starts = right.method, [right.start]
    roundings = table_roundings(method, data_format, precision)
    for start, points, squared_distance in _measurements(dataset, metric, method, precision):
        rounded = cache(partial(each_entry, start))
        if start not in starts:
            starts.append(start)
            yield replace(right, start=start)
            for rounding in roundings:
                yield replace(right, start=rounded(rounding), amend=each_update(rounding))
        if squared_distance and isinstance(definition := method.definition, BetweenCentres):
            ways = [
                Centres(definition, points, for_coordinates(precision), carried, squared_distance)
                for carried in (False, True)
            ]
            for rounding, centres in product([unchanged, *roundings], ways):
                amend = each_update(rounding)
                yield FromCentres(rounded(rounding), method, amend=amend, centres=centres)


@lru_cache(maxsize=1 << 8)
def rounded_starts(hierarchy: Hierarchy, precision: Precision) -> list[Square]:
    """The first matrix, from standard scores or squares that were rounded."""
    found = _measurements(hierarchy.dataset, hierarchy.metric, hierarchy.method, precision)
    return [start for start, _, _ in found]


def _measurements(
    dataset: Dataset, metric: Metric, method: Method, precision: Precision
) -> Iterator[tuple[Square, list[Point], SquaredDistance | None]]:
    """Each first matrix, with the points that it is between and the way that it is measured."""
    if (table := dataset.table) is None or table.cells.size > MOST_CELLS:
        return
    scores = _rounded_scores(dataset, precision)
    for data in [table, *(replace(table, cells=cells, divisors=None) for cells in scores)]:
        points, before = list(map(tuple, data.cells)), None
        for squared_distance in _squared_distances(metric, data.divisors, precision):
            if squared_distance:
                rows = [[squared_distance(p, q) for q in points[:i]] for i, p in enumerate(points)]
            else:
                rows = metric.distances(data).cells.tolist()
            if rows != before:  # short squares are not changed by rounding
                start, before = starting_matrix(rows, metric.is_root, method), rows
            yield start, points, squared_distance


def for_coordinates(precision: Precision) -> Precision:
    """To two decimals a score of 0.057 is 0.06, though a distance that small keeps two digits."""
    return precision if precision.significant > SIGNIFICANT else Precision.of(precision.decimals)


def _rounded_scores(dataset: Dataset, precision: Precision) -> list[Cells]:
    """The standard scores, from means, variances and deviations that are rounded too or not."""
    step = standardization(dataset)
    if step is None or dataset.table is None or dataset.table.variables != step.before.variables:
        return []
    shape = (-1, 1) if step.by == "rows" else (1, -1)
    means, variances = step.means.reshape(shape), step.variances.reshape(shape)
    root, rounded = for_cells(sqrt), for_cells(precision.round)
    coordinates = for_cells(for_coordinates(precision).round)
    from_rounded_means = step.centred + means - coordinates(means)
    tables: list[Cells] = []
    for centred, deviations in (
        (step.centred, None),
        (step.centred, rounded(root(variances))),
        (from_rounded_means, rounded(root(variances))),
        (from_rounded_means, rounded(root(rounded(variances)))),
    ):
        if deviations is not None and not deviations.all():  # nobody rounds a divisor to 0
            continue
        scores = centred * root(ONE / variances) if deviations is None else centred / deviations
        cells = coordinates(scores)
        if not any((cells == other).all() for other in tables):
            tables.append(cells)
    return tables


def _squared_distances(
    metric: Metric, divisors: Sequence[Rational] | None, precision: Precision
) -> Sequence[SquaredDistance | None]:
    """A sum of squares is exact, or rounded, or a sum of rounded terms. None is for no such sum."""

    by, term = tuple(divisors or ()), for_coordinates(precision)

    def exact(one: Point, other: Point) -> Value:
        return squares_between(one, other, by)[1]

    def rounded(one: Point, other: Point) -> Value:
        return precision.round(exact(one, other))

    def of_rounded_terms(one: Point, other: Point) -> Value:
        terms, total = squares_between(one, other, by)
        if term.places(total) < precision.places(total):  # it would lose its second digit
            return precision.round(total)
        return sum(map(term.round, terms), ZERO)

    return [exact, rounded, of_rounded_terms] if metric.suits_centroids else [None]


@lru_cache(maxsize=1 << 10)  # every habit and precision starts from these
def squares_between(
    one: Point, other: Point, divisors: tuple[Rational, ...]
) -> tuple[list[Value], Value]:
    """The terms of a squared distance, and their sum."""
    gaps = zip(one, other, divisors or [ONE] * len(one), strict=True)
    terms = [(x - y) * (x - y) / divisor for x, y, divisor in gaps]
    return terms, sum(terms, ZERO)


@dataclass(frozen=True, eq=False)
class Centres:
    """How a student who works from the definition finds the centres, and measures between them."""

    definition: BetweenCentres
    points: Sequence[Point]
    precision: Precision
    carried: bool  # a new centre is worked from the two rounded ones, and not from the data
    squared_distance: SquaredDistance

    def first(self) -> Placed:
        return {row: (point, point) for row, point in enumerate(self.points)}

    def after(self, placed: Placed, left: Cluster, right: Cluster) -> Placed:
        """They are kept from merge to merge, since a midpoint depends on the order of those."""
        p, q = (1, 1) if self.definition.centre.halves else (len(left), len(right))
        both = zip(placed[left[0]][1], placed[right[0]][1], strict=True)
        centre = tuple((x * p + y * q) / (p + q) for x, y in both)
        written = tuple(map(self.precision.round, centre))
        return placed | {left[0]: (written, written if self.carried else centre)}

    def between(self, placed: Placed, left: Cluster, right: Cluster) -> Value:
        square = self.squared_distance(placed[left[0]][0], placed[right[0]][0])
        return _weight(self.definition.expression, len(left), len(right)) * square


@lru_cache(maxsize=1 << 10)
def _weight(expression: Callable[..., Formula], *sizes: int) -> Value:
    """What a definition multiplies the squared distance between two centres by."""
    return expression(*map(numeral, sizes), numeral(1)).evaluated()


@lru_cache(maxsize=2)  # the habits that round the matrices come one after another
def _merges(centres: Centres, unions: tuple[Union, ...]) -> list[Pair]:
    placed, merges = centres.first(), []
    for union in unions:
        merges.append(Pair(*union, centres.between(placed, *union)))
        placed = centres.after(placed, *union)
    return merges


@dataclass(frozen=True, eq=False, kw_only=True)
class FromCentres(Replay):
    """The loop with no update formula: each new entry comes from two rounded centres."""

    centres: Centres

    def matrix(self) -> Matrix:
        return _MatrixOfCentres(self)

    def values(self, unions: Sequence[Union]) -> Iterator[Value]:
        """Of these merges, without the other entries."""
        for pair in _merges(self.centres, tuple(unions)):
            if len(pair.left + pair.right) == 2:
                yield self.start[pair.right[0]][pair.left[0]]
            else:
                yield self.amend(pair) if self.amend else pair.value


class _MatrixOfCentres(Matrix):
    def __init__(self, replay: FromCentres) -> None:
        super().__init__(replay.start, replay.method, replay.amend)
        self._centres, self._placed = replay.centres, replay.centres.first()

    def updates(self, pair: Pair) -> Updates:
        right, united = super().updates(pair), pair.left + pair.right
        self._placed = self._centres.after(self._placed, pair.left, pair.right)
        values = (self._centres.between(self._placed, united, other) for other in right.others)
        return replace(right, results=tuple(values))


def for_cells(change: Callable[[Any], Value]) -> Callable[[Cells], Cells]:
    return np.vectorize(change, otypes=[object])


def unchanged(value: Value) -> Value:
    return value
