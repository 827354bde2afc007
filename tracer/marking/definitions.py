"""Mistakes in the definition of the distance between two clusters: edits of it, and its rivals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations, product
from statistics import geometric_mean

import numpy as np

from tracer.dataset import Floats, Observations
from tracer.engine.definitions import MIDPOINT, BetweenCentres, OverPairs
from tracer.engine.loop import Matrix
from tracer.engine.methods import Method
from tracer.engine.trace import Pair, Square, Trace, Union
from tracer.engine.tree import Cluster
from tracer.exact import Precision, Value, approximate
from tracer.exact.kept import DIGITS, kept
from tracer.formula import Formula, Notation, Operand, Root, extreme, numeral, total
from tracer.marking.coordinates import Centres, FromCentres, Point
from tracer.marking.distances import measured
from tracer.marking.edits import distinct, edits, number, substituted
from tracer.marking.explanations import Formulas, Lines, Mistake
from tracer.marking.rounding import each_entry
from tracer.marking.updates import finite, nearly_nearest, unknown_rule
from tracer.metrics import EUCLIDEAN, MANHATTAN, Metric
from tracer.metrics.variables import TwoPoints
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

N1, N2, SUM, GAP = map(Notation, ("n_1", "n_2", r"\sum d", "‖g_1 − g_2‖"))
LEAST, GREATEST, MEAN = map(Notation, (r"\min d", r"\max d", r"\bar{d}"))
L, L1, L2 = map(Notation, ("L(C_1 ∪ C_2)", "L(C_1)", "L(C_2)"))


class Objects:
    """The distances between the objects as floats, which are enough to place any centroid."""

    def __init__(self, below: tuple[float, ...], size: int) -> None:
        self.d = np.zeros((size, size))
        self.d[np.tril_indices(size, -1)] = below
        self.d += self.d.T
        self.values, self.squares = cache(self._values), cache(self._squares)

    def across(self, one: Cluster, other: Cluster) -> list[Formula]:
        return [Operand(float(self.d[pair])) for pair in product(one, other)]

    def deviations(self, cluster: Cluster) -> list[float]:
        """Each object's distance from the centroid."""
        squares = (self.d[np.ix_(cluster, cluster)] ** 2).mean(axis=1)
        return [max(square - squares.mean() / 2, 0) ** 0.5 for square in squares]

    def _squares(self, cluster: Cluster) -> float:
        return float(sum(self.d[pair] ** 2 for pair in combinations(cluster, 2))) / len(cluster)

    def _values(self, one: Cluster, other: Cluster) -> dict[str, np.float64]:
        d, n1, n2 = self.d[np.ix_(one, other)], len(one), len(other)
        l1, l2 = self.squares(one), self.squares(other)
        gap = max((d**2).mean() - l1 / n1 - l2 / n2, 0) ** 0.5
        values = {N1: n1, N2: n2, SUM: d.sum(), GAP: gap, LEAST: d.min(), GREATEST: d.max()}
        values |= {MEAN: d.mean(), L: self.squares(one + other), L1: l1, L2: l2}
        return {symbol.text: np.float64(value) for symbol, value in values.items()}


Definition = Callable[[Objects, Cluster, Cluster], Formula]  # in numbers, or in the symbols above


@dataclass(frozen=True, eq=False, kw_only=True)
class Defined(Replay):
    """The loop with no update formula: each entry comes from the objects' own distances."""

    definition: Definition
    keeps_start: bool = True  # the definition is used only once there is a cluster

    def matrix(self) -> Matrix:
        def entry(pair: Pair) -> Value:
            if self.defines(pair.left, pair.right):
                pair = pair._replace(value=kept(self.between(pair.left, pair.right)))
            return self.amend(pair) if self.amend else pair.value

        return Matrix(self.start, self.method, entry)

    def defines(self, one: Cluster, other: Cluster) -> bool:
        return not (self.keeps_start and len(one + other) == 2)

    def between(self, one: Cluster, other: Cluster) -> float:
        formula = self.definition(self._objects, one, other)
        return finite(number(formula, self._objects.values(one, other)))

    @cached_property
    def _objects(self) -> Objects:
        return _objects(self.start, self.method)


