import random
from decimal import Decimal

import pytest

from benchmarks.marking import NO_CAUSE, outcomes
from benchmarks.students import METHODS, Student, scales
from tests.support.answers import SAKE, lettered, marked, matrix_text, sake_cells
from tracer.cli.verdict import short_form
from tracer.errors import InputError
from tracer.marking.marker import Marker
from tracer.marking.mistakes import known_mistakes
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.problem import load

TIE = lettered("1", "1 1", "2 2 6")


def with_height(cells, old, new):
    assert old in cells.values()
    return {cell: new if text == old else text for cell, text in cells.items()}


def test_simulated_answers_get_the_independent_judges_verdict_and_their_cause():
    every = list(outcomes(problems=40, seed=7))
    assert [o for o in every if (o.verdict == "correct") != o.right] == []
    assert all(o.right for o in every if o.injected == "none")  # the judge is sound too
    assert sum(o.right for o in every if o.injected == "rounded") > 50
    assert {o.verdict for o in every} == {"correct", "incorrect"}
    changed = [o for o in every if not o.right and o.injected not in NO_CAUSE]
    assert len(changed) > 300
    assert sum(o.injected in o.causes for o in changed) >= 0.99 * len(changed)
    assert sum([o.injected] == o.causes[:1] for o in changed) >= 0.95 * len(changed)


@pytest.mark.parametrize("scale", scales("ward"))
def test_each_of_wards_scales_is_right_unless_one_was_asked_for(scale):
    cells = sake_cells(scale=scale)
    assert (marked(cells).verdict, marked(cells).scale) == ("correct", scale)
    assert marked(cells, scale=scale).verdict == "correct"
    refused = marked(cells, scale="half" if scale == "distance" else "distance")
    assert (refused.verdict, refused.causes, refused.scale) == ("incorrect", ["other-scale"], scale)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", ["squared", "half"])
def test_a_scale_that_books_do_not_use_is_right_only_if_asked_for(method, scale):
    cells = sake_cells(method=method, scale=scale)
    assert marked(cells, method=method, scale=scale).verdict == "correct"
    marking = marked(cells, method=method)
    if scale == "squared" and method in ("ward", "centroid", "median"):
        assert (marking.verdict, marking.scale) == ("correct", scale)
    else:
        assert (marking.verdict, marking.scale) == ("incorrect", scale)
        assert marking.causes == ["other-scale"]


@pytest.mark.parametrize(
    ("method", "habits", "options", "cause"),
    [
        ("complete", {"scale": "squared"}, {}, "other-scale"),
        ("centroid", {"scale": "squared"}, {"scale": "distance"}, "other-scale"),
        ("ward", {"scale": "ward"}, {"scale": "root-ward"}, "other-scale"),
        ("average", {"prepare": lambda d: d * d}, {}, "other-metric"),
    ],
)
def test_a_forgotten_root_is_named(method, habits, options, cause):
    marking = marked(sake_cells(method=method, **habits), method=method, **options)
    assert (marking.verdict, marking.causes[0]) == ("incorrect", cause)
    assert short_form(marking)[-1].text("en") == "Likely cause: The root was not taken"


@pytest.mark.parametrize("slip", [(7, 3), None], ids=["carried", "not carried"])
def test_a_slip_in_the_first_merge_is_found_on_its_own_scale(slip):
    data = ",x,y\nA,3,8\nB,2,3\nC,4,0\nD,0,1\nE,1,3"
    rows = tuple(tuple(map(Decimal, row.split(",")[1:])) for row in data.split()[1:])
    # B–E is the seventh value written, and its d_ward is 0.5.
    student = Student(rows, "ward", scale="ward", slip=slip)
    cells = {cell: f"{h:.2f}" for cell, h in student.work(random.Random(0)).items()}
    marking = marked(matrix_text(cells | {(1, 4): "1.5"}, "ABCDE"), data, data_format="table")
    assert (marking.scale, marking.causes, marking.first_wrong) == ("ward", ["slip"], 0)


def test_what_r_prints_is_right(rscript):
    printed = rscript("""
        x <- matrix(c(10, 10, 10, 8, 9, 6, 7, 8, 6, 7), ncol = 2, byrow = TRUE,
                    dimnames = list(1:5, NULL))
        for (m in c("complete", "average", "mcquitty", "ward.D2", "ward.D")) {
          cat("@", m, "\\n", sep = ""); print(cophenetic(hclust(dist(x), m)))
        }""")
    answers = [part.split("\n", 1) for part in printed.split("@")[1:]]
    verdicts = [marked(text, "scores", method=method).verdict for method, text in answers]
    assert verdicts == ["correct"] * 5


