import tracemalloc

import numpy as np
import pytest
from scipy.cluster import hierarchy

import tracer
from tests.engine.large.shapes import TIED, UNTIED, blobs, search_by
from tracer.engine.large import single_linkage


@pytest.mark.parametrize("way", ["everywhere", "tree", "regions"])
@pytest.mark.parametrize("n", [2, 3, 7, 60, 1100])
@pytest.mark.parametrize("shape", UNTIED | TIED)
def test_every_two_rows_join_at_scipys_height(shape, n, way, monkeypatch):
    """So every cut by height gives the same partition, whatever the order among ties."""
    search_by(way, monkeypatch)
    points = (UNTIED | TIED)[shape](np.random.default_rng(n), n)
    ours, theirs = single_linkage(points), hierarchy.linkage(points, "single")
    assert hierarchy.is_valid_linkage(ours)
    np.testing.assert_allclose(ours[:, 2], theirs[:, 2], rtol=1e-13)
    np.testing.assert_allclose(hierarchy.cophenet(ours), hierarchy.cophenet(theirs), rtol=1e-13)


@pytest.mark.parametrize(("metric", "scale"), [("euclidean", 1), ("sqeuclidean", 1e-9)])
def test_solve_gives_scipys_linkage(metric, scale):
    points = blobs(np.random.default_rng(0), 2000, 8) * scale
    ours = tracer.solve(points, method="single", metric=metric).linkage
    np.testing.assert_allclose(ours, hierarchy.linkage(points, "single", metric))


def test_evenly_spaced_points_merge_from_the_first_row_as_on_the_exact_path():
    points = np.arange(16.0)[:, None]
    np.testing.assert_array_equal(
        single_linkage(points), tracer.solve(points, method="single").linkage
    )


def test_a_chain_takes_few_rounds_and_progress_counts_every_merge():
    reports = []
    single_linkage(np.arange(5000.0)[:, None] ** 2, lambda *report: reports.append(report))
    assert len(reports) < 10
    assert reports == sorted(reports)
    assert reports[-1] == (4999, 4999)


def test_no_matrix_is_held():
    points = blobs(np.random.default_rng(0), 25_000, 3)
    tracemalloc.start()
    try:
        single_linkage(points)
        assert tracemalloc.get_traced_memory()[1] < 25_000**2 / 2  # an eighth of the distances
    finally:
        tracemalloc.stop()
