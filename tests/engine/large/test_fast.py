import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import tracer
from tests.engine.large.shapes import TIED, UNTIED, blobs, search_by, true_heights
from tracer.engine.large import endgame, fast, fast_ward, nearest
from tracer.engine.linkages import METHODS
from tracer.engine.loop import trace
from tracer.exact import Rational


@pytest.fixture(params=["everywhere", "tree", "regions", "endgame"])
def search(request, monkeypatch):
    """Each way of searching, at sizes that would not choose it."""
    search_by(request.param, monkeypatch)
    if request.param == "endgame":
        monkeypatch.setattr(fast, "_PATIENCE", 0)
        monkeypatch.setattr(endgame, "LEAST_CELLS", 0)


@pytest.mark.parametrize("n", [2, 3, 7, 60, 1100])
@pytest.mark.parametrize("shape", UNTIED)
def test_untied_data_gives_scipys_linkage(shape, n, search):
    points = UNTIED[shape](np.random.default_rng(n), n)
    ours, theirs = fast_ward(points), hierarchy.linkage(points, "ward")
    np.testing.assert_array_equal(ours[:, [0, 1, 3]], theirs[:, [0, 1, 3]])
    np.testing.assert_allclose(ours[:, 2], theirs[:, 2], rtol=1e-10)


@pytest.mark.parametrize("n", [2, 9, 100, 600])
@pytest.mark.parametrize("shape", TIED)
def test_under_ties_each_merge_is_a_minimum_at_its_time(shape, n, search):
    points = TIED[shape](np.random.default_rng(n), n)
    linkage = fast_ward(points)
    assert hierarchy.is_valid_linkage(linkage)
    assert hierarchy.is_monotonic(linkage)
    squares, sizes, rows = squareform(pdist(points, "sqeuclidean")), np.ones(n), list(range(n))
    np.fill_diagonal(squares, np.inf)
    for a, b, height, size in linkage:
        p, q = rows[int(a)], rows[int(b)]
        assert height**2 == pytest.approx(squares[p, q]) == squares.min()
        assert size == sizes[p] + sizes[q]
        total = (sizes[p] + sizes) * squares[p] + (sizes[q] + sizes) * squares[q]
        squares[p] = squares[:, p] = (total - sizes * squares[p, q]) / (size + sizes)
        squares[q] = squares[:, q] = np.inf
        sizes[p] = size
        rows.append(p)


@pytest.mark.parametrize("seed", range(60))
def test_the_exact_engine_can_take_the_same_merges(seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(0, rng.integers(2, 12), (rng.integers(2, 30), rng.integers(1, 4)))
    linkage = fast_ward(points.astype(float))
    members = [[row] for row in range(len(points))]
    for a, b in linkage[:, :2].astype(int):
        members.append(members[a] + members[b])
    steps = iter(linkage[:, :2].astype(int))

    def choose(matrix):
        a, b = (members[node][0] for node in next(steps))
        (pair,) = (pair for pair in matrix.nearest() if pair.unites(a, b))
        return pair

    start = [
        [Rational(int((x - y) @ (x - y)), 2) for y in points[:i]] for i, x in enumerate(points)
    ]
    exact = [float(merge.value) for merge in trace(start, METHODS["ward"], choose).merges]
    np.testing.assert_allclose(linkage[:, 2] ** 2 / 2, exact, rtol=1e-12)


def test_heights_keep_their_digits_far_from_the_origin():
    points = blobs(np.random.default_rng(0), 300, 3, apart=1e13)
    linkage = fast_ward(points)
    np.testing.assert_allclose(linkage[:, 2], true_heights(points, linkage), rtol=1e-13)


def test_evenly_spaced_points_merge_from_the_first_row_as_on_the_exact_path():
    points = np.arange(16.0)[:, None]
    np.testing.assert_allclose(fast_ward(points), tracer.solve(points).linkage)


def test_a_chain_takes_few_rounds_and_progress_counts_every_merge():
    reports = []
    fast_ward(np.arange(5000.0)[:, None] ** 2, lambda *report: reports.append(report))
    assert len(reports) < 40
    assert reports == sorted(reports)
    assert reports[-1] == (4999, 4999)


def test_the_points_are_only_read_whatever_their_layout():
    points = np.asfortranarray(blobs(np.random.default_rng(1), 50, 4))
    points.flags.writeable = False
    np.testing.assert_allclose(fast_ward(points), hierarchy.linkage(points, "ward"))


def test_rows_on_axes_of_their_own_are_not_searched_again_for_each_merge(monkeypatch):
    searches, find = [], nearest.Nearest.find
    monkeypatch.setattr(nearest.Nearest, "find", lambda *given: searches.append(find(*given)))
    points = np.diag(1 + np.arange(300) / 300)
    np.testing.assert_allclose(fast_ward(points), hierarchy.linkage(points, "ward"))
    assert len(searches) < 10


@pytest.mark.parametrize("way", ["tree", "regions"])
@pytest.mark.parametrize("shape", UNTIED | TIED)
def test_no_cluster_under_a_floor_is_ever_missing_from_its_list(shape, way, monkeypatch):
    search_by(way, monkeypatch)
    choose, checked = nearest.Nearest._choose, []

    def check(self):
        lists, n = self._lists, self._clusters.count
        costs = self._clusters.costs(*np.divmod(np.arange(n * n), n)).reshape(n, n)
        np.testing.assert_allclose(lists.cost, costs[lists.own, lists.other], rtol=1e-12)
        np.fill_diagonal(costs, np.inf)
        costs[lists.own, lists.other] = np.inf
        checked.append((costs.min(axis=1) >= lists.floor * (1 - 1e-12)).all())
        choose(self)

    monkeypatch.setattr(nearest.Nearest, "_choose", check)
    fast_ward((UNTIED | TIED)[shape](np.random.default_rng(0), 250))
    assert set(checked) == {True}