@pytest.mark.parametrize(
    ("habits", "cause", "step", "following"),
    [
        ({"beta_times": -1}, "wrong-sign", 3, 11),
        ({"beta_times": 0}, "dropped-term", 3, 11),
        ({"sized": False}, "sizes-ignored", 5, 0),
        ({"method": "ward.D"}, "unsquared", 3, 11),
        ({"prepare": lambda d: d * d}, "squared-twice", 3, 11),
        ({"method": "complete"}, "other-method", 3, 9),
        ({"metric": "manhattan"}, "other-metric", 1, 14),
        ({"standardized": True}, "other-standardization", 1, 14),
        ({"prepare": lambda d: round(d, 1)}, "early-rounding", 1, 14),
        ({"slip": (16, 1.1)}, "slip", 3, 9),
    ],
)
def test_the_cause_the_first_wrong_step_and_what_follows(habits, cause, step, following):
    marking = marked(sake_cells(3, **habits))
    assert (marking.verdict, marking.causes[0]) == ("incorrect", cause)
    assert (marking.first_wrong + 1, len(marking.following)) == (step, following)


def test_the_farthest_pair_gives_an_inverted_tree_and_no_triple():
    marking = marked(sake_cells(method="complete", pick=max), method="complete")
    assert (marking.causes, marking.first_wrong, marking.triple) == (["farthest-pair"], 0, None)


def test_a_slip_is_solved_for_even_though_it_never_appears_in_the_answer():
    # A–B is written as 9 for 1, so B joins C; 9 survives only inside the mean (9 + 5)/2.
    marking = marked(lettered("7", "7 2"), lettered("1", "5 2"), method="average")
    slip = next(e.slip for e in marking.explanations if e.slip)
    assert (slip.entry[:2], slip.value) == (((0,), (1,)), 9)


def test_two_mistakes_name_no_cause():
    marking = marked(with_height(sake_cells(beta_times=-1), "7.12", "7.92"))
    assert (marking.verdict, marking.causes, marking.first_wrong) == ("incorrect", [], 1)


def test_causes_that_spoil_only_what_is_written():
    right = sake_cells(1)
    assert marked(right, digits=2).causes == ["too-few-digits"]
    assert (
        marked({cell: text[:-1] for cell, text in sake_cells(3).items()}).causes[0] == "truncated"
    )
    assert marked(right | {(2, 4): "8.0"}).causes == ["raw-distance"]
    one_height = marked(with_height(sake_cells(), "7.12", "9.12"))
    assert (one_height.causes, one_height.explanations[0].wording) == (["slip"], "height")


def test_overlooking_the_least_value():
    answer = lettered("3", "3 2", "20 20 20")
    marking = marked(answer, lettered("1", "5 2", "20 20 20"), method="average")
    assert (marking.causes, marking.first_wrong) == (["wrong-pair"], 0)


def test_a_merge_made_too_early_is_the_first_wrong_one():
    marking = marked(with_height(sake_cells(), "15.63", "10.63"))
    assert marking.first_wrong == 2  # the right third merge has no wrong cell


def test_a_matrix_that_is_no_tree_gets_three_objects_and_no_guess():
    marking = marked(sake_cells() | {(2, 4): "19.00", (1, 5): "18.00"})
    assert (marking.wrong, marking.causes, marking.own) == ({(2, 4), (1, 5)}, [], None)
    assert marking.wrong.intersection(marking.triple.cells)


@pytest.mark.parametrize("cell", sake_cells())
def test_one_miscopied_cell_has_a_cause(cell):
    marking = marked(sake_cells() | {cell: "19.00"})
    assert (marking.wrong, marking.causes) == ({cell}, ["slip"])
    alone = list(sake_cells().values()).count(sake_cells()[cell]) == 1
    assert (marking.explanations[0].topic == "miscopied") != alone


def test_the_two_triangles_must_agree_unless_one_is_padding():
    right = sake_cells()
    marking = marked(right | {(1, 0): "12.94"})
    assert (marking.wrong, marking.asymmetric) == ({(0, 1)}, {(0, 1)})
    assert marked(right | {(1, 0): "12.6"}).verdict == "correct"
    assert (
        marked({(j, i): v for (i, j), v in right.items()} | dict.fromkeys(right, "0")).wrong
        == set()
    )
    assert marked(right | {(3, 3): "1"}).wrong == {(3, 3)}


def test_blanks_make_it_incomplete_and_the_rest_is_still_marked():
    marking = marked(sake_cells() | {(0, 3): ""})
    assert (marking.verdict, marking.blank, marking.wrong) == ("incomplete", ((0, 3),), set())
    marking = marked(sake_cells(beta_times=-1) | {(0, 3): ""})
    assert (marking.verdict, marking.causes) == ("incomplete", ["wrong-sign"])


@pytest.mark.parametrize(
    ("last", "verdict", "prefer"),
    [("4", "correct", ()), ("3", "correct", ((0, 2),)), ("5", "incorrect", ())],
)
def test_a_choice_at_a_tie_that_shows_only_later(last, verdict, prefer):
    marking = marked(lettered("1", "1 1", f"{last} {last} {last}"), TIE, method="mcquitty")
    assert (marking.verdict, marking.prefer) == (verdict, prefer)


