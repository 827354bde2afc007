"""Lloyd's k-means, round by round: the squared distances, the clusters, and the new centres."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.dataset import Observations
from tracer.engine.kmeans import Centres, Round, Visit
from tracer.engine.space import Space
from tracer.exact import ZERO, Value, approximate
from tracer.exact.kept import kept
from tracer.formula import Formula, Notation, Operand, total
from tracer.formula.tree import Applied, Equation, Label
from tracer.marking.distances import MOST_VARIABLES, Measure
from tracer.metrics.euclidean import SQUARED_EUCLIDEAN
from tracer.metrics.variables import TwoPoints
from tracer.options import Options
from tracer.questions.rounded_squares import rounded_squares
from tracer.results.kmeans import Start
from tracer.tutor import causes
from tracer.tutor.boards import Board, Number, Spot, Table
from tracer.tutor.tasks import Cause, ChoiceTask, Mistakes, NumberTask, Script, best, worked_from
from tracer.wording import Message

UNASSIGNED = -1


def rounds(data: Observations, starts: Sequence[Start], options: Options) -> Script[Board]:
    """From each start in turn."""
    for number, start in enumerate(starts, start=1):
        work = _Work(data, start, options, number if len(starts) > 1 else None)
        yield from work.script()
    return work.board()


def _symbol(letter: str, cluster: int) -> Formula:
    return Notation(f"{letter}_{{{cluster + 1}}}")


class _Work:
    def __init__(self, data: Observations, start: Start, options: Options, run: int | None) -> None:
        self.data, self.options, self.run, self.round = data, options, run, 1
        self.space = Space(data.cells.tolist(), data.divisors)
        self.k, self.rows = len(start.centres), range(len(data.labels))
        # A cluster that falls empty loses its centre.
        self.centres = {j: list(map(Number.given, own)) for j, own in enumerate(start.centres)}
        self.earlier: dict[int, list[Number]] = {}
        self.clusters = {row: j for j, rows in enumerate(start.clusters) for row in rows}
        self.before: dict[int, int] = {}
        self.squares: dict[Spot, Number] = {}

    @property
    def _stage(self) -> Message:
        key = "tutor.stage.run-round" if self.run else "tutor.stage.round"
        return Message(key, run=self.run, round=self.round)

    def script(self) -> Script[None]:
        while True:
            self.before, self.clusters, self.squares = self.clusters, {}, {}
            for row in self.rows:
                for j in self.centres:
                    self.squares[row, j] = yield self._square_task(row, j)
            for row in self.rows:
                self.clusters[row] = int((yield self._cluster_task(row)))
            if self.before and (yield self._stop_task()) == "stop":
                break
            self.earlier = self.centres
            self.centres = {j: [] for j in sorted({*self.clusters.values()})}
            for j, centre in self.centres.items():
                for variable in range(len(self.data.variables)):
                    centre.append((yield self._centre_task(j, variable)))
            self.round += 1
        yield self._within_task()

    def _square(self, row: int, centre: Sequence[Value]) -> Formula:
        points = TwoPoints(self.data.cells[row], centre, self.data.divisors)
        return SQUARED_EUCLIDEAN.expression(points)

    def _square_task(self, row: int, j: int) -> NumberTask:
        label, centre, earlier = self.data.labels[row], self.centres[j], self.earlier.get(j)
        written = [number.written for number in centre]
        working = self._square(row, written)

        def mistakes() -> Mistakes:
            yield approximate(working.evaluated()) ** 0.5, Cause.named("rooted")
            if earlier:
                old = self._square(row, [number.written for number in earlier])
                yield old.evaluated(), Cause.named("old-centre")
            if len(written) <= MOST_VARIABLES:
                cells = np.array([self.data.cells[row], written])
                two = replace(self.data, labels=("x", "y"), cells=cells)
                yield from causes.of_distance(Measure(two, SQUARED_EUCLIDEAN), 0, 1, "d^2")

        definition = SQUARED_EUCLIDEAN.definition(bool(self.data.divisors), "d^2")
        return NumberTask(
            kind="square",
            stage=self._stage,
            board=partial(self.board, (row, j)),
            facts={"label": label, "centre": _symbol("g", j)},
            may_skip=True,
            name=Applied(Notation("d^2"), Label(label), _symbol("g", j)),
            expected=worked_from(lambda *own: self._square(row, own).evaluated(), *centre),
            options=self.options,
            formulas=[*definition, Message("tutor.hint.coordinates")],
            working=working,
            mistakes=mistakes,
            rounded=rounded_squares(self.space, [(row,)], [written]),
        )

    def _cluster_task(self, row: int) -> ChoiceTask:
        right = best(min, {str(j): self.squares[row, j] for j in self.centres})
        return ChoiceTask(
            kind="assign",
            stage=self._stage,
            board=partial(self.board, choosing=row),
            facts={"label": self.data.labels[row]},
            choices={str(j): _symbol("C", j) for j in self.centres},
            right=right,
        )

    def _stop_task(self) -> ChoiceTask:
        return ChoiceTask(
            kind="stop",
            stage=self._stage,
            board=self.board,
            choices={key: Message(f"tutor.choice.{key}") for key in ("again", "stop")},
            right=["stop" if self.clusters == self.before else "again"],
            causes={"stop": "early"},
        )

    def _centre_task(self, j: int, variable: int) -> NumberTask:
        column, name = self.data.cells[:, variable], self.data.variables[variable]
        values = [column[row] for row in self.rows if self.clusters[row] == j]
        summed, old = sum(values, ZERO), self.earlier[j][variable].written
        wrong = [
            (summed, Cause.named("undivided")),
            (old, Cause.named("unmoved")),
            (summed / len(column), Cause.named("all-objects")),
            (column.sum() / len(column), Cause.named("all-objects")),
            ((summed + old) / (len(values) + 1), Cause.named("centre-counted")),
        ]
        return NumberTask(
            kind="centre",
            stage=self._stage,
            board=partial(self._centres_board, (j, variable)),
            facts={"cluster": _symbol("C", j), "centre": _symbol("g", j), "variable": name},
            name=Applied(_symbol("g", j), Label(name)),
            expected=Number.given(summed / len(values)),
            options=self.options,
            formulas=[Notation(r"g = \frac{1}{n} \sum_{x ∈ C} x"), Message("tutor.hint.size")],
            working=total(map(Operand, values)) / len(values),
            mistakes=lambda: wrong,
        )

    def _within_task(self) -> NumberTask:
        own = [self.squares[spot] for spot in self.clusters.items()]
        every = sum((number.written for number in self.squares.values()), ZERO)
        name = Notation("W")
        return NumberTask(
            kind="within",
            stage=self._stage,
            board=self.board,
            name=name,
            expected=worked_from(lambda *squares: sum(squares, ZERO), *own),
            options=self.options,
            formulas=[Equation(name, Notation(r"\sum_j \sum_{x ∈ C_j} d^2(x, g_j)"))],
            working=total(Operand(number.written) for number in own),
            mistakes=lambda: [(every, Cause.named("every-square"))],
        )

    def board(self, asked: Spot | None = None, choosing: int | None = None) -> Board:
        """One table, so that an object's values stand beside its distances."""
        p, at = len(self.data.variables), {j: place for place, j in enumerate(self.centres)}
        cells: dict[Spot, Number | None] = dict(self._points())
        cells |= {(i, p + at[j]): self.squares.get((i, j)) for i in self.rows for j in at}
        table = Table(
            "",
            self.data.labels,
            [*self.data.variables, *(Notation(f"d^2(g_{{{j + 1}}})") for j in at)],
            cells,
            asked=(asked[0], p + at[asked[1]]) if asked else None,
            chosen=[(row, p + at[j]) for row, j in self.clusters.items()],
            choices={} if choosing is None else {(choosing, p + at[j]): str(j) for j in at},
        )
        notes = self._members("tutor.board.before", self.before) if self.before else []
        return Board([self._centres_table(), table], notes, played=self._played(self.centres))

    def _centres_board(self, asked: Spot) -> Board:
        points = self._points()
        used = [(row, asked[1]) for row, j in self.clusters.items() if j == asked[0]]
        table = Table("", self.data.labels, self.data.variables, points, used=used)
        centres = replace(self._centres_table(), asked=([*self.centres].index(asked[0]), asked[1]))
        notes = self._members("tutor.board.now", self.clusters)
        return Board([centres, table], notes, played=self._played(self.earlier))

    def _points(self) -> dict[Spot, Number]:
        return {(i, j): Number.given(x) for (i, j), x in np.ndenumerate(self.data.cells)}

    def _centres_table(self) -> Table:
        cells = {
            (i, variable): centre[variable] if variable < len(centre) else None
            for i, centre in enumerate(self.centres.values())
            for variable in range(len(self.data.variables))
        }
        return Table("", [_symbol("g", j) for j in self.centres], self.data.variables, cells)

    def _members(self, key: str, clusters: dict[int, int]) -> list[Message]:
        def members(j: int) -> Message:
            labels = ", ".join(self.data.labels[r] for r in sorted(clusters) if clusters[r] == j)
            return Message("tutor.board.members", cluster=_symbol("C", j), members=f"{{{labels}}}")

        sets = list(map(members, sorted(set(clusters.values()))))
        return [Message(key, clusters=sets)]

    def _played(self, centres: dict[int, list[Number]]) -> Round:
        """As far as a picture needs it."""
        spots: Centres = tuple(
            tuple(kept(number.written) for number in centres.get(j, ())) or None
            for j in range(self.k)
        )
        targets = (self.clusters.get(row, UNASSIGNED) for row in self.rows)
        visits = tuple(Visit(row, None, j, spots, (), (), ()) for row, j in enumerate(targets))
        return Round("lloyd", visits, (), spots, ())
