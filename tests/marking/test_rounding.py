"""Right work that is rounded along the way."""

import random
from dataclasses import replace

import pytest

from benchmarks.marking import problem
from benchmarks.students import METHODS, Habit, habits, scales, write
from tests.support.answers import SAKE_STUDENT, lettered, marked, matrix_text, sake_cells
from tests.support.papers import papers_of
from tests.support.students import answer, right_answer, sitting_of
from tracer.export.marks import marking_document
from tracer.pages.feedback.answer import feedback_page
from tracer.reading.problem import Content

POINTS = ",x,y\nA,1,5\nB,2,3\nC,4,7\nD,6,2\nE,9,3"


def by_hand(first="2.24", last="6.17", **options):
    """The last height is 6.1629…, and 6.17 from matrices of two decimals."""
    answer = lettered(first, "4.04 4.04", f"{last} " * 3, f"{last} " * 3 + "3.16")
    return marked(answer, POINTS, data_format="table", method="average", **options)


def test_two_decimals_throughout_are_correct_with_a_remark():
    for last, rounded in (("6.17", True), ("6.16", False)):
        marking = by_hand(last=last)
        document = marking_document(marking)
        assert (document["verdict"], document["rounded"]) == ("correct", rounded)
        assert ("rounded along the way" in feedback_page(marking, "en")) == rounded
    assert by_hand(last="6.18").verdict == by_hand(last="6.15").verdict == "incorrect"


@pytest.mark.parametrize("options", [{"digits": 2}, {"tolerance": "0.005"}])
def test_a_teacher_can_rule_it_out(options):
    marking = by_hand(**options)
    assert (marking.verdict, marking.rounded) == ("incorrect", False)
    assert marking.causes[0] == "early-rounding"


def test_a_root_among_rounded_cells_must_be_exact():
    assert by_hand(first="√5=2.24").verdict == "correct"
    assert by_hand(first="√(501/100)").verdict == "incorrect"


@pytest.mark.parametrize("method", METHODS)
def test_every_habit_on_every_scale(method):
    for habit in habits(replace(SAKE_STUDENT, method=method), 1):
        if habit.squares or habit.centres:  # tried below, on other problems
            continue
        for scale in scales(method):
            cells = sake_cells(1, method=method, scale=scale, habit=habit)
            if all(len(text.partition(".")[2]) == 1 for text in cells.values()):
                assert marked(cells, method=method).verdict == "correct", (habit, scale)


def test_fewer_decimals_than_the_answer_shows_are_a_mistake():
    marking = marked(sake_cells(2, habit=Habit(1, "D", None)))
    assert (marking.verdict, marking.causes[0]) == ("incorrect", "early-rounding")


def test_one_significant_digit_is_too_few_for_the_working_too():
    assert marked(lettered("2", "4 4"), lettered("√5", "√13 √17"), method="single").wrong


def of_points(points, *rows, **options):
    lines = (f"{label},{point}" for label, point in zip("ABCD", points.split(), strict=True))
    return marked(lettered(*rows), "\n".join([",x,y", *lines]), data_format="table", **options)


@pytest.mark.parametrize(
    ("points", "rows", "options"),
    [
        (
            "6,7 0,8 0,7 0,4",
            ("2.08", "2.08 0.58", "2.64 2.64 2.64"),
            {"method": "complete", "standardize": "columns"},
        ),
        ("0,1 7,6 4,7 7,9", ("57.05", "57.05 6.17", "57.05 4.50 6.17"), {}),
        ("5,7 7,1 9,9 5,9", ("9.02", "4.75 9.02", "2.00 9.02 4.75"), {}),
    ],
    ids=["standard scores", "centroids", "three significant digits"],
)
def test_what_else_may_be_rounded(points, rows, options):
    marking = of_points(points, *rows, **options)
    assert (marking.verdict, marking.rounded) == ("correct", True)
    strictly = of_points(points, *rows, digits=2, scale=marking.scale, **options)
    assert (strictly.verdict, strictly.causes[0]) == ("incorrect", "early-rounding")
    assert "gives the whole answer" in feedback_page(strictly, "en")


