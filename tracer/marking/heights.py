"""Mistakes after the last merge: the right tree gets other heights, or is read into other cells."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

import numpy as np

from tracer.dataset import Floats
from tracer.engine.trace import Trace
from tracer.engine.tree import Indices
from tracer.exact import approximate
from tracer.formula import Formula, Notation
from tracer.marking.claims import block
from tracer.marking.edits import edits, number
from tracer.marking.explanations import Filling, Mistake
from tracer.ties.branches import Replay

Heights = Callable[[Trace, Floats], Floats]  # one for each merge, from the right ones


def height_mistakes(right: Replay) -> Iterator[Mistake]:
    for edit in edits(Notation("h")):
        if edit.formula != edit.part:
            heights, facts = partial(_edited, edit.formula), {"instead": edit.formula}
            yield Mistake("other-heights", right, facts=facts, filling=_filled(heights))
    for wording, rule in _HEIGHTS.items():
        yield Mistake("other-heights", right, wording, filling=_filled(rule))
    for wording, filling in _FILLINGS.items():
        yield Mistake("cells-misread", right, wording, filling=filling)


@lru_cache(maxsize=8)
def _joining_steps(trace: Trace) -> Indices:
    return trace.tree.joining_steps()


def _edited(formula: Formula, trace: Trace, heights: Floats) -> Floats:
    edited: Floats = number(formula, {"h": heights})
    return edited


def _filled(rule: Heights) -> Filling:
    return lambda trace, heights: rule(trace, heights)[_joining_steps(trace)]


def _original(choose: Callable[[list[float]], float], trace: Trace, heights: Floats) -> Floats:
    """From the first matrix's distances between the two clusters."""
    blocks = (block(merge.left, merge.right) for merge in trace.merges)
    distance = trace.method.distance
    return np.array(
        [choose([approximate(distance(trace.start[b][a])) for a, b in cells]) for cells in blocks]
    )


def _stacked(trace: Trace, heights: Floats) -> Floats:
    """Each merge is drawn its own height above the taller of its two parts."""
    levels = [0.0] * trace.tree.size
    for children, height in zip(trace.tree.children, heights, strict=True):
        levels.append(height + max(levels[child] for child in children))
    return np.array(levels[trace.tree.size :])


def _above_parts(trace: Trace, heights: Floats) -> Floats:
    levels = np.concatenate([np.zeros(trace.tree.size), heights])
    return np.asarray(heights - levels[trace.tree.children].max(axis=1))


_HEIGHTS: dict[str, Heights] = {
    "steps": lambda _, h: np.arange(1.0, len(h) + 1),
    "clusters": lambda _, h: np.arange(len(h), 0.0, -1),
    "sizes": lambda trace, _: trace.tree.sizes[trace.tree.size :].astype(float),
    "running": lambda _, h: h.cumsum(),
    "stacked": _stacked,
    "increase": lambda _, h: np.diff(h, prepend=0),
    "branch": _above_parts,
    "previous": lambda _, h: np.append(0, h[:-1]),
    "next": lambda _, h: np.append(h[1:], h[-1]),
    "reversed": lambda _, h: h[::-1],
    "relative": lambda _, h: h / (h.max() or 1),
    "least": partial(_original, min),
    "greatest": partial(_original, max),
    "mean": partial(_original, lambda d: sum(d) / len(d)),
}


def _first_merges(
    choose: Callable[[Floats, Floats], Floats], trace: Trace, heights: Floats
) -> Floats:
    """A cell from the heights at which its two objects first merge with anything."""
    steps = _joining_steps(trace)
    first = heights[np.where(steps < 0, len(heights), steps).min(axis=1)]
    return choose(*np.meshgrid(first, first, indexing="ij"))


_FILLINGS: dict[str, Filling] = {
    "later": partial(_first_merges, np.maximum),
    "earlier": partial(_first_merges, np.minimum),
    "added": partial(_first_merges, np.add),
    "row": partial(_first_merges, lambda _, row: row),
    "column": partial(_first_merges, lambda column, _: column),
    "last": _filled(lambda _, h: np.full_like(h, h[-1])),
    "parent": _filled(lambda trace, h: h[_parents(trace)]),
}


def _parents(trace: Trace) -> list[int]:
    """For each merge, the next one that its cluster takes part in."""
    unions = trace.unions
    found = ([s for s, union in enumerate(unions) if m.united in union] for m in trace.merges)
    return [steps[0] if steps else len(unions) - 1 for steps in found]
