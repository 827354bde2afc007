"""Every way through the merge loop: a graph that branches at each tie.

The graph grows only as far as someone walks it, and remembers what it has computed, so a second
answer to the same problem costs little. Paths that reach the same matrix join again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from tracer.engine.loop import Amendment, Matrix
from tracer.engine.methods import Method
from tracer.engine.scales import scale_named, share_base
from tracer.engine.trace import Merge, Pair, Square, Trace, Union
from tracer.engine.tree import Cluster
from tracer.errors import InputError
from tracer.exact import ZERO, Value, approximate
from tracer.results.hierarchy import Hierarchy


@dataclass(frozen=True, eq=False)
class Replay:
    """The parts of the merge loop. `dataclasses.replace` swaps one."""

    start: Square
    method: Method
    candidates: Callable[[Matrix], list[Pair]] = Matrix.nearest
    amend: Amendment | None = None
    order: Mapping[Union, int] = field(default_factory=dict)  # at a tie, these merges come first

    @classmethod
    def of(cls, hierarchy: Hierarchy) -> "Replay":
        """The loop as the hierarchy ran it."""
        if not hierarchy.has_trace:
            raise InputError("check.error.floating-point")
        order = {(m.left, m.right): step for step, m in enumerate(hierarchy.trace.merges)}
        return cls(hierarchy.trace.start, hierarchy.method, order=order)

    def through(self, unions: Sequence[Union]) -> Trace:
        """The same arithmetic, with these merges whether or not they are the nearest."""
        matrix = self.matrix()
        return self.along([matrix.merge(matrix.pair_of(*union)) for union in unions])

    def matrix(self) -> Matrix:
        return Matrix(self.start, self.method, self.amend)

    def choices(self, matrix: Matrix) -> list[Pair]:
        return sorted(self.candidates(matrix), key=lambda pair: self.order.get(pair[:2], inf))

    def trace(self) -> Trace:
        """The first branch."""
        matrix = self.matrix()
        return self.along([matrix.merge(self.choices(matrix)[0]) for _ in self.start[1:]])

    def along(self, merges: Sequence[Merge]) -> Trace:
        return Trace(self.method, self.start, tuple(merges))

    @cached_property
    def root(self) -> "State":
        return State(self, self.matrix(), ZERO, {})

    @cached_property
    def total(self) -> Value:
        return share_base(self.start, self.method)

    def height(self, scale: str, value: Value, earlier: Value = ZERO) -> float:
        """The height of a merge with this value, after merges whose values add up to `earlier`."""
        on = scale_named(scale)
        sums = approximate(earlier) if on.running else 0, approximate(self.total) if on.share else 0
        return float(on.height(approximate(value), self.method, *sums))

    def groups(self, ties: list[Pair], clusters: int, untouched: bool) -> list[list[Pair]]:
        """The tied pairs that are worth trying, in groups that do not affect each other.

        Trying every pair of any one group reaches every cophenetic matrix that is within reach.
        `untouched` says that every merge so far was at distance 0.
        """
        method = self.method
        if len(ties) == 1 or self.amend or self.candidates is not Matrix.nearest:
            return [ties]
        duplicates = untouched and not ties[0].value and self._zeros_alike
        if method.extreme is min or duplicates:
            return [[pair] for pair in ties]
        if not method.independent_ties:
            return [ties]
        groups = []
        for group, size in _connected(ties):
            # Clusters that are all equally far apart become one, at one height, in any order.
            # Under McQuitty's method, though, the order changes their distances to the others.
            equidistant = len(group) == size * (size - 1) // 2
            if equidistant and (method.order_free or size == clusters):
                groups += [[pair] for pair in group]
            else:
                groups.append(group)
        return groups

    @cached_property
    def _zeros_alike(self) -> bool:
        """Whether objects at distance 0 merge alike in any order.

        They must be duplicates for that, which in a bare matrix they need not be.
        """
        if not self.method.unites_duplicates_alike:
            return False
        rows, n = self.start, len(self.start)

        def line(i: int) -> list[Value]:
            return [*rows[i][:i], ZERO, *(rows[k][i] for k in range(i + 1, n))]

        twins = ((i, next((j for j in range(i) if not rows[i][j]), i)) for i in range(n))
        return all(i == j or line(i) == line(j) for i, j in twins)


class State:
    """A distance matrix that some choices at the ties lead to."""

    def __init__(
        self,
        replay: Replay,
        matrix: Matrix,
        spent: Value,
        known: dict[tuple[Cluster, ...], list["State"]],
    ) -> None:
        self.replay, self.matrix = replay, matrix
        self.spent = spent  # the sum of the merges' values so far
        self.size = len(matrix.clusters)
        self.ties = replay.choices(matrix) if self.size > 1 else []
        self._known = known
        self._after: dict[Union, tuple[Merge, State]] = {}
        self._heights: dict[str, float] = {}
        self._exact_heights: dict[str, Value] = {}

    @cached_property
    def _groups(self) -> list[list[Pair]]:
        return self.replay.groups(self.ties, self.size, not self.spent)

    def groups(self, scale: str) -> list[list[Pair]]:
        # Of two equal merges, the later has the greater running total, so every order matters.
        return [self.ties] if scale_named(scale).running and self.ties[0].value else self._groups

    def after(self, pair: Pair) -> tuple[Merge, "State"]:
        if pair[:2] not in self._after:
            matrix = self.matrix.copy()
            merge = matrix.merge(pair)
            self._after[pair[:2]] = merge, self._state_of(matrix, self.spent + pair.value)
        return self._after[pair[:2]]

    def height(self, scale: str) -> float:
        """The height of the next merge, whichever of the tied pairs it takes."""
        if scale not in self._heights:
            self._heights[scale] = self.replay.height(scale, self.ties[0].value, self.spent)
        return self._heights[scale]

    def exact_height(self, scale: str) -> Value:
        if scale not in self._exact_heights:
            on, replay = scale_named(scale), self.replay
            self._exact_heights[scale] = on.height(
                self.ties[0].value, replay.method, self.spent, replay.total if on.share else ZERO
            )
        return self._exact_heights[scale]

    def _state_of(self, matrix: Matrix, spent: Value) -> "State":
        alike = self._known.setdefault(tuple(matrix.clusters.values()), [])
        for state in alike:
            same = zip(state.matrix.pairs(), matrix.pairs(), strict=True)
            if all(one == other for one, other in same) and state.spent == spent:
                return state
        alike.append(State(self.replay, matrix, spent, self._known))
        return alike[-1]


def _connected(ties: list[Pair]) -> list[tuple[list[Pair], int]]:
    """The sets of pairs that shared clusters link together, each with its number of clusters."""
    linked: dict[int, set[int]] = {}
    for left, right, _ in ties:
        one, other = (linked.setdefault(cluster[0], {cluster[0]}) for cluster in (left, right))
        if one is not other:
            one |= other
            linked.update(dict.fromkeys(other, one))
    sets: dict[int, tuple[list[Pair], int]] = {}
    for pair in ties:
        members = linked[pair.left[0]]
        sets.setdefault(id(members), ([], len(members)))[0].append(pair)
    return list(sets.values())
