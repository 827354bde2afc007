"""Single linkage from the minimum spanning tree, by Borůvka's rounds and with no distance matrix.

The shortest edge that leaves a group of rows is in that tree, so in a round every group can take
its own. The tree's edges, from the shortest, are the merges.
"""

import math

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tracer.dataset import Floats
from tracer.engine.large.centroids import Centroids
from tracer.engine.large.neighbours import Neighbours, Pairs, Slots
from tracer.engine.tree import Indices
from tracer.progress import Progress


def single_linkage(points: Floats, progress: Progress | None = None) -> Floats:
    """SciPy's linkage matrix for two or more finite rows, by Euclidean distance."""
    distinct = Centroids(points)  # all of size 1, so that a cost is d²/2
    copies = np.flatnonzero(distinct.originals != np.arange(len(points)))
    edges = [(distinct.originals[copies], copies, np.zeros(len(copies)))]
    lists, count = Neighbours(distinct), len(distinct.rows)
    groups = np.arange(count)
    while count > 1:
        a, b, costs = _shortest_edges(lists, groups, count)
        edges.append((distinct.rows[a], distinct.rows[b], costs))
        graph = coo_array((np.ones(len(a)), (groups[a], groups[b])), shape=(count, count))
        count, joined = connected_components(graph, directed=False)
        groups = joined.astype(np.intp)[groups]
        lists.keep(groups[lists.own] != groups[lists.other])
        if progress:
            progress(len(points) - count, len(points) - 1)
    a, b, costs = map(np.concatenate, zip(*edges, strict=True))
    return _merges(len(points), a, b, distinct.heights(costs))


def _shortest_edges(lists: Neighbours, groups: Indices, count: int) -> Pairs:
    """The shortest edge out of each of a quarter of the groups, or more."""
    while True:
        least, shortest = lists.cheapest(groups[lists.own], lists.other, lists.cost)
        doubtful = lists.floor < least[groups]  # rows that may have a shorter edge, unlisted
        is_sure = np.bincount(groups[doubtful], minlength=count) == 0
        if 4 * np.count_nonzero(is_sure) >= count:
            break
        if count == len(groups):
            lists.search(np.flatnonzero(doubtful))
            continue
        # The largest group is the dearest to search, and the others will join it anyway.
        wanted = np.flatnonzero(doubtful & (groups != np.bincount(groups).argmax()))
        # A sample finds short edges, which narrow the search for the rest.
        step = math.isqrt(len(wanted))
        lists.search(wanted[::step], groups)
        if step > 1:
            lists.search(np.delete(wanted, np.s_[::step]), groups)
    chosen = shortest[is_sure[groups[lists.own[shortest]]]]
    return lists.own[chosen], lists.other[chosen], lists.cost[chosen]


def _merges(objects: int, a: Slots, b: Slots, heights: Floats) -> Floats:
    """Go through the edges from the shortest. One that was taken twice, or ties, joins nothing."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    order = np.lexsort((low * objects + high, heights))
    # A union–find over the nodes, which halves each path that it follows.
    parents, sizes = list(range(2 * objects - 1)), [1] * objects
    children: list[int] = []
    used = []
    for edge, one, other in zip(*np.stack([order, low[order], high[order]]).tolist(), strict=True):
        while (parent := parents[one]) != one:
            parents[one] = one = parents[parent]
        while (parent := parents[other]) != other:
            parents[other] = other = parents[parent]
        if one != other:
            parents[one] = parents[other] = len(sizes)
            sizes.append(sizes[one] + sizes[other])
            children += one, other
            used.append(edge)
    pairs = np.sort(np.reshape(children, (-1, 2)), axis=1)
    return np.column_stack([pairs, heights[used], sizes[objects:]])
