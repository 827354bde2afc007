"""Every question's parts mark themselves, and agree with the key."""

import numpy as np
import pytest

import tracer
from tests.support.equations import visible_text
from tests.support.papers import key_of, lost, papers_of
from tracer.engine.scales import CHOICES
from tracer.exact import Rational
from tracer.options import QUESTIONS, Options
from tracer.questions import QUESTION_KINDS
from tracer.questions.marks import Mark
from tracer.questions.members import ClustersPart, MergePart, ObjectPart, OrderPart
from tracer.questions.parts import ChoicePart, CountPart, NumberPart, NumbersPart
from tracer.reading.labels import Labels
from tracer.resources import TEMPLATES

# Worked by hand. Ward: A+B at d_ward 1/2, C+D at 2, and the two clusters at (1.5 − 9)² = 56.25.
LINE = [["", "x"], ["A", 1], ["B", 2], ["C", 8], ["D", 10]]
TOWNS = Labels(["東京", "New York", "A,B"], {"ko": {"東京": "도쿄"}})


def test_every_kind_has_its_name_and_its_template():
    templates = {path.stem for path in (TEMPLATES / "questions").iterdir()}
    assert set(QUESTION_KINDS) == set(QUESTIONS) == templates


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"digits": 1},
        {"standardize": "columns"},
        {"metric": "sqeuclidean"},
        *({"scale": scale} for scale in CHOICES if scale != "distance"),
    ],
    ids=str,
)
@pytest.mark.parametrize("left_out", ["dendrogram", "merges"])
def test_its_own_answer_gets_the_points_and_nothing_else_does(options, left_out):
    kinds = [kind for kind in QUESTIONS if kind != left_out]
    [paper] = papers_of(seed=4, questions=kinds, **options)
    assert len(paper.items) == len(kinds)
    assert paper.mark(key_of(paper)) == {
        name: Mark("correct", part.points) for name, part in paper.parts.items()
    }
    assert sum(part.points for part in paper.parts.values()) == paper.points
    assert set(paper.mark({}).values()) == {Mark("blank")}
    for nonsense in ("<i>", "-30", "√", "1/0", "9" * 20_000):
        assert not any(m.points for m in paper.mark(dict.fromkeys(paper.parts, nonsense)).values())


def test_the_answers_are_those_worked_by_hand():
    kinds = "dendrogram,cophenetic,ward-scales,cut,kmeans,converge"
    [paper] = papers_of(LINE, questions=kinds, cut=5, start="A,B")
    assert [[part.answer for part in item.parts] for item in paper.items] == [
        ["{A}, {B}", "1", "{C}, {D}", "2", "{A, B}, {C, D}", "10.61", "A, B, C, D"],
        ["0\n1,0\n10.61,10.61,0\n10.61,10.61,2,0\n"],
        ["56.25", "10.61"],
        ["2", "{A, B}, {C, D}"],
        ["(0, 1, 49, 81)", "(1, 0, 36, 64)", "{A}, {B, C, D}", "1", "6.67"],
        ["{A}, {B, C, D}", "1", "6.67", "{A, B}, {C, D}", "1.5", "9", "2.5"],
    ]
    assert list(paper.parts)[5:10] == ["1f", "1g", "2", "3a", "3b"]


def test_a_height_is_marked_as_check_marks_it():
    part = papers_of(LINE, questions="ward-scales")[0].parts["1b"]
    assert [part.mark(text).points for text in ("√112.5", "１０．６", "10.5")] == [1, 1, 0]
    assert part.mark("56.25") == Mark("incorrect", cause="other-scale")
    assert part.mark("ten") == Mark("unreadable")


def test_giving_up_is_a_blank():
    part = NumberPart("d", "", Rational(1))
    assert {part.mark(text).verdict for text in ("わかりません", "모르겠습니다", "?")} == {"blank"}


def test_a_mistake_is_named_though_a_height_is_written_as_a_root():
    [paper] = papers_of([[0, 0], [1, 1], [4, 0], [11, 0]], questions="merges", method="average")
    unweighted = ((11 + 101**0.5) / 2 + 7) / 2
    typed = ["1,2", "√2", "1,3", "(4+√10)/2", "1,4", f"{unweighted:.2f}"]
    assert paper.mark(dict(zip(paper.parts, typed, strict=True)))["1f"].cause == "sizes-ignored"


def test_work_that_is_rounded_along_the_way_is_right():
    [paper] = papers_of([[0, 0], [1, 0], [3, 3]], questions="merges", method="average")
    assert paper.parts["1d"].answer == "3.92"  # (√18 + √13)/2, but (4.24 + 3.61)/2 = 3.925
    assert lost(paper, {"1d": "3.93"}) == {}
    assert lost(paper, {"1d": "3.94"}) == {"1d": "incorrect"}


def test_rounding_that_leads_to_another_tree_does_not_make_a_far_height_right():
    for paper in papers_of(seed=3, variants=3, standardize="columns"):
        for name, part in paper.parts.items():
            if getattr(part, "rounded", None):
                for factor in (0.75, 1.2, 1.25, 1.3):
                    typed = f"{float(part.expected) * factor:.1f}"
                    if abs(float(typed) - float(part.expected)) > 0.19:
                        assert part.mark(typed).verdict == "incorrect", (name, typed)


def test_standard_scores_may_be_rounded_before_a_distance_is_found():
    unlike_the_key = 0
    for paper in papers_of(seed=1, variants=20, standardize="columns", questions="distance"):
        [item] = paper.items
        data = item.question.hierarchy.dataset.given.cells.astype(float)
        scores = ((data - data.mean(axis=0)) / data.std(axis=0, ddof=1)).round(2)
        one, other = scores[list(item.question.pair)]
        typed = f"{np.linalg.norm(one - other):.2f}"
        assert lost(paper, {"1": typed}) == {}
        assert lost(paper, {"1": f"{float(typed) + 0.1:.2f}"}) == {"1": "incorrect"}
        unlike_the_key += abs(float(typed) - float(item.question.expected)) > 0.005
    assert unlike_the_key


