"""What clusters are called on a page, and the symbols for the distances between them."""

from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup

from tracer.engine.methods import Method
from tracer.engine.records import Cluster, Merge
from tracer.render.maths.notation import formula
from tracer.render.maths.terms import Term
from tracer.render.text import width

WIDEST_SET = 30  # columns
LONGEST_SET = 40  # members


class Names:
    """A cluster is `{A, B}` while every such set is short. Otherwise it is G₃, made at step 3."""

    def __init__(self, labels: Sequence[str], merges: Sequence[Merge] = ()) -> None:
        self.labels = labels
        self.members = cache(self._members)  # a page names each cluster many times
        self._steps = {merge.united: step for step, merge in enumerate(merges, start=1)}
        self.numbered = any(
            width(", ".join(labels[row] for row in merge.united)) > WIDEST_SET
            for merge in merges[:-1]
        )

    def __call__(self, cluster: Cluster) -> Markup:
        if self.numbered and cluster in self._steps:
            return formula(f"G_{{{self._steps[cluster]}}}").__html__()
        return self.members(cluster) if len(cluster) > 1 else self._label(cluster[0])

    def _members(self, cluster: Cluster) -> Markup:
        """The set, written out."""
        labels = Markup(", ").join(map(self._label, cluster[:LONGEST_SET]))
        return Markup("{{{}{}}}").format(labels, ", …" if len(cluster) > LONGEST_SET else "")

    def between(self, symbol: str, *clusters: Cluster) -> Term:
        """`d(A, {B, C})`, for a symbol in formula notation."""
        inside = Markup(", ").join(map(self, clusters))
        return Term((Markup('<span class="name">{}({})</span>').format(formula(symbol), inside),))

    def _label(self, row: int) -> Markup:
        return _isolated(self.labels[row])


@lru_cache(maxsize=1024)
def _isolated(label: str) -> Markup:
    return Markup('<bdi class="label">{}</bdi>').format(label)


def working_symbol(method: Method) -> str:
    """The symbol for what the matrix holds."""
    return "d_{ward}" if method.is_ward else "d^2" if method.squares else "d"


def working_kind(method: Method) -> str:
    """The same, as a word in wording keys."""
    return "ward" if method.is_ward else "squared" if method.squares else "plain"
