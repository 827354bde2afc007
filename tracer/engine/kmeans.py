"""k-means, traced exactly. Clusters are numbered from 0, as their starting centres.

Every algorithm begins with one round of Lloyd's, and ends with a round in which nothing moves.
As in R, an equidistant point goes to the lower-numbered centre, and a cluster that falls empty has
no centre (None) and takes no further part.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from tracer.engine.space import Coordinates, Space
from tracer.exact import ZERO, Rational

Centres = tuple[Coordinates | None, ...]
Members = tuple[tuple[int, ...], ...]  # the rows of each cluster
Row = tuple[Rational | None, ...]  # an entry a cluster; None where it is not considered
Measures = tuple[Callable[[int], Rational] | None, ...]  # from a row to its d² from each centre
RoundKind = Literal["lloyd", "macqueen", "hartigan", "quick"]


@dataclass(frozen=True)
class Visit:
    """One point's turn in a round."""

    row: int
    origin: int | None  # None in a first round that starts from centres alone
    target: int
    centres: Centres  # as they stood at this turn
    sizes: tuple[int, ...]  # likewise
    costs: Row  # what is compared: d², or by Hartigan's rule what the point adds to the total
    measures: Measures = field(compare=False, repr=False)

    @property
    def squares(self) -> Row:
        """d² from each centre."""
        return _squares(self.measures, self.row)

    @property
    def moves(self) -> bool:
        return self.origin not in (None, self.target)

    @property
    def tied(self) -> tuple[int, ...]:
        """The other clusters that would have done as well."""
        least = self.costs[self.target]
        return tuple(j for j, cost in enumerate(self.costs) if j != self.target and cost == least)


@dataclass(frozen=True)
class Round:
    rule: RoundKind
    visits: tuple[Visit, ...]  # a point each, in row order
    members: Members  # these three are as the round leaves them
    centres: Centres
    sums_of_squares: tuple[Rational, ...]

    @property
    def start(self) -> Centres:
        return self.visits[0].centres

    @property
    def is_first(self) -> bool:
        return not any(self.visits[0].sizes)

    @property
    def clusters(self) -> tuple[int, ...]:
        return tuple(visit.target for visit in self.visits)

    @property
    def within(self) -> Rational:
        return sum(self.sums_of_squares, ZERO)

    @property
    def settled(self) -> bool:
        return all(visit.origin == visit.target for visit in self.visits)

    @property
    def emptied(self) -> list[int]:
        """The clusters that fall empty in this round."""
        return [j for j, centre in enumerate(self.centres) if self.start[j] and not centre]


class _Partition:
    """The present assignment and centres."""

    def __init__(self, space: Space, start: Sequence[Coordinates], given: Members = ()) -> None:
        self.space = space
        self.rows = range(len(space.points))
        origins = {row: j for j, rows in enumerate(given) for row in rows}
        self.clusters = list(map(origins.get, self.rows))
        self.centres: Centres = tuple(start)
        self.sizes = (0,) * len(start)
        self.measures: Measures = tuple(map(space.squares_from, start))

    def members(self, cluster: int) -> tuple[int, ...]:
        return tuple(row for row in self.rows if self.clusters[row] == cluster)

    def visit(self, row: int, target: int, costs: Row) -> Visit:
        return Visit(
            row, self.clusters[row], target, self.centres, self.sizes, costs, self.measures
        )

    def nearest(self, row: int) -> Visit:
        squares = _squares(self.measures, row)
        return self.visit(row, _ranked(squares)[0], squares)

    def follow(self, *visits: Visit) -> None:
        """Put the points where they were sent, and move the centres to the means."""
        if all(visit.origin == visit.target for visit in visits):
            return
        for visit in visits:
            self.clusters[visit.row] = visit.target
        centres, sizes, measures = list(self.centres), list(self.sizes), list(self.measures)
        for j in range(len(centres)):
            if not self.sizes[j] or any(j in (visit.origin, visit.target) for visit in visits):
                members = self.members(j)
                centres[j], sizes[j] = self.space.centroid(members), len(members)
                measures[j] = self.space.squares_from_mean(members) if members else None
        self.centres, self.sizes, self.measures = tuple(centres), tuple(sizes), tuple(measures)

    def round(self, rule: RoundKind, visits: Sequence[Visit]) -> Round:
        members = tuple(self.members(j) for j in range(len(self.centres)))
        sums = tuple(self.space.sum_of_squares(rows) for rows in members)
        return Round(rule, tuple(visits), members, self.centres, sums)

    def at_once(self) -> Round:
        """Assign every point, and only then move the centres."""
        visits = [self.nearest(row) for row in self.rows]
        self.follow(*visits)
        return self.round("lloyd", visits)

    def in_turn(self, rule: RoundKind, decide: Callable[[int], Visit]) -> Round:
        """Move the centres after each point."""
        visits = []
        for row in self.rows:
            visits.append(decide(row))
            self.follow(visits[-1])
        return self.round(rule, visits)


