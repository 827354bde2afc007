"""The digits and the caveats of the figures that pages work and tabulate."""

import re

import pytest

import tracer
from tests.support.data import lettered, random_table
from tests.support.equations import check_equations, visible_text
from tracer.exact import Precision
from tracer.pages.columns import statistic_cells

SHOPS = lettered([[120, 340, 12], [80, 520, 15], [200, 610, 25], [150, 480, 18], [60, 210, 7]])
RECTANGLE = lettered([[0, 0], [0, 2], [5, 0], [5, 2]])


def text(result):
    return "".join(visible_text(result.html("en")).split())


@pytest.mark.parametrize(("metric", "symbol"), [("cosine", "cosθ"), ("correlation", "r")])
def test_a_similarity_has_the_digits_that_its_distance_uses(metric, symbol):
    found = tracer.distance(SHOPS, metric=metric, numbers="decimal", pair="A,E")
    [used] = re.findall(r"≈1−([\d.]+)≈", text(found))
    assert f"{symbol}≈{used}" in text(found)  # in the answer
    assert f"≈{used}d(A,E)≈1−{used}" in text(found)
    assert check_equations(found.html("en"))


def test_a_column_of_statistics_has_one_number_of_decimals():
    cells = statistic_cells([0.6421, 0.8828125, 0.5, None], Precision())
    assert [cell.text for cell in cells] == ["≈0.642", "≈0.883", "0.500", "—"]


@pytest.mark.parametrize(("n", "is_worked"), [(9, False), (10, True)])
def test_ccc_is_worked_only_up_to_a_fifth_of_the_objects(n, is_worked):
    solution = tracer.solve(lettered(random_table(n, 2)), criteria=True, k=4)
    page = text(solution)
    assert "soadashstandsthere" in page
    assert ("Thelogarithmisnatural.With2clusters" in page) == is_worked
    assert ("Thelogarithmisnatural" in page) == is_worked
    assert solution.criteria[3]["ccc"] is not None


@pytest.mark.parametrize(
    ("method", "metric", "is_said"),
    [
        ("average", "sqeuclidean", True),
        ("ward", "sqeuclidean", False),
        ("average", "cosine", False),
    ],
)
def test_silhouettes_on_squared_distances_say_so(method, metric, is_said):
    page = text(tracer.solve(SHOPS, method=method, metric=metric, k=2, criteria=True))
    assert ("sothesilhouettesdiffer" in page) == is_said


def test_starts_that_agree_say_nothing_of_other_starts():
    assert "Anotherstartmayendelsewhere" in text(
        tracer.kmeans(RECTANGLE, start=["A,C", "B,D"], k=2)
    )


def test_restarts_alone_draw_their_starts_at_random():
    options = {"k": 2, "restarts": 9, "seed": 4}
    alone = tracer.kmeans(RECTANGLE, **options)
    assert text(alone) == text(tracer.kmeans(RECTANGLE, start="random", **options))
    assert "withtheprobabilities1/4,1/3." in text(alone)


def test_k_means_on_rescaled_data_is_in_decimals_unless_fractions_are_asked_for():
    def fractions(**options):
        rows = lettered([[0, 0], [1, 3], [6, 1], [7, 7]])
        page = tracer.kmeans(rows, start="A,D", standardize="range", **options).html("en")
        return re.findall(r"<mfrac><mn>\d+</mn><mn>49</mn>", page)

    assert fractions(numbers="exact")
    assert not fractions()
