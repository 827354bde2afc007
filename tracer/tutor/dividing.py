"""DIANA, split by split: the widest cluster, its height, and who joins the splinter group."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, starmap

from tracer.engine.trace import Union
from tracer.engine.tree import Cluster
from tracer.exact import ZERO, Value
from tracer.formula import Formula, Notation, Operand, total
from tracer.formula.tree import Applied
from tracer.tutor.boards import Board, Name, Number, Table
from tracer.tutor.cophenetic import read_off
from tracer.tutor.distances import Entries, FirstMatrix
from tracer.tutor.merging import height_task
from tracer.tutor.tasks import Cause, ChoiceTask, NumberTask, Script, best, worked_from
from tracer.wording import Message

NOBODY = "none"


def dividing(first: FirstMatrix) -> Script[Board]:
    work = _Work(first, (yield from first.script()))
    while len(work.clusters) < len(first.start):
        yield from work.step()
    return (yield from read_off(first, work.unions[::-1], work.heights[::-1]))


class _Work:
    def __init__(self, first: FirstMatrix, entries: Entries) -> None:
        self.first, self.objects, self.entries = first, first.objects, entries
        self.clusters: list[Cluster] = [tuple(range(len(first.start)))]
        self.unions: list[Union] = []
        self.heights: list[Number] = []

    @property
    def _stage(self) -> Message:
        steps = len(self.first.start) - 1
        return Message("tutor.stage.split", step=len(self.clusters), steps=steps)

    def step(self) -> Script[None]:
        wide = {str(cluster[0]): cluster for cluster in self.clusters if len(cluster) > 1}
        cluster = wide[(yield self._widest_task(wide)) if len(wide) > 1 else min(wide)]
        note = Message("tutor.board.splitting", cluster=self.objects.name(cluster))
        board = partial(self._board, list(combinations(cluster, 2)), [note])
        task = height_task(
            self.first, self._diameter(cluster), Number.given(ZERO),
            kind="diameter", stage=self._stage, board=board,
        )  # fmt: skip
        self.heights.append((yield replace(task, formulas=[*task.formulas, _DIAMETER])))
        gone = int(len(cluster) == 2)  # a pair falls apart with no working
        rest, splinter = cluster[gone:], cluster[:gone]
        while len(rest) > 1 and (mover := (yield from self._move(rest, splinter))) != NOBODY:
            rest = tuple(row for row in rest if row != int(mover))
            splinter = tuple(sorted((*splinter, int(mover))))
        self.unions.append((min(rest, splinter), max(rest, splinter)))
        self.clusters = sorted({*self.clusters, rest, splinter} - {cluster})

    def _widest_task(self, wide: dict[str, Cluster]) -> ChoiceTask:
        return ChoiceTask(
            kind="widest",
            stage=self._stage,
            board=partial(self._board, [], []),
            choices={key: self.objects.name(cluster) for key, cluster in wide.items()},
            right=best(max, {key: self._diameter(cluster) for key, cluster in wide.items()}),
        )

    def _move(self, rest: Cluster, splinter: Cluster) -> Script[str]:
        gains: dict[str, Number] = {}

        def board(asked: int | None = None) -> Board:
            cells = {(0, j): gains.get(str(row)) for j, row in enumerate(rest)}
            spot = None if asked is None else (0, rest.index(asked))
            names = self.objects.headings((row,) for row in rest)
            used = [(asked, row) for row in rest + splinter if asked is not None and row != asked]
            groups = {"rest": self.objects.name(rest)}
            groups |= {"splinter": self.objects.name(splinter)} if splinter else {}
            notes = [Message(f"tutor.board.{key}", cluster=name) for key, name in groups.items()]
            symbol = Notation("d(x, R) − d(x, S)" if splinter else "d(x, R)")
            return self._board(used, notes, Table("", [symbol], names, cells, spot))

        for row in rest:
            gains[str(row)] = yield self._gain_task(row, rest, splinter, partial(board, row))
        choices: dict[str, Name] = {str(row): self.objects.labels[row] for row in rest}
        right = best(max, gains)
        if splinter:  # a difference of 0 moves no one
            choices[NOBODY] = Message("tutor.choice.nobody")
            right = best(max, {NOBODY: Number.given(ZERO), **gains})
            right = [key for key in right if key == NOBODY or max(gains[key][1:]) > 0]
        mover: str = yield ChoiceTask(
            kind="mover" if splinter else "starter",
            stage=self._stage,
            board=board,
            choices=choices,
            right=right,
        )
        return mover

    def _gain_task(
        self, row: int, rest: Cluster, splinter: Cluster, board: partial[Board]
    ) -> NumberTask:
        groups = [
            [self._between(row, o) for o in own if o != row] for own in (rest, splinter) if own
        ]
        means = [worked_from(lambda *d: sum(d, ZERO) / len(d), *group) for group in groups]
        a, *b = (_mean([number.written for number in group]) for group in groups)
        expected = worked_from(lambda a, b=ZERO: a - b, *means)
        less, sum_a = means[1].written if b else ZERO, means[0].written * len(groups[0])
        name = self.objects.name((row,))
        to_rest, to_splinter = (Applied(Notation("d"), name, Notation(group)) for group in "RS")
        wrong = [
            (sum_a / len(rest) - less, Cause.named("itself-counted")),
            (sum_a - less * len(splinter), Cause.named("undivided")),
            (-expected.written, Cause.named("reversed")),
        ]
        return NumberTask(
            kind="gain" if b else "average",
            stage=self._stage,
            board=board,
            facts={"label": self.objects.labels[row]},
            may_skip=True,
            name=to_rest - to_splinter if b else to_rest,
            expected=expected,
            options=self.first.hierarchy.options,
            formulas=[*_AVERAGES[: len(groups)], Message("tutor.hint.groups")],
            working=a - b[0] if b else a,
            mistakes=lambda: wrong,
        )

    def _between(self, a: int, b: int) -> Number:
        return self.entries[(min(a, b),), (max(a, b),)]

    def _diameter(self, cluster: Cluster) -> Number:
        return worked_from(lambda *d: max(d), *starmap(self._between, combinations(cluster, 2)))

    def _board(self, used: list[tuple[int, int]], notes: list[Message], *more: Table) -> Board:
        table, spots = self.objects.triangle(self.first.symbol, self.objects.alone, self.entries)
        table = replace(table, used=[spots[(min(pair),), (max(pair),)] for pair in used])
        clusters = Message("tutor.board.clusters", clusters=self.objects.headings(self.clusters))
        return Board([table, *more], notes or [clusters])


def _mean(values: Sequence[Value]) -> Formula:
    summed = total(map(Operand, values))
    return summed / len(values) if len(values) > 1 else summed


_DIAMETER = Notation(r"d = \max_{x, y ∈ C} d(x, y)")
_AVERAGES = [
    Notation(r"d(x, R) = \frac{1}{n_R − 1} \sum_{y ∈ R} d(x, y)"),
    Notation(r"d(x, S) = \frac{1}{n_S} \sum_{y ∈ S} d(x, y)"),
]
