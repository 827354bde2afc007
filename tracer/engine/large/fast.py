"""Fast Ward: Ward's own hierarchy, many merges a round.

Ward's cost is reducible: when two mutually nearest clusters merge, the union is no nearer to any
other cluster than the nearer of the two was. So such a pair stays mutually nearest whatever merges
elsewhere, and the order in which these pairs are merged does not change the tree.
"""

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Floats
from tracer.engine.large import endgame
from tracer.engine.large.clusters import Clusters
from tracer.engine.large.nearest import Nearest
from tracer.engine.tree import Indices
from tracer.progress import Progress

_SEARCHES_A_MERGE = 8
_PATIENCE = 4  # rounds in a row that merge hardly anything


def fast_ward(points: Floats, progress: Progress | None = None) -> Floats:
    """SciPy's linkage matrix for two or more finite rows, with heights √(2·d_ward)."""
    clusters = Clusters(points, progress)
    merge_all(clusters)
    linkage = clusters.linkage()
    # At a tie, rounding can leave a merge a last digit lower than its child.
    linkage[:, 2] = np.maximum.accumulate(linkage[:, 2])
    return linkage


def merge_all(clusters: Clusters) -> None:
    """Ward's method, from clusters of any sizes down to one."""
    nearest = Nearest(clusters)
    searches, merges, poor_rounds = clusters.count, 0, 0
    while clusters.count > 1:
        if poor_rounds >= _PATIENCE and endgame.suits(clusters):
            endgame.finish(clusters)
            return
        wanted = _most_wanted(nearest, searches)
        # While merges come thick and fast, a few can wait: a larger search costs less for each.
        if len(wanted) > merges or (len(wanted) and merges < clusters.count // 32):
            nearest.find(wanted)
        a, b = _certain_pairs(clusters, nearest)
        nearest.merge(a, b)
        merges = len(a)
        # One cluster can be everybody's nearest. Searching for all again after each of its merges
        # would take cubic time, so the searches are limited in proportion to the merges made.
        searches = _SEARCHES_A_MERGE * merges or 2 * searches
        poor_rounds = poor_rounds + 1 if merges <= 2 else 0


def _most_wanted(nearest: Nearest, most: int) -> Indices:
    """The clusters to search for: those that another is waiting on, then the cheapest."""
    unknown = np.flatnonzero(~nearest.known)
    if len(unknown) <= most:
        return unknown
    turn = nearest.cost.copy()
    turn[nearest.slot[nearest.known]] = -1
    return np.sort(unknown[np.argpartition(turn[unknown], most)[:most]])


def _certain_pairs(clusters: Clusters, nearest: Nearest) -> tuple[Indices, Indices]:
    """Disjoint pairs (a, b), each mutually nearest once the pairs before it have merged.

    In each, a is b's nearest. Either nothing is nearer to a, or only x is, and x merges with y
    first and so moves away. The second case undoes a whole chain y ← x ← a ← b ← … in one round.
    """
    b = np.flatnonzero(nearest.known)
    a, cost = nearest.slot[b], nearest.cost[b]
    x = nearest.slot[a]
    y = nearest.slot[x]
    mutual = cost <= nearest.cost[a]
    chained = ~mutual & nearest.known[a] & (cost <= nearest.second[a])
    chained[chained] = cost[chained] <= clusters.costs_to_union(a[chained], x[chained], y[chained])

    # Most pairs name each other, and so are disjoint already. The others need a turn each.
    each_other = mutual & nearest.known[a] & (x == b) & (cost == nearest.cost[a])
    taken = each_other & (a < b)
    partner = np.full(len(nearest.slot), -1)
    partner[a[taken]], partner[b[taken]] = b[taken], a[taken]

    def by_cost(chosen: NDArray[np.bool_]) -> Indices:
        pairs = np.flatnonzero(chosen)
        return pairs[np.lexsort((clusters.rows[b[pairs]], cost[pairs]))]

    hopeful = by_cost((mutual | chained) & (partner[a] < 0) & (partner[b] < 0))
    columns = (column[hopeful].tolist() for column in (a, b, x, y, mutual, partner[x] == y))
    partners: dict[int, int] = {}
    for pair, one, other, rival, its_nearest, is_mutual, rival_is_taken in zip(
        hopeful.tolist(), *columns, strict=True
    ):
        if one in partners or other in partners:
            continue
        if is_mutual or rival_is_taken or partners.get(rival) == its_nearest:
            partners[one], partners[other] = other, one
            taken[pair] = True
    order = by_cost(taken)
    return a[order], b[order]
