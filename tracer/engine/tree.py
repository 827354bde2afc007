"""The shape of a hierarchy, whether it came from the exact loop or from floating point.

Nodes are numbered as in SciPy: the n objects are 0 … n−1, and step s (from 0) makes node n + s.
Nothing here recurses, because a tree can be as deep as it has objects.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Cluster = tuple[int, ...]  # its objects' rows, ascending; clusters sort by their first row


@dataclass(frozen=True, eq=False)
class Tree:
    children: Indices  # a row a step; the first column is drawn first

    @classmethod
    def from_rows(cls, steps: Sequence[tuple[int, int]]) -> "Tree":
        """From each step's two clusters, named by their first rows."""
        node = list(range(len(steps) + 1))
        children = []
        for made, (a, b) in enumerate(steps, start=len(node)):
            children.append(sorted((node[a], node[b])))
            node[min(a, b)] = made
        return cls(np.array(children, dtype=np.intp).reshape(-1, 2))

    @classmethod
    def from_linkage(cls, linkage: NDArray[np.float64]) -> "Tree":
        tree = cls(np.sort(linkage[:, :2].astype(np.intp), axis=1))
        # The matrix has counted the sizes already, so fill in the cached property.
        vars(tree)["sizes"] = np.append(np.ones(tree.size), linkage[:, 3]).astype(np.intp)
        return tree

    @property
    def size(self) -> int:
        """The number of objects."""
        return len(self.children) + 1

    @cached_property
    def sizes(self) -> Indices:
        """The number of objects under each node."""
        return np.array(self.totals([1] * self.size), dtype=np.intp)

    @cached_property
    def starts(self) -> Indices:
        """Where each node's objects begin in `order`; they stand together."""
        sizes, starts = self.sizes.tolist(), [0] * (2 * self.size - 1)
        made = range(2 * self.size - 2, self.size - 1, -1)
        for node, first, second in zip(made, *self.children[::-1].T.tolist(), strict=True):
            starts[first], starts[second] = starts[node], starts[node] + sizes[first]
        return np.array(starts, dtype=np.intp)

    @cached_property
    def order(self) -> Indices:
        """The objects as the dendrogram shows them."""
        return np.argsort(self.starts[: self.size])

    def members(self, node: int) -> Indices:
        return np.sort(self.order[self.starts[node] :][: self.sizes[node]])

    def totals(self, values: Sequence[Any]) -> list[Any]:
        """For each node, the sum of its objects' values."""
        totals = list(values)
        for first, second in zip(*self.children.T.tolist(), strict=True):
            totals.append(totals[first] + totals[second])
        return totals

    def means(self, rows: NDArray[Any], nodes: Iterable[int]) -> NDArray[Any]:
        """For each of these nodes, the mean of its objects' rows."""
        return np.array([rows[self.members(node)].mean(axis=0) for node in nodes])

    def ordered_by(self, values: Sequence[Any]) -> "Tree":
        """The same merges, drawn with the smaller mean of the values first."""
        means = np.array(self.totals(values)) / self.sizes.astype(object)
        swap = np.asarray(means[self.children[:, 0]] > means[self.children[:, 1]], dtype=bool)
        return replace(
            self, children=np.where(swap[:, None], self.children[:, ::-1], self.children)
        )

    def tops(self, k: int) -> Indices:
        """The k nodes left after the first n − k merges, in drawing order."""
        if k == 1:
            return np.array([2 * self.size - 2])
        later = self.children[self.size - k :].ravel()
        nodes = later[later < 2 * self.size - k]
        return nodes[np.argsort(self.starts[nodes])]

    def above(self, k: int) -> tuple[list[int], "Tree"]:
        """The k top nodes by their first rows, and the tree that has those as its objects."""
        nodes = sorted(self.tops(k).tolist(), key=lambda node: self.members(node)[0])
        later = range(2 * self.size - k, 2 * self.size - 1)
        renumbered = {node: i for i, node in enumerate([*nodes, *later])}
        return nodes, Tree(np.vectorize(renumbered.get)(self.children[self.size - k :]))

    def cut(self, k: int) -> Indices:
        """A cluster number for each object: from 1, by first appearance, as R's `cutree`."""
        tops = self.tops(k)
        drawn = np.repeat(np.arange(k), self.sizes[tops])[self.starts[: self.size]]
        _, first_rows = np.unique(drawn, return_index=True)
        return np.argsort(np.argsort(first_rows))[drawn] + 1

    def joining_steps(self) -> Indices:
        """For each two objects, the step that unites them; −1 on the diagonal."""
        steps = np.full((self.size, self.size), -1, dtype=np.intp)
        for step, (first, second) in enumerate(self.children):
            one, other = self.members(first), self.members(second)
            steps[np.ix_(one, other)] = steps[np.ix_(other, one)] = step
        return steps

    def steps_uniting(self, pairs: Indices) -> Indices:
        """The same for some pairs only: the last step to close a gap between them, as drawn."""
        closing = np.zeros(self.size + 1, dtype=np.intp)  # the gap before each place
        closing[self.starts[self.children[:, 1]]] = np.arange(self.size - 1)
        spans = np.sort(self.starts[pairs], axis=1) + 1
        return np.maximum.reduceat(closing, spans.ravel())[::2]

    def r_merge(self) -> Indices:
        """R's `merge`: −i is object i, and s is step s."""
        nodes = np.sort(self.children, axis=1)
        return np.where(nodes < self.size, -nodes - 1, nodes - self.size + 1)

    def linkage(self, heights: NDArray[np.float64]) -> NDArray[np.float64]:
        """SciPy's linkage matrix."""
        nodes = np.sort(self.children, axis=1)
        return np.column_stack([nodes, heights, self.sizes[self.size :]]).astype(np.float64)
