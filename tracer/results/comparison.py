"""Several methods on one dataset: where they part, and where they agree."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

from tracer.dataset import Dataset, Distances
from tracer.engine.trace import Merge
from tracer.engine.tree import Cluster
from tracer.exact import Value
from tracer.formula import as_value
from tracer.options import Options
from tracer.reading.problem import Problem
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

USUAL_CUTS = (2, 3)

Candidate = tuple[Cluster, Cluster]
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Divergence:
    """A step at which methods that had made the same merges choose different pairs."""

    step: int  # from 0
    hierarchies: tuple[Hierarchy, ...]

    def merge(self, hierarchy: Hierarchy) -> Merge:
        return hierarchy.trace.merges[self.step]

    @cached_property
    def choices(self) -> dict[Candidate, list[Hierarchy]]:
        return grouped(self.hierarchies, lambda hierarchy: self.merge(hierarchy).pair[:2])

    @cached_property
    def nearest_in_all(self) -> Candidate | None:
        """A pair that every method could have chosen, which makes this divergence only a tie."""
        merges = map(self.merge, self.hierarchies)
        nearest = [{pair[:2] for pair in (merge.pair, *merge.ties)} for merge in merges]
        return min(nearest[0].intersection(*nearest), default=None)

    @cached_property
    def candidates(self) -> list[Candidate]:
        shared = [self.nearest_in_all] if self.nearest_in_all else []
        return list(dict.fromkeys([*self.choices, *shared]))

    @cached_property
    def values(self) -> dict[Hierarchy, list[Value]]:
        """What each method's matrix holds for the candidates, on its working scale."""
        return {a: [a.trace.between(*pair) for pair in self.candidates] for a in self.hierarchies}

    @property
    def undecided(self) -> list[Hierarchy]:
        """The methods for which another candidate was just as near."""
        return [a for a in self.hierarchies if self.values[a].count(self.merge(a).value) > 1]

    @property
    def only_order(self) -> bool:
        """Whether every method makes all the chosen merges, sooner or later."""
        made = [set(hierarchy.unions) for hierarchy in self.hierarchies]
        return all(self.choices.keys() <= merges for merges in made)


@dataclass(frozen=True, eq=False)
class Comparison:
    problem: Problem
    dataset: Dataset
    hierarchies: tuple[Hierarchy, ...]

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def merging(self) -> list[Hierarchy]:
        """Those that work from the bottom up. Only their steps can be set side by side."""
        return [hierarchy for hierarchy in self.hierarchies if hierarchy.has_trace]

    @property
    def dividing(self) -> list[Hierarchy]:
        return [hierarchy for hierarchy in self.hierarchies if hierarchy.has_splits]

    def ending_like(self, divided: Hierarchy) -> list[Hierarchy]:
        """The linkages whose last merge undoes the first split."""
        return [own for own in self.merging if own.unions[-1] == divided.unions[-1]]

    @cached_property
    def divergences(self) -> list[Divergence]:
        """The first step at which the methods differ, and later ones among those that agreed."""
        return sorted(_divergences(self.merging), key=lambda divergence: divergence.step)

    @property
    def shapes(self) -> list[list[Hierarchy]]:
        """The methods that build the same clusters, in whatever order and at whatever heights."""
        alike = grouped(self.hierarchies, lambda a: frozenset(a.unions))
        return list(alike.values())

    def cuts(self) -> Iterator[tuple[int | None, dict[tuple[Cluster, ...], list[Hierarchy]]]]:
        """For each k, the methods by their clusters. A cut at a height has no one k."""
        options, n = self.options, len(self.dataset.labels)
        is_asked = options.clusters or options.cut is not None
        for k in [options.clusters] if is_asked else [k for k in USUAL_CUTS if k < n]:
            yield k, grouped(self.hierarchies, partial(_clusters, k=k))

    def distances(self) -> Distances:
        """In the metric as it was asked for."""
        return self.options.own_metric.matrix_for(self.dataset.objects)

    @cached_property
    def correlations(self) -> dict[Hierarchy, Value]:
        """The cophenetic correlations that are defined, without the noise of floating point."""
        known = ((own, own.cophenetic_correlation) for own in self.hierarchies)
        return {own: as_value(r) for own, r in known if r is not None}

    def most_faithful(self) -> list[Hierarchy]:
        """The methods of the highest cophenetic correlation, unless that is all of them."""
        known = self.correlations
        best = [own for own, r in known.items() if r == max(known.values())]
        return best if len(best) < len(known) else []

    @cached_property
    def notes(self) -> list[Message]:
        """Those that hold for every method, and then each method's own."""
        first, *others = self.hierarchies
        common = [note for note in first.notes if all(note in a.notes for a in others)]
        return common + [
            Message("compare.note-for", method=hierarchy.method.title, note=note)
            for hierarchy in self.hierarchies
            for note in hierarchy.notes
            if note not in common
        ]


def single_joins(hierarchy: Hierarchy) -> int:
    """How often one object joins a cluster of several. In a pure chain that is n − 2 times."""
    return sum((len(left) == 1) != (len(right) == 1) for left, right in hierarchy.unions)


def grouped(
    hierarchies: Iterable[Hierarchy], key: Callable[[Hierarchy], Key]
) -> dict[Key, list[Hierarchy]]:
    groups: dict[Key, list[Hierarchy]] = {}
    for hierarchy in hierarchies:
        groups.setdefault(key(hierarchy), []).append(hierarchy)
    return groups


def _divergences(hierarchies: Sequence[Hierarchy]) -> Iterator[Divergence]:
    for step, merges in enumerate(zip(*(a.trace.merges for a in hierarchies), strict=True)):
        if len({merge.pair[:2] for merge in merges}) > 1:
            divergence = Divergence(step, tuple(hierarchies))
            yield divergence
            for together in divergence.choices.values():
                yield from _divergences(together)
            return


def _clusters(hierarchy: Hierarchy, k: int | None) -> tuple[Cluster, ...]:
    return hierarchy.cut(hierarchy.k or k or 1).clusters
