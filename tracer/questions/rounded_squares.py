"""Squared distances from centres, and their sums, as work that rounds along the way gives them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product

from tracer.engine.space import Space
from tracer.engine.tree import Cluster
from tracer.exact import ONE, ZERO, Precision, Rational, Value, sqrt
from tracer.marking.coordinates import Point, for_coordinates, squares_between, unchanged
from tracer.marking.rounded_work import RoundedResults
from tracer.marking.rounding import Rounding

Terms = list[list[list[Value]]]  # a square for each cluster, object and variable


def rounded_squares(
    space: Space, clusters: Sequence[Cluster], centres: Sequence[Sequence[Value]]
) -> RoundedResults:
    """For the sum of d² from each centre to its objects."""

    def terms(
        place: Callable[[Sequence[Value]], Point], rounded: Rounding, by: tuple[Rational, ...]
    ) -> Terms:
        points, written = list(map(place, space.points)), (map(rounded, place(c)) for c in centres)
        both = zip(clusters, map(tuple, written), strict=True)
        return [[squares_between(points[row], at, by)[0] for row in rows] for rows, at in both]

    def tables(rounded: Rounding) -> Iterator[Terms]:
        """From the table's own units, and from standard scores if it is standardised."""

        def scores(means: Sequence[Value], point: Sequence[Value]) -> Point:
            columns = zip(point, means, space.divisors, strict=True)
            return tuple(
                rounded((x - mean) * sqrt(ONE / variance)) for x, mean, variance in columns
            )

        yield terms(tuple, rounded, tuple(space.divisors))
        if rounded is not unchanged and any(divisor != 1 for divisor in space.divisors):
            means = space.centroid(range(len(space.points))) or ()
            yield terms(partial(scores, means), rounded, ())

    def sums(precision: Precision) -> set[Value]:
        """The coordinates may be rounded, or the squares, or both."""
        return {
            total
            for own in {precision, for_coordinates(precision)}
            for table in (*tables(unchanged), *tables(own.round))
            for total in _totals(table, own.round)
        }

    return RoundedResults(cache(sums), power=2)


def _totals(terms: Terms, rounded: Rounding) -> Iterator[Value]:
    """With or without rounding each variable's square, each object's d² and each cluster's sum."""
    for term, square, subtotal in product((unchanged, rounded), repeat=3):
        squares = ([square(sum(map(term, row), ZERO)) for row in rows] for rows in terms)
        yield sum((subtotal(sum(own, ZERO)) for own in squares), ZERO)
