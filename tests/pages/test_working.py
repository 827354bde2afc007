"""The working as textbooks and calculators write it, in each language's own words and signs."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tracer
from tests.support.data import grids, labelled, lettered, random_table
from tests.support.equations import check_equations, visible_text
from tracer.engine.linkages import METHODS
from tracer.reading.problem import bundled

POINTS = [[1, 5], [2, 3], [4, 7], [6, 2], [9, 3]]
FIVE = lettered(POINTS)


def squeezed(html):
    return "".join(visible_text(html).split())


def printable(html):
    """Without the folded box on how the input was read, and without R's and SciPy's code."""
    return visible_text(re.sub(r'(?s)<details class="notes">.*?</details>|<pre.*?</pre>', "", html))


@settings(max_examples=60)
@given(
    grids,
    st.sampled_from(list(METHODS)),
    st.sampled_from(["definition", "both"]),
    st.sampled_from(["exact", "decimal"]),
    st.sampled_from([None, 0, 4]),
)
def test_every_equation_is_true_in_every_style(rows, method, working, numbers, digits):
    style = {"working": working, "numbers": numbers, "digits": digits}
    assert check_equations(tracer.solve(lettered(rows), method=method, **style).html("ja"))


@pytest.mark.parametrize("method", ["average", "centroid", "median", "ward"])
@pytest.mark.parametrize("source", ["towns", "standardizing", random_table(5, 14)], ids=len)
def test_a_matrix_divisors_and_many_variables_can_be_worked_by_definition(source, method):
    assert check_equations(tracer.solve(source, method=method, working="definition").html("ko"))


def test_average_linkage_by_definition_is_the_mean_of_the_pairs():
    page = tracer.solve(FIVE, method="average", working="definition", numbers="decimal").html("en")
    assert "d({A,B},C)=12×1(d(A,C)+d(B,C))≈12×1×(3.61+4.47)≈4.04" in squeezed(page)
    assert "Lance" not in page


def test_the_centroid_method_by_definition_works_each_centroid():
    text = squeezed(tracer.solve(FIVE, method="centroid", working="definition").html("en"))
    assert "g({A,B})=(1+22,5+32)=(1.5,4)" in text
    assert "({A,B},C)=(1.5−4)2+(4−7)2=15.25" in text


def test_wards_table_has_the_sum_of_squares_after_every_candidate_merge(show):
    def within(*clusters):
        members = [np.array(POINTS)[["ABCDE".index(x) for x in cluster]] for cluster in clusters]
        return sum(((rows - rows.mean(axis=0)) ** 2).sum() for rows in members)

    page = show(tracer.solve(FIVE, working="definition", numbers="decimal").html("en"))
    cells = page.locator("[data-step='2'] .candidates tbody td").all_inner_texts()
    merged = [["ABC"], ["ABD"], ["ABE"], ["AB", "CD"], ["AB", "CE"], ["AB", "DE"]]
    rises = [within(*clusters) - within("AB") for clusters in merged]
    expected = [x for rise in rises for x in (within("AB") + rise, rise, (2 * rise) ** 0.5)]
    assert list(map(float, cells)) == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("working", ["update", "definition", "both"])
@pytest.mark.parametrize("layout", ["page", "brief", "slides"])
def test_ward_keeps_both_scales_side_by_side_in_every_style(working, layout):
    page = tracer.solve("sake", working=working, layout=layout, numbers="decimal").html("en")
    assert "=79.892dward≈12.64" in squeezed(page)


def test_decimals_hold_no_fraction_or_root_as_a_value_and_leave_the_json_exact():
    decimal = tracer.solve("sake", method="average", numbers="decimal")
    steps = decimal.html("ko").split('class="step"', 1)[1].split("</main>")[0]
    assert "<msqrt>" not in re.sub("(?s)<details>.*?</details>", "", steps)
    assert decimal.as_dict() == tracer.solve("sake", method="average").as_dict()


def test_the_exact_style_keeps_what_a_teacher_would_write():
    assert "73259600≈122.10" in squeezed(tracer.solve("sake").html("en"))
    text = squeezed(tracer.solve(FIVE, method="average").html("en"))
    assert "=25+132≈4.04" in text  # (2√5 + √13)/2
    assert "d({A,B,C},{D,E})≈2×6.30+1×5.892+1≈6.16" in text


@pytest.mark.parametrize(
    "options",
    [
        {"standardize": "columns", "metric": "manhattan"},
        {"standardize": "columns", "robust": True},
        {"standardize": "rows"},
        {"metric": "minkowski", "power": 3},
        {"metric": "cosine"},
        {"metric": "mahalanobis", "columns": "ビール,日本酒"},
    ],
    ids=str,
)
def test_no_handout_shows_a_number_of_many_digits(options):
    text = printable(tracer.solve("sake", **options).html("ja"))
    assert re.findall(r"[1-9][\d.]{9,}", text) == []


def test_given_data_keep_all_their_digits():
    assert "0.123456789" in tracer.solve([[0.123456789], [2], [5]], sections="problem").html("ja")


@pytest.mark.parametrize("name", bundled())
def test_a_page_says_nothing_about_the_program_and_keeps_to_its_language(name):
    solution = tracer.solve(name, detail=True)
    ja, ko = (printable(solution.html(lang)) for lang in ("ja", "ko"))
    assert re.findall(r"--\w+|tracer|dendrotrace|\.toml", ja + ko) == []
    assert "≈" not in ja
    assert re.findall("[ぁ-んァ-ヶ一-鿿≒]", ko) == []


def test_a_file_gives_no_heading_and_how_it_was_read_does_not_print(tmp_path, show):
    (tmp_path / "homework.csv").write_text(",x\nA,1\nB,3\nC,7\n")
    page = show(tracer.solve(tmp_path / "homework.csv", detail=True).html("en"))
    assert "homework" not in page.content()
    page.click(".notes summary")
    assert "Read as a table" in page.inner_text("main")
    page.emulate_media(media="print")
    assert "Read as a table" not in page.inner_text("main")


def test_each_language_has_its_labels_and_json_keeps_the_stored_ones():
    solution = tracer.solve("sake", k=2, standardize="columns", two_way=True, order_by="ビール")
    korean = printable(solution.html("ko"))
    assert ("도쿄" in korean, "맥주" in korean, re.findall("[ァ-ヶ一-鿿]", korean)) == (
        True,
        True,
        [],
    )
    assert "東京" in solution.html("ja")
    assert solution.as_dict()["labels"][0] == "東京"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('labels = "A"', "a table for each language"),
        ('[labels.fr]\nA = "x"', "Choose from"),
        ('[labels.ko]\nA = "x"\nB = "x"', "no other label has"),
        ('[labels.ko]\nA = "B"', "no other label has"),
        ('[labels.ko]\nA = ""', "not empty"),
    ],
)
def test_labels_that_could_mislead_are_refused(table, cause, tmp_path):
    (tmp_path / "p.toml").write_text(f'version = 2\ndata = ",x\\nA,1\\nB,3\\nC,7"\n{table}\n')
    with pytest.raises(tracer.InputError, match=cause):
        tracer.solve(tmp_path / "p.toml").html("ko")


def test_long_labels_give_way_to_letters_in_the_working(show):
    names = [f"{name}地方の沿岸部にある観測所" for name in "東西南北中"]
    page = show(tracer.solve(labelled(names, POINTS), working="definition", k=2).html("ja"), 390)
    assert f"E {names[4]}" in page.inner_text(".part-problem")
    assert "観測所" in page.inner_text(".answer-box .groups")
    assert "観測所" not in page.inner_text(".part-steps")


def test_a_candidate_is_never_called_by_the_name_that_it_would_get():
    page = tracer.solve(random_table(24, 2), working="definition", steps=[1], sections="steps")
    assert set(re.findall(r"G(\d+)", squeezed(page.html("en")))) == {"1"}


@pytest.mark.parametrize(
    ("source", "options", "sentence", "expected"),
    [
        ("towns", {"numbers": "decimal"}, "shown rounded", False),
        ("towns", {"numbers": "decimal", "method": "average"}, "shown rounded", True),
        ([[0], [1], [5], [6]], {"k": 3}, "no level line", True),
        ([[0], [1], [5], [6]], {"k": 2}, "no level line", False),
        ("sake", {"layout": "brief"}, "the height that R prints", False),
        ("sake", {"layout": "brief", "scale": "ward"}, "the height that R prints", True),
    ],
)
def test_a_remark_stands_only_where_it_applies(source, options, sentence, expected):
    assert (sentence in tracer.solve(source, **options).html("en")) == expected


def test_ward_by_definition_names_the_sums_that_it_subtracts():
    page = tracer.solve([[0], [2], [7]], working="definition").html("en")
    text = "".join(visible_text(page).split())
    assert "L({1,2})=(0−1)2+(2−1)2=2" in text
    assert "({1,2},3)=L({1,2,3})−L({1,2})−L(3)=26−2−0=24" in text
