"""Simulated students. Nothing here is imported from `tracer`.

They work in 60-digit decimals, from the textbook's formulas, and toss a coin at each tie.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, getcontext
from functools import cached_property, lru_cache
from itertools import combinations, product
from typing import NamedTuple

getcontext().prec = 60
TINY = Decimal("1e-40")
PLAIN = ("single", "complete", "average", "mcquitty")
SQUARING = ("centroid", "median", "ward")
METHODS = (*PLAIN, *SQUARING, "ward.D", "centroid.D", "median.D")

Point = tuple[Decimal, ...]
Cells = dict[tuple[int, int], str]
# What may be rounded on the way to a standard score, besides the score itself.
SCORES = ("score", "deviation", "mean deviation", "mean variance deviation")


class Cluster(frozenset[int]):
    centre: Point  # as it is kept for working out the next one


Table = dict[frozenset[Cluster], Decimal]


class Habit(NamedTuple):
    """Rounding along the way. A table is written as "D", as "D²" or as the working value "S"."""

    places: int
    first: str | None  # the table in which the distances between objects are rounded
    later: str | None  # the table in which every step is rounded
    as_given: bool = False  # the first matrix is left out of that
    significant: bool = False  # `places` counts significant digits
    scores: str | None = None  # one of SCORES
    squares: str | None = None  # the "sum" of squared differences is rounded, or its "terms"
    centres: str | None = None  # rounded centres, "fresh" or "carried" on, replace the updates
    fewest: int = -100  # decimals, beside a count of significant digits

    def decimals(self, value: Decimal, digits: int = 0) -> int:
        """Those that the value is written with, if it is to keep so many significant digits."""
        if self.significant:
            return max(self.fewest, self.places - 1 - value.adjusted())
        return max(self.places, digits - 1 - value.adjusted()) if digits else self.places

    def round(self, value: Decimal, digits: int = 0) -> Decimal:
        value = value.quantize(TINY * 10**10)
        return value and value.quantize(
            Decimal(1).scaleb(-self.decimals(value, digits)), ROUND_HALF_UP
        )


@dataclass(frozen=True)
class Student:
    """How the problem is worked. The defaults make no mistake."""

    rows: tuple[tuple[Decimal, ...], ...]
    method: str
    metric: str = "euclidean"
    standardized: bool = False
    scale: str = "distance"
    prepare: Callable[[Decimal], Decimal] = Decimal  # what becomes of each distance
    sized: bool = True
    beta_times: int = 1
    pick: Callable[..., Decimal] = min
    slip: tuple[int, float] | None = None  # which value written down is wrong, and by what factor
    habit: Habit | None = None

    @cached_property
    def variables(self) -> list[tuple[Point, Decimal]]:
        """Each column, with what its differences are still to be divided by."""
        habit, variables = self.habit, []
        for column in zip(*self.rows, strict=True):
            mean = sum(column) / len(column)
            variance = sum((x - mean) ** 2 for x in column) / (len(column) - 1)
            if not (habit and habit.scores):
                variables.append((column, variance.sqrt() if self.standardized else Decimal(1)))
                continue
            mean = habit.round(mean) if "mean" in habit.scores else mean
            root = (habit.round(variance, 2) if "variance" in habit.scores else variance).sqrt()
            root = habit.round(root, 2) if "deviation" in habit.scores else root
            variables.append((tuple(habit.round((x - mean) / root) for x in column), Decimal(1)))
        return variables

    def point(self, i: int) -> Point:
        return tuple(column[i] for column, _ in self.variables)

    def gaps(self, one: Point, other: Point) -> list[Decimal]:
        sides = zip(one, other, self.variables, strict=True)
        return [abs(a - b) and abs(a - b) / divisor for a, b, (_, divisor) in sides]

    def square(self, one: Point, other: Point) -> Decimal:
        terms = [gap * gap for gap in self.gaps(one, other)]
        total, habit = sum(terms, Decimal(0)), self.habit
        if not (habit and habit.squares and total):
            return total
        total = total.quantize(TINY * 10**10)
        if habit.squares == "terms" and habit.decimals(total) == habit.decimals(total, 2):
            return sum(map(habit.round, terms), Decimal(0))
        return habit.round(total, 2)

    def distance(self, i: int, j: int) -> Decimal:
        if self.metric == "euclidean":
            return self.square(self.point(i), self.point(j)).sqrt()
        gaps = self.gaps(self.point(i), self.point(j))
        return sum(gaps) if self.metric == "manhattan" else max(gaps)

    def start(self) -> Table:
        table, alone = {}, [_cluster([i], self.point(i)) for i in range(len(self.rows))]
        habit = self.habit and self.habit._replace(first=None, later=None, centres=None)
        for (i, j), distance in _distances(replace(self, habit=habit)).items():
            d = self.prepare(distance)
            s = d * d / 2 if self.method == "ward" else d * d if self.method in SQUARING else d
            if self.habit and not self.habit.as_given:
                s = self.rounded(self.rounded(s, self.habit.first), self.habit.later)
            table[frozenset((alone[i], alone[j]))] = s
        return table

    def rounded(self, s: Decimal, table: str | None) -> Decimal:
        """The working value once it is written in that table, to two significant digits or more."""
        if not (self.habit and table):
            return s
        factor = 2 if self.method == "ward" and table != "S" else 1
        rooted = self.method in SQUARING and table == "D"
        value = self.habit.round((s * factor).sqrt() if rooted else s * factor, 2)
        return (value * value if rooted else value) / factor

    def update(self, pr: Decimal, qr: Decimal, pq: Decimal, *clusters: Cluster) -> Decimal:
        p, q, r = (len(cluster) if self.sized else 1 for cluster in clusters)
        pq *= self.beta_times
        match self.method.removesuffix(".D"):
            case "single":
                return min(pr, qr)
            case "complete":
                return max(pr, qr)
            case "average":
                return (p * pr + q * qr) / (p + q)
            case "mcquitty":
                return (pr + qr) / 2
            case "centroid":
                return (p * pr + q * qr) / (p + q) - p * q * pq / (p + q) ** 2
            case "median":
                return (pr + qr) / 2 - pq / 4
        return ((p + r) * pr + (q + r) * qr - r * pq) / (p + q + r)

    def by_definition(self, one: Cluster, other: Cluster) -> Decimal:
        assert self.habit
        written = (
            tuple(map(self.habit.round, c.centre)) if len(c) > 1 else c.centre for c in (one, other)
        )
        square, p, q = self.square(*written), len(one), len(other)
        return square * p * q / (p + q) if self.method == "ward" else square

    def merged(self, table: Table, pair: frozenset[Cluster]) -> Table:
        (p, q), habit = pair, self.habit
        a, b = (1, 1) if self.method == "median" else (len(p), len(q))
        centre = [(a * x + b * y) / (a + b) for x, y in zip(p.centre, q.centre, strict=True)]
        carried = habit and habit.centres == "carried"
        united = _cluster(p | q, map(habit.round, centre) if carried else centre)
        after = {key: value for key, value in table.items() if not key & pair}
        for r in sorted({cluster for key in table for cluster in key} - pair, key=min):
            if habit and habit.centres:
                value = self.by_definition(united, r)
            else:
                pr, qr = table[frozenset((p, r))], table[frozenset((q, r))]
                value = self.update(pr, qr, table[pair], p, q, r)
            after[frozenset((united, r))] = self.rounded(value, habit and habit.later)
        return after

    def candidates(self, table: Table) -> list[frozenset[Cluster]]:
        best = self.pick(table.values())
        return [pair for pair, value in table.items() if abs(value - best) < TINY]

    def total(self, start: Table) -> Decimal:
        return 2 * sum(start.values()) / len(self.rows) or Decimal(1)

    def height(self, s: Decimal, before: Decimal, total: Decimal, scale: str) -> Decimal:
        s = s if s > TINY else Decimal(0)
        d = (2 * s).sqrt() if self.method == "ward" else s.sqrt() if self.method in SQUARING else s
        on_scale = {"distance": d, "squared": d * d, "half": d / 2, "ward": s}
        on_scale |= {"root-ward": s.sqrt(), "cumulative": before + s, "r2": s / total}
        return on_scale[scale]

    def work(self, rng: random.Random) -> dict[tuple[int, int], Decimal]:
        """The cophenetic matrix."""
        table, before, cells = self.start(), Decimal(0), {}
        total = self.total(table)
        written: set[frozenset[Cluster]] = set()
        while table:
            for key in [key for key in table if key not in written]:
                written.add(key)
                if self.slip and self.slip[0] == len(written):
                    table[key] = round(table[key] * Decimal(self.slip[1]), 2)
            pair = rng.choice(self.candidates(table))
            cells |= dict.fromkeys(block(pair), self.height(table[pair], before, total, self.scale))
            table, before = self.merged(table, pair), before + table[pair]
        return cells


def scales(method: str) -> tuple[str, ...]:
    """Those that books use for the method."""
    if method == "ward":
        return "distance", "squared", "ward", "root-ward", "cumulative", "r2"
    return ("distance", "squared") if method in SQUARING else ("distance",)


@lru_cache(maxsize=32)
def habits(
    right: Student, places: int, significant: bool = False, fewest: int = -100
) -> list[Habit]:
    method, euclidean = right.method, right.metric == "euclidean"
    tables = ["D", "D²", "S"] if method == "ward" else ["D", "S"] if method in SQUARING else ["S"]
    plain = Habit(places, None, None, significant=significant, fewest=fewest)
    found = [plain._replace(later="S", as_given=True)]
    for i, first in enumerate(tables):
        found += [plain._replace(first=first, later=later) for later in (None, *tables[i:])]
    for scores, squares, centres, later in product(
        (None, *SCORES) if right.standardized else [None],
        (None, "sum", "terms") if euclidean else [None],
        (None, "fresh", "carried") if euclidean and method in SQUARING else [None],
        (None, *tables),
    ):
        if scores or squares or centres:
            found.append(
                plain._replace(later=later, scores=scores, squares=squares, centres=centres)
            )
    return found


def write(value: Decimal, places: int, rng: random.Random) -> str:
    """To so many decimals, or two significant digits if that is more; a half goes either way."""
    value = value.quantize(TINY * 10**10)
    places = max(places, 1 - value.adjusted()) if value else places
    rounding = rng.choice((ROUND_HALF_UP, ROUND_HALF_EVEN))
    return f"{value.quantize(Decimal(10) ** -places, rounding):f}"


def mistaken(right: Student, rng: random.Random) -> Iterator[tuple[str, Student]]:
    """One student for each mistake that can be made on this problem."""
    rule, n, places = right.method.removesuffix(".D"), len(right.rows), rng.choice((0, 1, 1, 2))
    if right.method in SQUARING:
        yield "unsquared", replace(right, method=f"{right.method}.D", scale="distance")
        yield "squared-twice", replace(right, prepare=lambda d: d * d)
    if rule in ("average", "centroid", "ward"):
        yield "sizes-ignored", replace(right, sized=False)
    if rule in SQUARING:
        yield "wrong-sign", replace(right, beta_times=-1)
        yield "dropped-term", replace(right, beta_times=0)
    if rule == "complete":
        yield "farthest-pair", replace(right, pick=max)
    unusual = "half" if right.method in SQUARING else rng.choice(("half", "squared"))
    yield "other-scale", replace(right, scale=unusual)
    method = rng.choice([name for name in (*PLAIN, *SQUARING) if name != right.method])
    yield "other-method", replace(right, method=method, scale="distance")
    metric = rng.choice([m for m in ("euclidean", "manhattan", "maximum") if m != right.metric])
    yield "other-metric", replace(right, metric=metric)
    if right.metric == "euclidean":
        yield "other-standardization", replace(right, standardized=not right.standardized)
    unit = Decimal(10) ** -places
    yield (
        "early-rounding",
        replace(right, prepare=lambda d: (d + TINY).quantize(unit, ROUND_HALF_UP)),
    )
    for _ in range(2):
        factor = rng.choice((rng.uniform(0.4, 0.9), rng.uniform(1.1, 1.8)))
        yield "slip", replace(right, slip=(rng.randint(1, (n - 1) ** 2), factor))


def block(pair: frozenset[Cluster]) -> list[tuple[int, int]]:
    p, q = pair
    return [(min(a, b), max(a, b)) for a in p for b in q]


@lru_cache(maxsize=32)
def _distances(student: Student) -> dict[tuple[int, int], Decimal]:
    """Many habits start from the same ones."""
    return {pair: student.distance(*pair) for pair in combinations(range(len(student.rows)), 2)}


def _cluster(members: Iterable[int], centre: Iterable[Decimal]) -> Cluster:
    cluster = Cluster(members)
    cluster.centre = tuple(centre)
    return cluster
