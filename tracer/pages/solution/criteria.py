"""The figures that judge a number of clusters, for `templates/solve/figures.html`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from tracer.formula import Formula, Notation
from tracer.pages.columns import statistic_cells
from tracer.pages.figures.line_plot import LinePlot, line_plot
from tracer.pages.heights import scale_formula
from tracer.pages.names import Names
from tracer.pages.silhouettes import SilhouetteView
from tracer.pages.solution.statistics import StatisticLines, correlation_lines
from tracer.pages.tables import Block, Cell, aligned, grid, number_cell, same_decimals
from tracer.pages.words import t
from tracer.results.criteria import CopheneticPairs, Criteria, Figures
from tracer.results.cuts import Cuts
from tracer.results.hierarchy import Hierarchy

COMPARED = 10  # numbers of clusters
MOST_PAIRS = 15  # that the cophenetic correlation's table lists
PAIR_COLUMNS = {"d": "d", "c": "c", "dd": "d^2", "cc": "c^2", "dc": "d c"}


class CriteriaView:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy, self.cuts, self.k = hierarchy, Cuts(hierarchy), hierarchy.k
        self.n, self.precision = len(hierarchy.labels), hierarchy.options.precision
        self.compared = min(self.n - 1, COMPARED)

    @cached_property
    def criteria(self) -> Criteria:
        return Criteria(self.cuts)

    @cached_property
    def lines(self) -> StatisticLines:
        return StatisticLines(self.criteria, self.precision)

    @cached_property
    def _figures(self) -> dict[int, Figures]:
        counts = {*range(1, self.compared + 1), min(self.k or 1, self.n - 1)}
        return {k: self.criteria.figures(k) for k in sorted(counts)}

    @cached_property
    def columns(self) -> dict[str, dict[int, float | None]]:
        """Each figure that is defined for some k. CCC is given only where it can be trusted."""
        rows = self._figures.items()
        every = {name: {k: getattr(row, name) for k, row in rows} for name in Figures._fields[1:]}
        kept = {name: column for name, column in every.items() if set(column.values()) != {None}}
        if "ccc" in kept:
            kept["ccc"] |= dict.fromkeys(self.untrusted)
        return kept

    @cached_property
    def untrusted(self) -> list[int]:
        """The k whose CCC is left out."""
        return [k for k in self._figures if not self.criteria.trusts_ccc(k)]

    def table(self) -> list[Block]:
        heights = {k: self.hierarchy.heights[self.n - k - 1] for k in self._figures}

        def cells(name: str, column: dict[int, Any]) -> list[Cell]:
            is_share = name in ("r2", "silhouette")
            precision = same_decimals(self.precision) if is_share else self.precision
            own = zip(column, statistic_cells(column.values(), precision), strict=True)
            return aligned([replace(each, mark="chosen" * (k == self.k)) for k, each in own])

        columns = {"height": heights} | self.columns
        rows = zip(*(cells(*each) for each in columns.items()), strict=True)
        named = [(Notation(f"k = {k}"), row) for k, row in zip(heights, rows, strict=True)]
        # The graph's heights are always distances, so those on another scale go by its name.
        is_as_graph = self.hierarchy.options.scale == "distance"
        height = t("cut.column.height") if is_as_graph else scale_formula(self.hierarchy)
        return [Block([height, *(t(f"cut.column.{name}") for name in self.columns)], named)]

    def plots(self) -> Iterator[tuple[str, LinePlot]]:
        """Those that have more than one point to draw."""
        for name, column in self.columns.items():
            values = {k: value for k, value in column.items() if k <= COMPARED}
            if sum(value is not None for value in values.values()) > 1:
                yield name, line_plot(values, self.k)

    def example(self, name: str) -> int | None:
        """The k for which a figure is worked: the chosen one if it can be, or else a small one."""
        if not self.hierarchy.options.criteria:
            return self.k
        column = self.columns.get(name, {})
        wanted = filter(None, (self.k, *range(2, self.compared + 1), 1))
        return next((k for k in wanted if column.get(k) is not None), None)

    @property
    def measures_squares(self) -> bool:
        """Whether the distances between the objects, and so the silhouettes', are squared ones."""
        metric = self.hierarchy.metric
        is_square = metric.measures_gaps and metric.before_squaring is not metric
        return is_square and self.hierarchy.dataset.table is not None

    def silhouettes(self) -> SilhouetteView | None:
        found = self.cuts.silhouettes(k) if (k := self.example("silhouette")) else None
        return SilhouetteView(found, self.hierarchy.labels, self.precision) if found else None

    # The cophenetic correlation

    @cached_property
    def _pairs(self) -> CopheneticPairs:
        return CopheneticPairs(self.cuts)

    def pair_table(self) -> list[Block]:
        """Every pair if they are few, and the sums."""
        pairs, names = self._pairs, Names(self.hierarchy.labels)
        listed = pairs.rows.tolist() if pairs.count <= MOST_PAIRS else []
        rows: list[tuple[Any, list[float]]] = [
            (names.members(tuple(pair)), [column[i] for column in pairs.columns.values()])
            for i, pair in enumerate(listed)
        ]
        rows.append((t("cut.cophenetic.sum"), list(pairs.sums.values())))
        cells = [(name, [number_cell(x, self.precision) for x in row]) for name, row in rows]
        return grid([Notation(PAIR_COLUMNS[name]) for name in pairs.columns], cells)

    def correlation_lines(self) -> list[Formula]:
        value = self.hierarchy.cophenetic_correlation
        assert value is not None
        return correlation_lines(self._pairs, value, self.precision)
