"""What each cell of an answer claims: the range of true values for which it would be right."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import combinations
from math import inf
from typing import Self, TypeVar

from tracer.dataset import Floats
from tracer.engine.trace import Pair, Union
from tracer.engine.tree import Cluster
from tracer.exact import ZERO, Precision, Rational, Value, approximate, parse_number, sqrt
from tracer.exact.parsing import ELLIPSIS, ascii_form
from tracer.reading.answers import Answer, Written
from tracer.ties.branches import State

Position = tuple[int, int]  # two objects' rows, the earlier first
Entries = Mapping[Position, tuple[Written, ...]]  # a cell may be written in both triangles
Range = tuple[Value, Value]  # closed, so on an exact half both neighbours are right
Span = tuple[float, float]  # a Range in floats; empty if the first is the greater
Tolerance = Callable[[Written], Range]
Exactly = Callable[[], Value]  # a height that has been given as a float
Key = TypeVar("Key")

SIGNIFICANT = 2
FLOAT_NOISE = Rational(1, 10**12)  # the last digits that software prints are not to be trusted
WIDEST = Rational(1, 20)  # the greatest relative error that two significant digits allow
SLACK = 1e-9  # a height this near the end of a range is compared exactly
_ROOT_OF_DECIMAL = re.compile(r"(?:√|sqrt) ?\(?(\d+\.(\d+))\)?")


def as_written(cell: Written) -> Range:
    """To the cell's own decimals, however few digits that is."""
    return _rounded(cell, cell.decimals)


def fair(cell: Written) -> Range:
    """To its own decimals, and to two significant digits.

    So 5 stands for 5.0, whose zero a spreadsheet drops: it is right for 5.02, but not for 5.2.
    """
    if cell.decimals is None or not cell.value:
        return _rounded(cell, None)
    return _rounded(cell, Precision(cell.decimals, SIGNIFICANT).places(cell.value))


def half_up(cell: Written) -> Range:
    """As `fair`, but an exact half goes away from zero, as it does by hand."""
    low, high = fair(cell)
    hair = (high - low) / 10**6
    return (low + hair, high) if cell.value < 0 else (low, high - hair)


def cut_off(cell: Written) -> Range:
    """The true values that give the cell when their further digits are dropped."""
    if cell.decimals is None:
        return fair(cell)
    unit = Rational(10) ** -Precision(cell.decimals, SIGNIFICANT).places(cell.value)
    return _continued(cell.value, unit)


@dataclass(frozen=True)
class Strictness:
    """A teacher's `--digits` or `--tolerance`. Both are meant for the problem's own scale."""

    digits: int | None = None
    tolerance: Value | None = None

    def __bool__(self) -> bool:
        """Whether anything is demanded."""
        return self.digits is not None or self.tolerance is not None

    def on_own_scale(self, cell: Written) -> Range:
        if self.tolerance is not None:
            return cell.value - self.tolerance, cell.value + self.tolerance
        if self.digits is None or cell.decimals is None:
            return fair(cell)
        return _rounded(cell, max(cell.decimals, self.digits))

    def on_other_scale(self, cell: Written) -> Range:
        """The same, but never so wide that small numbers, such as shares of 1, all pass."""
        low, high = self.on_own_scale(cell)
        least, most = fair(cell)
        if self.tolerance is not None:
            least, most = sorted((cell.value * (1 - WIDEST), cell.value * (1 + WIDEST)))
        return max(low, least), min(high, most)

    def for_diagnosis(self, cell: Written) -> Range:
        """A mistake shows at the precision written, whatever the teacher demands."""
        (low, high), (least, most) = self.on_own_scale(cell), fair(cell)
        return min(low, least), max(high, most)


def entries_of(answer: Answer) -> dict[Position, tuple[Written, ...]]:
    """The written cells off the diagonal. A triangle of zeros beside a real one is only padding."""
    cells = [(i, j) for i in range(len(answer.labels)) for j in range(i + 1, len(answer.labels))]
    sides = {(i, j): (answer.cells[j][i], answer.cells[i][j]) for i, j in cells}
    entries = {cell: tuple(w for w in both if w is not None) for cell, both in sides.items()}
    padded = all(len(both) == 2 and not all(w.value for w in both) for both in entries.values())
    if padded and len(cells) > 1:
        entries = {cell: (one if one.value else other,) for cell, (one, other) in entries.items()}
    return {cell: written for cell, written in entries.items() if written}


def kept_of(
    entries: Mapping[Key, tuple[Written, ...]], keep: Callable[[Written], bool]
) -> dict[Key, tuple[Written, ...]]:
    return {key: kept for key, both in entries.items() if (kept := tuple(filter(keep, both)))}


@lru_cache(maxsize=1 << 14)
def span_of(both: tuple[Written, ...], rule: Tolerance) -> Span:
    """The values for which all of these are right."""
    return _common(_span(rule, written) for written in both)


def block(left: Cluster, right: Cluster) -> list[Position]:
    """The cells that the merge of two clusters fills."""
    return [(a, b) if a < b else (b, a) for a in left for b in right]


def filling_steps(unions: Iterable[Union]) -> dict[Position, int]:
    """For each cell, the step whose merge fills it."""
    return {cell: step for step, union in enumerate(unions) for cell in block(*union)}


