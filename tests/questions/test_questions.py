from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

import tracer
from tests.support.papers import papers_of
from tracer.errors import InputError
from tracer.handouts.handout import make_handout
from tracer.options import QUESTIONS
from tracer.questions import QUESTION_KINDS, compatible_groups

LINE = [["", "x"], ["A", 0], ["B", 1], ["C", 2], ["D", 3]]


def exercises(*sources, **options):
    return [e for paper in make_handout(sources, options).papers for e in paper.exercises]


def kinds(exercise):
    return [question.kind for question in exercise.questions]


def refusal(*sources, **options):
    with pytest.raises(tracer.InputError) as raised:
        exercises(*sources, **options)
    return raised.value.cause.key.removeprefix("worksheet.")


def test_every_declared_kind_can_be_set():
    assert set(QUESTION_KINDS) == set(QUESTIONS)


def test_kinds_that_do_not_apply_are_skipped():
    sake, scores, towns, customers = map(kinds, exercises("sake", "scores", "towns", "customers"))
    assert sake == scores == ["distance", "update", "dendrogram", "cut"]
    assert towns == ["update", "dendrogram", "cut"]
    assert customers == ["kmeans"]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("scores", {"questions": "ward-scales"}, "unsuited.not-ward"),
        ("towns", {"questions": "distance"}, "unsuited.no-table"),
        ("sake", {"method": "diana", "questions": "update"}, "error.divides"),
        ("sake", {"methods": "diana,single"}, "unsuited.splits"),
        ("sake", {"questions": "partition", "k": 1}, "unsuited.choices"),
        ("sake", {"questions": "cut,read"}, "error.gives-away"),
        ("towns", {"questions": "kmeans"}, "unsuited.no-points"),
        ("shops", {"questions": "kmeans"}, "unsuited.no-points"),
        ("customers", {"start": "1,1;90,90"}, "unsuited.empty"),
        ("inversion", {"questions": "cut", "cut": 7.5}, "unsuited.cut-across-inversion"),
        ("inversion", {"questions": "match", "methods": "centroid"}, "unsuited.methods"),
        (LINE, {"questions": "cut", "method": "single"}, "unsuited.no-gap"),
        (LINE, {"questions": "leaves", "method": "single"}, "unsuited.flat"),
        (LINE, {"questions": "match", "methods": "average,mcquitty"}, "unsuited.alike"),
        ("sake", {"questions": "match,cophenetic"}, "error.gives-away"),
        ("sake", {"questions": "match,leaves"}, "error.gives-away"),
        ("sake", {"method": "fast-ward"}, "error.floating"),
        ("sake", {"size": 7}, "error.needs-fresh"),
        (LINE[:3], {}, "error.size"),
        (np.arange(26).reshape(13, 2) ** 2, {}, "error.size"),
    ],
)
def test_what_cannot_be_set_is_refused_with_its_reason(source, options, cause):
    assert refusal(source, **options) == cause


def test_an_option_for_reading_needs_data():
    assert refusal(exclude="A") == "error.needs-input"


def test_a_printed_tree_shares_its_data_with_no_question_about_that_tree():
    for count in (1, 2, 3, len(QUESTIONS)):
        for asked in combinations(QUESTIONS, count):
            groups = compatible_groups(asked)
            assert sorted(kind for group in groups for kind in group) == sorted(asked)
            for group in map(set, groups):
                about_trees = group - {"distance", "kmeans", "converge", "concept"}
                assert not group & {"read", "match", "leaves"} or len(about_trees) == 1


def test_on_fresh_data_every_kind_can_stand_on_one_paper():
    parts = exercises(questions=QUESTIONS, seed=2)
    asked = sorted(kind for part in parts for kind in kinds(part))
    assert asked == sorted(set(QUESTIONS) - {"merges"})  # which the dendrogram includes
    assert len({part.problem.data.data for part in parts}) == 4
    assert [part.problem.name for part in parts] == [f"quiz-2-{part}" for part in (1, 2, 3, 4)]


