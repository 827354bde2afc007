"""Starting centres drawn at random from the points, and where k-means ends from many of them."""

from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from random import Random

import numpy as np

from tracer.engine.kmeans import ALGORITHMS, Members, lloyd
from tracer.engine.space import Space
from tracer.exact import Rational

# A point's weight in a draw, from its d² to the nearest centre so far. With 0 it is never drawn.
WEIGHTS: dict[str, Callable[[int], int]] = {"random": bool, "kmeans++": int}
CLOSE = 1e-9  # as a share of the largest d²: floats do not decide between nearer values


@dataclass(frozen=True)
class Draw:
    """The choice of one centre."""

    row: int
    weights: tuple[int, ...]  # a point each

    @property
    def probabilities(self) -> list[Rational]:
        whole = sum(self.weights)
        return [Rational(weight, whole) for weight in self.weights]


@dataclass(frozen=True)
class Ending:
    """A partition that some of the restarts end at."""

    members: Members  # in the order of their first rows, without empty clusters
    within: Rational
    restarts: tuple[int, ...]  # from 0


def draw_centres(space: Space, k: int, kind: str, random: Random) -> tuple[Draw, ...]:
    """k different points. The first is drawn evenly, and each further one by `WEIGHTS`."""
    draws = [_draw((1,) * len(space.points), random)]
    nearest = space.numerators_from(draws[0].row)
    while len(draws) < k:
        draws.append(_draw(tuple(map(WEIGHTS[kind], nearest)), random))
        nearest = list(map(min, nearest, space.numerators_from(draws[-1].row)))
    return tuple(draws)


def _draw(weights: tuple[int, ...], random: Random) -> Draw:
    # Only `random()` gives the same numbers on every version of Python.
    top, bottom = random.random().as_integer_ratio()
    ends = list(accumulate(weights))
    return Draw(bisect(ends, ends[-1] * top // bottom), weights)


def endings(space: Space, partitions: Sequence[Members]) -> tuple[Ending, ...]:
    """The different ones, from the least sum of squares up. Of equal ones, the earliest leads."""
    restarts: dict[Members, list[int]] = {}
    for number, members in enumerate(partitions):
        restarts.setdefault(tuple(sorted(filter(None, members))), []).append(number)
    sum_of_squares = cache(space.sum_of_squares)
    found = (
        Ending(members, sum(map(sum_of_squares, members), Rational(0)), tuple(numbers))
        for members, numbers in restarts.items()
    )
    return tuple(sorted(found, key=lambda ending: ending.within))


def last_clusters(space: Space, algorithm: str, rows: Sequence[int]) -> Members:
    """Where a run ends that starts at these points."""
    if ALGORITHMS[algorithm] is not lloyd:
        *_, last = ALGORITHMS[algorithm](space, [space.points[row] for row in rows])
        return last.members
    return _settled(space, tuple((row,) for row in rows))


def _settled(space: Space, members: Members) -> Members:
    """Lloyd's rounds, unlogged. Floats find the nearest centre, and exact numbers decide a tie."""
    points, margin = space.floats, CLOSE * (space.floats**2).sum(axis=1).max()
    exactly = cache(space.squares_from_mean)
    while True:
        centres = np.array([points[list(rows)].mean(axis=0) for rows in members])
        squares = (centres**2).sum(axis=1) - 2 * points @ centres.T  # less the point's own |x|²
        nearest = squares.argmin(axis=1)
        rivals = squares <= squares.min(axis=1, keepdims=True) + margin
        for row in np.flatnonzero(rivals.sum(axis=1) > 1).tolist():
            near = np.flatnonzero(rivals[row]).tolist()
            nearest[row] = min((exactly(members[j])(row), j) for j in near)[1]
        after = tuple(tuple(np.flatnonzero(nearest == j).tolist()) for j in np.unique(nearest))
        if after == members:
            return members
        members = after
