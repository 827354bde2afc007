"""What the steps of a solution print, and how the feedback names and reaches a wrong step."""

import re

import numpy as np
import pytest

import tracer
from tests.support.answers import marked
from tests.support.data import lettered
from tests.support.equations import check_equations, visible_text
from tracer.cli.verdict import short_form
from tracer.formula import Notation, numeral
from tracer.formula.latex import latex
from tracer.formula.mathml import mathml
from tracer.pages.feedback.answer import feedback_page

FIVE = lettered([[2, 5], [4, 1], [1, 3], [5, 4], [8, 6]])
MATRIX = ",A,B,C,D\nA,0,,,\nB,2,0,,\nC,4,6,0,\nD,9,11,16,0\n"


def squeezed(html):
    return "".join(visible_text(html).split())


def test_a_model_answer_gives_the_centroid_before_the_sum_of_squares_round_it():
    solution = tracer.solve(FIVE, layout="brief", working="definition", numbers="decimal")
    text = squeezed(solution.html("en"))
    assert text.index("g({A,B,C})≈(2.33,3)") < text.index("(2−2.33)")


def test_a_model_answer_labels_its_two_ways_at_each_step():
    def labels(working):
        html = tracer.solve(FIVE, method="average", layout="brief", working=working).html("ja")
        return re.findall('class="way">(.*?)<', html)

    assert (labels("both"), labels("update")) == (["更新式", "定義から"] * 3, [])


@pytest.mark.parametrize("method", ["single", "centroid", "ward"])
@pytest.mark.parametrize(("layout", "whole"), [("page", ".opening"), ("slides", "section")])
def test_a_sentence_stays_with_the_lines_that_it_leads_into(method, layout, whole, show):
    page = show(tracer.solve(FIVE, method=method, layout=layout, working="both").html("ja"))
    led = page.locator(f".part-steps {whole}:has(p):has(.updates)")
    assert led.count() == 6  # two ways, after each merge but the last


def test_the_clusters_of_a_matrix_are_described_only_on_request():
    assert "各クラスターの特徴" not in tracer.solve("towns", k=2).html("ja")
    assert "各クラスターの特徴" in tracer.solve("towns", k=2, sections="clusters").html("ja")
    assert "各クラスターの特徴" in tracer.solve(FIVE, k=2).html("ja")


def test_a_one_before_a_symbol_takes_a_times_sign():
    one, two = (numeral(n) * Notation("d") for n in (1, 2))
    assert (latex(one), latex(two)) == (r"1 \times d", "2 d")
    assert ("×" in mathml(one), "×" in mathml(two)) == (True, False)


def test_a_wrong_matrix_is_named_by_the_merge_before_it():
    working = "Step 1\n,A,B,C\nB,2\nC,4,6\nD,9,11,16\n\nStep 2\n,AB,C\nC,5\nD,12,16\n"
    marking = marked(working, MATRIX, method="average")
    assert "ステップ1の併合後の行列にある" in feedback_page(marking, "ja")
    assert "answer.short.matrix" in [line.key for line in short_form(marking)]


def test_a_mistaken_formula_is_followed_up_to_the_wrong_height():
    data = ",A,B,C,D,E\nA,0,,,,\nB,1,0,,,\nC,2,4,0,,\nD,5,7,6,0,\nE,10,12,17,20,0\n"
    merges = "A + B 1\n{A, B} + C 3\n{A, B, C} + D 6\n{A, B, C, D} + E 17\n"
    html = feedback_page(marked(merges, data, method="average"), "en")
    text = squeezed(html[html.index("carries on to the merge of step 4") :])
    assert text.index("=17") < text.index("=14.75")
    assert check_equations(html) >= 4


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_wards_update_formula_is_whole_on_a_phone(lang, show):
    lines = show(tracer.solve(FIVE).html(lang), width=390).locator(".recalled .line")
    assert lines.evaluate_all("all => all.map((x) => x.scrollWidth > x.clientWidth)") == [False] * 3


@pytest.mark.parametrize("method", ["ward", "average", "single"])
def test_thirty_objects_have_every_step_in_a_small_page(method):
    rows = np.random.default_rng(30).integers(0, 1000, (30, 5)) / 10
    page = tracer.solve(rows, method=method).html("ja")
    assert len(page.encode()) < 1_500_000
    steps = page.partition('class="part-results')[0].split('<section class="step"')[1:]
    updates = [step.partition('class="updates"')[2].partition("<details")[0] for step in steps]
    assert [each.count('class="line"') for each in updates] == list(range(28, -1, -1))
    assert all("<table" in step for step in steps)


def test_past_hand_size_one_update_is_confirmed_unless_details_are_asked_for():
    rows = np.random.default_rng(13).integers(0, 100, (13, 2))

    def confirmed(**options):
        page = tracer.solve(rows, method="average", **options).html("en")
        fold = page.partition("Check against the definition")[2].partition("</details>")[0]
        return fold.count('class="line"'), "The first of them" in fold

    assert (confirmed(), confirmed(detail=True)) == ((1, True), (11, False))
