import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import tracer
from tracer.dataset import Distances, Observations
from tracer.engine.large.matrix import MOST_OBJECTS
from tracer.engine.linkages import FLOATING_WARD, METHODS
from tracer.metrics import METRICS
from tracer.options import Options
from tracer.pipeline.floating import linkage_in_floats

POINTS = np.random.default_rng(0).normal(size=(14, 3)).round(6)


def table(points):
    return Observations(tuple(map(str, range(len(points)))), ("x",) * points.shape[1], points)


def matrix(squared=False):
    cells = squareform(pdist(POINTS, "sqeuclidean" if squared else "euclidean"))
    return Distances(table(POINTS).labels, cells, squared)


@pytest.mark.parametrize("metric", [name for name in METRICS if not METRICS[name].takes_yes_no])
@pytest.mark.parametrize("method", METHODS)
def test_a_table_gives_the_exact_engines_tree(method, metric):
    """tests/metrics has the same for yes/no data."""
    asked = {
        "method": method,
        "metric": metric,
        "power": 3 if METRICS[metric].takes_power else None,
    }
    linkage, cycles = linkage_in_floats(table(POINTS), Options().with_values(asked))
    exact = tracer.solve(POINTS, **asked, scale="distance")
    np.testing.assert_allclose(linkage, exact.linkage)
    assert cycles == ()


@pytest.mark.parametrize("squared", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_a_matrix_gives_the_tree_of_its_table_and_is_left_as_it_was(method, squared):
    given = matrix(squared)
    linkage, _ = linkage_in_floats(given, Options(method=method))
    np.testing.assert_allclose(linkage, tracer.solve(POINTS, method=method).linkage)
    np.testing.assert_array_equal(given.cells, matrix(squared).cells)


def test_hybrid_ward_takes_its_options():
    options = Options(method="hybrid-ward", hybrid_goal=4, hybrid_cycles=10, hybrid_initial_k=3)
    _, cycles = linkage_in_floats(table(POINTS), options)
    assert [(cycle.merges, cycle.k) for cycle in cycles] == [(1, 3)] * 10


@pytest.mark.parametrize("method", FLOATING_WARD)
def test_centroids_need_a_table_and_euclidean_distance(method):
    with pytest.raises(tracer.InputError) as refusal:
        linkage_in_floats(matrix(), Options(method=method))
    assert "distance matrix" in refusal.value.text("en")
    with pytest.raises(tracer.InputError) as refusal:
        linkage_in_floats(table(POINTS), Options(method=method, metric="manhattan"))
    assert "manhattan" in refusal.value.text("ja")


def test_only_ward_and_single_linkage_go_past_the_limit():
    many = table(np.zeros((MOST_OBJECTS + 1, 1)))
    for method in ("ward", "single"):
        assert len(linkage_in_floats(many, Options(method=method))[0]) == MOST_OBJECTS
    for options in (
        Options(method="average"),
        Options(metric="maximum"),
        Options(method="single", metric="manhattan"),
    ):
        with pytest.raises(tracer.InputError) as refusal:
            linkage_in_floats(many, options)
        assert "20,001" in refusal.value.text("ko")
