"""The mistakes that have names: each is the one merge loop with one part swapped.

Most mistakes are not listed anywhere, but come of small edits; see `edits`. To add one that no edit
gives, write a rule that yields its ways, add it to `MISTAKES`, and word it in
`templates/LANG/check.toml`. A rule yields nothing where the mistake cannot be made.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from tracer.engine.loop import Matrix
from tracer.engine.trace import Pair
from tracer.exact import ONE, Precision
from tracer.marking.distances import first_matrix_mistakes, measuring
from tracer.marking.explanations import NO_ROOT, Mistake
from tracer.marking.neighbours import Neighbours, Setting
from tracer.marking.rounding import MOST_BY_HAND, each_entry, rootable, rounded_workings
from tracer.marking.updates import update_mistakes

Mistakes = Iterator[Mistake]


def unsquared(problem: Neighbours) -> Mistakes:
    """The update formula runs on d, where it needs d²."""
    right, method = problem.right, problem.right.method
    if method.squares:
        plain = each_entry(right.start, method.distance)
        yield Mistake("unsquared", replace(right, start=plain, method=method.unsquared()))
        # The root may still be taken at the end.
        start = each_entry(plain, lambda d: method.working(rootable(d), squared=True))
        yield Mistake("unsquared", replace(right, start=start), "rooted")


def squared_twice(problem: Neighbours) -> Mistakes:
    """d² is taken for d, and squared again."""
    right, method = problem.right, problem.right.method
    if divisor := method.divisor:
        start = each_entry(right.start, lambda s: method.working(s * divisor))
        yield Mistake("squared-twice", replace(right, start=start))


def edited_update(cause: str, problem: Neighbours) -> Mistakes:
    return update_mistakes(problem.right, cause)


def first_matrix(problem: Neighbours) -> Mistakes:
    """Such as no ½ in Ward's, or similarities that are used as distances."""
    by_hand = len(problem.right.start) <= MOST_BY_HAND
    return first_matrix_mistakes(problem.hierarchy, problem.right) if by_hand else iter(())


def farthest_pair(problem: Neighbours) -> Mistakes:
    """Complete linkage is taken to mean merging the farthest pair."""

    def farthest(matrix: Matrix) -> list[Pair]:
        greatest = max(pair.value for pair in matrix.pairs())
        return [pair for pair in matrix.pairs() if pair.value == greatest]

    if problem.right.method.extreme is max:
        yield Mistake("farthest-pair", replace(problem.right, candidates=farthest))


def other_method(problem: Neighbours) -> Mistakes:
    return (m for name in problem.methods for m in neighbouring(problem, Setting(method=name)))


def other_metric(problem: Neighbours) -> Mistakes:
    right, distances = problem.right, problem.hierarchy.distances
    starts = [right.start]
    if distances and distances.squared and not right.method.squares:
        starts.append(each_entry(distances.cells.tolist(), lambda square: square))
        yield Mistake("other-metric", replace(right, start=starts[-1]), "distances", topic=NO_ROOT)
    for mistake in (
        m for name in problem.metrics for m in neighbouring(problem, Setting(metric=name))
    ):
        if mistake.replay.start not in starts:
            starts.append(mistake.replay.start)
            yield mistake


def other_standardization(problem: Neighbours) -> Mistakes:
    every = (neighbouring(problem, Setting(standardization=n)) for n in problem.standardizations)
    return (m for own in every for m in own if m.replay.start != problem.right.start)


def early_rounding(problem: Neighbours) -> Mistakes:
    """The first matrix is rounded, or else every matrix along the way."""
    right = problem.right
    least = min((value for row in right.start for value in row if value), default=ONE)
    finest = max(3, Precision().places(right.method.distance(least)))
    data_format = problem.hierarchy.options.data_format
    for places in (finest - 2, finest - 1, finest - 3, finest):
        for replay in rounded_workings(right, data_format, Precision.of(places)):
            wording = "always" if replay.amend else "found"
            yield Mistake("early-rounding", replay, wording, {"places": places})


# The likelier and more telling cause stands first, for answers that several would explain.
MISTAKES: dict[str, Callable[[Neighbours], Mistakes]] = {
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


def known_mistakes(problem: Neighbours, *causes: str) -> list[Mistake]:
    """Every mistake with one of these causes, or with any, that can be made on this problem.

    It may well give the right answer: ignoring sizes is harmless until a cluster has grown.
    """
    return [mistake for cause in causes or MISTAKES for mistake in MISTAKES[cause](problem)]


def neighbouring(problem: Neighbours, setting: Setting) -> Mistakes:
    """The neighbour as one mistake for each thing that it does otherwise, if there is such."""
    if (found := problem.under(setting)) is None:
        return
    is_remeasured = setting.metric or setting.standardization
    lines = (
        measuring(problem.hierarchy, found.dataset.table, found.metric) if is_remeasured else None
    )
    mistake = partial(Mistake, lines=lines, source=(found.dataset, found.metric))
    if setting.standardization:
        yield mistake("other-standardization", found.replay, setting.standardization)
    if setting.metric:
        yield mistake("other-metric", found.replay, facts={"metric": found.metric.title})
    if setting.method:
        yield mistake("other-method", found.replay, facts={"method": found.replay.method.title})