def test_a_spent_budget_is_undecided_unless_three_objects_decide():
    assert marked(lettered("1", "1 1", "3 3 3"), TIE, 0, method="mcquitty").verdict == "undecided"
    assert marked(lettered("1", "1 1", "3 3 7"), TIE, 0, method="mcquitty").verdict == "incorrect"


def test_a_valid_choice_at_a_tie_is_not_blamed_for_a_later_slip():
    problem = lettered("1", "2 1", "9 8 7")
    marking = marked(lettered("2", "2 1", "8.5 8.5 8.5"), problem, method="complete")
    assert (marking.first_wrong, marking.prefer) == (2, ((1, 2),))


@pytest.mark.parametrize("method", ["single", "complete", "average", "mcquitty", "ward"])
def test_many_equidistant_objects_are_decided(method):
    rows = ["1 " * k for k in range(1, 14)]
    problem = lettered(*rows)
    assert marked(problem, problem, method=method).verdict == "correct"
    assert marked(lettered(*rows[:-1], "2 " * 13), problem, method=method).verdict == "incorrect"


def test_an_inversion_is_right_where_the_method_gives_one():
    problem = lettered("2", "2.1 2.1")  # the centroid of A and B is √3.41 from C
    assert marked(lettered("2", "1.85 1.85"), problem, method="centroid").verdict == "correct"
    assert marked(lettered("2", "1.55 1.55"), problem, method="centroid").triple is None


def sake_by(method):
    return Marker(cluster_problem(load("sake", {"method": method}))[0]).causes.neighbours


def test_a_mistake_is_replayed_only_where_it_can_be_made():
    def causes(method):
        return {m.cause for m in known_mistakes(sake_by(method))}

    anywhere = {"other-method", "other-metric", "other-standardization", "early-rounding"}
    assert causes("single") == anywhere
    assert causes("complete") == anywhere | {"farthest-pair"}
    assert "first-matrix" in causes("ward")
    assert causes("average") == anywhere | {"sizes-ignored"}


def test_a_mistakes_trace_is_what_a_student_who_makes_it_gets():
    (mistake,) = known_mistakes(sake_by("ward"), "wrong-sign")
    heights = {f"{float(2 * merge.value) ** 0.5:.3f}" for merge in mistake.replay.trace().merges}
    assert heights == set(sake_cells(3, beta_times=-1).values())


def test_the_order_of_the_labels_does_not_matter():
    order = random.Random(1).sample(range(6), 6)
    cells = {(order.index(i), order.index(j)): text for (i, j), text in sake_cells().items()}
    assert marked(matrix_text(cells, [SAKE[row] for row in order])).verdict == "correct"


def test_too_many_objects_are_refused():
    rows = [[k * k] for k in range(101)]
    with pytest.raises(InputError, match="101 objects"):
        Marker(cluster_problem(load(rows, {"method": "single"}))[0])


def test_an_original_distance_is_a_likelier_cause_than_too_few_digits():
    # A–C is 7, and the height is 7.5.
    answer = matrix_text({(0, 1): "2", (2, 3): "3", (0, 2): "7"}, "ABCD")
    marking = marked(answer, lettered("2", "7 5", "10 8 3"), method="average")
    assert marking.causes[0] == "raw-distance"


def test_the_square_of_a_root_is_not_read_as_a_longer_decimal():
    assert marked(lettered("√1.5²", "4 4"), lettered("1.5", "4 5"), method="single").wrong == set()


@pytest.mark.parametrize("asked", ["distance", "squared", "half", "ward", "cumulative", "r2"])
@pytest.mark.parametrize("padding", ["", "0"])
def test_heights_to_one_decimal_on_a_refused_scale_are_put_down_to_the_scale(asked, padding):
    line = lettered("1", "4 3", "11 10 7")  # √d_ward is 0.707, 2.858 and 8.083
    rows = "0.7", "2.9 2.9", "8.1 8.1 8.1"
    answer = lettered(*(" ".join(cell + padding for cell in row.split()) for row in rows))
    marking = marked(answer, line, scale=asked)
    assert (marking.causes, marking.scale) == (["other-scale"], "root-ward")


def test_rounded_work_on_a_refused_scale_is_put_down_to_the_scale():
    line = lettered("1.26", "4.14 2.88", "11.34 10.08 7.2")
    answer = lettered("0.92", "2.85 2.85", "8.25 8.25 8.25")  # √d_ward, from d to one decimal
    [best] = marked(answer, line, scale="distance").explanations
    assert (best.cause, best.scale) == ("other-scale", "root-ward")
    assert [other.cause for other in best.besides] == ["early-rounding"]
