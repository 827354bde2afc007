"""Multiple choice: which partition into k clusters the method gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tracer.engine.loop import trace
from tracer.engine.trace import Pair, Trace
from tracer.engine.tree import Cluster
from tracer.questions.chance import Chance
from tracer.questions.choices import ANSWER, WRONG_CHOICES, Choice, choice_part
from tracer.questions.cut import telling_counts
from tracer.questions.marks import Mark, Work
from tracer.questions.members import ClustersPart
from tracer.questions.mistaken import mistaken
from tracer.questions.parts import ChoicePart
from tracer.questions.question import Question, Unlucky
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

Clusters = tuple[Cluster, ...]


@dataclass(frozen=True, eq=False)
class WhichPartition(Question):
    k: int
    choices: Sequence[Choice[Clusters]]

    kind = "partition"

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        k = hierarchy.k or telling_counts(len(hierarchy.labels))[-1]
        right = _left_by(hierarchy.trace, k)
        choices = {right: Choice(right)}
        for choice in _wrong(hierarchy, k):
            if all(choice.explanation != other.explanation for other in choices.values()):
                choices.setdefault(choice.value, choice)
            if len(choices) > WRONG_CHOICES:
                break
        if len(choices) < WRONG_CHOICES:
            raise Unlucky("worksheet.unsuited.choices", cls.place(hierarchy))
        return cls(hierarchy, k, chance.shuffled(choices.values()))

    def flaws(self) -> Iterator[str]:
        if len(self.choices) <= WRONG_CHOICES:
            yield "few choices"

    def blanks(self) -> Iterator[ChoicePart]:
        values = [ClustersPart("", ANSWER, self.objects, choice.value) for choice in self.choices]
        yield choice_part("choice", ANSWER, self.choices, points=3, values=values)

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        [part], own = self.blanks(), tuple(work.clusters(len(self.objects), self.k) or ())
        following = [replace(part, right=i) for i, c in enumerate(self.choices) if c.value == own]
        yield part.mark(texts[0], *following)


def _wrong(hierarchy: Hierarchy, k: int) -> Iterator[Choice[Clusters]]:
    """What the known mistakes give, and then what follows from one merge of a farther pair."""
    for mistake in mistaken(hierarchy):
        yield Choice(_left_by(mistake.trace, k), mistake.cause, mistake.explanation)
    log, steps = hierarchy.trace, range(len(hierarchy.labels) - k)
    ranked = [sorted(log.before(step).pairs(), key=lambda pair: pair.value) for step in steps]
    for rank in range(1, len(ranked[0]) if ranked else 0):
        for step in (step for step in reversed(steps) if rank < len(ranked[step])):
            pair, nearer = ranked[step][rank], ranked[step][rank - 1]
            if pair.value > nearer.value:
                why = Message("questions.partition.wrong-pair", step=step + 1, rank=rank + 1)
                yield Choice(_left_by(_taking(pair, step, log), k), "wrong-pair", why)


def _taking(pair: Pair, step: int, right: Trace) -> Trace:
    """Right work, but for this merge at this step."""
    forced = iter([*(merge.pair for merge in right.merges[:step]), pair])
    return trace(right.start, right.method, lambda m: next(forced, None) or m.nearest()[0])


def _left_by(log: Trace, k: int) -> Clusters:
    return log.before(len(log.start) - k).clusters
