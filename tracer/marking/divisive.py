"""Marking the cophenetic matrix or a cut of a divisive hierarchy.

A split fills the cells between its two parts, and what happens inside one part does not affect the
other. So an answer is right if some way to split the whole fits, and both its parts fit in turn.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain

from tracer.engine.divisive import BUDGET, TooManyWays, divide
from tracer.engine.scales import Scale, scale_named, scales_of
from tracer.engine.splits import Split
from tracer.engine.tree import Cluster
from tracer.errors import InputError
from tracer.exact import approximate
from tracer.marking.claims import Claims, Entries, Position, Strictness
from tracer.marking.explanations import Explanation
from tracer.marking.marker import Marker, Marking, require_markable
from tracer.marking.partitions import CutClaims, against
from tracer.pipeline.comparison import MAIN_METHODS
from tracer.pipeline.hierarchical import cluster
from tracer.reading.problem import varied
from tracer.results.hierarchy import Hierarchy


def marker_for(hierarchy: Hierarchy) -> Marker:
    return SplitMarker(hierarchy) if hierarchy.has_splits else Marker(hierarchy)


class SplitMarker(Marker):
    def __init__(self, hierarchy: Hierarchy) -> None:
        require_markable(hierarchy.dataset)
        self.hierarchy, options = hierarchy, hierarchy.options
        self.strictness = Strictness(options.digits, options.tolerance)
        self.possible = scales_of(hierarchy.method, options.data_format)

    def _marked(self, blank: Marking) -> Marking:
        fits = [self._fit(blank.entries, scale) for scale in self.possible]
        accepted = [fit for fit in fits if self._accepts(fit.scale)]
        best = min(accepted, key=lambda fit: sum(map(len, fit.wrong)))
        marking = replace(blank, marked_on=best.scale.name, branch=best.division)
        if not any(best.wrong):
            return replace(marking, verdict="correct")
        if any(fit.gave_up for fit in accepted):
            return replace(marking, verdict="undecided", branch=None)
        other_scales = (Explanation("other-scale", f.scale.name) for f in fits if not any(f.wrong))
        return replace(
            marking,
            verdict="incorrect",
            wrong=frozenset(cell for cells in best.wrong for cell in cells),
            first_wrong=next(step for step, cells in enumerate(best.wrong) if cells),
            explanations=(*other_scales, *self._other_methods(blank.entries))[:1],
            asymmetric=Claims(blank.entries, self.strictness.on_own_scale).asymmetric,
        )

    def _partition(self, blank: Marking, claims: CutClaims) -> Marking:
        """Right if any choice at the ties leaves it."""
        marking = super()._partition(blank, claims)
        if marking.verdict == "correct" or marking.by_kmeans:
            return marking
        try:
            found = next(filter(claims.is_given_by, self._cuts(claims)), None)
        except TooManyWays:
            return replace(blank, verdict="undecided")
        return against(blank, claims, found) if found else marking

    def _cuts(self, claims: CutClaims) -> Iterator[frozenset[Cluster]]:
        """What the cut leaves, by every choice of splits that keeps the claimed clusters whole."""
        hierarchy, splitter = self.hierarchy, self.hierarchy.splitter
        scale, diameter = scale_named(hierarchy.options.scale), cache(splitter.diameter)
        pending, seen = [frozenset([tuple(range(len(hierarchy.labels)))])], set()
        while pending:
            if (clusters := pending.pop()) in seen:
                continue
            seen.add(clusters)
            if len(seen) > BUDGET:
                raise TooManyWays
            greatest = max(map(diameter, clusters))
            height = scale.height(greatest, hierarchy.method)
            if len(clusters) == claims.k if claims.cut is None else height <= claims.cut:
                yield clusters
                continue
            widest = (own for own in clusters if len(own) > 1 and diameter(own) == greatest)
            for split in chain.from_iterable(map(splitter.ways, widest)):
                left, right = map(set, split.parts)
                if all(left.isdisjoint(own) or right.isdisjoint(own) for own in claims.clusters):
                    pending.append(clusters - {split.cluster} | set(split.parts))

    def _accepts(self, scale: Scale) -> bool:
        options = self.hierarchy.options
        is_usual = "scale" not in options.given and scale.in_books(self.hierarchy.method)
        return scale.name == options.scale or is_usual

    def _fit(self, entries: Entries, scale: Scale) -> "_Fit":
        is_own = scale.name == self.hierarchy.options.scale or scale.falling
        rule = self.strictness.on_own_scale if is_own else self.strictness.on_other_scale
        return _Fit(self.hierarchy, Claims(entries, rule, exact=True), scale)

    def _other_methods(self, entries: Entries) -> Iterator[Explanation]:
        claims = Claims(entries, self.strictness.for_diagnosis)
        for other in self._merged:
            heights = other.linkage[:, 2][other.tree.joining_steps()]
            if claims.admits_all(heights):
                facts = {"method": other.method.title}
                yield Explanation("other-method", other.options.scale, facts=facts)

    @cached_property
    def _merged(self) -> list[Hierarchy]:
        """The same objects under the usual linkages."""
        found = []
        for name in MAIN_METHODS:
            problem = varied(self.hierarchy.problem, method=name, history=None, two_way=False)
            with suppress(InputError):  # such as a root inside a root
                found.append(cluster(problem, self.hierarchy.dataset, earlier=[self.hierarchy]))
        return found


class _Fit:
    """The division that agrees best with an answer on one scale."""

    def __init__(self, hierarchy: Hierarchy, claims: Claims, scale: Scale) -> None:
        self.hierarchy, self.claims, self.scale = hierarchy, claims, scale
        self._way = cache(self._fitting_way)
        self._left_to_try, self._cut_short = BUDGET, False
        whole = tuple(range(len(hierarchy.labels)))
        self.gave_up = self._way(whole) is None and self._cut_short
        self.division = divide(hierarchy.splitter, lambda wide: self._closest(wide[0]))
        self.wrong = [self._wrong(split) for split in self.division.splits]  # cells, by step

    def _fitting_way(self, cluster: Cluster) -> Split | None:
        """A split that, with those below it, gives every written cell inside the cluster."""
        for split in self._ways(cluster):
            if not self._wrong(split) and all(len(p) == 1 or self._way(p) for p in split.parts):
                return split
        return None

    def _closest(self, cluster: Cluster) -> Split:
        return self._way(cluster) or min(self._ways(cluster), key=lambda s: len(self._wrong(s)))

    def _ways(self, cluster: Cluster) -> Iterator[Split]:
        """The usual split, and the others while the budget lasts."""
        ways = self.hierarchy.splitter.ways(cluster)
        yield (first := next(ways))
        if not first.diameter:  # every way gives zeros
            return
        try:
            for split in ways:
                self._left_to_try -= 1
                if self._left_to_try < 0:
                    raise TooManyWays
                yield split
        except TooManyWays:
            self._cut_short = True

    def _wrong(self, split: Split) -> list[Position]:
        height = self.scale.height(split.diameter, self.hierarchy.method)
        return self.claims.wrong_for(*split.parts, approximate(height), lambda: height)