def definition_mistakes(hierarchy: Hierarchy, right: Replay) -> Iterator[Mistake]:
    method = unknown_rule(right.method)
    plain = unknown_rule(method.unsquared())
    distances = each_entry(right.start, lambda value: kept(method.distance(value)))
    for place, form in _right_forms(right.method):
        yield from _edited(place, form, right.start, method)
    rivals = [(key, rival, distances, plain) for key, rival in _RIVALS.items()]
    if (table := hierarchy.dataset.table) is not None:
        metric = MANHATTAN if hierarchy.points else hierarchy.metric
        key = "city-block" if hierarchy.points else "centres"
        rivals.append((key, partial(_between_centres, table, metric), distances, plain))
    if (points := hierarchy.points) and isinstance(own := right.method.definition, BetweenCentres):
        for key, centre in _CENTRES.items():
            rivals.append((key, partial(_from_centres, points, own, centre), right.start, method))
        yield _midpoints(points, own, right)
    if method.squares:
        rivals.append(("mixed", partial(_in_symbols, GAP**2), distances, plain))
    if method.sums_squares:
        rivals += [(key, partial(_increase, s), right.start, method) for key, s in _SPREADS.items()]
    for key, rival, start, its in rivals:
        replay = Defined(start, its, nearly_nearest, definition=rival, keeps_start=its is plain)
        yield Mistake("other-definition", replay, key, lines=partial(_lines, replay, None))


def _right_forms(method: Method) -> Iterator[tuple[str, Formula]]:
    definition = method.definition
    if method.sums_squares:
        yield "squares", L - L1 - L2
    if isinstance(definition, BetweenCentres) and not definition.centre.halves:
        yield "centres", definition.expression(N1, N2, GAP**2)
    elif isinstance(definition, OverPairs) and method.uses_sizes:
        yield "pairs", SUM / (N1 * N2)


def _edited(place: str, form: Formula, start: Square, method: Method) -> Iterator[Mistake]:
    objects, n = _objects(start, method), len(start)
    samples = [
        objects.values(tuple(range(a)), tuple(range(a, b)))
        for a, b in combinations(range(1, n + 1), 2)
    ]
    values = {symbol: np.array([s[symbol] for s in samples]) for symbol in samples[0]}
    found = [*edits(form, [N1, N2], [GAP, MEAN, LEAST, GREATEST])]
    if L in form.leaves():  # the sum of squares itself, for its increase
        found.insert(0, found[0]._replace(formula=L, kind="replaced", part=form, instead=L))
    name, true = Notation(f"{method.quantity.symbol}(C_1, C_2)"), number(form, values)
    for edit, numbers in distinct(found, form, values):
        own = partial(_in_symbols, edit.formula)
        formulas = Formulas.of(place, name, edit.formula, form)
        for keeps_start in (False, True) if not np.isclose(numbers[0], true[0]) else (True,):
            replay = Defined(start, method, nearly_nearest, definition=own, keeps_start=keeps_start)
            cause, lines = "definition-formula", partial(_lines, replay, form)
            yield Mistake(cause, replay, details=edit.sentences, formulas=formulas, lines=lines)


def _in_symbols(formula: Formula, objects: Objects, one: Cluster, other: Cluster) -> Formula:
    return formula


def _mean(terms: list[Formula]) -> Formula:
    return total(terms) / len(terms)


