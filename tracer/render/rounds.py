"""The working of a round of k-means. `templates/parts/round.html` sets it out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from markupsafe import Markup

from tracer.data.records import Observations
from tracer.engine.components import principal_components
from tracer.engine.kmeans import Centres, Point, Round, Space, Visit
from tracer.exact import ZERO, Precision, Rational
from tracer.render.definitions import squared_gap
from tracer.render.distances import abridged
from tracer.render.ellipses import Floats
from tracer.render.equations import Show, decimal, equation, numeral, rounded, shown, worked
from tracer.render.grids import Block, Cell, cell, grid, shared_places
from tracer.render.maths import Term, listed, total
from tracer.render.names import Names
from tracer.render.notation import formula
from tracer.render.overview import component_axes, flat
from tracer.render.scatter import Axis, Plane, Scatter
from tracer.render.words import t

OPEN = 12  # up to so many objects, a table stands open; and so many clusters are listed
FOLDED = 30  # beyond so many objects, a table has only the rows that matter
MOST_LINES = 60  # of working for a table's entries
MOST_ADDENDS = 6  # in a mean; beyond them only their total is written


def symbol(letter: str, cluster: int) -> Term:
    """C₁ for a cluster and g₁ for its centre, from a cluster's index."""
    return formula(f"{letter}_{{{cluster + 1}}}")


class Board:
    """What the rounds of a run share: how numbers are written, and the plane of the pictures."""

    def __init__(self, data: Observations, start: Centres, digits: int | None) -> None:
        self.data, self.start, self.precision = data, start, Precision.of(digits)
        self.names, self.space = Names(data.labels), Space(data.cells.tolist(), data.divisors)
        self.n, self.k = len(data.labels), len(start)
        self.projected = len(data.variables) > 2
        self._places = [shared_places(column) for column in data.cells.T]

    def members(self, cluster: int, rows: Sequence[int]) -> Markup:
        inside = self.names.members(tuple(rows)) if rows else "∅"
        return Markup("{} = {}").format(symbol("C", cluster), inside)

    def centre(self, cluster: int, centre: Point, rows: Sequence[int] = ()) -> Term:
        """`g₁ = (…)`; given its rows, as their mean."""
        return self.point(symbol("g", cluster), centre, rows)

    def point(self, name: Term, point: Point, rows: Sequence[int] = ()) -> Term:
        sides = [self._mean(rows)] if len(rows) > 1 else []
        exact = self._coordinates(lambda j: shown(point[j], self.precision))
        if not exact.rounded and not any(side.rounded for side in sides):
            sides.append(exact)
        return equation(name, *sides, self._coordinates(lambda j: self._as_decimal(point[j])))

    def square(self, row: int, cluster: int, centre: Point, value: Rational) -> Term:
        """`D²(A, g₁) = (1 − 2)² + … = value`."""

        def calculation(show: Show) -> Term:
            def term(j: int) -> Term:
                x, c = (
                    self._datum(self.data.cells[row, j], j, show),
                    self._datum(centre[j], j, show),
                )
                return squared_gap(x, c, show(self.space.divisors[j]))

            return total(abridged(len(centre), term))

        name = Markup('<span class="name">{}({}, {})</span>').format(
            formula("D^2"), self.names((row,)), symbol("g", cluster)
        )
        return worked(Term((name,)), calculation, value, self.precision)

    def sum(self, name: Term, values: Sequence[Rational]) -> Term:
        def calculation(show: Show) -> Term:
            return total(abridged(len(values), lambda i: show(values[i])))

        return worked(name, calculation, sum(values, ZERO), self.precision)

    def picture(self, played: Round, moving: bool = True) -> Scatter:
        """The clusters as a round leaves them and, if `moving`, where their centres came from."""
        moved = [
            before if moving and before != after else None
            for before, after in zip(played.start, played.centres, strict=True)
        ]
        return self._plane.plot(
            self._points,
            [cluster + 1 for cluster in played.clusters],
            self.data.labels,
            centres=self._spots(played.centres),
            earlier=self._spots(moved),
        )

    def _mean(self, rows: Sequence[int]) -> Term:
        show = partial(shown, precision=self.precision.finer(2))

        def mean(j: int) -> Term:
            column = self.data.cells[list(rows), j]
            addends = column if len(rows) <= MOST_ADDENDS else [column.sum()]
            return total(self._datum(x, j, show) for x in addends) / numeral(len(rows))

        return self._coordinates(mean)

    def _coordinates(self, term: Callable[[int], Term]) -> Term:
        """(a, b, …), spaced so that the commas stand out among decimal points; or one alone."""
        terms = abridged(len(self.data.variables), term)
        if len(terms) == 1:
            return terms[0]
        point = listed(terms)
        spaced = (piece.replace("<mo>,", '<mo rspace="0.45em">,') for piece in point.pieces)
        return replace(point, pieces=tuple(spaced))

    def _datum(self, value: Rational, variable: int, show: Show) -> Term:
        """With as many decimals as in the table: 51.0 − 45.5."""
        places = self._places[variable]
        return numeral(value, places) if places and decimal(value) else show(value)

    def _as_decimal(self, value: Rational) -> Term:
        return numeral(value) if decimal(value) else rounded(value, self.precision)

    @cached_property
    def _deviations(self) -> Floats:
        return np.sqrt([float(divisor) for divisor in self.space.divisors])

    @cached_property
    def _projection(self) -> tuple[Floats, Floats]:
        """The origin and the directions of the plane that loses the least of the distances."""
        points, p = self.data.points(), len(self.data.variables)
        if not self.projected:
            return np.zeros(p), np.eye(p)
        return points.mean(axis=0), principal_components(points, 2).loadings

    def _in_plane(self, points: Sequence[Point]) -> Floats:
        origin, directions = self._projection
        return flat((np.array(points, dtype=np.float64) / self._deviations - origin) @ directions)

    def _spots(self, centres: Sequence[Point | None]) -> dict[int, Floats]:
        return {j: self._in_plane([c])[0] for j, c in enumerate(centres, start=1) if c}

    @cached_property
    def _points(self) -> Floats:
        return self._in_plane(self.space.points)

    @cached_property
    def _plane(self) -> Plane:
        own = map(Axis, self.data.variables, self._deviations)
        extent = np.vstack([self._points, *self._spots(self.start).values()])
        size = (280, 230) if self.n <= OPEN else (380, 300)
        return Plane(extent, component_axes() if self.projected else list(own), size)


