"""Part marks, errors that are carried forward, and causes. Every answer is worked by hand."""

import pytest

import tracer
from tests.support.papers import key_of, lost, papers_of

# Average linkage: A+B at 1, C+D at 3, those two at 6, and then E at 16.5.
LINE = [["", "x"], ["A", 0], ["B", 1], ["C", 5], ["D", 8], ["E", 20]]


def paper(questions, **options):
    return papers_of(LINE, questions=questions, **{"method": "average"} | options)[0]


def table(*cells):
    return {f"1{letter}": cell for letter, cell in zip("abcdefghi", cells, strict=False)}


def test_a_wrong_pair_costs_one_part_and_all_that_follows_from_it_is_carried():
    own = table("A,B", "1", "AB,C", "4.5", "ABC,D", "6", "ABCD,E", "16.5", "DCABE")
    own |= {"2a": "3", "2b": "ABC/D/E", "3": "0\n1 0\n4.5 4.5 0\n6 6 6 0\n16.5 16.5 16.5 16.5 0"}
    sheet = paper("dendrogram,cut,cophenetic", cut=5)
    assert lost(sheet, own) == {
        "1c": "incorrect wrong-pair",
        **dict.fromkeys(["1d", "1e", "2b", "3"], "carried"),
    }
    assert sum(mark.points for mark in sheet.mark(own).values()) == sheet.points - 1


def test_the_order_of_the_sheet_does_not_stop_an_error_being_carried():
    own = {"1a": "2", "1b": "ABCD/E", "2f": "4.9"}
    carried = {"1a": "carried", "1b": "carried", "2f": "incorrect"}
    assert lost(paper("cut,merges", cut=5), own) == carried


def test_a_wrong_height_is_carried_through_the_update_formula():
    # With d_ward(A, B) = 2 for 1/2: d(AB, C) = (25 + 16 − 2)/3 = 13, d(AB, D) = (64 + 49 − 2)/3
    # = 37, and d(AB, CD) = (39 + 111 − 9)/4 = 35.25 where 36 is right.
    sheet = paper("merges", method="ward", scale="ward", digits=2)
    own = {"1b": "2", "1f": "35.25"}
    assert lost(sheet, own) == {"1b": "incorrect", "1f": "carried"}
    assert lost(sheet, {"1f": "35.25"})["1f"] == "incorrect"


def test_a_wrong_distance_is_carried_into_the_merges():
    sheets = (paper("distance,merges", seed=seed) for seed in range(99))
    sheet = next(own for own in sheets if own.items[0].question.pair == (2, 3))
    assert lost(sheet, {"1": "2", "2d": "2"}) == {"1": "incorrect", "2d": "carried"}
    assert lost(sheet, {"1": "2"}) == {"1": "incorrect"}


def test_a_wrong_update_is_carried_into_the_merges():
    [sheet] = papers_of(LINE[:4], questions="update,merges", method="average")
    values = [choice.value for choice in sheet.items[0].question.choices]
    own = {"1": str(values.index(4) + 1), "2d": "4"}
    assert lost(sheet, own) == {"1": "incorrect other-method", "2d": "carried"}


@pytest.mark.parametrize(
    ("heights", "cause"),
    [
        (("1", "3", "4", "12"), " other-method"),
        (("0.5", "1.5", "3", "8.25"), " other-scale"),
        (("1", "3", "4", "13"), ""),
    ],
)
def test_a_cause_is_named_only_if_it_gives_the_whole_table(heights, cause):
    own = dict(zip(("1b", "1d", "1f", "1h"), heights, strict=True))
    assert set(lost(paper("merges"), own).values()) == {f"incorrect{cause}"}


def test_sizes_that_are_ignored_are_named():
    [sheet] = papers_of([[0], [1], [4], [20]], questions="merges", method="average")
    assert lost(sheet, {"1f": "17.75"}) == {"1f": "incorrect sizes-ignored"}


