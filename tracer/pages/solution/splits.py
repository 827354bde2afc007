"""The working of a divisive hierarchy, for `templates/solve/splits.html`."""

from collections.abc import Iterable, Iterator

from tracer.engine.divisive import TooManyWays
from tracer.engine.splits import Move, Split
from tracer.engine.tree import Cluster
from tracer.exact import ZERO, Precision, Value
from tracer.formula import Formula, Notation, Operand, abridged, stated, total, worked
from tracer.formula.tree import Applied, Members, Omitted
from tracer.pages.heights import chosen_steps, scale_formula
from tracer.pages.inline import Inline
from tracer.pages.names import Names
from tracer.pages.sizes import FOLDED, OPEN
from tracer.pages.tables import Block, Cell, cell, grid
from tracer.pages.words import t
from tracer.results.hierarchy import Hierarchy

FIRST_SPLITS = 3  # that are worked, of many objects
FIRST_MOVES = 10  # that are listed, of a large cluster
FIRST_MEMBERS = 5  # that name a large cluster
MOST_WORKED = 6  # objects, for every first average to be worked


def split_views(hierarchy: Hierarchy, on_page: int = 0) -> Iterator["SplitView"]:
    """The splits whose working is shown, from the top down.

    `on_page` counts the objects of all the groups that share the page.
    """
    n, names = len(hierarchy.labels), Names(hierarchy.labels)
    is_large = n > OPEN and max(n, on_page) > FOLDED
    shown = chosen_steps(hierarchy, range(1, FIRST_SPLITS + 1 if is_large else n))
    return (SplitView(hierarchy, number, names) for number in shown)


class SplitView:
    def __init__(self, hierarchy: Hierarchy, number: int, names: Names) -> None:
        self.hierarchy, self.number, self.names = hierarchy, number, names
        self.split: Split = hierarchy.division.splits[number - 1]
        self.size, self.precision = len(self.split.cluster), hierarchy.options.precision
        self.is_small, self.has_tables = self.size <= OPEN, 2 < self.size <= FOLDED
        self._splitter = hierarchy.splitter

    @property
    def is_the_only_one(self) -> bool:
        """Whether no other cluster was left to split."""
        return len(self.hierarchy.labels) - self.size == self.number - 1

    def diameter(self) -> Formula:
        """`d(A, E) = 9`."""
        pair = ((row,) for row in self._splitter.farthest(self.split.cluster))
        return stated(self.split.diameter, self.precision, self.names.between("d", *pair))

    def height(self) -> Formula:
        scale = self.hierarchy.options.scale
        sides = [] if scale == "distance" else [scale_formula(self.hierarchy)]
        return stated(self.hierarchy.heights[-self.number], self.precision, *sides)

    def sets(self, clusters: Iterable[Cluster]) -> list[Formula | Inline]:
        """A large one goes by its first members and its size."""
        return [
            t("splits.large", cluster=self._abridged(cluster), count=len(cluster))
            if len(cluster) > FOLDED
            else self.names.members(cluster)
            for cluster in clusters
        ]

    def labels(self, rows: Cluster) -> list[Formula]:
        return [self.names((row,)) for row in rows]

    def first_averages(self) -> list[Formula]:
        """`d(A, R) = (2 + 6 + 10)/3 = 6`: for every object or, of many, for the one that leaves."""
        cluster = self.split.cluster
        rows = cluster if self.size <= MOST_WORKED else self.split.movers[:1]
        return [self._average_line(row, cluster) for row in rows]

    def tables(self) -> Iterator[tuple[Move, list[Block]]]:
        """For each move, the averages of every object that has not left."""
        for move in self.split.moves():
            figures = [self._figures(row, move) for row in move.rest]
            precision = self._telling([each[-1] for each in figures])
            marks = dict.fromkeys(move.ties, "tied")
            rows = [
                self._row(
                    row, each, precision, "least" if row == move.mover else marks.get(row, "")
                )
                for row, each in zip(move.rest, figures, strict=True)
            ]
            yield move, grid(_headings()[: len(rows[0][1])], rows)

    def movers(self) -> list[Block]:
        """For a large cluster, only the averages of the first objects to move, as each moved."""
        moves = zip(self.split.movers[:FIRST_MOVES], self.split.moves(), strict=False)
        rows = [
            self._row(row, self._figures(row, move), self.precision, "tied" if move.ties else "")
            for row, move in moves
        ]
        return grid(_headings()[: len(rows[-1][1])], rows)

    @property
    def unlisted(self) -> int:
        """How many more objects moved than `movers` lists."""
        return max(0, len(self.split.movers) - FIRST_MOVES)

    def tie(self) -> Inline:
        """What other choices among the tied objects come to."""
        try:
            other = self._splitter.other_parts(self.split)
        except TooManyWays:
            return t("splits.tie.unknown")
        return t("splits.tie.differs", parts=self.sets(other)) if other else t("splits.tie.same")

    def _abridged(self, cluster: Cluster) -> Formula:
        return Members(*self.labels(cluster[:FIRST_MEMBERS]), Omitted())

    def _average_line(self, row: int, group: Cluster) -> Formula:
        distances = self.hierarchy.distances
        assert distances
        others = [other for other in group if other != row]
        terms = abridged(others, lambda other: Operand(distances.distance(row, other)))
        name = Applied(Notation("d"), self.names((row,)), Notation("R"))
        average = self._splitter.average(row, group)
        return worked(name, total(terms) / len(others), average, self.precision)

    def _figures(self, row: int, move: Move) -> list[Value]:
        """d(x, R) and, once there is an S, d(x, S) and the difference. The last one decides."""
        to_rest = self._splitter.average(row, move.rest)
        if not move.splinter:
            return [to_rest]
        to_splinter = self._splitter.average(row, move.splinter)
        return [to_rest, to_splinter, to_rest - to_splinter]

    def _telling(self, gains: list[Value]) -> Precision:
        """Fine enough that the greatest entry looks like no other, and not like 0."""
        best = max(gains)
        second = max((gain for gain in gains if gain != best), default=best)
        return self.precision.telling_apart(best, second).telling_apart(best, ZERO)

    def _row(
        self, row: int, figures: list[Value], precision: Precision, mark: str
    ) -> tuple[Formula, list[Cell]]:
        cells = [cell(average, precision, exact_form=False) for average in figures[:-1]]
        decisive = cell(figures[-1], precision, exact_form=False, mark=mark)
        return self.names((row,)), [*cells, decisive]


def _headings() -> list[object]:
    return [Notation("d(x, R)"), Notation("d(x, S)"), t("splits.difference")]