@pytest.mark.parametrize("method", ["ward", "single", "complete", "average", "centroid"])
def test_one_choice_is_right_and_its_place_tells_nothing(method):
    places, ranks = Counter(), Counter()
    for exercise in exercises(questions="update", method=method, variants=80, seed=4):
        [question] = exercise.questions
        printed = [round(float(choice.value), question.places) for choice in question.choices]
        [right] = [i for i, choice in enumerate(question.choices) if choice.cause is None]
        assert question.choices[right].value == question.update.result
        assert len(set(printed)) == len(printed) >= 3
        assert all(abs(x / printed[right] - 1) > 0.019 for x in printed if x != printed[right])
        places[right] += 1
        ranks[sorted(printed).index(printed[right])] += 1
    assert len(places) == 4
    assert max(places.values()) <= 32
    assert len(ranks) > 1


def test_wrong_choices_are_what_their_mistakes_give():
    data = [["", "x"], ["A", 0], ["B", 6], ["C", 15]]  # d_ward: AB 18, AC 112.5, BC 40.5
    expected = {
        None: {96},
        "wrong-sign": {108},
        "dropped-term": {102},
        "unsquared": {14, 7},
        "other-scale": {round(192**0.5, 6), 192},
    }
    seen = set()
    for seed in range(20):
        [[question]] = (e.questions for e in exercises(data, questions="update", seed=seed))
        for choice in question.choices:
            if choice.cause in expected:
                assert round(float(choice.value), 6) in expected[choice.cause]
                seen.add(choice.cause)
    assert seen >= {None, "wrong-sign", "dropped-term", "unsquared"}


def test_another_method_on_squared_distances_is_not_squared_again():
    data = [["", "x"], ["A", 0], ["B", 6], ["C", 15]]  # D²: AC 225, BC 81
    offered = {
        (choice.explanation.text("en").removeprefix("Worked by "), choice.value)
        for seed in range(20)
        for exercise in exercises(data, questions="update", metric="sqeuclidean", seed=seed)
        for choice in exercise.questions[0].choices
        if choice.cause == "other-method"
    }
    assert offered
    assert offered <= {
        ("single linkage", 81),
        ("complete linkage", 225),
        ("average linkage", 153),
        ("the centroid method", 144),
    }


def test_the_leaves_can_be_filled_in_one_way_only():
    for exercise in exercises(questions="leaves", size=6, variants=12, seed=1):
        [question], hierarchy = exercise.questions, exercise.printed.hierarchy
        drawn = hierarchy.linkage[:, 2][question.tree.joining_steps()] * (1 - np.eye(6))
        true = squareform(cophenet(linkage(hierarchy.dataset.objects.points(), "ward")))
        fits = []
        for filling in permutations(question.hidden):
            rows = np.arange(6)
            rows[question.hidden] = filling
            fits += [list(filling)] * bool(np.allclose(true[np.ix_(rows, rows)], drawn))
        assert fits == [question.hidden]


def test_variants_of_a_problem_keep_its_shape():
    handout = make_handout(["tie", "species"], {"variants": 3, "seed": 1})
    assert [note.key for note in handout.notes] == ["worksheet.note.modelled"]
    for paper in handout.papers:
        tie, species = (exercise.printed.hierarchy for exercise in paper.exercises)
        assert (tie.method.name, tie.dataset.given.cells.shape) == ("complete", (5, 1))
        assert any(merge.ties for merge in tie.trace.merges)
        assert (species.method.name, species.options.data_format) == ("mcquitty", "distances")
        assert not species.problem.credit


@pytest.mark.parametrize(
    "options",
    [
        {"standardize": "rows"},
        {"standardize": "columns", "robust": True},
        {"standardize": "columns", "metric": "manhattan", "method": "average"},
    ],
)
def test_preparation_beyond_hand_calculation_is_done_for_the_student(options):
    [exercise] = exercises("sake", **options)
    printed, whole = exercise.printed.hierarchy, tracer.solve("sake", **options)
    assert exercise.printed.measured
    assert all(10**7 % cell.denominator == 0 for cell in printed.dataset.given.cells.flat)
    assert printed.linkage.round(2).tolist() == whole.linkage.round(2).tolist()


def test_a_start_that_may_be_values_or_rows_is_refused():
    with pytest.raises(InputError) as refusal:
        papers_of([[2], [4], [10], [12], [3]], start="2,4")
    assert refusal.value.cause.key == "kmeans.error.values-or-rows"
