"""Whether a simulated answer is right, by trying everything. Nothing is imported from `tracer`."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache

from benchmarks.students import TINY, Cells, Student, Table, block, habits, scales

Range = tuple[Decimal, Decimal]


def is_right(cells: Cells, right: Student) -> bool:
    """Whether the cells are right, as exact work or as work rounded to their digits or more."""
    shown = max(len(text.partition(".")[2]) for text in cells.values())
    bare = (text.replace(".", "") if "." in text else text.rstrip("0") for text in cells.values())
    digits = max(len(text.lstrip("0")) for text in bare)
    attempts = [(_first_step(right), False)]
    for places in range(max(shown, 1), shown + 3):
        attempts += [(step, places > shown) for step in _rounded_steps(right, places, False)]
    for count in range(max(digits, 3), digits + 3):
        attempts += [(step, True) for step in _rounded_steps(right, count, True)]
    if shown > 2 and all(map(_is_as_in_a_key, cells.values())):
        attempts += [(step, True) for step in _rounded_steps(right, 3, True, 2)]
    ranges = {
        half_up: {cell: _range(text, half_up) for cell, text in cells.items()}
        for half_up in (False, True)
    }
    return any(
        step.leads_to(ranges[half_up], scale, set())
        for step, half_up in attempts
        for scale in scales(right.method)
    )


def _is_as_in_a_key(text: str) -> bool:
    """With at most two decimals, or three significant digits."""
    return len(text.partition(".")[2]) <= max(
        2, 2 - Decimal(text).adjusted() if Decimal(text) else 2
    )


def _range(text: str, half_up: bool) -> Range:
    """The true values that the cell is right for."""
    value = Decimal(text)
    places = max(len(text.partition(".")[2]), 1 - value.adjusted())
    half = Decimal(10) ** -places / 2 if value else 0
    return value - half - TINY, value + half + (-TINY if half_up and half else TINY)


class Step:
    """One of a student's matrices. It keeps what follows from it, for the next answer."""

    def __init__(self, student: Student, table: Table, before: Decimal, total: Decimal) -> None:
        self.student, self.table, self.before, self.total = student, table, before, total
        self.pairs = student.candidates(table) if table else []
        self.heights: dict[str, Decimal] = {}
        self.following: dict[object, Step] = {}

    @cached_property
    def state(self) -> object:
        return frozenset((key, round(value, 30)) for key, value in self.table.items())

    def leads_to(
        self, ranges: dict[tuple[int, int], Range], scale: str, tried: set[object]
    ) -> bool:
        """Whether any choices at ties give every cell that is left."""
        if not self.table:
            return True
        student, value = self.student, self.table[self.pairs[0]]
        if scale not in self.heights:
            self.heights[scale] = student.height(value, self.before, self.total, scale)
        for pair in self.pairs:
            if all(ranges[c][0] <= self.heights[scale] <= ranges[c][1] for c in block(pair)):
                if pair not in self.following:
                    table = student.merged(self.table, pair)
                    self.following[pair] = Step(student, table, self.before + value, self.total)
                step = self.following[pair]
                if tried or len(self.pairs) > 1:  # after a tie, two ways may meet again
                    if step.state in tried:
                        continue
                    tried.add(step.state)
                if step.leads_to(ranges, scale, tried):
                    return True
        return False


def _first_step(student: Student) -> Step:
    start = student.start()
    return Step(student, start, Decimal(0), student.total(start))


@lru_cache(maxsize=32)
def _rounded_steps(
    right: Student, places: int, significant: bool, fewest: int = -100
) -> list[Step]:
    """The first matrix under each habit, but once for habits that come to the same work."""
    steps = {}
    for habit in habits(right, places, significant, fewest):
        step = _first_step(replace(right, habit=habit))
        centres = habit.centres and (habit.centres, habit.squares, *step.student.variables)
        steps[tuple(step.table.values()), habit.later, centres] = step
    return list(steps.values())
