"""Lessons end where SciPy and scikit-learn do, and mark each entry on the way."""

from random import Random

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans

from tests.support.students import answer, cause, right_answer, sitting_of, work
from tracer.engine.linkages import EXACT_METHODS, METHODS
from tracer.errors import InputError
from tracer.metrics import METRICS
from tracer.pages.page import page
from tracer.pages.tutor.screen import Screen
from tracer.tutor.sitting import sit
from tracer.tutor.tasks import NumberTask

POINTS = [[1, 2], [2, 5], [7, 1], [11, 4], [4, 12]]
LINE = [[0], [10], [34], [100]]


def last_table(sitting):
    return [float(number.own) for number in sitting.board().tables[-1].cells.values()]


def below_diagonal(condensed):
    square = squareform(condensed)
    return square[np.tril_indices(len(square), -1)]


@pytest.mark.parametrize("name", [n for n, m in METHODS.items() if m.in_scipy and "." not in n])
def test_rounded_work_ends_at_scipys_cophenetic_matrix(name):
    sitting = work(sitting_of(POINTS, method=name))
    truth = cophenet(linkage(POINTS, METHODS[name].in_scipy))
    assert last_table(sitting) == pytest.approx(below_diagonal(truth))
    assert all(turn.is_unaided for turn in sitting.done)


def test_the_flexible_method():
    sitting = work(sitting_of(LINE, method="flexible"), until="update")
    assert answer(sitting, 0.625 * 34 + 0.625 * 24 - 0.25 * 10) == "correct"


def test_diana_by_its_definition():
    sitting = work(sitting_of([[0], [2], [7], [10]], method="diana"), until="diameter")
    moves = ["10", "19/3", "5", "5", "7", "3"]  # the diameter, the means, and the last leaves
    moves += ["-5.5", "-4.5", "3", "2", "-6.5", "-4.5", "none"]
    assert [answer(sitting, text) for text in moves] == ["correct"] * len(moves)
    assert last_table(work(sitting)) == [2, 10, 10, 10, 10, 3]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "maximum", "canberra", "mahalanobis"])
def test_distances_alone(metric):
    sitting = work(sitting_of(POINTS, "distances", metric=metric))
    truth = pdist(POINTS, METRICS[metric].in_scipy)
    assert last_table(sitting) == pytest.approx(below_diagonal(truth))


def test_kmeans_ends_where_scikit_learn_does():
    sitting = work(sitting_of("customers"))
    points = sitting.lesson.points.cells.astype(float)
    truth = KMeans(2, init=points[1:3], n_init=1).fit(points)
    assert list(sitting.board().played.clusters) == truth.labels_.tolist()
    assert float(sitting.last.outcome.true) == pytest.approx(truth.inertia_)


@pytest.mark.parametrize(("pair", "new_row"), [("0-1", "2"), ("1-2", "2")])
def test_either_choice_at_a_tie_is_followed(pair, new_row):
    sitting = sitting_of([[0], [1], [2], [9]], method="complete")
    sitting.play("skip")
    assert answer(sitting, pair) == answer(sitting, "1") == answer(sitting, new_row) == "correct"
    assert answer(sitting, {"0-1": "9", "1-2": "8"}[pair]) == "correct"


def test_a_slip_is_carried_forward_and_counted_once():
    sitting = sitting_of(LINE, method="average")
    sitting.play("skip")
    assert answer(sitting, "0-1", "10", "28") == "incorrect"  # it is 29
    sitting.play("keep")
    assert answer(sitting, "95", "0-2") == "correct"
    assert answer(sitting, "28") == "carried"
    skills = work(sitting).skills
    assert (skills["updates"], skills["cophenetic"]) == ((2, 3), (6, 6))


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(√37+√41)/2", "correct"),
        ("6.24", "correct"),
        ("６．２", "correct"),
        ("6.25", "correct"),
        ("6.26", "incorrect"),
        ("6", "incorrect"),
    ],
)
def test_exact_and_rounded_entries(text, verdict):
    """6.25 is the mean of 6.1 and 6.4, which the student wrote."""
    sitting = sitting_of(POINTS[:3], method="average")
    assert answer(sitting, "3.2", "6.1", "6.4", "0-1", "3.2") == "correct"
    assert answer(sitting, text) == verdict


def test_standard_scores_may_be_rounded_first():
    scores = np.round((POINTS - np.mean(POINTS, 0)) / np.std(POINTS, 0, ddof=1), 2)
    sitting = sitting_of(POINTS, method="ward", standardize="columns")
    for square in below_diagonal(pdist(scores, "sqeuclidean")):
        assert answer(sitting, f"{square / 2:.2f}") == "correct"


@pytest.mark.parametrize(
    ("method", "until", "text", "expected"),
    [
        ("single", "distance", "10", ["scale"]),
        ("single", "distance", "4", ["other-metric"]),
        ("single", "distance", "7.62", ["edit", "sign"]),  # √((1 + 2)² + (2 + 5)²)
        ("single", "distance", "3", ["too-few-digits"]),
        ("single", "distance", "3.1", ["truncated"]),
        ("single", "distance", "77", ["unknown"]),
        ("ward", "distance", "10", ["scale"]),
        ("ward", "height", "5", ["scale"]),
        ("ward", "update", "27.67", ["wrong-sign"]),  # (2 × 18.5 + 2 × 20.5 + 5) / 3
        ("ward", "update", "26", ["dropped-term"]),
        ("single", "update", "6.40", ["other-method"]),
        ("complete", "pair", "2-4", ["farthest"]),
        ("complete", "pair", "2-3", ["wrong"]),
        ("average", "cophenetic", "9.17", ["other-merge"]),
    ],
)
def test_causes(method, until, text, expected):
    sitting = sitting_of(POINTS, method=method)
    if until != "distance":
        sitting.play("skip")
    work(sitting, until)
    if until == "cophenetic":
        text = f"{linkage(POINTS, method)[-1, 2]:.2f}"
    assert cause(sitting, text)[: len(expected)] == expected


