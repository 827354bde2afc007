"""Moodle XML, imported and graded by Moodle's rules."""

import re
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

import tracer
from tests.support.moodle import imported, shown
from tracer.exact import Rational, decimal_text, round_to
from tracer.pages.moodle.quiz import moodle_quiz
from tracer.questions import QUESTION_KINDS
from tracer.questions.cophenetic import MatrixPart
from tracer.questions.marks import cause_name
from tracer.questions.members import ClustersPart, MergePart
from tracer.questions.parts import ChoicePart, NumberPart, NumbersPart

POINTS = [[0, 0], [1, 2], [5, 3], [8, 7], [9, 2]]
AWKWARD = [r"\input{x}", "%_&amp;^", "}~#\\", "]]><b>", "{1:NM:=1}", "={#1}", r"\(x\)$$y$$"]


def table(labels="ABCDE", points=POINTS):
    return [["", "x", "y"], *([label, *row] for label, row in zip(labels, points, strict=True))]


def quiz(*sources, lang="en", **options):
    """Each paper with its question, and with the fields of each of its parts."""
    handout = tracer.worksheet(*sources, **options).handout
    _, questions = imported(moodle_quiz(handout, lang))
    for paper, question in zip(handout.papers, questions, strict=True):
        rest = iter(question.fields)
        fields = {part: [next(rest) for _ in copied(part)] for part in paper.parts.values()}
        assert next(rest, None) is None
        yield paper, question, fields


def copied(part):
    """What a student with the printed key enters in each of a part's fields."""
    match part:
        case MatrixPart():
            return [cell for row in part.answer.split() for cell in row.split(",")[:-1]]
        case NumbersPart():
            return part.answer.strip("()").split(", ")
        case MergePart():
            return [part.names(sorted(cluster[-1] for cluster in part.expected))]
        case ClustersPart():
            firsts = {row: min(cluster) for cluster in part.expected for row in cluster}
            return [part.names([firsts[row]]) for row in sorted(firsts)[1:]]
    return [part.answer]


def feedback(cause):
    return f"Likely cause: {cause_name(cause).text('en')}"


@pytest.mark.parametrize(
    "options",
    [
        *({"questions": kind} for kind in QUESTION_KINDS),
        {"points": [3, 5, 7, 11]},
        {"questions": "read,merges,cophenetic", "scale": "r2"},
        {"standardize": "columns", "digits": 3},
        {"feature": "tie", "method": "complete", "digits": 0},
        {"feature": "inversion", "questions": "dendrogram,cophenetic"},
        {"size": 3, "questions": "dendrogram"},
        {"method": "diana"},
    ],
    ids=str,
)
def test_the_key_scores_full_marks_and_known_mistakes_get_their_causes(options):
    for paper, question, fields in quiz(variants=2, seed=1, **options):
        total = sum(field.weight for field in question.fields)
        for part, own in fields.items():
            for field, response in zip(own, copied(part), strict=True):
                assert field.grade(response) == (1, "")
                assert field.weight * len(own) * paper.points == part.points * total
            if isinstance(part, NumberPart):
                for value, _ in part.wrong:
                    mark = part.mark(text := part.expecting(value).answer)
                    assert own[0].grade(text) == (
                        (0, feedback(mark.cause)) if mark.cause else (1, "")
                    )
            if isinstance(part, ChoicePart):
                causes = [(0, feedback(cause)) if cause else (1, "") for cause in part.causes]
                assert [own[0].grade(option.text) for option in own[0].options] == causes


def test_heights_and_cells_are_scipys_and_its_other_results_are_mistakes():
    [(_, question, _)] = quiz(table(), questions="merges,cophenetic")
    numbers = [field for field in question.fields if field.kind == "NUMERICAL"]
    tree = linkage(POINTS, "ward")
    cells = squareform(cophenet(tree))[np.tril_indices(5, -1)]
    for field, x in zip(numbers, [*tree[:, 2], *cells], strict=True):
        assert field.shown_as_right == f"{x:.2f}".rstrip("0")
        assert [field.grade(f"{x:.{digits}g}")[0] for digits in (2, 3, 4, 15)] == [1] * 4
        assert field.grade(x * 1.04)[0] == 0
        assert field.grade(f"{x * x / 2:.2f}") == (0, feedback("other-scale"))
    complete = linkage(POINTS, "complete")[-1, 2]
    assert numbers[3].grade(f"{complete:.2f}") == (0, feedback("other-method"))
    assert numbers[-4].grade(f"{85**0.5:.2f}") == (0, feedback("raw-distance"))  # E and A


@pytest.mark.parametrize(
    "options", [{}, {"standardize": "columns"}, {"scale": "ward"}, {"digits": 1}], ids=str
)
def test_a_decimal_that_check_accepts_is_right_and_little_else_is(options):
    [(_, _, fields)] = quiz(table(), questions="distance,merges", **options)
    for part, [field] in fields.items():
        for places in range(4) if isinstance(part, NumberPart) else ():
            unit, accepted = Rational(1, 10**places), []
            near = [round_to(part.expected, places) + i * unit for i in range(-4, 5)]
            for x in near:
                if part.mark(decimal_text(x, places)).verdict == "correct":
                    assert field.grade(decimal_text(x, places))[0] == 1
                    accepted.append(x)
            if places < part.precision.places(part.expected):  # at most one more on each side
                assert sum(field.grade(float(x))[0] for x in near) <= len(accepted) + 2