def test_the_other_pair_of_a_tie_is_wrong_under_the_sheets_rule():
    [sheet] = papers_of([["", "x"], *zip("ABC", range(3), strict=True)], questions="merges")
    assert lost(sheet, {"1a": "B, C", "1c": "A, BC"}) == {
        "1a": "incorrect wrong-pair",
        "1c": "carried",
    }


def test_right_clusters_cells_and_coordinates_earn_their_share():
    sheet = paper("cut,cophenetic,kmeans", k=3, start="A,C,E", points="6,10,9")
    own = {"1": "AB/C/DE", "2": "0\n1 0\n6 6 0\n6 6 3 0\n20 19 15 12 0", "3a": "0 1 25 64 401"}
    marks = sheet.mark(key_of(sheet) | own)
    assert [marks[name].verdict for name in own] == ["partial"] * 3
    assert [float(marks[name].points) for name in own] == pytest.approx([2, 6, 0.8 * 9 / 8])


def test_the_second_scale_follows_from_the_first():
    sheet = paper("ward-scales", method="ward")
    assert lost(sheet, {"1a": "50", "1b": "10"}) == {"1a": "incorrect", "1b": "carried"}


def test_k_means_goes_on_from_the_students_own_numbers():
    # From 0 and 8, C = 5 goes to the second centre; with 2 for its square of 25, to the first.
    own = table("0 1 2 64 400", "64 49 9 0 144", "ABC/DE", "2", "14")
    carried = dict.fromkeys(["1c", "1d", "1e"], "carried")
    assert lost(paper("kmeans", start="A,D"), own) == {"1a": "partial"} | carried
    assert lost(paper("kmeans", start="A,D"), own | {"1e": "2"})["1e"] == "incorrect"


def test_k_means_that_stops_early_loses_only_its_last_clusters():
    sheet = paper("converge", start="A,D")
    # The centres go from (0, 8) to (0.5, 11) and (2, 14); there D = 8 is as near to either.
    assert list(key_of(sheet).values())[3:] == ["{A, B, C, D}, {E}", "3.5", "20", "41"]
    own = {"1d": "AB/CDE", "1e": "0.5", "1f": "11", "1g": "126.5"}
    carried = dict.fromkeys(["1e", "1f", "1g"], "carried")
    assert lost(sheet, own) == {"1d": "incorrect stopped-early"} | carried


def test_k_means_that_runs_on_from_a_wrong_centre_is_carried():
    # With 4 for the first centre's 0.5, C = 5 goes to it, and there it stays.
    own = table("AB/CD/E", "4", "6.5", "20", "ABC/D/E", "2", "8", "20", "14")
    carried = dict.fromkeys(["1e", "1f", "1g", "1i"], "carried")
    assert lost(paper("converge", start="A,C,E"), own) == {"1b": "incorrect"} | carried


@pytest.mark.parametrize("scale", ["distance", "squared", "root-ward"])
@pytest.mark.parametrize("height", ["√2+√3", "√3", "-1", "1000"])
def test_any_number_can_be_carried_without_harm(scale, height):
    sheet = paper("merges,ward-scales", method="ward", scale=scale)
    assert lost(sheet, {"1b": height, "2a": height}) == {"1b": "incorrect", "2a": "incorrect"}


# From D and B it ends in {A, D, E} about (19/3, 11/3) and {B, C} about (2, 9): 46/3 + 2 = 17.33….
PLANE = [["", "x", "y"], ["A", 9, 3], ["B", 3, 9], ["C", 1, 9], ["D", 6, 3], ["E", 4, 5]]


@pytest.mark.parametrize(
    ("within", "is_right"),
    [
        ("17.33", True),
        ("17.34", True),  # 7.56 + 0.56 + 7.22 + 1 + 1
        ("17.4", True),  # 7.6 + 0.6 + 7.2 + 1 + 1
        ("17.39", False),
        ("17.6", False),
    ],
)
def test_a_sum_of_squares_may_be_rounded_along_the_way(within, is_right):
    [sheet] = papers_of(PLANE, questions="converge", start="D,B")
    assert lost(sheet, {"1g": within}) == ({} if is_right else {"1g": "incorrect"})


