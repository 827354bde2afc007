"""Runs of k-means: each partition, the rounds that led to it, and where R's default ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from tracer.dataset import Dataset, Observations
from tracer.engine.kmeans import ALGORITHMS, Members, Round
from tracer.engine.restarts import Draw, Ending
from tracer.engine.space import Coordinates, Space
from tracer.exact import ZERO, Precision, Rational, Value, plain_text
from tracer.options import Options
from tracer.reading.problem import Problem
from tracer.results.partition import Partition
from tracer.results.silhouettes import Silhouettes, euclidean, silhouettes
from tracer.wording import Message


@dataclass(frozen=True)
class Start:
    kind: str  # objects, coordinates, clusters, ward, or the kind of draw
    centres: tuple[Coordinates, ...]
    sources: Members = ()  # the rows that each centre is the mean of
    notes: tuple[Message, ...] = ()
    draws: tuple[Draw, ...] = ()  # a centre each, if they were drawn
    endings: tuple[Ending, ...] = ()  # of all the restarts; this start leads to the first

    @property
    def clusters(self) -> Members:
        """The partition that the problem gives, if it does."""
        return self.sources if self.kind == "clusters" else ()

    @property
    def is_given(self) -> bool:
        return not self.draws and self.kind != "ward"

    @property
    def objects(self) -> list[int]:
        """The rows that the centres stand at, if they were picked from among the objects."""
        return [row for (row,) in self.sources] if self.kind == "objects" or self.draws else []

    @property
    def restarts(self) -> int:
        return sum(len(ending.restarts) for ending in self.endings)


def value_names(dataset: Dataset) -> tuple[str, ...]:
    """The values of a lone variable, if the objects have only row numbers for labels.

    They then name the objects, since C = {1, 2, 3} with its mean at 7 reads as a mistake.
    """
    data, given = dataset.table, dataset.given
    if not data or len(data.variables) > 1 or dataset.reading.key != "read.as.numbered":
        return ()
    if not np.array_equal(data.cells, given.cells):
        return ()
    return tuple(plain_text(x, Precision()).replace("-", "−") for x in data.cells[:, 0])


@dataclass(frozen=True, eq=False)
class Run:
    problem: Problem
    dataset: Dataset
    data: Observations
    space: Space
    start: Start

    @property
    def options(self) -> Options:
        return self.problem.options

    @property
    def k(self) -> int:
        return len(self.start.centres)

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return self._by(self.options.algorithm)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """What a reader sees the objects called."""
        return value_names(self.dataset) or self.data.labels

    @property
    def last(self) -> Round:
        return self.rounds[-1]

    @cached_property
    def partition(self) -> Partition:
        return Partition(np.array(self.last.clusters) + 1, self.k)

    @cached_property
    def silhouettes(self) -> Silhouettes | None:
        return silhouettes(self.partition, euclidean(self.space.floats))

    @property
    def mean_silhouette(self) -> float | None:
        return self.silhouettes.mean if self.silhouettes else None

    def nearest_squares(self, count: int) -> list[Rational]:
        """Each object's d² from the nearest of the first so many starting centres."""
        squares = (visit.squares[:count] for visit in self.rounds[0].visits)
        return [min(square or ZERO for square in row) for row in squares]

    def ends_as(self, played: Round) -> bool:
        """Whether it ends at the clusters of that round, however they are numbered."""
        return set(played.members) == set(self.last.members)

    @cached_property
    def mean(self) -> Coordinates:
        """Of all the objects."""
        return self.space.centroid(range(len(self.data.labels))) or ()

    def squares_about_mean(self) -> list[Rational]:
        """Each object's d² from the mean, which add up to T."""
        rows = range(len(self.data.labels))
        return list(map(self.space.squares_from_mean(rows), rows))

    def squares_between(self) -> list[tuple[int, Value]]:
        """Each cluster's size, and its centre's d² from the mean."""
        pairs = zip(self.last.members, self.last.centres, strict=True)
        return [(len(rows), self.space.square_between(g, self.mean)) for rows, g in pairs if g]

    @property
    def between(self) -> Value:
        """B, the sum of squares between the clusters."""
        return sum((square * size for size, square in self.squares_between()), ZERO)

    @cached_property
    def by_hartigan(self) -> tuple[Round, ...]:
        """R's default algorithm, from the same centres."""
        return self.rounds if self.options.algorithm == "hartigan" else self._by("hartigan")

    @cached_property
    def in_scikit_learn(self) -> bool:
        """Whether scikit-learn ends here too. It has only Lloyd's, and refills an empty cluster."""
        rounds = self.rounds if self.options.algorithm == "lloyd" else self._by("lloyd")
        return rounds[-1].members == self.last.members and all(self.last.members)

    @property
    def in_r(self) -> Literal["same", "elsewhere", "empty", "singletons"]:
        """How R's default ends. With `empty` or `singletons`, it stops with an error."""
        if self.k == len(self.data.labels):
            return "singletons"
        if self.rounds[0].emptied:
            return "empty"
        return "same" if self.ends_as(self.by_hartigan[-1]) else "elsewhere"

    @property
    def stops_r(self) -> bool:
        return self.in_r in ("empty", "singletons")

    @property
    def meets_ties(self) -> bool:
        """Whether rounding error could send R another way, by either algorithm."""
        rounds = (*self.rounds, *self.by_hartigan)
        return any(visit.tied for each in rounds for visit in each.visits)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        notes = list(self.start.notes)
        if empty := [j + 1 for j, rows in enumerate(self.last.members) if not rows]:
            notes.append(Message("kmeans.note.empty", clusters=empty, left=self.k - len(empty)))
        if self.in_r == "elsewhere":
            key = "kmeans.note.maybe-elsewhere" if self.meets_ties else "kmeans.note.elsewhere"
            notes.append(Message(key))
        return tuple(notes)

    def _by(self, algorithm: str) -> tuple[Round, ...]:
        return tuple(ALGORITHMS[algorithm](self.space, self.start.centres, self.start.clusters))


@dataclass(frozen=True, eq=False)
class Study:
    """k-means on one table: a run from each start and, for an elbow plot, the best for each k."""

    runs: tuple[Run, ...]
    by_k: Mapping[int, Run] = field(default_factory=dict)

    @cached_property
    def best(self) -> Run:
        """The first of those with the least sum of squares."""
        return min(self.runs, key=lambda run: run.last.within)

    @property
    def dataset(self) -> Dataset:
        return self.best.dataset

    @property
    def options(self) -> Options:
        return self.best.options

    @property
    def worse(self) -> list[int]:
        """The starts, from 1, that end at a greater sum of squares than another does."""
        least = self.best.last.within
        return [number for number, run in enumerate(self.runs, 1) if run.last.within > least]

    @property
    def agrees(self) -> bool:
        return all(run.ends_as(self.best.last) for run in self.runs)

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        own = (
            Message("kmeans.note.of-start", number=number, note=note) if self.runs[1:] else note
            for number, run in enumerate(self.runs, start=1)
            for note in run.notes
        )
        return (*self.dataset.notes, *own)
