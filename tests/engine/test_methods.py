"""What a method is like follows from its row."""

from tests.support.methods import FLEXIBLE
from tracer.engine.methods import METHODS


def those(trait):
    return {m.name for m in (*METHODS.values(), FLEXIBLE) if getattr(m, trait)}


def test_the_traits_of_each_rule():
    assert those("may_invert") == {"centroid", "median", "centroid.D", "median.D"}
    assert those("uses_sizes") == {"average", "centroid", "ward", "centroid.D", "ward.D"}
    assert those("extreme") == {"single", "complete"}
    assert those("unites_duplicates_alike") == set(METHODS)