def test_squares_may_come_from_a_rounded_centre_unless_digits_are_stated():
    options = {"questions": "kmeans", "start_clusters": "A,D,E;B,C"}
    own = {"1a": "7.78, 38.98, 56.18, 0.58, 6.98"}  # from (6.3, 3.7)
    assert lost(papers_of(PLANE, **options)[0], own) == {}
    assert lost(papers_of(PLANE, digits=2, **options)[0], own) == {"1a": "incorrect"}


def test_squares_may_come_from_rounded_standard_scores():
    [sheet] = papers_of(LINE, questions="kmeans", start="A,D", standardize="columns")
    # The scores are −0.85, −0.72, −0.22, 0.15 and 1.64; exactly, E's square is 6.18.
    assert lost(sheet, {"1a": "0, 0.0169, 0.397, 1, 6.2001"}) == {}


def test_fresh_data_are_euclidean_where_k_means_is_asked():
    def metric(questions):
        [sheet] = papers_of(seed=12, method="average", questions=questions)
        return sheet.exercises[0].problem.options.metric

    assert (metric("merges,converge"), metric("merges")) == ("euclidean", "manhattan")


def test_nothing_is_carried_from_a_table_with_nothing_right():
    sheet = paper("dendrogram,cut", cut=5)
    guess = table("A,E", "99", "B,C", "99", "AE,D", "99", "ADE,BC", "99", "AEDBC")
    marks = sheet.mark(guess | {"2a": "5", "2b": "A/B/C/D/E"})
    assert "carried" not in {mark.verdict for mark in marks.values()}


def test_a_cause_follows_the_students_choice_at_its_own_tie():
    # Under single linkage C is 4 from both {A, B} and D.
    [sheet] = papers_of(
        [["", "x"], *zip("ABCD", (0, 1, 5, 9), strict=True)], questions="merges", method="average"
    )
    for second in (("AB,C", "4", "ABC,D"), ("C,D", "4", "AB,CD")):
        assert lost(sheet, table("A,B", "1", *second, "4"))["1f"] == "incorrect other-method"


def test_euclidean_heights_on_a_manhattan_sheet_are_named():
    points = [["", "x", "y"], ["A", 0, 0], ["B", 3, 4], ["C", 12, 9]]
    [sheet] = papers_of(points, questions="merges", method="complete", metric="manhattan")
    assert set(lost(sheet, {"1b": "5", "1d": "15"}).values()) == {"incorrect other-metric"}


def test_digits_that_are_cut_off_are_named():
    [sheet] = papers_of([[0], [1], [3], [9]], questions="merges", method="average")  # last: 23/3
    assert [lost(sheet, {"1f": text}) for text in ("7.67", "7.66", "7.65")] == [
        {},
        {"1f": "incorrect truncated"},
        {"1f": "incorrect"},
    ]


def test_a_student_may_name_the_clusters():
    own = table("A,B→F", "1", "G = C + D", "3", "F,G→H", "6", "H,E", "16.5")
    assert lost(paper("merges"), own) == {}
    assert lost(paper("merges"), own | {"1e": "F,E"})["1e"].startswith("incorrect")


@pytest.mark.parametrize("text", ["A B C D\u3000E", "A B C D   E"])
def test_a_wide_gap_parts_clusters(text):
    assert lost(paper("cut", k=2), {"1": text}) == {}


def test_answers_to_another_sheet_are_flagged_and_get_no_cause():
    quiz = tracer.worksheet(variants=3, seed=5)
    first, second, _ = map(key_of, quiz.handout.papers)
    rows = [{"name": "a", "sheet": 1} | second, {"name": "b", "sheet": 1} | first | {"1": "77"}]
    mistyped, slipped = tracer.check(quiz, rows).document()
    assert "sheet 2, these would score 15" in mistyped["remarks"][0]
    assert {part["cause"] for part in mistyped["parts"]} == {None}
    assert slipped["remarks"] == []
