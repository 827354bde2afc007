"""k-means from given centres: one round, or as many as it takes."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Self

from tracer.engine.kmeans import Round, first_round, lloyd
from tracer.engine.space import Coordinates, Space
from tracer.engine.tree import Cluster
from tracer.exact import ZERO, Rational, Value
from tracer.formula import Notation
from tracer.marking.rounding import rootable
from tracer.options import Options
from tracer.pipeline.kmeans import sheet_run
from tracer.questions.chance import Chance
from tracer.questions.marks import Mark, Work
from tracer.questions.members import ClustersPart
from tracer.questions.parts import NumberPart, NumbersPart, Part
from tracer.questions.question import Question, Unlucky, Unsuited
from tracer.questions.rounded_squares import rounded_squares
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

MOST_STARTS = 20  # that are tried, to find one worth asking
FAIR_ROUNDS = 3  # one that assigns, one that moves an object, and one that moves none
Clusters = Sequence[Cluster]


@dataclass(frozen=True, eq=False)
class _KMeans(Question):
    space: Space
    rounds: Sequence[Round]

    needs_merges = uses_own_method = False
    shows_means = needs_euclidean = True

    @staticmethod
    @abstractmethod
    def play(space: Space, start: Sequence[Coordinates]) -> list[Round]:
        """The rounds that the student has to work."""

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        data, options = hierarchy.points, hierarchy.options
        rescaled = options.standardize not in ("none", "columns")  # a centre would have no units
        if data is None or rescaled:
            raise Unsuited("worksheet.unsuited.no-points", cls.place(hierarchy))
        space = Space(data.cells.tolist(), data.divisors)
        if options.starts_kmeans:
            starts = [sheet_run(hierarchy.problem).start.centres]
        else:  # objects picked at random, which say nothing of the tree
            picks = chance.shuffled(combinations(space.points, options.clusters or 2))
            starts = [start for start in picks if len(set(start)) == len(start)][:MOST_STARTS]
        runs = (cls.play(space, start) for start in starts)
        questions = [cls(hierarchy, space, run) for run in runs if all(run[-1].centres)]
        if not questions:
            raise Unlucky("worksheet.unsuited.empty", cls.place(hierarchy))
        return min(questions, key=lambda question: len([*question.flaws()]))

    @property
    def is_equidistant(self) -> bool:
        """Whether some object is as near to one centre as to another, and so needs a rule."""
        return any(visit.tied for played in self.rounds for visit in played.visits)

    def flaws(self) -> Iterator[str]:
        if self.is_equidistant:
            yield "an object that is equally far from two centres"
        if any(len(members) == 1 for members in self.rounds[-1].members):
            yield "a cluster of one, whose centre takes no work"

    def _clusters(self, id: str, played: Round) -> ClustersPart:
        prompt = Message(f"questions.{self.kind}.{id}")
        return ClustersPart(id, prompt, self.objects, played.members, points=Rational(2))

    def _centres(self, id: str, played: Round) -> list[NumbersPart]:
        data = self.hierarchy.points
        assert data
        return [
            self._numbers(id, j, data.variables, centre or ())
            for j, centre in enumerate(played.centres, start=1)
        ]

    def _numbers(
        self, id: str, j: int, names: Sequence[str], values: Sequence[Value]
    ) -> NumbersPart:
        """Those that belong to the j-th centre."""
        prompt = Message(f"questions.{self.kind}.{id}", centre=Notation(f"g_{{{j}}}"))
        named = zip(names, values, strict=False)
        return NumbersPart.of(f"{id}-{j}", prompt, named, self.hierarchy.options)

    def _outcome(
        self, part: ClustersPart, played: Round, texts: Sequence[str], own: Sequence[Clusters]
    ) -> Iterator[Mark]:
        """Marks for a round's clusters, which may be the student's `own`, and for their centres."""
        yield (mark := part.mark(texts[0], *(replace(part, expected=clusters) for clusters in own)))
        given = () if mark.verdict == "correct" else part.clusters(texts[0])
        means = [self.space.centroid(rows) or () for rows in given]
        for centre, text in zip(self._centres("centre", played), texts[1:], strict=False):
            marks = [centre.mark(text, centre.expecting(mean)) for mean in means]
            yield (best := max(marks, key=lambda own: own.points, default=centre.mark(text)))
            if marks and best.points == centre.points:  # each mean serves once
                del means[marks.index(best)]


class KMeansRound(_KMeans):
    kind = "kmeans"

    @classmethod
    def is_called_for(cls, options: Options) -> bool:
        return options.starts_kmeans

    @staticmethod
    def play(space: Space, start: Sequence[Coordinates]) -> list[Round]:
        return [first_round(space, start)]

    def blanks(self) -> Iterator[Part]:
        [played] = self.rounds
        yield from self._columns
        yield self._clusters("clusters", played)
        yield from self._centres("centre", played)

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        [played], squares = self.rounds, self._columns
        yield from map(NumbersPart.mark, squares, texts)
        columns = [column for column in map(NumbersPart.values, squares, texts) if column]
        own = [_nearest(columns)] if len(columns) == len(squares) else []
        clusters = self._clusters("clusters", played)
        yield from self._outcome(clusters, played, texts[len(squares) :], own)

    @cached_property
    def _columns(self) -> list[NumbersPart]:
        return list(self._squares())

    def _squares(self) -> Iterator[NumbersPart]:
        [played] = self.rounds
        for j, centre in enumerate(played.start):
            squares = [visit.squares[j] or ZERO for visit in played.visits]
            part = self._numbers("squares", j + 1, self.hierarchy.labels, squares)
            numbers = [
                replace(number, rounded=rounded_squares(self.space, [(row,)], [centre or ()]))
                for row, number in enumerate(part.numbers)
            ]
            yield replace(part, numbers=numbers)


class KMeansToTheEnd(_KMeans):
    """The first round and the last, so that the blanks do not tell how many lie between."""

    kind = "converge"

    @staticmethod
    def play(space: Space, start: Sequence[Coordinates]) -> list[Round]:
        return list(lloyd(space, start))

    def flaws(self) -> Iterator[str]:
        yield from super().flaws()
        if len(self.rounds) < FAIR_ROUNDS:
            yield "no object moves"
        if len(self.rounds) != FAIR_ROUNDS:
            yield "another number of rounds"

    def blanks(self) -> Iterator[Part]:
        first, last = self.rounds[0], self.rounds[-1]
        yield self._clusters("first-clusters", first)
        yield from self._centres("first-centre", first)
        yield self._last_clusters
        yield from self._centres("centre", last)
        yield self._within(last.members)

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        first, last = self.rounds[0], self.rounds[-1]
        middle = len(first.centres) + 1
        yield from self._outcome(self._clusters("clusters", first), first, texts[:middle], [])
        centres = map(NumbersPart.values, self._centres("centre", first), texts[1:middle])
        start = [tuple(map(rootable, centre)) for centre in centres if centre]
        own = [self.play(self.space, start)[-1].members] if len(start) == middle - 1 else []
        yield from self._outcome(self._last_clusters, last, texts[middle:-1], own)
        given = self._last_clusters.clusters(texts[middle])
        is_whole = sum(map(len, given)) == len(self.objects)
        yield self.parts[-1].mark(texts[-1], *[self._within(given)] * is_whole)

    @property
    def _last_clusters(self) -> ClustersPart:
        part = self._clusters("clusters", self.rounds[-1])
        return replace(part, wrong=[(self.rounds[0].members, "stopped-early")])

    def _within(self, clusters: Clusters) -> NumberPart:
        prompt, options = Message("questions.converge.within"), self.hierarchy.options
        within = sum(map(self.space.sum_of_squares, clusters), ZERO)
        centres = [self.space.centroid(rows) or () for rows in clusters]
        part = NumberPart.of("within", prompt, within, options)
        return replace(part, rounded=rounded_squares(self.space, clusters, centres))


def _nearest(columns: Sequence[Sequence[Value]]) -> Clusters:
    """The clusters that a table of distances gives, which has a column for each centre."""
    targets = [row.index(min(row)) for row in zip(*columns, strict=True)]
    return [tuple(i for i, own in enumerate(targets) if own == j) for j in set(targets)]
