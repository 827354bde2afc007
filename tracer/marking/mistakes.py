"""The mistakes that have names: each is the one merge loop with one part swapped.

Most mistakes are not listed anywhere, but come of small edits; see `edits`. To add one that no edit
gives, write a rule that yields its variants, add it to `MISTAKES`, and word it in
`templates/LANG/check.toml`. A rule yields nothing where the mistake cannot be made.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tracer.engine.loop import Matrix
from tracer.engine.scales import scales_of
from tracer.engine.trace import Pair
from tracer.exact import ONE, Precision
from tracer.marking.distances import first_matrix_variants, measuring
from tracer.marking.explanations import NO_ROOT, Mistake, Variant
from tracer.marking.neighbours import Neighbours, Setting
from tracer.marking.rounding import MOST_BY_HAND, each_entry, rootable, rounded_workings
from tracer.marking.updates import update_mistakes
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

__all__ = ["MISTAKES", "Mistake", "known_mistakes", "mistakes_among", "neighbouring"]

Variants = Iterator[Variant]


def unsquared(problem: Neighbours) -> Variants:
    """The update formula runs on d, where it needs d²."""
    right, method = problem.right, problem.right.method
    if method.squares:
        plain = each_entry(right.start, method.distance)
        yield Variant(replace(right, start=plain, method=method.unsquared()))
        # The root may still be taken at the end.
        start = each_entry(plain, lambda d: method.working(rootable(d), squared=True))
        yield Variant(replace(right, start=start), "rooted")


def squared_twice(problem: Neighbours) -> Variants:
    """d² is taken for d, and squared again."""
    right, method = problem.right, problem.right.method
    if divisor := method.divisor:
        start = each_entry(right.start, lambda s: method.working(s * divisor))
        yield Variant(replace(right, start=start))


def edited_update(cause: str, problem: Neighbours) -> Variants:
    """The edit of the update formula that goes by this name."""
    return (mistake.variant for mistake in update_mistakes(problem.right, cause))


def first_matrix(problem: Neighbours) -> Variants:
    """Such as no ½ in Ward's, or similarities that are used as distances."""
    by_hand = len(problem.right.start) <= MOST_BY_HAND
    return first_matrix_variants(problem.hierarchy, problem.right) if by_hand else iter(())


def farthest_pair(problem: Neighbours) -> Variants:
    """Complete linkage is taken to mean merging the farthest pair."""

    def farthest(matrix: Matrix) -> list[Pair]:
        greatest = max(pair.value for pair in matrix.pairs())
        return [pair for pair in matrix.pairs() if pair.value == greatest]

    if problem.right.method.extreme is max:
        yield Variant(replace(problem.right, candidates=farthest))


def other_method(problem: Neighbours) -> Variants:
    return _variants(problem, [Setting(method=name) for name in problem.methods])


def other_metric(problem: Neighbours) -> Variants:
    right, distances = problem.right, problem.hierarchy.distances
    starts = [right.start]
    if distances and distances.squared and not right.method.squares:
        starts.append(each_entry(distances.cells.tolist(), lambda square: square))
        yield Variant(replace(right, start=starts[-1]), "distances", topic=NO_ROOT)
    for variant in _variants(problem, [Setting(metric=name) for name in problem.metrics]):
        if variant.replay.start not in starts:
            starts.append(variant.replay.start)
            yield variant


def other_standardization(problem: Neighbours) -> Variants:
    settings = [Setting(standardization=name) for name in problem.standardizations]
    return (v for v in _variants(problem, settings) if v.replay.start != problem.right.start)


def early_rounding(problem: Neighbours) -> Variants:
    """The first matrix is rounded, or else every matrix along the way."""
    right = problem.right
    least = min((value for row in right.start for value in row if value), default=ONE)
    finest = max(3, Precision().places(right.method.distance(least)))
    scales = scales_of(right.method, problem.hierarchy.options.data_format)
    for places in (finest - 2, finest - 1, finest - 3, finest):
        for replay in rounded_workings(right, scales, Precision.of(places)):
            yield Variant(replay, "always" if replay.amend else "found", {"places": places})


# The likelier and more telling cause stands first, for answers that several would explain.
MISTAKES: dict[str, Callable[[Neighbours], Variants]] = {
    "unsquared": unsquared,
    **{c: partial(edited_update, c) for c in ("sizes-ignored", "wrong-sign", "dropped-term")},
    "squared-twice": squared_twice,
    "farthest-pair": farthest_pair,
    "other-method": other_method,
    "other-metric": other_metric,
    "other-standardization": other_standardization,
    "first-matrix": first_matrix,
    "early-rounding": early_rounding,
}


def known_mistakes(hierarchy: Hierarchy, *causes: str) -> list[Mistake]:
    """Every variant of these causes, or of all, that can be made on this problem.

    A variant may well give the right answer: ignoring sizes is harmless until a cluster has grown.
    """
    return mistakes_among(Neighbours(hierarchy, Replay.of(hierarchy)), *causes)


def mistakes_among(problem: Neighbours, *causes: str) -> list[Mistake]:
    return [Mistake(c, variant) for c in causes or MISTAKES for variant in MISTAKES[c](problem)]


def neighbouring(problem: Neighbours, setting: Setting) -> list[Mistake]:
    """The neighbour as one mistake for each thing that it does otherwise, if there is such."""
    if (found := problem.under(setting)) is None:
        return []
    variant, mistakes = Variant(found.replay, source=(found.dataset, found.metric)), []
    if setting.metric or setting.standardization:
        lines = measuring(problem.hierarchy, found.dataset.table, found.metric)
        variant = replace(variant, lines=lines)
    if setting.standardization:
        standardized = replace(variant, wording=setting.standardization)
        mistakes.append(Mistake("other-standardization", standardized))
    if setting.metric:
        facts = {"metric": found.metric.title}
        mistakes.append(Mistake("other-metric", replace(variant, facts=facts)))
    if setting.method:
        facts = {"method": found.replay.method.title}
        mistakes.append(Mistake("other-method", replace(variant, facts=facts)))
    return mistakes


def _variants(problem: Neighbours, settings: list[Setting]) -> Variants:
    return (mistake.variant for setting in settings for mistake in neighbouring(problem, setting))
