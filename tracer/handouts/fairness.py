"""Variants are equally hard, and tell right work from wrong: one with a flaw is passed over.

A problem's flaws are listed here, and a question's in its own `flaws`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from tracer.engine.trace import Trace
from tracer.marking.fitting import heights_of
from tracer.questions.match import differ_in_shape
from tracer.questions.mistaken import mistaken, told_apart
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

T = TypeVar("T")


def fairest(
    draws: Iterator[T | None], flaws: Callable[[T], Iterator[str]], patience: int
) -> Iterator[T]:
    """The draws with no flaw; None is one that is of no use at all.

    Some flaws cannot be avoided: with three objects, no update depends on a cluster's size. So
    after `patience` draws in vain the best is taken, and its flaws are allowed from then on.

    >>> list(fairest(iter(["xy", "", "xy", None, "x", "y", "x"]), iter, patience=3))
    ['', 'x', 'x']
    """
    allowed: set[str] = set()
    passed_over: list[T] = []
    in_vain = 0
    for drawn in draws:
        in_vain += 1
        if drawn is None or any(flaw not in allowed for flaw in flaws(drawn)):
            passed_over += [] if drawn is None else [drawn]
            if in_vain < patience or not passed_over:
                continue
            drawn = min(passed_over, key=lambda own: len(set(flaws(own)) - allowed))
            allowed.update(flaws(drawn))
        yield drawn
        passed_over, in_vain = [], 0


def problem_flaws(hierarchy: Hierarchy, to_match: Sequence[Hierarchy]) -> Iterator[str]:
    """The cheapest to find first. Trees that are to be matched need only differ."""
    if to_match:
        if not differ_in_shape(to_match):
            yield "two methods give one tree"
        return
    if all(min(map(len, union)) == 1 for union in hierarchy.unions):
        yield "no two clusters merge, only objects join"
    if hierarchy.has_splits:
        return
    log = hierarchy.trace
    if any(update.pr == update.qr for merge in log.merges for update in merge.updates):
        yield "an update of two equal values"
    for mistake in mistaken(hierarchy):
        if not _shows(mistake.trace, log):
            yield f"right in spite of {mistake.method.name if mistake.method else mistake.cause}"


def _shows(wrong: Trace, right: Trace) -> bool:
    """Whether the merges or their heights differ."""
    if wrong.unions != right.unions:
        return True
    heights = (heights_of(Replay(log.start, log.method), log, "distance") for log in (right, wrong))
    return any(map(told_apart, *heights))