@dataclass(eq=False)
class Claims:
    """The range of heights that each written cell stands for under one rule.

    Heights are compared as floats. With `exact`, one at the very end of a range is compared again.
    The other forms of answer extend this, and the search asks any of them only for `agreeing`.
    """

    entries: Entries
    rule: Tolerance
    exact: bool = False

    def __post_init__(self) -> None:
        self.spans = {cell: span_of(both, self.rule) for cell, both in self.entries.items()}
        self._blocks: dict[tuple[Cluster, Cluster], Span] = {}

    @property
    def written(self) -> set[Written]:
        return {written for both in self.entries.values() for written in both}

    @property
    def asymmetric(self) -> frozenset[Position]:
        """The cells that no height suits in both triangles."""
        return frozenset(cell for cell, (low, high) in self.spans.items() if low > high)

    def under(self, rule: Tolerance, exact: bool = False) -> Self:
        return replace(self, rule=rule, exact=exact)

    def only(self, keep: Callable[[Written], bool]) -> Self:
        """With the other numbers rubbed out."""
        return replace(self, entries=kept_of(self.entries, keep))

    def blank(self, size: int) -> list[Position]:
        return [cell for cell in combinations(range(size), 2) if cell not in self.entries]

    def is_unfinished(self, size: int) -> bool:
        return bool(self.blank(size))

    def groups(self, state: State, scale: str) -> list[list[Pair]]:
        """The tied pairs that the answer may have chosen among."""
        return state.groups(scale)

    def agreeing(self, state: State, scale: str) -> list[Pair]:
        """The next merges that the answer does not contradict."""
        return [p for p in self.groups(state, scale)[0] if self.fits(p.left, p.right, state, scale)]

    def span(self, left: Cluster, right: Cluster) -> Span:
        """The heights that suit every cell of a block: none if low > high, any if it is blank."""
        if (span := self._blocks.get((left, right))) is None:
            cells = (self.spans[cell] for cell in block(left, right) if cell in self.spans)
            span = self._blocks[left, right] = _common(cells)
        return span

    def has(self, left: Cluster, right: Cluster) -> bool:
        """Whether any cell of the block is written."""
        return self.span(left, right) != (-inf, inf)

    def fits(self, left: Cluster, right: Cluster, state: State, scale: str) -> bool:
        """Whether every cell of the block is right for the state's next merge."""
        span, height = self.span(left, right), state.height(scale)
        if not span[0] <= height <= span[1]:
            return False
        return not (self._is_close_call(height, span) and self.wrong(left, right, state, scale))

    def wrong(self, left: Cluster, right: Cluster, state: State, scale: str) -> list[Position]:
        return self.wrong_for(left, right, state.height(scale), partial(state.exact_height, scale))

    def wrong_for(
        self, left: Cluster, right: Cluster, height: float, exactly: Exactly
    ) -> list[Position]:
        cells = [cell for cell in block(left, right) if cell in self.entries]
        written = {self.entries[cell] for cell in cells}
        wrong = {both for both in written if not self.is_right(both, height, exactly)}
        return [cell for cell in cells if self.entries[cell] in wrong] if wrong else []

    def is_right(self, both: tuple[Written, ...], height: float, exactly: Exactly) -> bool:
        low, high = span = span_of(both, self.rule)
        if low <= height <= high and self._is_close_call(height, span):
            return all(least <= exactly() <= most for least, most in map(self.rule, both))
        return low <= height <= high

    def _is_close_call(self, height: float, span: Span) -> bool:
        """Whether floats cannot tell that it is within the range, and that matters."""
        return self.exact and min(height - span[0], span[1] - height) <= 3 * SLACK * abs(height)

    def given_by(self, left: Cluster, right: Cluster, height: float) -> list[Position]:
        """The written cells of a block that this height suits."""
        return [c for c in block(left, right) if c in self.spans and self.admits(c, height)]

    def admits(self, cell: Position, height: float) -> bool:
        low, high = self.spans[cell]
        return low <= height <= high

    def admits_all(self, heights: Floats) -> bool:
        """Whether a cophenetic matrix gives every written cell."""
        return all(low <= heights[cell] <= high for cell, (low, high) in self.spans.items())


def _rounded(cell: Written, places: int | None) -> Range:
    if places is not None:
        half = max(Rational(10) ** -places / 2, max(cell.value, -cell.value) * FLOAT_NOISE)
        low, high = cell.value - half, cell.value + half
        if places == cell.decimals and cell.text.endswith(ELLIPSIS):  # 2.645… is √7 = 2.6457…
            least, most = _continued(cell.value, Rational(10) ** -places)
            return min(low, least), max(high, most)
        return low, high
    # √244.20 is a root of a rounded number, and is as precise as that number.
    if root := _ROOT_OF_DECIMAL.fullmatch(ascii_form(cell.text)):
        low, high = fair(Written(root[1], parse_number(root[1]), len(root[2])))
        assert isinstance(low, Rational)
        assert isinstance(high, Rational)
        return sqrt(max(low, ZERO)), sqrt(high)
    return cell.value, cell.value


def _continued(value: Value, unit: Rational) -> Range:
    """The numbers that start with the digits of this one, whose last digit is worth `unit`."""
    rest = unit * Rational(9999, 10000)
    return (value - rest, value) if value < 0 else (value, value + rest)


def _span(rule: Tolerance, cell: Written) -> Span:
    low, high = map(approximate, rule(cell))
    return low - abs(low) * SLACK, high + abs(high) * SLACK


def _common(spans: Iterable[Span]) -> Span:
    low, high = -inf, inf
    for least, most in spans:
        low, high = max(low, least), min(high, most)
    return low, high