def lloyd(space: Space, start: Sequence[Coordinates], given: Members = ()) -> Iterator[Round]:
    """`given` holds the clusters that the centres are the means of, if the problem gives them."""
    partition = _Partition(space, start, given)
    yield from _until_settled(partition.at_once)


def macqueen(space: Space, start: Sequence[Coordinates], given: Members = ()) -> Iterator[Round]:
    partition = _Partition(space, start, given)
    yield (first := partition.at_once())
    if not first.settled:
        yield from _until_settled(lambda: partition.in_turn("macqueen", partition.nearest))


def hartigan(space: Space, start: Sequence[Coordinates], given: Members = ()) -> Iterator[Round]:
    """Move a point whenever that lowers the total, in the order of Hartigan and Wong (1979).

    After a round that tries every cluster come quick rounds, which try only each point's
    runner-up. With two clusters there is no difference. Quick rounds that move nothing are dropped.
    """
    partition = _Partition(space, start)  # without `given`: a still first round is not the end
    yield (first := partition.at_once())
    transfers = _Transfers(partition, first)
    for full in _until_settled(lambda: partition.in_turn("hartigan", transfers.best)):
        yield full
        if len(start) > 2 and not full.settled:
            quick = _until_settled(lambda: partition.in_turn("quick", transfers.quick))
            yield from (each for each in quick if not each.settled)


ALGORITHMS = {"lloyd": lloyd, "macqueen": macqueen, "hartigan": hartigan}


def first_round(space: Space, start: Sequence[Coordinates]) -> Round:
    """What every algorithm begins with, and what an exam asks for."""
    return _Partition(space, start).at_once()


@cache
def transfer_weight(size: int, own: bool) -> Rational:
    """A point adds this multiple of its d² to a cluster's sum of squares."""
    return Rational(size, size - 1 if own else size + 1)


class _Transfers:
    """Hartigan's rule, and each point's runner-up: the cluster it is likeliest to move to."""

    def __init__(self, partition: _Partition, first: Round) -> None:
        self.partition = partition
        self.runners_up = [_ranked(visit.squares)[:2][-1] for visit in first.visits]
        self.turns = 0  # taken in full rounds
        # Up to which turn a cluster counts as lately changed.
        self.live = [len(first.visits) + 1] * len(first.centres)

    def best(self, row: int) -> Visit:
        self.turns += 1
        own, live = self.partition.clusters[row] or 0, self.live
        # Two clusters that have both stood still since this point's last turn are not compared
        # again. That never changes a move, but it does decide the runner-up.
        tried = [j for j in range(len(live)) if self.turns < max(live[own], live[j])]
        return self._try(row, own, tried, self.turns, quick=False)

    def quick(self, row: int) -> Visit:
        return self._try(row, self.partition.clusters[row] or 0, [], self.turns + 1, quick=True)

    def _try(self, row: int, own: int, tried: list[int], turn: int, quick: bool) -> Visit:
        partition, runner_up = self.partition, self.runners_up[row]
        sizes = partition.sizes
        if sizes[own] == 1:  # a cluster's only member stays
            return partition.visit(row, own, _only(own, ZERO, len(sizes)))
        costs = tuple(
            None
            if measure is None or (quick and j not in (own, runner_up))
            else measure(row) * transfer_weight(sizes[j], j == own)
            for j, measure in enumerate(partition.measures)
        )
        rivals = _ranked(costs, [j for j in (runner_up, *tried) if j != own])
        target = _ranked(costs, [own, *rivals[:1]])[0]
        if target != own:
            self.runners_up[row] = own
            self.live[own] = self.live[target] = turn + len(partition.rows)
        elif rivals:
            self.runners_up[row] = rivals[0]
        return partition.visit(row, target, costs)


def _squares(measures: Measures, row: int) -> Row:
    return tuple(measure(row) if measure else None for measure in measures)


def _until_settled(play: Callable[[], Round]) -> Iterator[Round]:
    while True:
        yield (played := play())
        if played.settled:
            return


def _ranked(costs: Row, clusters: Sequence[int] | None = None) -> list[int]:
    """The clusters from the least cost up. Equal ones keep their order."""
    order = range(len(costs)) if clusters is None else clusters
    known = {j: cost for j in order if (cost := costs[j]) is not None}
    return sorted(known, key=known.__getitem__)


def _only(cluster: int, cost: Rational, k: int) -> Row:
    return tuple(cost if j == cluster else None for j in range(k))
