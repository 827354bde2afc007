"""A partition claims that no merge below the cut crosses its clusters."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from tracer.engine.kmeans import ALGORITHMS
from tracer.engine.trace import Pair
from tracer.engine.tree import Cluster
from tracer.exact import Value
from tracer.marking.causes import Causes
from tracer.marking.claims import Claims, Position, fair
from tracer.marking.explanations import Explanation
from tracer.marking.search import SMALL_BUDGET, branch_giving, longest_branch, trace_of
from tracer.marking.verdicts import Marking
from tracer.pipeline.kmeans import run_kmeans
from tracer.reading.partitions import WrittenPartition
from tracer.results.hierarchy import Hierarchy
from tracer.results.kmeans import Run
from tracer.ties.alternatives import retraced
from tracer.ties.branches import State


@dataclass(eq=False, kw_only=True)
class CutClaims(Claims):
    clusters: tuple[Cluster, ...]
    k: int
    cut: Value | None = None

    @classmethod
    def of(cls, answer: WrittenPartition, hierarchy: Hierarchy) -> Self:
        """At a height, the choices at ties may decide how many clusters there are."""
        clusters, cut = answer.clusters, hierarchy.options.cut_height
        if cut is not None and sum(map(len, clusters)) == len(answer.labels):
            return cls({}, fair, clusters=clusters, k=len(clusters), cut=cut)
        return cls({}, fair, clusters=clusters, k=hierarchy.k or len(clusters))

    def __post_init__(self) -> None:
        super().__post_init__()
        self._number = {row: i for i, cluster in enumerate(self.clusters) for row in cluster}

    def blank(self, size: int) -> list[Position]:
        return [cell for cell in combinations(range(size), 2) if not {*cell} <= self._number.keys()]

    def agreeing(self, state: State, scale: str) -> list[Pair]:
        groups = state.groups(scale)
        if state.size < self.k:
            return groups[0][:1]
        is_due = state.size > self.k  # so it has to be below the cut
        if self.cut is not None and (state.exact_height(scale) <= self.cut) != is_due:
            return []
        if state.size == self.k:
            return groups[0][:1] if self.is_given_by(state.matrix.clusters.values()) else []
        inside = ([pair for pair in group if self.is_inside(pair)] for group in groups)
        return next(filter(None, inside), [])

    def is_given_by(self, clusters: Iterable[Cluster]) -> bool:
        return not self.misplaced(clusters)

    def misplaced(self, clusters: Iterable[Cluster]) -> frozenset[Position]:
        """The pairs that are together in one partition and apart in the other."""
        own, true = self._number, {row: i for i, rows in enumerate(clusters) for row in rows}
        pairs = combinations(sorted(own), 2)
        return frozenset((a, b) for a, b in pairs if (own[a] == own[b]) != (true[a] == true[b]))

    def is_inside(self, pair: Pair) -> bool:
        return len({self._number.get(row) for row in pair.left + pair.right} - {None}) < 2


def kmeans_run(hierarchy: Hierarchy) -> Run | None:
    """The run that the problem asks for, if it says where k-means starts or how it goes."""
    options = hierarchy.options
    if not (options.starts_kmeans or "algorithm" in options.given):
        return None
    return next(r for r in run_kmeans(hierarchy.problem) if r.dataset.by == hierarchy.dataset.by)


def against(blank: Marking, claims: CutClaims, clusters: Iterable[Cluster]) -> Marking:
    """The answer beside a right partition."""
    right = tuple(sorted(filter(None, clusters)))
    wrong = claims.misplaced(right)
    return replace(blank, verdict="incorrect" if wrong else "correct", wrong=wrong, clusters=right)


def against_cut(blank: Marking, claims: CutClaims, causes: Causes, budget: int) -> Marking:
    right, scale, hierarchy = causes.right, blank.marked_on, blank.hierarchy
    path, complete = branch_giving(right, claims, scale, budget)
    if not (path or complete):
        return replace(blank, verdict="undecided")
    path, step = (path, len(path)) if path else longest_branch(right, claims, scale)
    branch, n = trace_of(right, path), len(hierarchy.labels)
    k = claims.k if step == len(path) else retraced(hierarchy, branch).k or claims.k
    clusters = branch.before(n - k).clusters
    marking = against(replace(blank, branch=branch), claims, clusters)
    if not marking.wrong:
        return marking
    as_many = replace(claims, k=len(claims.clusters), cut=None)
    if branch_giving(right, as_many, scale, SMALL_BUDGET).path and not blank.blank:
        facts = {"found": as_many.k, "k": k}
        return replace(marking, explanations=(Explanation("other-cut", scale, facts=facts),))
    crossing = (s for s, m in enumerate(branch.merges[: n - k]) if not claims.is_inside(m.pair))
    found = tuple(causes.known(claims))
    return replace(marking, first_wrong=next(crossing, None), explanations=found)


def against_kmeans(blank: Marking, claims: CutClaims, run: Run) -> Marking:
    marking = replace(against(blank, claims, run.last.members), by_kmeans=True)
    found = _kmeans_causes(claims, run, blank.marked_on) if marking.wrong else ()
    return replace(marking, explanations=tuple(found)[:1])


def _kmeans_causes(claims: CutClaims, run: Run, scale: str) -> Iterator[Explanation]:
    for number, played in enumerate(run.rounds, start=1):
        if claims.is_given_by(played.members):
            yield Explanation("not-converged", scale, facts={"round": number})
    for algorithm in ALGORITHMS.values():
        *_, last = algorithm(run.space, run.start.centres)
        if claims.is_given_by(last.members):
            yield Explanation("other-algorithm", scale)
