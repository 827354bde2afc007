"""The first matrix, from the table, the similarities or the distances that the problem gives."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tracer.dataset import Distances
from tracer.engine.loop import starting_matrix
from tracer.engine.scales import SCALES
from tracer.engine.trace import Union
from tracer.exact import Precision, Value
from tracer.formula import Formula, Notation, Operand, Root, numeral
from tracer.formula.tree import root
from tracer.marking.coordinates import rounded_starts
from tracer.marking.distances import first_matrix_mistakes, measure_of
from tracer.marking.rounded_work import RoundedResults
from tracer.metrics.variables import TwoPoints
from tracer.questions.distance import DistanceBetween
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay
from tracer.tutor import causes
from tracer.tutor.boards import Board, Name, Number, Objects
from tracer.tutor.tasks import Cause, Mistakes, NumberTask, Script
from tracer.wording import Message

Entries = dict[Union, Number]

MOST_UNBROKEN = 2  # terms under a root or over a bar, where a phone cannot break the line


class FirstMatrix:
    def __init__(self, hierarchy: Hierarchy) -> None:
        assert hierarchy.distances
        self.hierarchy, self.method, self.given = hierarchy, hierarchy.method, hierarchy.distances
        self.objects, self.table = Objects(hierarchy.labels), hierarchy.dataset.table
        self.symbol = Notation(self.method.quantity.symbol)
        self.start = starting_matrix(self.given.cells.tolist(), self.given.squared, self.method)
        self._right = Replay(self.start, self.method)

    def script(self) -> Script[Entries]:
        entries: Entries = {}
        for b, row in enumerate(self.start):
            for a, value in enumerate(row):
                number = Number.given(value)
                if not isinstance(self._working(a, b)[0], Operand):  # or the problem gives it
                    number = yield self._task(a, b, entries)
                entries[(a,), (b,)] = number
        return entries

    def alone(self) -> Script[Board]:
        """As a lesson of its own."""
        return self._board((yield from self.script()))

    def _board(self, entries: Entries, asked: Union | None = None) -> Board:
        table, spots = self.objects.triangle(self.symbol, self.objects.alone, entries)
        if asked is None:
            return Board([table])
        return Board([replace(table, asked=spots[asked])], data_rows=asked[0] + asked[1])

    def _task(self, a: int, b: int, entries: Entries) -> NumberTask:
        working, before = self._working(a, b)
        return NumberTask(
            kind="distance" if self.table else "conversion",
            stage=Message("tutor.stage.distances"),
            board=partial(self._board, entries, ((a,), (b,))),
            facts={"symbol": self.symbol, "metric": self.hierarchy.metric.title},
            may_skip=True,
            name=self.objects.between(self.symbol.text, (a,), (b,)),
            expected=Number.given(self.start[b][a]),
            options=self.hierarchy.options,
            formulas=list(self._formulas()),
            working=working,
            before=before,
            mistakes=partial(self._mistakes, a, b),
            rounded=RoundedResults(partial(self._rounded, a, b)),
        )

    def _formulas(self) -> Iterator[Name]:
        if self.table:
            yield from self.hierarchy.metric.definition(bool(self.table.divisors))
            yield Message("check.symbols.distance")
        elif self.given.similarities:
            yield Notation("d = 1 − s")
            yield Message("check.symbols.similarity")
        elif not self.method.squares:
            yield Notation(r"d = \sqrt{d^2}")
        if self.method.squares:
            yield Message(f"worksheet.given.start-{self.method.quantity.key}")

    def _working(self, a: int, b: int) -> tuple[Formula, list[tuple[Formula, Formula]]]:
        """The entry in numbers, and what is found on the way."""
        if self.table is None:
            return self._entry(_given(self.given, a, b), self.given.squared), []
        metric = self.hierarchy.metric
        points = TwoPoints(self.table.cells[a], self.table.cells[b], self.table.divisors)
        found = metric.expression(points)
        before: list[tuple[Formula, Formula]] = [
            (Notation(each.symbol), each.formula) for each in points.quantities
        ]
        if not metric.is_root:
            return self._entry(root(found, metric.exponent)), before
        if self.method.divisor != 1 and len(self.table.variables) > MOST_UNBROKEN:
            before.append((self.objects.between("d^2", (a,), (b,)), found))
            found = Operand(found.evaluated())
        return self._entry(found, squared=True), before

    def _entry(self, given: Formula, squared: bool = False) -> Formula:
        """`Method.working`, as a formula."""
        if (divisor := self.method.divisor) is None:
            return Root(given) if squared else given
        square = given if squared else given**2
        return square if divisor == 1 else square / divisor

    def _mistakes(self, a: int, b: int) -> Mistakes:
        hierarchy, method = self.hierarchy, self.method
        for used, value in (("d", self.given.distance(a, b)), ("d^2", self.given.square(a, b))):
            yield value, Cause.named("scale", used=Notation(used), asked=self.symbol)
        if self.table:
            [part] = DistanceBetween(hierarchy, (a, b)).blanks()
            for distance, cause in part.wrong:
                with suppress(ValueError):  # it has no exact square
                    entry: Value = method.working(distance, hierarchy.options.is_in_squares)
                    yield entry, Cause.named(cause, metric=hierarchy.metric.title)
        for mistake in first_matrix_mistakes(hierarchy, self._right):
            yield mistake.replay.start[b][a], causes.of_edit(mistake)
        if measure := measure_of(hierarchy):
            working = partial(SCALES["distance"].value, method=method)
            yield from causes.of_distance(measure, a, b, then=working)

    def _rounded(self, a: int, b: int, precision: Precision) -> Iterator[Value]:
        """From rounded standard scores or squares, or as the square of a rounded distance."""
        yield from (start[b][a] for start in rounded_starts(self.hierarchy, precision))
        if self.method.squares:
            yield self.method.working(precision.round(self.given.distance(a, b)))


def _given(distances: Distances, a: int, b: int) -> Formula:
    if distances.similarities:
        return numeral(1) - Operand(distances.similarities[0][b, a])
    return Operand(distances.cells[b, a])
