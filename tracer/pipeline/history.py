"""Following a saved history, and finding out whether it fits the data.

The table gives the merges, and the data gives their heights. So the working on the page is the
working of this data, and a table that was saved from other data shows itself.
"""

from contextlib import suppress

import numpy as np

from tracer.dataset import Floats
from tracer.engine.divisive import SplitChooser, Splitter, TooManyWays
from tracer.engine.linkages import DIANA
from tracer.engine.loop import Matrix, PairChooser
from tracer.engine.methods import Method
from tracer.engine.scales import SCALES
from tracer.engine.splits import Split
from tracer.engine.trace import Pair
from tracer.engine.tree import Cluster, Tree
from tracer.errors import InputError, Place
from tracer.reading.history import History, SavedMerge
from tracer.results.cuts import increases_of
from tracer.results.hierarchy import Hierarchy

MISFITS = (
    "history.not-nearest",
    "history.other-distance",
    "pipeline.not-a-split",
)  # the errors after which another method is tried


def choosing(history: History) -> PairChooser:
    """Take each saved merge in turn. It may be any of the nearest pairs, but no other."""
    saved = iter(history.merges)

    def choose(matrix: Matrix) -> Pair:
        merge = next(saved)
        pair = matrix.pair(*merge.rows)
        if pair.value != matrix.nearest()[0].value:
            raise _misfit(history, merge, matrix.method)
        return pair

    return choose


def undoing(history: History, splitter: Splitter) -> SplitChooser:
    """Undo each saved merge, from the last. It may be any split that the ties allow."""
    tree = _tree(history)
    saved = zip(reversed(history.merges), tree.children[::-1], strict=True)

    def choose(widest: list[Cluster]) -> Split:
        merge, nodes = next(saved)
        left, right = sorted(tuple(tree.members(node).tolist()) for node in nodes)
        if (cluster := tuple(sorted(left + right))) in widest:
            with suppress(TooManyWays, StopIteration):
                return next(way for way in splitter.ways(cluster) if way.parts == (left, right))
        raise _misfit(history, merge, DIANA)

    return choose


def same_merges(history: History, tree: Tree, heights: Floats, method: Method) -> Tree:
    """The saved tree, if it is ours. Single linkage's may take tied merges in another order."""
    saved = _tree(history)
    differs = (saved.children != tree.children).any(axis=1)
    if differs.any() and method.extreme is min:
        steps = tree.steps_uniting(np.array([merge.rows for merge in history.merges]))
        differs = heights[steps] > heights * (1 + 1e-12)
    if differs.any():
        raise _misfit(history, history.merges[differs.argmax()], method)
    return saved


def require_same_heights(history: History, hierarchy: Hierarchy) -> None:
    """The saved distances must be these merges' heights, on any one scale."""
    steps = [step for step, merge in enumerate(history.merges) if merge.distance]
    if not steps:
        return
    saved, slack = np.array([history.merges[step].value_and_slack for step in steps]).T
    values, method = hierarchy.working.astype(np.float64), hierarchy.method
    scales = [s.heights(values, method)[steps] for s in SCALES.values() if s.suits(method)]
    scales.append(hierarchy.linkage[steps, 2])  # --like has scales of its own
    # JMP and R computed in floating point, and may be off in their last digits.
    wrong = [np.abs(heights - saved) > slack + 1e-7 * heights.max() for heights in scales]
    if all(off.any() for off in wrong):
        best = max(range(len(scales)), key=lambda i: wrong[i].argmax())
        first = int(wrong[best].argmax())
        merge, true = history.merges[steps[first]], f"{scales[best][first]:.6g}"
        facts = {"given": merge.distance, "true": true, "method": method.name}
        raise InputError("history.other-distance", history.place(merge), **facts)


def from_centroids(history: History, points: Floats) -> tuple[Tree, Floats]:
    """The saved tree with each merge's d_ward, at no cost of searching for nearest pairs."""
    if not all(merge.distance for merge in history.merges):  # nothing else could show a misfit
        raise InputError("history.needs-distances", Place(history.source))
    tree = _tree(history)
    increases = increases_of(tree, points)
    # Tied merges differ in their last bits, which must not look like an inversion.
    highest = np.maximum.accumulate(increases)
    return tree, np.where(highest - increases <= 1e-10 * highest, highest, increases)


def _misfit(history: History, merge: SavedMerge, method: Method) -> InputError:
    facts = {"leader": merge.leader, "joiner": merge.joiner, "method": method.name}
    key = "pipeline.not-a-split" if method.divides else "history.not-nearest"
    return InputError(key, history.place(merge), **facts)


def _tree(history: History) -> Tree:
    return Tree.from_rows([merge.rows for merge in history.merges])
