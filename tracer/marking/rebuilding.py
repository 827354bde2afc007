"""The tree that an answer describes, or three objects that show there is none."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import inf
from typing import NamedTuple

from tracer.engine.loop import Matrix
from tracer.engine.scales import SCALES, SIMILARITY, scale_named
from tracer.engine.trace import Merge, Pair, Trace, Union
from tracer.engine.tree import Cluster
from tracer.marking.claims import Claims, Position, block
from tracer.ties.branches import Replay


class Triple(NamedTuple):
    """The cells among three objects, nearest first. In a tree the last two would be equal."""

    cells: tuple[Position, Position, Position]
    all_differ: bool  # then not even a tree with inversions has these cells

    @property
    def objects(self) -> tuple[int, ...]:
        return tuple(sorted({row for cell in self.cells for row in cell}))


def impossible_triple(claims: Claims, scale: str, size: int) -> Triple | None:
    """Of any three objects, two unite first, and the third joins both of them at one height."""
    rising, found = scale_named(scale).rising, None
    spans = {cell: rising(span) for cell, span in claims.spans.items() if span[0] <= span[1]}
    for a, b, c in combinations(range(size), 3):
        if (a, b) in spans and (a, c) in spans and (b, c) in spans:
            least, middle, greatest = sorted(((a, b), (a, c), (b, c)), key=spans.__getitem__)
            if max(spans[least][1], spans[middle][1]) < spans[greatest][0]:
                if spans[least][1] < spans[middle][0]:
                    return Triple((least, middle, greatest), all_differ=True)
                found = found or Triple((least, middle, greatest), all_differ=False)
    return found


@lru_cache(maxsize=4)  # an answer is tried on each scale
def rebuild(
    right: Replay, claims: Claims, falling: bool, expected: tuple[Union, ...], fill: bool
) -> Trace | None:
    """The answer's own merges, worked with the right arithmetic; None if it describes no tree.

    An unfinished answer gives only the merges that have a written cell, unless `fill` lets the
    expected merges stand in for its blanks. Merges at equal heights come in the expected order.
    `falling` says that the heights are similarities.
    """
    rank = {union: step for step, union in enumerate(expected)}
    matrix, merges = right.root.matrix.copy(), []
    while unions := [
        u for u in combinations(matrix.clusters.values(), 2) if fill or claims.has(*u)
    ]:
        if not (pairs := list(_lowest(matrix, claims, falling, unions))):
            return None
        first = min(rank.get(pair[:2], inf) for pair in pairs)
        pairs = [pair for pair in pairs if rank.get(pair[:2], inf) == first]
        merges.append(matrix.merge(min(pairs, key=lambda pair: pair.value)))
    return right.along(merges)


def resolutions(right: Replay, claims: Claims, falling: bool) -> Iterator[Trace]:
    """Each tree that a whole matrix describes: three clusters at one height unite in three ways."""

    def endings(matrix: Matrix, merges: list[Merge]) -> Iterator[list[Merge]]:
        unions = list(combinations(matrix.clusters.values(), 2))
        if not unions:
            yield merges
        for pair in _lowest(matrix, claims, falling, unions):
            following = matrix.copy()
            yield from endings(following, [*merges, following.merge(pair)])

    return map(right.along, endings(right.root.matrix, []))


def is_attested(cluster: Cluster, claims: Claims) -> bool:
    """Whether written cells link all the objects of the cluster together."""
    linked, others = list(cluster[:1]), set(cluster[1:])
    for row in linked:
        near = [other for other in others if block((row,), (other,))[0] in claims.spans]
        linked += near
        others.difference_update(near)
    return not others


def _lowest(matrix: Matrix, claims: Claims, falling: bool, unions: list[Union]) -> Iterator[Pair]:
    """The pairs that can be the answer's next merge."""
    ceiling, rising = inf, (SIMILARITY if falling else SCALES["distance"]).rising
    clusters = list(matrix.clusters.values())
    for (low, high), (left, right) in sorted((rising(claims.span(*u)), u) for u in unions):
        if low > ceiling:
            return
        # Once two clusters are one, every other cluster is at one height from both.
        others = (other for other in clusters if other is not left and other is not right)
        if low <= high and all(_level(claims, left, right, other) for other in others):
            ceiling = min(ceiling, high)
            yield matrix.pair_of(left, right)


def _level(claims: Claims, *clusters: Cluster) -> bool:
    *parts, other = clusters
    (low, high), (least, most) = (claims.span(*sorted((part, other))) for part in parts)
    return max(low, least) <= min(high, most)
