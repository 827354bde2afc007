"""The tree that an answer describes, or three objects that show there is none."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from tracer.engine.loop import Matrix
from tracer.engine.records import Pair, Trace
from tracer.teach.branches import Replay, Union
from tracer.teach.cells import Cell, Claims


class Triple(NamedTuple):
    """The three cells among three objects, from the least to the greatest, which stands alone."""

    cells: tuple[Cell, Cell, Cell]
    all_differ: bool  # then not even a tree with inversions has these cells

    @property
    def objects(self) -> tuple[int, ...]:
        return tuple(sorted({row for cell in self.cells for row in cell}))


def impossible_triple(claims: Claims, size: int) -> Triple | None:
    """Of any three objects, two unite first, and the third joins both of them at one height."""
    spans, found = {cell: s for cell, s in claims.spans.items() if s[0] <= s[1]}, None
    for a, b, c in combinations(range(size), 3):
        if (a, b) in spans and (a, c) in spans and (b, c) in spans:
            least, middle, greatest = sorted(((a, b), (a, c), (b, c)), key=spans.__getitem__)
            if max(spans[least][1], spans[middle][1]) < spans[greatest][0]:
                if spans[least][1] < spans[middle][0]:
                    return Triple((least, middle, greatest), all_differ=True)
                found = found or Triple((least, middle, greatest), all_differ=False)
    return found


def rebuild(right: Replay, claims: Claims, expected: Sequence[Union]) -> Trace | None:
    """The answer's own merges, worked with the right arithmetic; None if it describes no tree.

    Where the cells leave the order open, the student is taken to have done the expected thing.
    """
    rank = {union: step for step, union in enumerate(expected)}
    matrix, merges = right.root.matrix.copy(), []
    while len(matrix.clusters) > 1:
        if not (pairs := list(_lowest(matrix, claims))):
            return None
        first = min(rank.get(pair[:2], inf) for pair in pairs)
        pairs = [pair for pair in pairs if rank.get(pair[:2], inf) == first]
        merges.append(matrix.merge(min(pairs, key=lambda pair: pair.value)))
    return right.along(merges)


def _lowest(matrix: Matrix, claims: Claims) -> Iterator[Pair]:
    """The pairs that can be the answer's next merge."""
    ceiling = inf
    clusters = list(matrix.clusters.values())
    spans = sorted((claims.span(*union), union) for union in combinations(clusters, 2))
    for (low, high), (left, right) in spans:
        if low > ceiling:
            return
        # Once two clusters are one, every other cluster is at one height from both.
        others = (other for other in clusters if other is not left and other is not right)
        if low <= high and all(_level(claims, left, right, other) for other in others):
            ceiling = min(ceiling, high)
            yield matrix.pair(left[0], right[0])


def _level(claims: Claims, *clusters: tuple[int, ...]) -> bool:
    *parts, other = clusters
    (low, high), (least, most) = (claims.span(*sorted((part, other))) for part in parts)
    return max(low, least) <= min(high, most)
