"""The first wrong step, put right: the student's likely arithmetic beside the right one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, combinations
from math import isclose

from tracer.engine.methods import Method
from tracer.engine.scales import scale_named
from tracer.engine.trace import Trace, Union
from tracer.exact import Precision, Value, approximate
from tracer.formula import Formula, Operand, equation, rounded, stated, worked, written_out
from tracer.marking.diagnosis import is_part_of
from tracer.marking.edits import number
from tracer.marking.explanations import Explanation, Lines, Slip
from tracer.marking.verdicts import Marking
from tracer.pages.names import Names
from tracer.pages.updates import distance_line, update_line


@dataclass(frozen=True)
class Arithmetic:
    """One entry of one matrix, as the student likely worked it and as it should be."""

    entry: Union
    theirs: list[Formula]
    right: list[Formula]


class Correction:
    def __init__(self, marking: Marking, names: Names, precision: Precision, step: int) -> None:
        self.marking, self.names, self.precision = marking, names, precision
        self.right = marking.solution.trace
        self.merge = self.right.merges[step]
        self.height = stated(marking.right_heights[step], precision)
        theirs = marking.theirs
        # With blanks, the answer may show only a part of the right merge.
        is_right_pair = theirs is not None and is_part_of(theirs, self.merge)
        self.other_pair = None if is_right_pair else theirs

    def arithmetic(self) -> Arithmetic:
        """The entry in which the mistake first shows."""
        own, scale = self.marking.own or self.right, self.marking.marked_on
        best = next(iter(self.marking.explanations), None)
        nearest = next(iter(self.marking.wrong_entries), self.merge.pair[:2])
        chosen = self.other_pair.pair[:2] if self.other_pair else nearest
        if best and best.slip:
            return self._slipped(best.slip)
        if best and best.lines and (edited := next(self._edited(best, chosen, nearest), None)):
            return edited
        if best and best.trace and not best.lines and best.wording != "along":
            # If their pair's value is right, the mistake made the nearest pair look farther.
            for union in dict.fromkeys([chosen, nearest]):
                likely = self._lines(best.trace, union, best.scale)
                right = self._lines(self.right if union == nearest else own, union, scale)
                if likely and right and likely[-1] != right[-1]:
                    return Arithmetic(union, likely, right)
        right = self._lines(self.right, nearest, scale)
        if chosen != nearest:
            right += self._lines(own, chosen, scale)  # to compare
        return Arithmetic(nearest, [], right)

    def up_to_the_height(self, entry: Union) -> Arithmetic | None:
        """The merge's own entry, if the mistake came to it from this earlier one."""
        union, best = self.merge.pair[:2], next(iter(self.marking.explanations), None)
        if self.other_pair or self.marking.wrong_entries or not (best and best.trace):
            return None
        if entry == union or not _leads_to(entry, union) or union not in _entries(best.trace):
            return None
        if not (lines := best.lines and best.lines(best.trace, union)):
            return None
        theirs = [self._worked(self.names.between(lines.symbol, *union), lines.theirs)]
        method, value = best.trace.method, lines.theirs.value
        if value is not None and lines.symbol == method.quantity.symbol:
            theirs += self._height_lines(method, value, best.scale)
        return Arithmetic(union, theirs, self._lines(self.right, union, self.marking.marked_on))

    def _edited(self, best: Explanation, *unions: Union) -> Iterator[Arithmetic]:
        """Each entry that the mistaken formula gets wrong. The first has right numbers put in."""
        assert best.lines
        assert best.trace
        entries = list(_entries(best.trace))
        leading = (entry for union in unions for entry in entries if _leads_to(entry, union))
        direct = (union for union in unions if union in entries)
        alone = (u for u in direct if (own := best.lines(best.trace, u)) and own.stands_alone)
        for entry in chain(alone, leading, entries):
            if (lines := best.lines(best.trace, entry)) and (found := self._both(lines, entry)):
                yield found

    def _both(self, lines: Lines, entry: Union) -> Arithmetic | None:
        """None if the two lines come to the same."""
        name, own = self.names.between(lines.symbol, *entry), self.marking.own or self.right
        if lines.right:
            true, right = number(lines.right, {}), [self._worked(name, lines.right)]
        elif right := self._lines(own, entry, scale := _scale_of(lines, own.method)):
            true = scale_named(scale).height(approximate(own.between(*entry)), own.method)
        else:
            return None
        if isclose(number(lines.theirs, {}), true):
            return None
        return Arithmetic(entry, [self._worked(name, lines.theirs)], right)

    def _worked(self, name: Formula, working: Formula) -> Formula:
        """An edit may put a root inside a root, which has a value only with rounded operands."""
        for form in (working, working.with_operands(lambda own: Operand(approximate(own.value)))):
            with suppress(ValueError):  # the root of a negative number
                if (value := form.value) is not None:
                    return worked(name, form, value, self.precision)
        return equation(name, written_out(working, self.precision))

    def _slipped(self, slip: Slip) -> Arithmetic:
        union, own = slip.entry[:2], slip.own
        made = {merge.united: step for step, merge in enumerate(own.merges, start=1)}
        newer_first = sorted(union, key=lambda cluster: -made.get(cluster, 0))
        name = self.names.between(own.method.quantity.symbol, *newer_first)
        theirs = [equation(name, rounded(slip.value, self.precision))]
        scale = scale_named(self.marking.marked_on)
        if scale.falling:  # the student worked in similarities, and never wrote this distance
            similarity = rounded(scale.height(slip.value, own.method), self.precision)
            theirs.append(equation(scale.formula(own.method), similarity))
        return Arithmetic(union, theirs, self._lines(own, union, scale.name))

    def _lines(self, trace: Trace, union: Union, scale: str) -> list[Formula]:
        """How a trace came by the distance between two clusters; nothing if it never had both."""
        method, precision, (left, right) = trace.method, self.precision, union
        if len(left) == len(right) == 1:
            value = trace.between(left, right)
            line = stated(value, precision, self.names.between(method.quantity.symbol, *union))
        elif found := trace.update_of(*union):
            value, line = found[1].result, update_line(method, *found, self.names, precision)
        else:
            return []
        return [line, *self._height_lines(method, value, scale)]

    def _height_lines(self, method: Method, value: Value, name: str) -> list[Formula]:
        """How a working value becomes a height, on a scale where it alone decides that."""
        scale = scale_named(name)
        if scale.running or scale.share or (method.squares and value < 0):
            return []
        height = scale.height(value, method)
        if method.squares and height == method.distance(value):
            return [distance_line(method, value, self.precision)]
        symbols = scale.formula(method)
        return [] if height == value else [stated(height, self.precision, symbols)]


def _scale_of(lines: Lines, method: Method) -> str:
    """A rival definition gives a distance, where the method may work with its square."""
    return method.quantity.scale if lines.symbol == method.quantity.symbol else "distance"


def _entries(trace: Trace) -> Iterator[Union]:
    """Of every matrix, in the order in which they are worked out."""
    yield from (((a,), (b,)) for a, b in combinations(range(len(trace.start)), 2))
    for merge in trace.merges:
        unions = ((merge.united, update.other) for update in merge.updates)
        yield from ((min(union), max(union)) for union in unions)


def _leads_to(entry: Union, union: Union) -> bool:
    """Whether it is between a part of one cluster and a part of the other."""
    left, right = map(set, union)
    return any(left.issuperset(a) and right.issuperset(b) for a, b in (entry, entry[::-1]))
