"""Why an answer is wrong. A cause is named only if its replay gives every written cell."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tracer.engine.scales import scale_named
from tracer.engine.trace import Merge, Trace
from tracer.marking.claims import Claims, Position, as_written, block, cut_off
from tracer.marking.explanations import Explanation
from tracer.marking.fitting import heights_of
from tracer.marking.rebuilding import is_attested, rebuild
from tracer.marking.search import SMALL_BUDGET, Route, branch_giving, closest_branch, trace_of
from tracer.marking.slips import find_slip
from tracer.reading.answers import Written
from tracer.ties.branches import Replay


class Departure(NamedTuple):
    """Where an answer first leaves the right working."""

    step: int  # from 0
    theirs: Merge | None  # the answer's own merge there, if it describes one


def is_part_of(part: Merge, whole: Merge) -> bool:
    """Whether every cell of one merge is a cell of the other."""
    return set(block(part.left, part.right)) <= set(block(whole.left, whole.right))


class Diagnosis:
    """An answer beside the right branch that it comes closest to."""

    def __init__(self, right: Replay, scale: str, strict: Claims, claims: Claims) -> None:
        self.right, self.scale, self.claims = right, scale, claims
        path = closest_branch(right, strict, scale)
        self.branch = trace_of(right, path)
        self.wrong_at = self._wrong_at(path, strict)
        self.wrong = {cell for cells in self.wrong_at for cell in cells}
        self.spoilt = [m for (_, m), cells in zip(path, self.wrong_at, strict=True) if cells]

    @cached_property
    def own(self) -> Trace | None:
        """The merges that the student wrote, with the right arithmetic."""
        return self._rebuilt(fill=False)

    @cached_property
    def departure(self) -> Departure | None:
        return self._departure(self.own) if self.wrong else None

    @cached_property
    def origin(self) -> set[Position]:
        """The wrong cells in which the mistake first shows."""
        if self.departure is None:
            return set()
        step, theirs = self.departure
        own = self.own.merges if self.own else ()
        later = own[own.index(theirs) :] if theirs else ()
        for offset, wrong in enumerate(self.wrong_at[step:]):
            written = (cell for m in later[offset : offset + 1] for cell in block(m.left, m.right))
            if cells := self.wrong.intersection(written) or set(wrong):
                return cells
        return set()

    @cached_property
    def consistent(self) -> set[Position]:
        """The written cells that are right for the student's own choice of merges."""
        if self.own is None:
            return set()
        merges = zip(self.own.unions, heights_of(self.right, self.own, self.scale), strict=True)
        return {cell for union, height in merges for cell in self.claims.given_by(*union, height)}

    @property
    def complete_tree(self) -> Trace | None:
        """The student's merges, if the answer has them all."""
        return self.own if self.own and len(self.own.merges) == len(self.branch.merges) else None

    @property
    def unexplained(self) -> set[Written]:
        """The wrong numbers that right arithmetic does not give for the student's merges."""
        cells = self.wrong - self.consistent
        return {written for cell in cells for written in self.claims.entries.get(cell, ())}

    def explanations(self, replayed: Sequence[Explanation]) -> list[Explanation]:
        """The causes, best first. `replayed` are the known mistakes that give the written cells."""
        found = [e for e in replayed if self._rests_on_written(e.trace or self.branch)]
        found += self._miswritten()
        if not found:
            # A slip that never shows in a height is a pair overlooked, which supposes less.
            found = [cause for cause in (self._wrong_pair(), self.slip()) if cause]
            last = None if found else self._wrong_height() or self._miscopied()
        elif len(self.spoilt) == 1:  # any one wrong height could be a slip as well
            last = self.slip() or self._wrong_height()
        else:
            last = None
        return [*found, last] if last else found

    def _wrong_at(self, path: Route, strict: Claims) -> list[list[Position]]:
        return [strict.wrong(m.left, m.right, state, self.scale) for state, m in path]

    def _rebuilt(self, fill: bool) -> Trace | None:
        falling = scale_named(self.scale).falling
        return rebuild(self.right, self.claims, falling, tuple(self.branch.unions), fill)

    def _departure(self, own: Trace | None) -> Departure:
        """The first step that has another pair or another height.

        A step with no written cell is passed over only if the student's next merge is a right one.
        """
        merges, step = self.branch.merges, 0
        for theirs in own.merges if own else ():
            written = (
                s
                for s, merge in enumerate(merges[step:], step)
                if self.claims.has(merge.left, merge.right) or merge.pair[:2] == theirs.pair[:2]
            )
            due = next(written, step)
            if not self.wrong_at[due] and is_part_of(theirs, merges[due]):
                step = min(due + 1, len(merges) - 1)
            elif not any(is_part_of(theirs, merge) for merge in merges[:step]):
                return Departure(due if theirs.pair[:2] == merges[due].pair[:2] else step, theirs)
        return Departure(next(s for s, cells in enumerate(self.wrong_at) if cells), None)

    def _rests_on_written(self, trace: Trace) -> bool:
        """Whether a working gives the first wrong cells without guessing at the blanks.

        A few cells fit many workings, if each may bring in objects that the student never merged.
        """
        merges = (m for m in trace.merges if any(m.pair.unites(*cell) for cell in self.origin))
        return all(is_attested(merge.united, self.claims) for merge in merges)

    def _miswritten(self) -> Iterator[Explanation]:
        """The causes that leave the working right, and spoil only what was written down."""
        if self._shows_raw_distances():
            # Merging two objects that are not the nearest writes their distance too.
            yield from filter(None, [self._wrong_pair()])
            yield Explanation("raw-distance", self.scale)
        for cause, rule in (("too-few-digits", as_written), ("truncated", cut_off)):
            if branch_giving(self.right, self.claims.under(rule), self.scale, SMALL_BUDGET).path:
                yield Explanation(cause, self.scale)

    def _shows_raw_distances(self) -> bool:
        return all(map(self._is_raw, sorted(self.wrong)))

    def _is_raw(self, cell: Position) -> bool:
        value = self.right.start[cell[1]][cell[0]]
        return any(
            self.claims.admits(cell, self.right.height(s, value)) for s in (self.scale, "distance")
        )

    def slip(self) -> Explanation | None:
        """One entry is wrong, and is carried forward correctly."""
        steps = self.branch.merges
        has_blank_step = not all(self.claims.has(merge.left, merge.right) for merge in steps)
        for own in filter(None, [self.own, self._rebuilt(fill=True) if has_blank_step else None]):
            step, theirs = self._departure(own)
            if theirs is None:
                continue
            # Either the pair that was merged had a wrong value, or the one that was passed over.
            suspects = list(dict.fromkeys([theirs.pair, steps[step].pair]))
            if self.right.method.has_beta:
                # Or rounding hid the slip at its own merge, and the β term brought it out later.
                suspects += [m.pair for m in own.merges[: own.merges.index(theirs)][:-3:-1]]
            slip = find_slip(self.right, self.claims, self.scale, own, suspects)
            if slip and self._rests_on_written(slip.trace):
                return Explanation("slip", self.scale, trace=slip.trace, slip=slip)
        return None

    def _wrong_pair(self) -> Explanation | None:
        """The arithmetic is right throughout, but some merge was not of the nearest pair."""
        fits = len(self.consistent) == len(self.claims.spans)
        return Explanation("wrong-pair", self.scale) if fits else None

    def _wrong_height(self) -> Explanation | None:
        """One height is wrong in all its cells, as when its root is, and is not carried forward."""
        low, high = self.claims.span(self.spoilt[0].left, self.spoilt[0].right)
        fits = len(self.spoilt) == 1 and low <= high and self._rests_on_written(self.branch)
        return Explanation("slip", self.scale, "height") if fits else None

    def _miscopied(self) -> Explanation | None:
        """One cell differs from the other cells of its merge, or from its mirror image."""
        low, high = self.claims.span(self.spoilt[0].left, self.spoilt[0].right)
        fits = len(self.wrong) == 1 and low > high
        return Explanation("slip", self.scale, topic="miscopied") if fits else None
