"""Whether a mistake gives an answer, on any scale that books use for its method."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

import numpy as np

from tracer.dataset import Floats
from tracer.engine.methods import Method, Quantity
from tracer.engine.scales import scales_of
from tracer.engine.trace import Trace
from tracer.exact import ZERO
from tracer.marking.claims import Claims
from tracer.marking.explanations import Explanation, Mistake
from tracer.marking.search import SMALL_BUDGET, branch_giving, trace_of
from tracer.ties.branches import Replay


@dataclass(frozen=True)
class Fitting:
    own_scale: str
    data_format: str | None

    def scales(self, quantity: Quantity) -> Sequence[str]:
        """The problem's own scale, and then those that books use for such a method."""
        return _usual_scales(quantity, self.own_scale, self.data_format)

    def fit(self, mistake: Mistake, replay: Replay, claims: Claims) -> Explanation | None:
        """The mistake on the first scale on which this replay of it gives the answer."""
        filling = mistake.filling
        order = claims.only(lambda _: False) if filling else claims
        for scale in self.scales(replay.method.quantity):
            if not (path := branch_giving(replay, order, scale, SMALL_BUDGET).path):
                continue
            trace = trace_of(replay, path)
            if filling is None:
                return mistake.explanation(scale, trace)
            if claims.admits_all(filling(trace, heights_of(replay, trace, scale))):
                return mistake.explanation(scale, None)
        return None

    def giving(self, mistakes: Iterable[Mistake], claims: Claims) -> list[Explanation]:
        """One for each cause that gives the answer; those on the problem's own scale first."""
        found = filter(None, (self.fit(m, m.replay, claims) for m in mistakes))
        return first_of_each(sorted(found, key=lambda e: e.scale != self.own_scale))


@cache
def _usual_scales(quantity: Quantity, own: str, data_format: str | None) -> Sequence[str]:
    method = Method("", quantity=quantity)  # which is all that a scale depends on
    usual = (s.name for s in scales_of(method, data_format) if s.name == own or s.in_books(method))
    return sorted(usual, key=lambda name: name != own)


def heights_of(replay: Replay, trace: Trace, scale: str) -> Floats:
    """A merge that was not of a nearest pair may leave a square below 0, which counts as 0."""
    values = [max(merge.value, ZERO) for merge in trace.merges]
    earlier = accumulate(values, initial=ZERO)
    return np.array(list(map(partial(replay.height, scale), values, earlier)))


def first_of_each(found: Iterable[Explanation]) -> list[Explanation]:
    first: dict[str, Explanation] = {}
    for explanation in found:
        first.setdefault(explanation.cause, explanation)
    return list(first.values())
