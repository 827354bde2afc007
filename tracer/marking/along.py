"""The values of a given tree's merges, whether or not its pairs are the nearest.

This is far quicker than the merge loop: only the entries that a merge needs are worked out, and
only once someone asks for that merge.

>>> from tracer.engine.linkages import METHODS
>>> start = [[], [Rational(2)], [Rational(6), Rational(5)]]
>>> list(estimates(Replay(start, METHODS["average"]), [((1,), (2,)), ((0,), (1, 2))]))
[5.0, 4.0]
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import tee
from operator import sub
from typing import Any, NamedTuple, TypeVar

from tracer.engine.methods import Method, UpdateRule
from tracer.engine.scales import Scale
from tracer.engine.trace import Pair, Union
from tracer.engine.tree import Cluster
from tracer.exact import Rational, Value, approximate
from tracer.marking.claims import Claims
from tracer.marking.coordinates import FromCentres
from tracer.marking.definitions import Defined
from tracer.marking.updates import Updated
from tracer.ties.branches import Replay

T = TypeVar("T")


class Entry(NamedTuple):
    """One entry of one matrix. Those of the first have only their union."""

    union: Union
    step: int = -1  # whose update gives it
    sizes: tuple[int, ...] = ()  # n_p, n_q and n_r


def values_along(unions: Sequence[Union], work: Callable[..., T]) -> Iterator[T]:
    """`work` gives the value of an Entry: from it alone, or from it, S_pr, S_qr and S_pq."""
    steps: dict[Cluster, int] = {}
    known: dict[Union, T] = {}

    def value(one: Cluster, other: Cluster) -> T:
        if (union := (one, other) if one < other else (other, one)) not in known:
            step, r = max((steps.get(one, -1), other), (steps.get(other, -1), one))
            if step < 0:
                known[union] = work(Entry(union))
            else:
                p, q = unions[step]
                entry = Entry(union, step, (len(p), len(q), len(r)))
                known[union] = work(entry, value(p, r), value(q, r), value(p, q))
        return known[union]

    for step, (left, right) in enumerate(unions):
        yield value(left, right)
        steps[tuple(sorted(left + right))] = step


def exact_values(replay: Replay, unions: Sequence[Union]) -> Iterator[Value]:
    """Of right work, with any habit of rounding."""

    def work(entry: Entry, *known: Value) -> Value:
        left, right = entry.union
        if not known:
            return replay.start[right[0]][left[0]]
        value = replay.method.coefficients(*entry.sizes).apply(*known)
        return replay.amend(Pair(left, right, value)) if replay.amend else value

    return replay.values(unions) if isinstance(replay, FromCentres) else values_along(unions, work)


def estimates(
    replay: Replay, unions: Sequence[Union], raised: Union | None = None
) -> Iterator[float]:
    """In floats, and with no update rounded. The entry `raised` is 1 too great."""

    def work(entry: Entry, *known: float) -> float:
        if not known:
            value = approximate(replay.start[entry.union[1][0]][entry.union[0][0]])
        elif isinstance(replay, Updated):
            value = replay.update(entry.step, *entry.sizes, *known)
        else:
            value = updated(replay.method, entry, *known)
        return value + (entry.union == raised)

    if isinstance(replay, Defined):
        return (replay.between(*u) if replay.defines(*u) else work(Entry(u)) for u in unions)
    if isinstance(replay, FromCentres):
        return map(approximate, replay.values(unions))
    return values_along(unions, work)


@lru_cache(maxsize=1 << 8)  # an answer is tried on each scale
def slopes_of(replay: Replay, unions: tuple[Union, ...], entry: Union) -> list[float]:
    """What each merge's value gains if this entry gains 1."""
    return list(map(sub, estimates(replay, unions, entry), copy(_kept_estimates(replay, unions))))


def updated(method: Method, entry: Entry, pr: Any, qr: Any, pq: Any) -> Any:
    """The Lance–Williams formula, on floats or arrays of them."""
    alpha_p, alpha_q, beta, gamma = _coefficients(method.rule, entry.sizes)
    return alpha_p * pr + alpha_q * qr + beta * pq + gamma * abs(pr - qr)


def comes_near(
    replay: Replay, unions: tuple[Union, ...], claims: Claims, scales: Sequence[Scale]
) -> bool:
    """Whether the estimates give every height that is claimed, on any one of the scales."""
    method, earlier = replay.method, 0.0
    total = approximate(replay.total) if any(on.share for on in scales) else 0
    for union, value in zip(unions, copy(_kept_estimates(replay, unions)), strict=True):
        low, high = claims.span(*union)
        scales = [on for on in scales if low <= on.height(value, method, earlier, total) <= high]
        if not scales:
            return False
        earlier += value
    return True


@lru_cache(maxsize=1 << 13)  # a class's answers mostly share a few trees
def _kept_estimates(replay: Replay, unions: tuple[Union, ...]) -> Iterator[float]:
    """Each copy starts from the first merge, and none works a value out again."""
    return tee(estimates(replay, unions), 1)[0]


@lru_cache(maxsize=1 << 12)
def _coefficients(rule: UpdateRule, sizes: tuple[int, ...]) -> list[float]:
    return list(map(float, rule(*map(Rational, sizes))))
