"""Past hand size, the reciprocals of the variances, deviations and ranges are rounded."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

import tracer
from tests.prepare.support import analysed, csv, prepared
from tracer.exact import Rational
from tracer.exact.lattice import compact, dot
from tracer.prepare.standardizing import standardization
from tracer.reading.problem import Content
from tracer.wording import Message

SCALINGS = {
    "columns": lambda x: (x - x.mean(axis=0)) / x.std(axis=0, ddof=1),
    "range": lambda x: (x - x.min(axis=0)) / np.ptp(x, axis=0),
}
IN_SCIPY = {"manhattan": "cityblock", "maximum": "chebyshev"}
SUMS = [
    {"standardize": "columns", "metric": "sqeuclidean"},
    {"standardize": "columns", "metric": "sqeuclidean", "robust": True},
    {"standardize": "columns", "metric": "manhattan"},
    {"standardize": "range", "metric": "sqeuclidean"},
    {"standardize": "range", "metric": "manhattan"},
    {"metric": "gower"},
]


def wide(n, p, seed=0):
    return np.random.default_rng(seed).integers(0, 10**6, (n, p)) / 100


@pytest.mark.parametrize("how", SCALINGS)
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "maximum", "cosine", "canberra"])
def test_the_tree_is_scipys(how, metric):
    table = wide(20, 150)
    wanted = linkage(pdist(SCALINGS[how](table), IN_SCIPY.get(metric, metric)), "average")
    found = analysed(table, standardize=how, metric=metric, method="average").linkage
    assert found == pytest.approx(wanted, rel=1e-11)


def test_gower_is_the_mean_gap_over_the_range():
    table = wide(20, 150)
    wanted = linkage(pdist(SCALINGS["range"](table), "cityblock") / 151, "average")
    found = analysed(np.column_stack([table, [7] * 20]), metric="gower", method="average").linkage
    assert found == pytest.approx(wanted, rel=1e-11)


@pytest.mark.parametrize("options", SUMS)
def test_fractions_stay_short_however_many_the_variables(options):
    distances = analysed(wide(5, 1000), method="single", **options).distances.cells
    assert max(each.denominator.bit_length() for each in distances.flat) < 400


def test_a_table_of_hand_size_is_not_rounded():
    table = wide(12, 12)
    assert analysed(table, standardize="columns").working.sum() == 11 * 12
    cells = np.vectorize(lambda x: Fraction(str(x)))(table)
    gap = (abs(cells[0] - cells[1]) / np.ptp(cells, axis=0)).mean()
    found = analysed(table, metric="gower", method="single").distances.cells[0, 1]
    assert (found.numerator, found.denominator) == gap.as_integer_ratio()


@pytest.mark.parametrize("options", [each for each in SUMS if "robust" not in each])
def test_a_tie_by_symmetry_survives(options):
    """Swapping the first two objects for the last two only swaps the halves of the table."""
    half = wide(4, 200)
    half[1] = half[0] + 1
    table = np.hstack([half, half[[2, 3, 0, 1]] * 2.54 + 32])
    assert analysed(table, method="average", **options).tied_steps[0] == 1


@pytest.mark.parametrize("metric", ["sqeuclidean", "manhattan", "maximum"])
def test_a_lone_value_has_the_same_standard_score_whatever_its_size(metric):
    table = wide(6, 120) * np.tile(np.eye(6), 20)
    distances = analysed(table, standardize="columns", metric=metric).distances.cells
    assert len(set(distances.flat) - {0}) == 1


def test_small_ranges_are_exact_among_rounded_ones():
    table = np.column_stack([wide(4, 200)[[0, 0, 1, 1, 2, 3]], np.zeros((6, 3))])
    table[:, -3:] = [[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 0, 1], [3, 6, 2], [0, 0, 0]]
    hierarchy = analysed(table, metric="gower", method="single")
    assert hierarchy.metric.divisors
    assert list(hierarchy.working[:2]) == [Rational(1, 2 * 203)] * 2


def test_the_largest_gap_of_a_range_is_exactly_1():
    distances = analysed(wide(5, 300), standardize="range", metric="maximum").distances.cells
    assert set(distances.flat) == {0, 1}


def test_short_variances_stay_exact_in_any_number():
    table = np.random.default_rng(0).integers(0, 2, (30, 500))
    assert not standardization(prepared(table, standardize="columns")).rounded_divisors


@pytest.mark.parametrize("lang", ["ja", "ko"])
@pytest.mark.parametrize("job", [tracer.solve, tracer.compare, tracer.distance])
@pytest.mark.parametrize(
    ("options", "rounded"),
    [(SUMS[0], "variances"), (SUMS[2], "deviations"), (SUMS[3], "ranges")],
)
def test_the_page_says_what_was_rounded(job, options, rounded, lang):
    sentence = Message(f"prepare.reciprocals.{rounded}").text(lang)
    for p in (3, 150):
        page = job(Content("data.csv", csv(wide(4, p)).encode()), **options).html(lang)
        assert (sentence in page) == (p == 150)


def test_gowers_page_says_so_too():
    sentence = Message("prepare.reciprocals.ranges").text("ko")
    for p in (3, 150):
        assert (sentence in tracer.solve(wide(4, p), metric="gower").html("ko")) == (p == 150)


@pytest.mark.parametrize("bits", [1, 20, 47, 62, 90])
def test_machine_integers_multiply_exactly(bits):
    counts = np.full((20, 31), 2**bits - 1, dtype=object) - np.eye(20, 31, dtype=int).astype(object)
    weights = np.array([(-1) ** (j > 25) * (2**200 - 1 - j) for j in range(31)], dtype=object)
    assert (dot(compact(counts), weights) == counts @ weights).all()