def test_the_sizes_left_out():
    sitting = sitting_of(LINE, method="average")
    sitting.play("skip")
    answer(sitting, "0-1", "10", "29", "95", "0-2", "29")
    assert cause(sitting, str((95 + 66) / 2)) == ["sizes-ignored"]


def test_causes_in_kmeans():
    sitting = sitting_of("customers")
    assert cause(sitting, "2.24") == ["rooted"]
    assert cause(work(sitting, "centre"), "4") == ["undivided"]
    assert cause(work(sitting, "square"), "5") == ["old-centre"]
    assert cause(work(sitting, "stop"), "stop") == ["early"]


def shown(sitting, lang="en"):
    context = {"scores": {}, "offers": {}, "fault": None}
    return page("tutor/screen.html", lang, s=Screen(sitting), **context)


def test_only_the_last_hint_gives_the_value():
    sitting = sitting_of(LINE, method="average")
    sitting.play("skip")
    answer(sitting, "0-1", "10", "29", "95", "0-2", "29", "80.5")
    for _ in range(4):
        assert "85.33" not in shown(sitting)
        assert "fill" not in sitting.offered
        sitting.play("hint")
    assert "85.33" in shown(sitting)
    sitting.play("fill")
    assert sitting.skills["updates"] == (2, 3)


def test_an_exam_gives_nothing_away_until_the_end():
    lesson = sitting_of(LINE, method="average").lesson
    moves = ["hint", "skip", "answer 10", "answer 43", "answer 42", "undo"]
    sitting = sit(lesson, moves, is_exam=True)
    assert sitting.moves == ["answer 10", "answer 43"]
    assert not any(word in shown(sitting) for word in ("judged ", "slipped", "Hint"))
    sitting.play("end")
    assert sitting.skills["distances"] == (1, 6)
    assert shown(sitting).count("judged incorrect") == 1


@pytest.mark.parametrize("text", ["", "x", "NA", "1/0", "√-1", "9" * 61, "1e40", "1e-40", "<b>"])
def test_what_is_no_number_is_not_counted(text):
    sitting = sitting_of(POINTS)
    with pytest.raises(InputError):
        sitting.play(f"answer {text}")
    assert not sitting.moves
    assert not sitting.turn.answers


@pytest.mark.parametrize(
    ("source", "topic", "options", "key"),
    [
        ("towns", "distances", {}, "no-table"),
        ("towns", "kmeans", {}, "no-points"),
        ("customers", "kmeans", {"algorithm": "hartigan"}, "algorithm"),
    ],
)
def test_refusals(source, topic, options, key):
    with pytest.raises(InputError) as refusal:
        sitting_of(source, topic, **options)
    assert refusal.value.cause.key == f"tutor.error.{key}"


@pytest.mark.parametrize(
    ("source", "topic", "options"),
    [(POINTS[:4], "tree", {"method": name}) for name in EXACT_METHODS]
    + [(POINTS[:4], "tree", {"method": "ward", "scale": s}) for s in ("cumulative", "r2")]
    + [(POINTS[:3], "distances", {"metric": name}) for name in ("cosine", "minkowski", "gower")]
    + [(POINTS, "kmeans", {"standardize": "columns"}), ("local-optimum", "kmeans", {})]
    + [(name, "tree", {}) for name in ("baskets", "species", "quizzes")],
)
def test_no_run_of_mistakes_leaves_a_student_stuck(source, topic, options):
    random = Random(str(options))
    sitting = sitting_of(
        source, topic, **options | {"power": 3} if "minkowski" in options.values() else options
    )
    while turn := sitting.turn:
        task, lang = turn.task, random.choice(["ja", "ko"])
        if len(sitting.moves) < 150 and random.random() < 0.3:
            wild = (
                ["0", "-3", "√2+√3", "12.5", "1e9"]
                if isinstance(task, NumberTask)
                else task.choices
            )
            answer(sitting, random.choice(list(wild)))
            assert shown(sitting, lang)
            sitting.play(random.choice(["keep", "hint"]))
        else:
            for _ in range(4):
                sitting.play("hint")
            assert shown(sitting, lang).count('class="rung"') == len(task.rungs())
            assert answer(sitting, right_answer(task)) != "incorrect"
    assert sit(sitting.lesson, sitting.moves).skills == sitting.skills
    assert shown(sitting)


def test_a_height_that_is_copied_from_the_matrix_is_put_down_to_that():
    # d_ward = 1/2, which is also half the height 1.
    sitting = work(sitting_of([[0], [1], [5]], method="ward"), until="height")
    assert answer(sitting, "0.5") == "incorrect"
    [sentence] = sitting.last.task.cause("0.5").words
    assert sentence.facts["used"].text == "d_{ward}"


@pytest.mark.parametrize("text", ["(7+11)/2", "4+5", "４＋５"])
def test_arithmetic_is_to_be_worked_out(text):
    with pytest.raises(InputError, match="Work it out"):
        answer(sitting_of(POINTS), text)
