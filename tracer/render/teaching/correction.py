"""The first wrong step, put right: the student's likely arithmetic beside the right one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tracer.engine.methods import Method
from tracer.engine.records import Merge, Trace
from tracer.engine.scales import SCALES
from tracer.render.heights import SCALE_FORMULAS
from tracer.render.maths.equations import equation, rounded, stated
from tracer.render.maths.names import Names, working_symbol
from tracer.render.maths.notation import formula
from tracer.render.maths.terms import Term
from tracer.render.maths.updates import distance_line, update_line
from tracer.render.solution.working import Working
from tracer.teach.branches import Union
from tracer.teach.marking import Marking
from tracer.teach.slips import Slip


@dataclass(frozen=True)
class Arithmetic:
    """One entry of one matrix, as the student likely worked it and as it should be."""

    entry: Union
    theirs: list[Term]
    right: list[Term]


class Correction:
    def __init__(self, marking: Marking, working: Working, step: int, theirs: Merge | None) -> None:
        self.marking, self.theirs, self.precision = marking, theirs, working.precision
        self.right, self.names = working.trace, Names(marking.analysis.labels)
        self.merge = self.right.merges[step]
        self.height = stated(working.analysis.heights[step], self.precision)

    def arithmetic(self) -> Arithmetic:
        """The entry in which the mistake first shows."""
        own, scale = self.marking.own, self.marking.marked_on
        best = next(iter(self.marking.explanations), None)
        nearest = self.merge.pair[:2]
        chosen = self.theirs.pair[:2] if self.theirs else None
        if own and best and best.slip:
            return self._slipped(best.slip, own)
        if own and best and best.trace and chosen:
            # If their pair's value is right, the mistake made the nearest pair look farther.
            for union in dict.fromkeys([chosen, nearest]):
                likely = self._lines(best.trace, union, best.scale)
                right = self._lines(own, union, scale)
                if likely and right and likely[-1] != right[-1]:
                    return Arithmetic(union, likely, right)
        right = self._lines(self.right, nearest, scale)
        if own and chosen and chosen != nearest:
            right += self._lines(own, chosen, scale)  # to compare
        return Arithmetic(nearest, [], right)

    def _slipped(self, slip: Slip, own: Trace) -> Arithmetic:
        union = slip.entry[:2]
        made = {merge.united: step for step, merge in enumerate(own.merges, start=1)}
        newer_first = sorted(union, key=lambda cluster: -made.get(cluster, 0))
        name = self.names.between(working_symbol(own.method), *newer_first)
        theirs = equation(name, rounded(slip.value, self.precision))
        return Arithmetic(union, [theirs], self._lines(own, union, self.marking.marked_on))

    def _lines(self, trace: Trace, union: Union, scale: str) -> list[Term]:
        """How a trace came by the distance between two clusters; nothing if it never had both."""
        method, precision, (left, right) = _printable(trace.method), self.precision, union
        if len(left) == len(right) == 1:
            value = trace.between(left, right)
            line = stated(value, precision, self.names.between(working_symbol(method), *union))
        elif found := trace.update_of(*union):
            value, line = found[1].result, update_line(method, *found, self.names, precision)
        else:
            return []
        if scale == "distance" and method.squares:
            return [line, distance_line(method, value, precision)]
        if scale in ("squared", "half", "root-ward"):  # the other scales that need only this value
            height = SCALES[scale].heights(np.array([value], dtype=object), method)[0]
            name = formula(SCALE_FORMULAS["ward" if method.is_ward else "other"][scale])
            return [line] if height == value else [line, stated(height, precision, name)]
        return [line]


def _printable(method: Method) -> Method:
    """A student who takes the wrong sign writes + x, and not − (−x)."""

    def once(term: Any) -> Any:
        inner = term.negated.negated if isinstance(term, Term) and term.negated else None
        return inner or term

    def rule(*sizes: Any) -> Any:
        return tuple(map(once, method.rule(*sizes)))

    return replace(method, rule=rule)
