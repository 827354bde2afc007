"""Why an answer is wrong. A cause is named only if its replay gives every written cell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tracer.engine.records import Pair, Trace
from tracer.engine.scales import SCALES
from tracer.teach.branches import Replay, approximate
from tracer.teach.cells import Cell, Claims, as_written, block, cut_off
from tracer.teach.mistakes import Mistake
from tracer.teach.rebuilding import rebuild
from tracer.teach.search import SMALL_BUDGET, branch_giving, closest_branch
from tracer.teach.slips import Slip, find_slip


@dataclass(frozen=True, eq=False)
class Explanation:
    cause: str
    scale: str
    wording: str = "found"
    facts: Mapping[str, Any] = field(default_factory=dict)
    trace: Trace | None = None  # the student's likely working, if it differs from the right one
    slip: Slip | None = None


def scales_for(replay: Replay, first: str) -> list[str]:
    suited = (name for name, scale in SCALES.items() if scale.suits(replay.method))
    return sorted(suited, key=lambda name: name != first)


def replayed(mistakes: Sequence[Mistake], claims: Claims, own_scale: str) -> list[Explanation]:
    """The known mistakes that give the answer: those that need no change of scale come first."""
    found: dict[str, Explanation] = {}
    for cause, variant in mistakes:
        if cause in found and found[cause].scale == own_scale:
            continue
        replay = variant.replay
        for scale in [own_scale] if cause in found else scales_for(replay, own_scale):
            suits = SCALES[scale].suits(replay.method)
            if suits and (path := branch_giving(replay, claims, scale, SMALL_BUDGET).path):
                trace = replay.along([merge for _, merge in path])
                found[cause] = Explanation(cause, scale, variant.wording, variant.facts, trace)
                break
    return sorted(found.values(), key=lambda explanation: explanation.scale != own_scale)


class Diagnosis:
    """An answer beside the right branch that it comes closest to."""

    def __init__(self, right: Replay, scale: str, strict: Claims, claims: Claims) -> None:
        self.right, self.scale, self.claims = right, scale, claims
        self.path = path = closest_branch(right, strict, scale)
        self.wrong_at = [strict.wrong(m.left, m.right, state, scale) for state, m in path]
        self.wrong = {cell for cells in self.wrong_at for cell in cells}
        self.spoilt = [
            (merge.left, merge.right)
            for (_, merge), cells in zip(path, self.wrong_at, strict=True)
            if cells
        ]

    @cached_property
    def own(self) -> Trace | None:
        """The student's merges, with the right arithmetic."""
        return rebuild(self.right, self.claims, [(m.left, m.right) for _, m in self.path])

    @cached_property
    def first_wrong(self) -> int | None:
        """The first step, from 0, that has another pair or another height."""
        if not self.wrong:
            return None
        for step, (_, merge) in enumerate(self.path):
            if self.wrong_at[step] or (
                self.own and self.own.merges[step].pair[:2] != merge.pair[:2]
            ):
                break
        return step

    @cached_property
    def origin(self) -> set[Cell]:
        """The wrong cells in which the mistake first shows."""
        for step in range(self.first_wrong or 0, len(self.path)):
            theirs = self.own.merges[step] if self.own else self.path[step][1]
            if cells := self.wrong.intersection(block(theirs.left, theirs.right)):
                return cells
            if self.wrong_at[step]:
                return set(self.wrong_at[step])
        return set()

    @cached_property
    def consistent(self) -> set[Cell]:
        """The written cells that are right for the student's own choice of merges."""
        if self.own is None:
            return set()
        heights = self._heights([merge.pair for merge in self.own.merges])
        return {
            cell
            for merge, height in zip(self.own.merges, heights, strict=True)
            for cell in block(merge.left, merge.right)
            if cell in self.claims.spans and self.claims.admits(cell, height)
        }

    def miswritten(self) -> Iterator[Explanation]:
        """The causes that leave the working right, and spoil only what was written down."""
        entries = self.claims.entries
        for cause, rule in (("too-few-digits", as_written), ("truncated", cut_off)):
            if self._right_under(Claims(entries, rule)):
                yield Explanation(cause, self.scale)
        if self._leaves_raw_distances():
            yield Explanation("raw-distance", self.scale)

    def slip(self) -> Explanation | None:
        if self.own is None or self.first_wrong is None:
            return None
        # Either the pair that was merged had a wrong value, or the one that was passed over.
        theirs, nearest = self.own.merges[self.first_wrong], self.path[self.first_wrong][1]
        suspects = [theirs.pair] + [nearest.pair] * (nearest.pair[:2] != theirs.pair[:2])
        if self.right.method.has_beta:
            # Or rounding hid the slip at its own merge, and the β term brought it out later.
            suspects += [merge.pair for merge in self.own.merges[: self.first_wrong][:-3:-1]]
        if slip := find_slip(self.right, self.claims, self.scale, self.own, suspects):
            trace = slip.replay.along([merge for _, merge in slip.path])
            return Explanation("slip", self.scale, trace=trace, slip=slip)
        # A slip in the last stroke, such as taking the root, is carried nowhere.
        low, high = self.claims.span(*self.spoilt[0])
        if len(self.spoilt) == 1 and low <= high:
            return Explanation("slip", self.scale, "height")
        return None

    def wrong_pair(self) -> Explanation | None:
        """The arithmetic is right throughout, but some merge was not of the nearest pair."""
        fits = self.own and len(self.consistent) == len(self.claims.spans)
        return Explanation("wrong-pair", self.scale) if fits else None

    def _right_under(self, claims: Claims) -> bool:
        return branch_giving(self.right, claims, self.scale, SMALL_BUDGET).path is not None

    def _leaves_raw_distances(self) -> bool:
        method, start = self.right.method, self.right.start

        def is_raw(cell: Cell) -> bool:
            value = start[cell[1]][cell[0]]
            on_scale = self._heights([Pair((), (), value)])[0]
            distance = SCALES["distance"].heights(np.array([approximate(value)]), method)[0]
            return self.claims.admits(cell, on_scale) or self.claims.admits(cell, distance)

        return all(map(is_raw, sorted(self.wrong)))

    def _heights(self, pairs: list[Pair]) -> list[float]:
        values = [max(approximate(pair.value), 0) for pair in pairs]
        rest = approximate(self.right.total) - sum(values) if self.right.method.is_ward else 0
        with np.errstate(over="ignore", invalid="ignore"):
            heights = SCALES[self.scale].heights(np.array([*values, rest]), self.right.method)
        return [float(height) for height in heights[:-1]]
