"""What the merge loop logs. Every result and every line of a page is derived from these records.

Distances are on the working scale: d_ward for Ward, which `Method.distance` turns into √(2·d_ward).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from tracer.dataset import Cells
from tracer.engine.methods import Coefficients, Method
from tracer.engine.tree import Cluster, Tree
from tracer.exact import Value

Union = tuple[Cluster, Cluster]  # the two clusters of a merge
Square = Sequence[Sequence[Value]]  # of which only the part below the diagonal is read


class Pair(NamedTuple):
    """One entry of a distance matrix. `left` has the earlier first row."""

    left: Cluster
    right: Cluster
    value: Value

    def unites(self, a: int, b: int) -> bool:
        return (a in self.left and b in self.right) or (b in self.left and a in self.right)


class Update(NamedTuple):
    """The distance from a new cluster p ∪ q to the cluster r, here `other`."""

    other: Cluster
    coefficients: Coefficients
    pr: Value
    qr: Value
    pq: Value
    result: Value


@dataclass(frozen=True)
class Updates(Sequence[Update]):
    """Those of one merge. They are kept as columns, since few of a long log are ever looked at."""

    others: tuple[Cluster, ...]
    coefficients: tuple[Coefficients, ...]
    prs: tuple[Value, ...]
    qrs: tuple[Value, ...]
    pq: Value
    results: tuple[Value, ...]

    def __len__(self) -> int:
        return len(self.others)

    def __iter__(self) -> Iterator[Update]:
        operands = self.prs, self.qrs, repeat(self.pq)
        return map(Update, self.others, self.coefficients, *operands, self.results)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]


@dataclass(frozen=True)
class Merge:
    left: Cluster
    right: Cluster
    value: Value
    ties: tuple[Pair, ...]  # the other pairs that were just as near
    updates: Sequence[Update]

    @property
    def pair(self) -> Pair:
        return Pair(self.left, self.right, self.value)

    @property
    def united(self) -> Cluster:
        return tuple(sorted(self.left + self.right))


@dataclass(frozen=True)
class Snapshot:
    """The distance matrix as it stood before a merge."""

    clusters: tuple[Cluster, ...]
    rows: tuple[tuple[Value, ...], ...]  # rows[i][j] for j < i

    def pairs(self) -> Iterator[Pair]:
        for right, row in zip(self.clusters, self.rows, strict=True):
            yield from (Pair(left, right, s) for left, s in zip(self.clusters, row, strict=False))


@dataclass(frozen=True, eq=False)
class Trace:
    method: Method
    start: Square
    merges: tuple[Merge, ...]

    @cached_property
    def tree(self) -> Tree:
        return Tree.from_rows([(merge.left[0], merge.right[0]) for merge in self.merges])

    @property
    def unions(self) -> list[Union]:
        return [(merge.left, merge.right) for merge in self.merges]

    @property
    def working(self) -> Cells:
        """Each merge's value."""
        return np.array([merge.value for merge in self.merges], dtype=object)

    def update_of(self, left: Cluster, right: Cluster) -> tuple[Merge, Update] | None:
        """What gave the distance between two clusters; None if no update did."""
        pair = left, right
        made = (merge for merge in self.merges if merge.united in pair)
        return next(((m, u) for m in made for u in m.updates if u.other in pair), None)

    def between(self, left: Cluster, right: Cluster) -> Value:
        """The distance between two clusters that stood in one matrix."""
        found = self.update_of(left, right)
        return found[1].result if found else self.start[right[0]][left[0]]

    def before(self, step: int) -> Snapshot:
        """The matrix that `merges[step]` was chosen from, rebuilt from the updates."""
        clusters: dict[int, Cluster] = {row: (row,) for row in range(len(self.start))}
        updated: dict[tuple[int, int], Value] = {}
        for merge in self.merges[:step]:
            first = merge.left[0]
            del clusters[merge.right[0]]
            clusters[first] = merge.united
            for update in merge.updates:
                updated[max(first, update.other[0]), min(first, update.other[0])] = update.result
        rows = tuple(
            tuple(updated.get((i, j), self.start[i][j]) for j in clusters if j < i)
            for i in clusters
        )
        return Snapshot(tuple(clusters.values()), rows)