def test_an_exact_half_may_be_rounded_either_way():
    [(_, question, _)] = quiz(
        table("ABC", [[0, 0], [1, 0], [2.25, 0]]), questions="merges", method="complete"
    )
    last = question.fields[-1]
    assert [last.grade(x)[0] for x in (2.25, 2.2, 2.3, 2, 2.4)] == [1, 1, 1, 0, 0]


def test_a_tolerance_in_the_problem_file_is_the_fields(tmp_path):
    path = tmp_path / "p.toml"
    path.write_text('version = 2\ntolerance = 0.2\ndata = """\n,x,y\nA,0,0\nB,1,2\nC,9,9\n"""\n')
    [(_, question, _)] = quiz(path, questions="merges")
    assert [question.fields[1].grade(x)[0] for x in (2.03, 2.04, 2.43, 2.44)] == [0, 1, 1, 0]


def test_a_list_is_marked_as_the_same_text_on_a_sheet():
    [(_, _, fields)] = quiz(table(), questions="dendrogram")
    for part, [field] in fields.items():
        for option in field.options if field.kind == "MULTICHOICE" else ():
            mark = part.mark(option.text)
            assert (option.fraction, bool(option.feedback)) == (int(mark.points), bool(mark.cause))
        if isinstance(part, MergePart):  # the same at every step, so they tell nothing
            assert [own.text for own in field.options] == list(
                map(", ".join, combinations("ABCDE", 2))
            )


def test_stopping_k_means_early_gets_its_cause():
    [(_, _, fields)] = quiz(questions="converge", seed=1)
    first, last = (part for part in fields if isinstance(part, ClustersPart))
    grades = {field.grade(text) for field, text in zip(fields[last], copied(first), strict=True)}
    assert grades - {(1, "")} == {(0, feedback("stopped-early"))}


def test_weights_are_the_points_where_those_are_whole():
    [(_, question, _)] = quiz(table(), questions="distance,update,merges", points=[3, 4, 16])
    assert [field.weight for field in question.fields] == [3, 4] + [2] * 8


def test_weights_stay_within_what_moodle_stores():
    [(paper, question, fields)] = quiz(
        questions="merges,cophenetic,cut", points=[97, 89, 83], size=9, seed=1, method="single"
    )
    total = sum(field.weight for field in question.fields)
    assert total <= 10_000
    for part, own in fields.items():
        share = Fraction(sum(field.weight for field in own), total)
        assert share == pytest.approx(float(part.points / paper.points), rel=0.02)


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_variants_share_a_category_and_only_the_feedback_has_the_tree(lang):
    handout = tracer.worksheet(variants=10, size=4, seed=1, title="T").handout
    category, questions = imported(moodle_quiz(handout, lang))
    assert category == f"T (quiz-1, {handout.papers[0].exercises[0].setting.code}, {lang})"
    assert [question.name for question in questions] == [f"T {i:02}" for i in range(1, 11)]
    for question in questions:
        assert question.pictures["questiontext"] == {}
        [picture] = question.pictures["generalfeedback"].values()
        assert picture.startswith(b"<svg ")
        assert r"\(" in question.solution
        assert not re.search("<(math|svg|style)|class=", question.text + question.solution)
        assert not re.search("分数や根号のまま|분수나 근호 그대로", question.text)


def test_a_printed_tree_is_in_the_question():
    [(_, question, _)] = quiz(questions="match", seed=1)
    assert len(question.pictures["questiontext"]) == 3


def test_labels_are_in_the_language_of_the_quiz():
    [(paper, question, _)] = [*quiz("sake", lang="ko", questions="cut")]
    labels = paper.exercises[0].problem.labels["ko"].values()
    assert {option.text for option in question.fields[-1].options} <= set(labels)


def test_labels_and_titles_stay_text():
    text, points = " ".join(AWKWARD), [*POINTS, [20, 3], [14, 31]]
    sheet = {"title": f"a/b {text}\x01", "statement": text, "method": "single"}
    [(_, question, fields)] = quiz(
        table(AWKWARD, points), questions="distance,dendrogram,cut", **sheet
    )
    assert [option.text for option in question.fields[-1].options] == AWKWARD
    for part, own in fields.items():
        assert {field.grade(x)[0] for field, x in zip(own, copied(part), strict=True)} == {1}
    assert text in shown(question.text)
    assert not re.search("[<>/]", question.name)
    for html in (question.text, question.solution):
        assert "<b>" not in html
        prose = re.sub(r"<span>\\\(.*?\\\)</span>", "", html)
        assert not re.search(r"\\[()]|\$\$", prose)
        assert not re.search(r"\\text\{[^}]*\\|\\input", "".join(re.findall(r"\\\(.*?\\\)", html)))


def test_the_command_and_python_write_the_same_and_keep_an_edited_file(cli):
    words = ("worksheet", "--variants", 2, "--seed", 1, "--format", "moodle")
    assert "mark to 15" in cli(*words).err
    ja, ko = sorted(Path().iterdir())
    assert (ja.name, ko.name) == ("quiz-1.ja.xml", "quiz-1.ko.xml")
    assert len(imported(ko.read_bytes())[1]) == 2
    [saved] = tracer.worksheet(variants=2, seed=1).save("q.xml", "ko")
    assert saved.read_bytes() == ko.read_bytes()
    assert cli(*words).status == 0
    ja.unlink()
    ko.write_bytes(edited := ko.read_bytes().replace(b"0.005", b"0.05"))
    assert cli(*words).status != 0
    assert (ko.read_bytes(), ja.exists()) == (edited, False)
