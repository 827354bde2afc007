"""The merges of a worked solution, step by step, and how much of each is shown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from tracer.dataset import Cells
from tracer.engine.trace import Merge, Pair, Snapshot, Trace, Update
from tracer.engine.tree import Cluster
from tracer.engine.updates import coefficient_formulas, general_formula, update_formula
from tracer.exact import ZERO, Precision, Value
from tracer.formula import Formula, Notation, Operand, stated, worked
from tracer.pages.definitions import DefinitionLines
from tracer.pages.heights import chosen_steps
from tracer.pages.sizes import FOLDED, OPEN
from tracer.pages.solution.outcome import Outcome
from tracer.pages.tables import Block, Cell, aligned, cell, grid, triangle
from tracer.pages.updates import distance_line, update_line
from tracer.pages.words import phrase, t
from tracer.results.hierarchy import Hierarchy

MOST_CANDIDATES = 15  # merges in Ward's table, which is all of them for six clusters


@dataclass(frozen=True)
class Step:
    number: int  # from 1
    merge: Merge
    precision: Precision  # fine enough that nothing else in the matrix looks like its minimum
    before: Snapshot | None  # unless the matrix is too large to show
    matrix: list[Block] | None
    matrix_folded: bool
    clusters: list[Cluster]  # after the merge

    @property
    def least(self) -> Formula:
        """The merge's value, written as in the matrix."""
        value = self.merge.value
        return stated(value, self.precision, exact_form=bool(cell(value, self.precision).exact))


