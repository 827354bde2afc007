"""Whether an answer is near enough to right work for rounding to account for the difference.

This only saves time: it rules out most replays of rounded work before they are made. Rounding may
change which pair is the nearest, so the right tree alone does not tell.
"""

from collections.abc import Iterator
from functools import cache
from itertools import repeat, starmap
from math import floor, log10, sqrt

from tracer.engine.scales import SCALES, scale_named
from tracer.engine.trace import Pair, Trace
from tracer.exact import ONE, ZERO, Precision, Value, approximate
from tracer.marking.claims import Claims, Span
from tracer.marking.search import cheapest
from tracer.prepare.standardizing import standardization
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay, State

BUDGET = 200  # past it, the answer counts as within reach


class Reach:
    def __init__(self, hierarchy: Hierarchy, right: Replay) -> None:
        self._right = right
        step, points = standardization(hierarchy.dataset), hierarchy.points
        variances = [approximate(variance) for variance in step.variances] if step else []
        self._divisors = [*variances, *map(sqrt, variances)]
        # The greatest score or similarity, and then each coordinate of a centre, with its divisor.
        self._largest = [(sqrt(step.centred.size) if step else 0.9, 1.0)]
        if points and right.method.squares:
            sizes, divisors = abs(points.cells).max(axis=0), points.divisors or repeat(ONE)
            self._largest += zip(map(approximate, sizes), map(sqrt, divisors), strict=False)
        self._rivals = cache(self._rivals_in)

    def covers(self, claims: Claims, scale: str, precision: Precision) -> bool:
        """Whether merging nearly the nearest pairs gives nearly the answer."""

        def prices(state: State, _: int) -> list[tuple[int, Pair]]:
            rivals = self._rivals(state, scale, precision)
            return [(0, pair) for pair, span in rivals if _meet(span, claims.span(*pair[:2]))]

        path, complete = cheapest(self._right.root, prices, BUDGET)
        return bool(path) or not complete

    def covers_along(self, tree: Trace, claims: Claims, scale: str, precision: Precision) -> bool:
        """The same for these merges, whether or not they are the nearest."""
        spans = self.heights(tree, scale, precision)
        return all(map(_meet, spans, starmap(claims.span, tree.unions)))

    def heights(self, tree: Trace, scale: str, precision: Precision) -> Iterator[Span]:
        """The least and the greatest that rounding could make of each merge's height."""
        earlier = 0.0
        for merge in tree.merges:
            yield self._heights(self._distances(merge.value, scale, precision), scale, earlier)
            earlier += approximate(merge.value)

    def _rivals_in(self, state: State, scale: str, precision: Precision) -> list[tuple[Pair, Span]]:
        """The pairs that rounding could make the nearest, each with its heights."""
        ceiling, rivals = self._distances(state.ties[0].value, scale, precision)[1], []
        for pair in sorted(state.matrix.pairs(), key=lambda pair: approximate(pair.value)):
            if (distances := self._distances(pair.value, scale, precision))[0] > ceiling:
                break
            rivals.append((pair, self._heights(distances, scale, approximate(state.spent))))
        return rivals

    def _distances(self, value: Value, scale: str, precision: Precision) -> Span:
        on, d = scale_named(scale), self._right.height("distance", max(value, ZERO))
        # Each update may add half a unit. A height that holds other merges has their errors too.
        units = (2 + len(self._right.start) / 2) * (2 if on.running or on.share else 1)
        share = max((_unit(divisor, precision) / divisor for divisor in self._divisors), default=0)
        coarsest = max(_unit(size, precision) / divisor for size, divisor in self._largest)
        own = max(_unit(d, precision), _unit(d * d, precision) / d) if d else 0
        error = units * max(own, coarsest) + d * share
        return max(d - error, 0.0), d + error

    def _heights(self, distances: Span, scale: str, earlier: float) -> Span:
        on, method = scale_named(scale), self._right.method
        total = approximate(self._right.total) if on.share else 0
        values = (SCALES["distance"].value(d, method) for d in distances)
        least, most = sorted(on.height(value, method, earlier, total) for value in values)
        return least, most


def _meet(one: Span, other: Span) -> bool:
    return max(one[0], other[0]) <= min(one[1], other[1])


def _unit(size: float, precision: Precision) -> float:
    """What the last digit is worth, in a number of this size."""
    leading = floor(log10(size)) if size else 0
    return 10.0 ** -max(precision.decimals, precision.significant - 1 - leading)