@pytest.mark.parametrize("method", ["complete", "average", "centroid", "median", "ward"])
@pytest.mark.parametrize("standardized", [False, True])
def test_simulated_students_with_any_habit(method, standardized):
    rng = random.Random(f"{method} {standardized}")
    for number in range(12):
        right = problem(number, rng)
        right = replace(right, method=method, metric="euclidean", standardized=standardized)
        habit = rng.choice([*habits(right, 2), *habits(right, 4, significant=True)])
        heights = replace(right, habit=habit).work(rng)
        cells = {c: write(h, habit.decimals(h), rng) if h else "0" for c, h in heights.items()}
        labels = "ABCDEFGHIJ"[: len(right.rows)]
        rows = [",".join([x, *map(str, row)]) for x, row in zip(labels, right.rows, strict=True)]
        header = ",".join(["", *"xyz"[: len(right.rows[0])]])
        options = {"method": method, "standardize": "columns" if standardized else "none"}
        data = "\n".join([header, *rows])
        marking = marked(matrix_text(cells, labels), data, data_format="table", **options)
        assert marking.verdict == "correct", (right, habit)


def test_work_in_whole_numbers_needs_three_digits():
    # The last height is 21.33…, and (2 × 21 + 23)/3 = 21.67 once 20.5 is written as 21.
    def last(height, more=0):
        rows = [(10,), (12, 12), (20, 21, 23)]
        distances = lettered(*(" ".join(str(d + more) for d in row) for row in rows))
        answer = lettered(f"{10 + more}", f"{12 + more} " * 2, f"{height + more} " * 3)
        return marked(answer, distances, method="average")

    assert last(21).verdict == "correct"
    assert (last(22).verdict, "early-rounding" in last(22).causes) == ("incorrect", True)
    assert (last(22, more=100).verdict, last(22, more=100).rounded) == ("correct", True)


def test_rounding_may_change_which_pair_is_nearest():
    # A–B is the nearer, but both it and B–C are 2.24 to two decimals.
    distances = lettered("2.236", "4 2.244")
    assert marked(lettered("3.12", "3.12 2.24"), distances, method="average").rounded


def test_nothing_is_replayed_for_an_answer_that_is_far_off(monkeypatch):
    made = []
    for habit in ("rounded_workings", "rounded_coordinates"):
        monkeypatch.setattr(f"tracer.marking.rounded_work.{habit}", lambda *a: made.append(a) or [])
    assert (by_hand(last="6.57").verdict, made) == ("incorrect", [])
    by_hand(last="6.18")
    assert made


def test_heights_that_are_padded_with_zeros_were_rounded_too_early():
    # √0.5 = 0.707, and then the mean of √4.5 and √2 = 1.768.
    points = ",x,y\nA,0,0\nB,0.5,0.5\nC,1.5,1.5"
    marking = marked(lettered("0.70", "1.80 1.80"), points, data_format="table", method="average")
    assert (marking.causes, marking.explanations[0].wording) == (["early-rounding"], "heights")


def test_work_may_be_rounded_throughout_as_a_key_is():
    # To two decimals, (5.004 + 5.005)/2 = 5.0045 is (5.00 + 5.01)/2, and so 5.01.
    distances = lettered("0.7071", "5.004 5.005", "20 20 20")
    for height, verdict in (("5.01", "correct"), ("5.02", "incorrect")):
        written = lettered("0.707", f"{height} {height}", "20.00 20.00 20.00")
        assert marked(written, distances, method="average").verdict == verdict


def test_the_sheet_the_tutor_and_check_take_the_same_distances():
    options = {"data_format": "table", "method": "single", "standardize": "columns"}
    source = Content("points.csv", POINTS.encode())
    [paper] = papers_of(source, questions="distance", **options)
    a, b = paper.items[0].question.pair
    sitting, true = sitting_of(source, "distances", **options), paper.parts["1"].expected
    for _ in range(b * (b - 1) // 2 + a):
        answer(sitting, right_answer(sitting.turn.task))
    verdicts = set()
    for text in (f"{float(true) + off / 100:.2f}" for off in range(-4, 5)):
        rows = [[text if (j, i) == (a, b) else "?" for j in range(i)] for i in range(1, 5)]
        working = marked(lettered(*map(" ".join, rows)), POINTS, answer="working", **options)
        on_the_sheet = paper.parts["1"].mark(text).verdict
        assert on_the_sheet == sitting.turn.task.judge(text)[0]
        assert on_the_sheet == ("incorrect" if working.wrong else "correct")
        verdicts.add(on_the_sheet)
    assert verdicts == {"correct", "incorrect"}