@dataclass(frozen=True)
class Move:
    """A point that changes cluster at its turn, and the two centres that move with it."""

    label: Markup
    origin: Term
    target: Term
    costs: list[Term]  # by Hartigan's rule
    centres: list[Term]


class RoundView:
    def __init__(self, board: Board, played: Round) -> None:
        self.board, self.round, self.rule = board, played, played.rule
        self.weighted = played.rule in ("hartigan", "quick")
        self.is_first = played.visits[0].origin is None
        self.is_small, self.is_listed = board.n <= OPEN, board.k <= OPEN
        self.moved = self._labels([visit for visit in played.visits if visit.moves])
        self.tied = self._labels([visit for visit in played.visits if visit.tied])
        self.emptied = [symbol("C", j) for j in played.emptied]
        self.has_loners = self.weighted and any(map(_is_alone, played.visits))
        self.shows_moves = self.rule != "lloyd" and board.n <= FOLDED

    @cached_property
    def visits(self) -> list[Visit]:
        """Those that the table shows: all, or else the first of those that move."""
        every = self.round.visits
        if self.board.k > OPEN:
            return []
        if self.board.n <= FOLDED:
            return list(every)
        return [visit for visit in every if self.is_first or visit.moves][:OPEN]

    @cached_property
    def precision(self) -> Precision:
        """Fine enough that nothing in a row looks like its minimum."""
        precision = self.board.precision
        for visit in self.visits:
            least, *rest = sorted({cost for cost in visit.costs if cost is not None})
            precision = precision.telling_apart(least, rest[0] if rest else least)
        return precision

    def table(self) -> list[Block]:
        def entry(visit: Visit, j: int) -> Cell:
            if visit.costs[j] is None:
                return Cell("–", mark="word")
            mark = "least" if j == visit.target else "tied" if j in visit.tied else ""
            return cell(visit.costs[j], self.precision, exact_form=self.is_small, mark=mark)

        def outcome(visit: Visit) -> Cell:
            came = f"{(visit.origin or 0) + 1} → " if visit.moves else ""
            return Cell(f"{came}{visit.target + 1}", mark="word")

        clusters = [j for j, centre in enumerate(self.round.start) if centre]
        headings = [symbol("C" if self.weighted else "g", j) for j in clusters]
        rows = [
            (self.board.data.labels[v.row], [*(entry(v, j) for j in clusters), outcome(v)])
            for v in self.visits
        ]
        return grid([*headings, t("kmeans.round.cluster")], rows)

    @property
    def worked_visits(self) -> list[Visit]:
        return self.visits[: MOST_LINES // self.board.k]

    def entry_lines(self) -> Iterator[list[Term]]:
        for visit in self.worked_visits:
            if not (self.weighted and _is_alone(visit)):
                costed = (j for j, cost in enumerate(visit.costs) if cost is not None)
                yield from (self._entry(visit, j) for j in costed)

    def moves(self) -> Iterator[Move]:
        visits = self.round.visits
        clusters = [visit.origin for visit in visits]
        after = [*(visit.centres for visit in visits[1:]), self.round.centres]
        for visit, centres in zip(visits, after, strict=True):
            if visit.origin is None or not visit.moves:
                continue
            clusters[visit.row], both = visit.target, (visit.origin, visit.target)
            yield Move(
                self.board.names((visit.row,)),
                symbol("C", visit.origin),
                symbol("C", visit.target),
                [self._cost(visit, j) for j in both if self.weighted],
                [
                    self.board.centre(j, centre, [i for i, c in enumerate(clusters) if c == j])
                    for j in both
                    if (centre := centres[j])
                ],
            )

    def partition(self) -> list[Markup]:
        return [self.board.members(j, rows) for j, rows in enumerate(self.round.members)]

    def centres(self) -> list[Term]:
        """Those of the clusters that this round changed."""
        played = self.round
        return [
            self.board.centre(j, centre, played.members[j])
            for j, centre in enumerate(played.centres)
            if centre and (self.is_first or centre != played.start[j])
        ]

    def sums_of_squares(self) -> list[Term]:
        """Each cluster's L from its members' D², while there are few; then the total."""
        board, played, lines = self.board, self.round, []
        for j, (rows, centre) in enumerate(zip(played.members, played.centres, strict=True)):
            if centre and self.is_small:
                squares = list(map(board.space.squares_from(centre), rows))
                lines.append(board.sum(formula(f"L(C_{{{j + 1}}})"), squares))
        return [*lines, board.sum(formula("W"), played.sums_of_squares)]

    def picture(self) -> Scatter:
        return self.board.picture(self.round)

    def _entry(self, visit: Visit, j: int) -> list[Term]:
        square = self.board.square(visit.row, j, visit.centres[j] or (), visit.squares[j] or ZERO)
        return [square, self._cost(visit, j)] if self.weighted else [square]

    def _cost(self, visit: Visit, j: int) -> Term:
        """`Δ₁ = 3/(3 − 1) × D² = cost`."""
        size, one = numeral(visit.sizes[j]), numeral(1)
        weight = size / (size - one if j == visit.origin else size + one)
        square, cost = visit.squares[j] or ZERO, visit.costs[j] or ZERO
        return worked(symbol("Δ", j), lambda show: weight * show(square), cost, self.precision)

    def _labels(self, visits: Sequence[Visit]) -> list[Markup]:
        return [self.board.names((visit.row,)) for visit in visits]


def first_round_view(data: Observations, played: Round, digits: int | None = None) -> RoundView:
    """For a page that shows one round on its own."""
    return RoundView(Board(data, played.start, digits), played)


def _is_alone(visit: Visit) -> bool:
    return visit.origin is not None and visit.sizes[visit.origin] == 1