def _median(objects: Objects, one: Cluster, other: Cluster) -> Formula:
    terms = sorted(objects.across(one, other), key=lambda term: term.evaluated())
    middle = terms[(len(terms) - 1) // 2 : len(terms) // 2 + 1]
    return _mean(middle) if middle[1:] else middle[0]


def _all_pairs(objects: Objects, one: Cluster, other: Cluster) -> Formula:
    return _mean([Operand(float(objects.d[pair])) for pair in combinations(one + other, 2)])


def _geometric(objects: Objects, one: Cluster, other: Cluster) -> Formula:
    d = objects.d[np.ix_(one, other)]
    return Operand(geometric_mean(d.flat) if d.all() else 0.0)


_RIVALS: dict[str, Definition] = {
    "median": _median,
    "all-pairs": _all_pairs,
    "block": lambda o, p, q: Operand(float(o.d[np.ix_(p + q, p + q)].sum())) / len(p + q) ** 2,
    "midrange": lambda o, p, q: _mean([extreme(end, o.across(p, q)) for end in (min, max)]),
    "root-mean-square": lambda o, p, q: Root(_mean([d**2 for d in o.across(p, q)])),
    "geometric": _geometric,
    "first": lambda objects, one, other: objects.across(one, other)[0],
    "last": lambda objects, one, other: objects.across(one, other)[-1],
}
# What may be taken for a cluster's centre, from its objects' rows.
_CENTRES: dict[str, Callable[[Floats], Floats]] = {
    "summed": lambda rows: rows.sum(axis=0),
    "halved": lambda rows: rows.sum(axis=0) / min(len(rows), 2),
    "medians": lambda rows: np.median(rows, axis=0),
    "middles": lambda rows: (rows.min(axis=0) + rows.max(axis=0)) / 2,
}
# What may be taken for a cluster's sum of squares.
_SPREADS: dict[str, Callable[[Objects, Cluster], float]] = {
    "variance": lambda objects, c: objects.squares(c) / len(c),
    "unbiased": lambda objects, c: objects.squares(c) / max(len(c) - 1, 1),
    "deviations": lambda objects, c: sum(objects.deviations(c)),
    "pairs": lambda objects, c: objects.squares(c) * len(c),
}


def _increase(
    spread: Callable[[Objects, Cluster], float], objects: Objects, one: Cluster, other: Cluster
) -> Formula:
    united, first, second = (Operand(float(spread(objects, c))) for c in (one + other, one, other))
    return united - first - second


def _between_centres(
    table: Observations, metric: Metric, objects: Objects, one: Cluster, other: Cluster
) -> Formula:
    centres = [table.cells[list(cluster)].sum(axis=0) / len(cluster) for cluster in (one, other)]
    return measured(replace(table, cells=np.array(centres)), metric, 0, 1)


def _from_centres(
    table: Observations,
    definition: BetweenCentres,
    centre: Callable[[Floats], Floats],
    objects: Objects,
    one: Cluster,
    other: Cluster,
) -> Formula:
    centres = (centre(table.cells[list(c)].astype(float)).tolist() for c in (one, other))
    square = EUCLIDEAN.expression(TwoPoints(next(centres), next(centres), table.divisors))
    return definition.expression(numeral(len(one)), numeral(len(other)), square)


def _midpoints(points: Observations, definition: BetweenCentres, right: Replay) -> Mistake:
    """A new centre is halfway between the two old ones, whatever their sizes."""

    def square(one: Point, other: Point) -> Value:
        return EUCLIDEAN.expression(TwoPoints(one, other, points.divisors)).evaluated()

    halving, rows = replace(definition, centre=MIDPOINT), list(map(tuple, points.cells))
    centres = Centres(halving, rows, Precision(DIGITS), carried=True, squared_distance=square)
    replay = FromCentres(right.start, unknown_rule(right.method), centres=centres)
    return Mistake("other-definition", replay, "midpoints", lines=lambda *_: None)


def _objects(start: Square, method: Method) -> Objects:
    below = (approximate(value) for i, row in enumerate(start) for value in row[:i])
    distances = (abs(s * method.divisor) ** 0.5 if method.divisor else s for s in below)
    return _shared(tuple(distances), len(start))


_shared = lru_cache(maxsize=16)(Objects)  # by the many replays that start from one matrix


def _lines(replay: Defined, right: Formula | None, trace: Trace, union: Union) -> Lines | None:
    if not replay.defines(*union):
        return None
    objects = _objects(trace.start, trace.method)
    values: dict[Formula, Formula] = {
        Notation(symbol): Operand(float(x)) for symbol, x in objects.values(*union).items()
    }
    across = objects.across(*union)
    values[SUM] = total(across)
    theirs = substituted(replay.definition(objects, *union), values)
    true = right and substituted(right, values)
    return Lines(trace.method.quantity.symbol, theirs, true, stands_alone=True)
