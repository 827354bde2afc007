"""The working of a standardisation."""

from collections.abc import Callable, Iterator
from typing import Any

from tracer.dataset import Cells
from tracer.exact import Precision, Value, board_decimal
from tracer.formula import (
    Formula,
    Notation,
    Operand,
    Root,
    abridged,
    as_value,
    numeral,
    stated,
    total,
    worked,
)
from tracer.pages.tables import (
    EXCERPT_ROWS,
    EXCERPT_VARIABLES,
    MOST_ROWS,
    MOST_VARIABLES,
    Block,
    cell,
    grid,
    number_cell,
    same_decimals,
)
from tracer.pages.words import t
from tracer.prepare.standardizing import Standardized

MEAN, VARIANCE = r"\bar{x}", "s^2"
MOST_ESTIMATES = 300  # rows of the table of means and variances


class StandardizingView:
    def __init__(self, step: Standardized, precision: Precision) -> None:
        self.step, self.precision, self.table = step, precision, step.before
        self.names = step.names
        n, p = self.table.cells.shape
        self.rows = range(n if n <= MOST_ROWS else EXCERPT_ROWS)
        self.columns = range(p if p <= MOST_VARIABLES else EXCERPT_VARIABLES)
        self.is_whole = (len(self.rows), len(self.columns)) == (n, p)
        self.estimates_are_whole = len(self.names) <= MOST_ESTIMATES

    def definitions(self) -> list[Formula]:
        step, less = self.step, " − 1" if self.step.ddof else ""
        if step.by == "both":
            texts = [r"e_{ij} = x_{ij} − a_i − b_j + \bar{x}", r"z_{ij} = \frac{e_{ij}}{s}"]
            if not step.robust:
                texts.insert(1, rf"s^2 = \frac{{1}}{{n p{less}}} \sum e_{{ij}}^2")
            return [Notation(text) for text in texts]
        count = "p" if step.by == "rows" else "n"
        moments = [
            rf"\bar{{x}} = \frac{{1}}{{{count}}} \sum x",
            rf"s^2 = \frac{{1}}{{{count}{less}}} \sum (x − \bar{{x}})^2",
        ]
        texts = [*([] if step.robust else moments), r"z = \frac{x − \bar{x}}{s}"]
        return [Notation(text) for text in texts]

    def example(self) -> Iterator[Formula]:
        """The first column, row or cell, worked out."""
        step = self.step
        mean, variance = step.means[0], step.variances[0]
        x = Operand(self.table.cells[0, 0])
        if step.by == "both":
            yield self._centring(x, step.centred[0, 0])
        if step.robust:
            yield stated(mean, self.precision, Notation(MEAN))
            yield stated(variance, self.precision, Notation(VARIANCE))
        elif step.by == "both":
            yield self._average(
                VARIANCE, step.centred.ravel(), step.ddof, float(variance), lambda e: e**2
            )
        else:
            values = step.first_values()
            yield self._average(MEAN, values, 0, mean, lambda x: x)
            # A float result gives decimals. A mean of 2411/60 would fill the line with fractions.
            result = variance if board_decimal(as_value(mean)) else float(variance)
            yield self._average(
                VARIANCE, values, step.ddof, result, lambda x: (x - Operand(mean)) ** 2
            )
        top = Operand(step.centred[0, 0]) if step.by == "both" else x - Operand(mean)
        score = float(step.scores(1)[0, 0])
        yield worked(Notation("z"), top / Root(Operand(variance)), score, self.precision)

    def clipping(self) -> dict[str, Any]:
        low, high, count = self.step.first_clipping()
        bounds = {"low": stated(low, self.precision), "high": stated(high, self.precision)}
        return {**bounds, "count": count}

    def estimates(self) -> list[Block]:
        """The mean, variance and standard deviation of each column or row."""
        step = self.step
        shown = MOST_ESTIMATES if self.estimates_are_whole else EXCERPT_ROWS
        columns = zip(step.means[:shown], step.variances, step.standard_deviations, strict=False)
        rows = [[cell(as_value(value), self.precision) for value in values] for values in columns]
        headings = [t(f"prepare.standardized.{name}") for name in ("mean", "variance", "deviation")]
        return grid(headings, list(zip(self.names or ("",), rows, strict=False)))

    def centred(self) -> list[Block]:
        """Doubly centred values, with the row and column means in the margins."""
        step = self.step
        assert step.row_means is not None
        assert step.column_means is not None
        rows: list[tuple[Any, list[Any]]] = [
            (self.table.labels[i], [*step.centred[i, self.columns], step.row_means[i]])
            for i in self.rows
        ]
        rows.append((Notation("b_j"), [*step.column_means[self.columns], step.means[0]]))
        return self._grid(rows, self.precision, Notation("a_i"))

    def scores(self) -> list[Block]:
        scores = self.step.scores(len(self.rows))
        rows = [(self.table.labels[i], scores[i, self.columns]) for i in self.rows]
        return self._grid(rows, same_decimals(self.precision))

    def _grid(
        self, rows: list[tuple[Any, Any]], precision: Precision, *margin: Formula
    ) -> list[Block]:
        cells = [(name, [number_cell(v, precision) for v in values]) for name, values in rows]
        return grid([*self.table.variables[: len(self.columns)], *margin], cells)

    def _centring(self, x: Formula, gap: Value | float) -> Formula:
        step = self.step
        assert step.row_means is not None
        assert step.column_means is not None
        a, b, m = (Operand(means[0]) for means in (step.row_means, step.column_means, step.means))
        return worked(Notation("e"), x - a - b + m, gap, self.precision)

    def _average(
        self,
        name: str,
        values: Cells,
        less: int,
        result: Value | float,
        term: Callable[[Formula], Formula],
    ) -> Formula:
        """`name` = (a term for each value) / (their count, less 0 or 1)."""
        count = numeral(len(values)) - 1 if less else numeral(len(values))
        terms = abridged(values, lambda value: term(Operand(value)))
        return worked(Notation(name), numeral(1) / count * total(terms), result, self.precision)
