import json
import random
import re
import shlex

import pytest

from benchmarks.marking import answer_text, answers, data_text, options_of, problem
from tests.support.answers import lettered, marked, matrix_text, sake_cells
from tests.support.equations import check_equations, visible_text
from tests.support.layout import layout_faults, print_faults
from tracer.cli.verdict import short_form
from tracer.export.marks import marking_document
from tracer.marking.mistakes import MISTAKES
from tracer.options import DECLARED
from tracer.pages.feedback.answer import feedback_page
from tracer.ties.alternatives import prefer_words
from tracer.wording import LANGUAGES, lookup

TIE = lettered("1", "1 1", "2 2 6")


def words(html):
    return " ".join(visible_text(html).split())


def test_the_students_line_stands_beside_the_right_one():
    html = feedback_page(marked(sake_cells(beta_times=-1)), "ja")
    text = words(html).replace(" ", "")
    assert "(1+1)×49.61+(1+1)×78.11+1×15.77" in text
    assert "(1+1)×49.61+(1+1)×78.11−1×15.77" in text
    assert html.count('<svg class="dendrogram"') == 2
    assert (html.count('"number wrong"'), html.count('"number following"')) == (2, 11)


def test_every_kind_of_answer_gets_a_page_whose_equations_hold():
    equations = 0
    for number in range(10):
        rng = random.Random(number)
        right = problem(number, rng)
        options = {**options_of(right), "data_format": "table"}
        for _, cells in answers(right, rng):
            marking = marked(answer_text(cells, len(right.rows)), data_text(right), **options)
            equations += check_equations(feedback_page(marking, rng.choice(LANGUAGES)))
    assert equations > 200


@pytest.mark.parametrize(
    "cells",
    [
        sake_cells(beta_times=-1),
        sake_cells(slip=(16, 1.1)),
        sake_cells(method="complete"),
        {cell: text for cell, text in sake_cells().items() if text in ("5.62", "7.12")},
        sake_cells(scale="root-ward"),
    ],
)
@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_a_hint_holds_no_number_but_the_students_own(cells, lang):
    marking = marked(cells, hint=True, scale="distance")
    body = feedback_page(marking, lang).partition("</style>")[2]
    # The right tree could also leak as geometry, so only the student's may be drawn.
    assert body.count("<svg") == body.count('<figure class="theirs">')
    everything = [
        re.sub(r'<svg [^>]*>|<path [^>]*>| [xy]="[\d.]+"|--(room|pad):[\d.]+', "", body),
        json.dumps(marking_document(marking)),
        *(message.text(lang) for message in short_form(marking)),
    ]
    assert set(re.findall(r"\d+\.\d+", " ".join(everything))) <= set(cells.values())
    assert "<mn>49" not in body


def test_a_hint_does_not_name_the_right_choice_at_a_tie():
    answer, problem = lettered("2", "2 1", "8.5 8.5 8.5"), lettered("1", "2 1", "9 8 7")
    told = words(feedback_page(marked(answer, problem, method="complete"), "en"))
    assert "the answer merges ( B , C ) first" in told
    hinted = marked(answer, problem, method="complete", hint=True)
    assert "At a tie" not in feedback_page(hinted, "en")


def test_three_objects_show_that_there_is_no_tree():
    text = words(feedback_page(marked(sake_cells() | {(2, 4): "19.00"}), "en"))
    assert "( Tokyo , Osaka ): 12.64 ( Osaka , Aomori ): 19.00 ( Tokyo , Aomori ): 21.58" in text


def test_undecided_says_so_and_shows_no_solution():
    html = feedback_page(marked(lettered("1", "1 1", "3 3 3"), TIE, 0, method="mcquitty"), "ko")
    assert "판정 보류" in html
    assert "<svg" not in html


def test_labels_stay_text():
    labels = ["<script>alert(1)</script>", "$x$", "{0}"]
    problem = matrix_text({(0, 1): "1", (0, 2): "5", (1, 2): "2"}, labels)
    answer = matrix_text({(0, 1): "7", (0, 2): "7", (1, 2): "2"}, labels)
    html = feedback_page(marked(answer, problem, method="average"), "ja")
    assert "<script>alert" not in html
    assert all(label in visible_text(html) for label in labels)


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_the_page_fits_a_phone_and_a_sheet(show, lang):
    html = feedback_page(marked(sake_cells(beta_times=-1)), lang)
    assert not layout_faults(show(html, width=390))
    assert not print_faults(show(html))


def test_every_known_mistake_is_worded():
    assert all({"name", "review"} < lookup("ja", f"check.cause.{c}").keys() for c in MISTAKES)


@pytest.mark.parametrize("label", ["東京", "New York", "a,b", 'say "hi"', "it's", "$(ls)"])
def test_the_printed_preference_reads_back(label):
    flag, word = shlex.split(prefer_words([label, "B"], ((0, 1),)))
    assert (flag, DECLARED["prefer"].kind.parse([word], None)) == ("--prefer", ((label, "B"),))
