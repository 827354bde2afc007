"""A problem as students get it wrong: for wrong choices, and to see that it can tell right work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracer.engine.linkages import METHODS
from tracer.engine.loop import starting_matrix
from tracer.engine.methods import Method
from tracer.engine.trace import Trace, Union
from tracer.marking.mistakes import known_mistakes, neighbouring
from tracer.marking.neighbours import Neighbours, Setting
from tracer.metrics import EUCLIDEAN, MANHATTAN
from tracer.questions.marks import cause_name
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay
from tracer.wording import Message

# Listed, the likelier first, so that a mistake or a linkage added elsewhere changes no sheet.
CAUSES = ("sizes-ignored", "wrong-sign", "dropped-term", "unsquared", "farthest-pair")
TAUGHT = ("single", "complete", "average", "centroid", "ward")


@dataclass(frozen=True, eq=False)
class Mistaken:
    cause: str
    replay: Replay
    method: Method | None = None  # that was used instead, if that is the cause

    @property
    def explanation(self) -> Message:
        if self.method:
            return Message("worksheet.key.other-method", method=self.method.title)
        return cause_name(self.cause)

    @cached_property
    def trace(self) -> Trace:
        return self.replay.trace()


def mistaken(hierarchy: Hierarchy, *further_causes: str) -> Iterator[Mistaken]:
    distances, right = hierarchy.distances, Replay.of(hierarchy)
    for mistake in known_mistakes(Neighbours(hierarchy, right), *further_causes, *CAUSES):
        yield Mistaken(mistake.cause, mistake.replay)
    assert distances
    for method in (METHODS[name] for name in TAUGHT if name != hierarchy.method.name):
        # Under a metric that is a square, a linkage that does not square runs on it as it is.
        squared = distances.squared and (method.squares or not hierarchy.options.is_in_squares)
        try:
            start = starting_matrix(distances.cells.tolist(), squared, method)
        except ValueError:  # these distances have no exact square
            continue
        yield Mistaken("other-method", Replay(start, method, order=right.order), method)


def mismeasured(hierarchy: Hierarchy) -> Iterator[Mistaken]:
    """The right linkage, on the other everyday distance or on data that were not standardised."""
    problem, options = Neighbours(hierarchy, Replay.of(hierarchy)), hierarchy.options
    settings = [Setting(metric=n) for n in (EUCLIDEAN.name, MANHATTAN.name) if n in problem.metrics]
    settings += [Setting(standardization="none")] * (options.standardize != "none")
    return (Mistaken(m.cause, m.replay) for own in settings for m in neighbouring(problem, own))


def at_ties(replay: Replay, unions: Sequence[Union]) -> Trace | None:
    """The work with these merges, if any choices at its ties give them."""
    state, merges = replay.root, []
    for union in unions:
        if not (pair := next((own for own in state.ties if own[:2] == union), None)):
            return None
        merge, state = state.after(pair)
        merges.append(merge)
    return replay.along(merges)


def told_apart(one: float, other: float) -> bool:
    """Whether two values differ however they are rounded, down to two significant digits.

    >>> told_apart(4.5, 4.75), told_apart(10.4, 10), told_apart(4.549, 4.551)
    (True, False, False)
    """
    return f"{one:.2g}" != f"{other:.2g}" and not abs(one - other) <= abs(one) / 50