class Working(Outcome):
    def __init__(self, hierarchy: Hierarchy, on_page: int = 0) -> None:
        super().__init__(hierarchy, on_page)
        self.symbol = Notation(self.method.quantity.symbol)
        self.shows_distances = "distance" in self.method.quantity.scales_shown
        self.inverted = [step + 1 for step in hierarchy.inversions]
        self._cells = defaultdict[Precision, dict[tuple[Cluster, Cluster], Cell]](dict)

    @property
    def trace(self) -> Trace:
        return self.hierarchy.trace

    # The method

    @cached_property
    def definitions(self) -> DefinitionLines:
        return DefinitionLines(self.hierarchy, self.names, self.precision)

    @cached_property
    def can_define(self) -> bool:
        return not self.is_large and self.definitions.applies

    @property
    def by_definition(self) -> bool:
        return self.hierarchy.options.working != "update" and self.can_define

    @property
    def by_update(self) -> bool:
        return self.hierarchy.options.working != "definition" or not self.can_define

    def update_formula(self) -> Formula:
        return update_formula(self.method)

    def general_formula(self) -> Formula:
        return general_formula(self.method)

    def coefficients(self) -> list[Formula]:
        return coefficient_formulas(self.method)

    # Choosing the pair

    @cached_property
    def chosen(self) -> list[int]:
        """The steps whose working is shown, from 1."""
        every = list(range(1, self.n))
        return chosen_steps(self.hierarchy, every[:1] + every[-3:] if self.is_large else every)

    def steps(self) -> Iterator[Step]:
        for number in self.chosen:
            merge, size = self.trace.merges[number - 1], self.n - number + 1
            precision, before, matrix = self.precision, None, None
            if size <= FOLDED:
                before = self.trace.before(number - 1)
                others = [pair.value for pair in before.pairs() if pair.value != merge.value]
                precision = precision.telling_apart(merge.value, min(others, default=merge.value))
                matrix = self._matrix(merge, before, precision)
            after = sorted([merge.united, *(update.other for update in merge.updates)])
            yield Step(number, merge, precision, before, matrix, size > OPEN, after)

    def candidates(self, step: Step) -> tuple[list[Block], bool]:
        """The sum of squares after each possible merge; and whether all of them are listed."""
        assert step.before
        pairs, marks = list(step.before.pairs()), _marks(step.merge)
        least = sorted(pairs, key=lambda pair: (pair.value, pair != step.merge.pair))
        so_far = sum(self.hierarchy.working[: step.number - 1], ZERO)

        def row(pair: Pair) -> tuple[Markup, list[Cell]]:
            cells = [
                cell(so_far + pair.value, step.precision, exact_form=False),
                cell(pair.value, step.precision, exact_form=False, mark=marks.get(pair[:2], "")),
                cell(self.method.distance(pair.value), self.precision, exact_form=False),
            ]
            return self._pair("solve.step.candidate", pair), cells

        headings = [
            Markup("{}<small>{}</small>").format(t("solve.step.total"), t("solve.step.of-all")),
            t("solve.step.increase"),
            phrase(self.scale_formula("distance")),
        ]
        rows = list(map(row, sorted(least[:MOST_CANDIDATES])))
        return grid(headings, rows), len(rows) == len(pairs)

    def tied_pairs(self, merge: Merge) -> list[Markup]:
        return [self._pair("solve.step.pair", pair) for pair in merge.ties]

    def is_height(self) -> bool:
        """Whether a merge's value in the matrix is its height too."""
        return self.scale.name == self.method.quantity.scale

    def height_line(self, step: Step) -> Formula:
        hierarchy, value, made = self.hierarchy, step.merge.value, step.number - 1
        if self.scale.name == "distance":
            return self.distance_line(value)
        earlier = Operand(sum(hierarchy.working[:made], ZERO))
        total = self.scale.share and hierarchy.mean_start and Operand(hierarchy.mean_start)
        working = self.scale.height(Operand(value), self.method, earlier, total)
        return worked(self.scale_formula(), working, hierarchy.heights[made], self.precision)

    def distance_line(self, value: Value) -> Formula:
        return distance_line(self.method, value, self.precision)

    # The new distances

    def update_lines(self, step: Step) -> Iterator[list[Formula]]:
        for update in step.merge.updates:
            yield [self.update_line(step.merge, update), *self._as_distance(update)]

    def update_line(self, merge: Merge, update: Update) -> Formula:
        return update_line(self.method, merge, update, self.names, self.precision)

    def definition_lines(self, step: Step) -> Iterator[list[Formula]]:
        united = step.merge.united
        for update in step.merge.updates:
            if self.method.sums_squares:
                *before, line = self.definitions.by_sums(united, update.other, update.result)
                # The new cluster's own sum was found at an earlier step, unless it is of a pair.
                is_new = len(united) == 2 and update.other == step.merge.updates[0].other
                yield [self.definitions.sum_line(united), *before] if is_new else before
                yield [line, *self._as_distance(update)]
            elif found := self.definitions.between(united, update.other, update.result):
                yield [found]

    @property
    def confirms_all(self) -> bool:
        """Past hand size a step has one check, unless every detail is asked for."""
        return self.is_small or self.hierarchy.options.detail

    def confirmed(self, step: Step) -> Sequence[Update]:
        return step.merge.updates[: None if self.confirms_all else 1]

    def confirming_lines(self, step: Step) -> list[Formula]:
        """Those new distances again, in one line each."""
        united, between = step.merge.united, self.definitions.between
        return [line for u in self.confirmed(step) if (line := between(united, u.other, u.result))]

    # The record

    @cached_property
    def merge_columns(self) -> dict[Markup, Cells]:
        """The merge table's columns, by heading: both of Ward's scales, and the one asked for."""
        chosen = self.hierarchy.options.scale
        return {
            t("solve.results.height", scale=self.scale_formula(scale))
            if scale == chosen
            else phrase(self.scale_formula(scale)): self.hierarchy.heights_on(scale)
            for scale in [*self.method.quantity.scales_shown, chosen]
        }

    def merge_rows(self) -> Iterator[tuple[Merge, tuple[Cell, ...]]]:
        columns = [
            aligned([cell(height, self.precision, exact_form=False) for height in column])
            for column in self.merge_columns.values()
        ]
        return zip(self.trace.merges, zip(*columns, strict=True), strict=True)

    def _as_distance(self, update: Update) -> list[Formula]:
        """For Ward, the same value as √(2·d_ward)."""
        if not self.shows_distances:
            return []
        distance, symbol = self.method.distance(update.result), self.scale_formula("distance")
        return [stated(distance, self.precision, symbol, exact_form=False)]

    def _pair(self, key: str, pair: Pair) -> Markup:
        return t(key, one=self.names.braced(pair.left), other=self.names.braced(pair.right))

    def _matrix(self, merge: Merge, before: Snapshot, precision: Precision) -> list[Block]:
        marks, cells = _marks(merge), self._cells[precision]

        def entry(i: int, j: int) -> Cell:
            pair = before.clusters[j], before.clusters[i]
            if pair not in cells:  # most entries stand for many steps
                cells[pair] = cell(before.rows[i][j], precision)
            return replace(cells[pair], mark=marks[pair]) if pair in marks else cells[pair]

        return triangle([self.names(cluster) for cluster in before.clusters], entry)


def _marks(merge: Merge) -> dict[tuple[Cluster, Cluster], str]:
    return {pair[:2]: "tied" for pair in merge.ties} | {(merge.left, merge.right): "least"}
