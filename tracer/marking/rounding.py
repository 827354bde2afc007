"""The ways in which the matrices of a right calculation are rounded along the way.

The first matrix is written down as D, D², d_ward or similarities, and rounded there. The updates
are then either kept exact, as in a calculator's memory, or rounded each time they are written down.
`coordinates` has the ways in which the numbers behind a matrix are rounded.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from tracer.engine.loop import Amendment
from tracer.engine.methods import Method
from tracer.engine.scales import Scale, scales_of
from tracer.engine.trace import Square
from tracer.exact import Precision, Rational, Value, rational, round_significant
from tracer.ties.branches import Replay

Rounding = Callable[[Value], Value]  # of a working value

MOST_BY_HAND = 30  # objects


def rounded_workings(
    right: Replay, data_format: str | None, precision: Precision
) -> Iterator[Replay]:
    """The loop under each habit of rounding. Those that round every update have an `amend`."""
    by_hand, starts = len(right.start) <= MOST_BY_HAND, [right.start]
    # A program may be given rounded distances, but it rounds nothing after that.
    roundings = table_roundings(right.method, data_format, precision)[: None if by_hand else 1]
    firsts = [each_entry(right.start, rounding) for rounding in roundings]
    for first in firsts:
        if first not in starts:
            starts.append(first)
            yield replace(right, start=first)
    # A minimum or maximum of rounded values needs no rounding.
    if right.method.extreme or not by_hand:
        return
    for index, rounding in enumerate(roundings):
        # The matrix may be converted from an earlier table, as D² is from D, and rounded again.
        starts = [firsts[index], *(each_entry(first, rounding) for first in firsts[:index])]
        if rounding is roundings[-1]:
            starts.append(right.start)  # given values are used as they stand
        for position, start in enumerate(starts):
            if start not in starts[:position]:
                yield replace(right, start=start, amend=each_update(rounding))


def tables_of(method: Method, data_format: str | None) -> list[Scale]:
    """The scales on which work by hand keeps its matrices, D first."""
    return [s for s in scales_of(method, data_format) if s.tabled and s.in_books(method)]


def table_roundings(
    method: Method, data_format: str | None, precision: Precision
) -> list[Rounding]:
    """What becomes of a working value in each table that it may be written in."""

    def rounded(table: Scale, value: Value) -> Value:
        if value < 0:  # a mistake may leave no root to take
            return precision.round(value)
        working: Value = table.value(precision.round(table.height(value, method)), method)
        return working

    roundings: list[Rounding] = [
        partial(rounded, table) for table in tables_of(method, data_format)
    ]
    # The habits of a method that squares round the same few rationals again and again.
    return list(map(cache, roundings)) if method.squares else roundings


def rootable(value: Value) -> Rational:
    """Itself, or 15 digits of it if it holds a root: the root of a root has no exact form."""
    return rational(value) or round_significant(value, 15)


def each_entry(square: Square, change: Callable[[Value], Value]) -> Square:
    return [[change(value) for value in row[:i]] for i, row in enumerate(square)]


def each_update(rounding: Rounding) -> Amendment:
    return lambda pair: pair.value if len(pair.left + pair.right) == 2 else rounding(pair.value)
