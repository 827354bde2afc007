"""A linkage, merge by merge: the least entry, its height, and the new row."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import add
from typing import Any

from tracer.engine.loop import Matrix
from tracer.engine.scales import SCALES, scales_of, share_base
from tracer.engine.trace import Merge, Pair, Union, Update
from tracer.engine.tree import Cluster
from tracer.engine.updates import substituted, update_formula
from tracer.exact import ZERO, Value
from tracer.formula import Notation, Operand
from tracer.formula.tree import Equation
from tracer.tutor import causes
from tracer.tutor.boards import Board, Name, Number, Table
from tracer.tutor.cophenetic import read_off
from tracer.tutor.distances import Entries, FirstMatrix
from tracer.tutor.tasks import Cause, ChoiceTask, Mistakes, NumberTask, Script, best, worked_from
from tracer.wording import Message


def merging(first: FirstMatrix) -> Script[Board]:
    work = _Work(first, (yield from first.script()))
    while len(work.clusters) > 1:
        yield from work.step()
    return (yield from read_off(first, work.unions, work.heights))


def height_task(first: FirstMatrix, value: Number, earlier: Number, **task: Any) -> NumberTask:
    """`earlier` is the sum of the values of the merges before."""
    method, options = first.method, first.hierarchy.options
    scale, total, name = SCALES[options.scale], share_base(first.start, method), Notation("h")
    formula = scale.formula(method)
    # After a slip a square can be negative, and have no root.
    if method.squares and min(value) < 0:
        value = Number(*(max(form, ZERO) for form in value))
        task["kind"] = "negative"

    def mistakes() -> Mistakes:
        # The likeliest is the matrix's own value, copied as it stands.
        for other in sorted(scales_of(method), key=lambda own: own.name != method.quantity.scale):
            with suppress(ValueError):  # it has no exact root
                cause = Cause.named("scale", used=other.formula(method), asked=formula)
                yield other.height(value.written, method, earlier.written, total), cause

    return NumberTask(
        **task,
        facts={"scale": formula},
        name=name,
        expected=worked_from(lambda s, sum: scale.height(s, method, sum, total), value, earlier),
        options=options,
        formulas=[Equation(name, formula)],
        working=scale.height(
            Operand(value.written), method, Operand(earlier.written), Operand(total)
        ),
        mistakes=mistakes,
    )


class _Work:
    """The merge loop, run on each form of the student's numbers."""

    def __init__(self, first: FirstMatrix, entries: Entries) -> None:
        self.first, self.objects, self.entries = first, first.objects, entries
        self.unions: list[Union] = []
        self.heights: list[Number] = []
        self._earlier = Number.given(ZERO)
        amendments = (partial(self._entered, form) for form in range(len(Number._fields)))
        self._matrices = [Matrix(first.start, first.method, amend) for amend in amendments]

    @property
    def clusters(self) -> list[Cluster]:
        return list(self._matrices[0].clusters.values())

    def step(self) -> Script[None]:
        count = len(self.objects.labels) - 1
        stage = Message("tutor.stage.merge", step=len(self.unions) + 1, steps=count)
        pairs = {f"{p.left[0]}-{p.right[0]}": p[:2] for p in self._matrices[0].pairs()}
        union = pairs[(yield self._pair_task(stage, pairs)) if len(pairs) > 1 else min(pairs)]
        value, board = self.entries[union], partial(self._board, union)
        task = height_task(
            self.first, value, self._earlier, kind="height", stage=stage, board=board
        )
        self.heights.append((yield task))
        self.unions.append(union)
        self._earlier = worked_from(add, self._earlier, value)
        # Each matrix merges twice: to see what its new row should be, and to take the student's.
        merges = [_merged(matrix.copy(), union) for matrix in self._matrices]
        for updates in zip(*(merge.updates for merge in merges), strict=True):
            expected, merge, update = Number(*(u.result for u in updates)), merges[-1], updates[-1]
            task = self._update_task(stage, merge, update, expected)
            self.entries[_in_order(merge.united, update.other)] = yield task
        for matrix in self._matrices:
            _merged(matrix, union)

    def _entered(self, form: int, pair: Pair) -> Value:
        return self.entries[pair[:2]][form] if pair[:2] in self.entries else pair.value

    def _pair_task(self, stage: Message, pairs: dict[str, Union]) -> ChoiceTask:
        numbers = {key: self.entries[union] for key, union in pairs.items()}

        def board() -> Board:
            table, spots = self._table()
            choices = {spots[union]: key for key, union in pairs.items()}
            return self._with_tree(replace(table, choices=choices))

        return ChoiceTask(
            kind="pair",
            stage=stage,
            board=board,
            choices={k: self.objects.between(self.first.symbol.text, *u) for k, u in pairs.items()},
            right=best(min, numbers),
            causes=dict.fromkeys(best(max, numbers), "farthest"),
            is_on_board=True,
        )

    def _update_task(
        self, stage: Message, merge: Merge, update: Update, expected: Number
    ) -> NumberTask:
        method, clusters = self.first.method, (merge.left, merge.right, update.other)
        names = dict(zip("pqr", map(self.objects.name, clusters), strict=True))
        formulas: list[Name] = [update_formula(method), Message("tutor.hint.letters", **names)]
        if method.uses_sizes:
            formulas.append(Message("tutor.hint.sizes"))
        return NumberTask(
            kind="update",
            stage=stage,
            board=partial(self._new_row, merge, update.other),
            facts={**names, "method": method.title},
            name=self.objects.between(self.first.symbol.text, merge.united, update.other),
            expected=expected,
            options=self.first.hierarchy.options,
            formulas=formulas,
            working=substituted(method, merge, update),
            mistakes=partial(causes.of_update, self.first.hierarchy, merge, update),
        )

    def _table(self) -> tuple[Table, dict[Union, tuple[int, int]]]:
        return self.objects.triangle(self.first.symbol, self.clusters, self.entries)

    def _board(self, union: Union) -> Board:
        table, spots = self._table()
        return self._with_tree(replace(table, chosen=[spots[union]]))

    def _new_row(self, merge: Merge, asked: Cluster) -> Board:
        """Beneath the old matrix, which it is worked from."""
        (table, spots), union = self._table(), (merge.left, merge.right)
        used = [spots[_in_order(part, asked)] for part in union]
        others, headings = [update.other for update in merge.updates], self.objects.headings
        cells = {(0, j): self.entries.get(_in_order(merge.united, r)) for j, r in enumerate(others)}
        row = Table("", headings([merge.united]), headings(others), cells, (0, others.index(asked)))
        return self._with_tree(replace(table, chosen=[spots[union]], used=used), row)

    def _with_tree(self, *tables: Table) -> Board:
        return Board(tables, unions=self.unions, heights=self.heights)


def _merged(matrix: Matrix, union: Union) -> Merge:
    return matrix.merge(matrix.pair_of(*union))


def _in_order(one: Cluster, other: Cluster) -> Union:
    return min(one, other), max(one, other)