def test_a_wrong_choice_has_the_cause_that_the_key_prints():
    sheet = tracer.worksheet("sake", questions="update")
    [part] = sheet.handout.papers[0].parts.values()
    marks = [part.mark(str(number)) for number in (1, 2, 3, 4)]
    assert [mark.cause is None for mark in marks] == [mark.points == 2 for mark in marks]
    assert f"{part.answer} " in visible_text(sheet.key.html("ja"))
    assert sum(mark.points for mark in marks) == 2


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        (ObjectPart("o", "", TOWNS, 1), ["newyork", "Ｎｅｗ　Ｙｏｒｋ"], ["York", "東京"]),
        (
            CountPart("n", "", 3),
            ["3", "３個", "3개", "k = 3", "三つ", "세 개"],
            ["2", "두 개", "3.5", "2 or 3"],
        ),
        (ChoicePart("c", "", 1, ["", None, ""]), ["②", "２", "(2)", "② 3.5"], ["1", "22", "①②"]),
        (
            ClustersPart("k", "", TOWNS, [(0, 2), (1,)]),
            ["｛New York｝、｛A,B、東京｝", "New York; 도쿄, A,B"],
            ["{東京, New York}, {A,B}", "{東京, A,B}, {New York}, {New York}"],
        ),
        (
            ClustersPart("k", "", Labels("ABCDE"), [(0, 4), (1, 2, 3)]),
            [
                *(
                    "AEとBCD",
                    "A,EとB,C,D",
                    "AとE、BとCとD",
                    "a,e と b,c,d",
                    "A, E와 B, C, D",
                    "AE・BCD",
                ),
                *("A,E　B,C,D", "A E,B C D", "A E, B C D", "A・E、B・C・D", "AE, BCD 입니다"),
                *("「AE」と「BCD」", "【A,E】【B,C,D】", "「A」と「E」、「B」と「C」と「D」"),
            ],
            ["A, E B, C, D", "ABとCDE", "A,E,B,C,D", "A B,C D E"],
        ),
        (
            NumberPart("d", "", Rational(707, 100)),
            [
                "ｄ＝７．０７",
                "d(D,E)=7.07",
                "7.07。",
                "7。07",
                "7.07です",
                "7.07 입니다",
                "(7+7.14)/2=7.07",
            ],
            ["d=7.7", "7.07=8", "7.07 or 8", "d=7.07=x"],
        ),
        (
            MergePart("m", "", Labels("ABCD"), ((0, 1), (3,)), [((0,), (1,))]),
            ["{A, B}, {D}", "AB+D", "Dと{B,A}", "{A,B,D}"],
            ["A, B", "C, D", "A, C, D"],
        ),
        (
            OrderPart("l", "", Labels("ABCD"), range(4), [((0,), (1,)), ((0, 1), (2,))]),
            ["A, B, C, D", "DCAB", "a→b→c→d", "C B A D"],
            ["A, C, B, D", "ABDC", "ABC", "ABCDD"],
        ),
        (
            NumbersPart.of("g", "", [("x", Rational(7, 3)), ("y", Rational(-1))], Options()),
            ["(7/3, -1)", "2.33 −1", "g1 = （2.3，-1）"],
            ["(-1, 7/3)", "2.33", "2.33, -1, 0"],
        ),
    ],
)
def test_answers_as_students_type_them(part, right, wrong):
    assert [part.mark(text).points for text in right + wrong] == [1] * len(right) + [0] * len(wrong)


def test_a_choice_may_be_given_by_its_value():
    [paper] = papers_of("sake", questions="update,partition")
    update, partition = (item.question.choices for item in paper.items)
    for number, (value, clusters) in enumerate(zip(update, partition, strict=True), start=1):
        members = " / ".join(
            " ".join(paper.items[0].question.objects.stored[row] for row in own)
            for own in clusters.value
        )
        by_value = paper.mark({"1": f"{float(value.value):.2f}", "2": members})
        assert by_value == paper.mark({"1": str(number), "2": str(number)})
    assert paper.parts["1"].mark("77.7") == Mark("unreadable")


@pytest.mark.parametrize(
    ("value", "text", "verdict"),
    [
        (Rational(658, 100), "6,58", "correct"),
        (Rational(658, 100), "d = ６、５８", "correct"),
        (Rational(707, 1000), "0,707", "correct"),
        (Rational(658, 100), "6,59", "incorrect"),
        (Rational(658, 100), "6,5,8", "unreadable"),
        (Rational(2236), "2,236", "correct"),
    ],
)
def test_a_comma_in_a_lone_number_is_its_point(value, text, verdict):
    assert NumberPart("", "", value).mark(text).verdict == verdict


@pytest.mark.parametrize("word", ["全部", "전체", "all"])
def test_the_last_merge_and_no_other_is_of_all(word):
    [paper] = papers_of(LINE, questions="merges")
    assert lost(paper, {"1e": word}) == {}
    assert "1a" in lost(paper, {"1a": word})


def test_the_last_cluster_may_be_the_rest():
    [two], [three] = (papers_of(LINE, questions="cut", k=k) for k in (2, 3))
    assert lost(two, {"1": "A,Bと残り"}) == lost(three, {"1": "C / D / 나머지"}) == {}
    assert lost(two, {"1": "A,Cと残り"}) == {"1": "incorrect"}
