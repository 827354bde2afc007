"""Merge lists, programs' tables, the working and partitions, each against SciPy or R."""

import io
import random
from itertools import combinations

import numpy as np
import pytest
from openpyxl import Workbook
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

import tracer
from tests.support.answers import SAKE, SAKE_STUDENT, lettered, marked, matrix_text, sake_cells
from tests.support.equations import check_equations, visible_text
from tracer.cli.verdict import short_form
from tracer.errors import InputError
from tracer.pages.feedback.answer import feedback_page
from tracer.reading.labels import Labels
from tracer.reading.partitions import partition_in
from tracer.reading.problem import Content
from tracer.wording import LANGUAGES

X = np.array(SAKE_STUDENT.rows, float)
# By average linkage: B–D at 3, C at 4.5, A–E at 6, and all at 8.5.
FIVE = lettered("8", "9 4", "7 3 5", "6 10 9 8")
WORKING = """\
ステップ1: B と D を併合
        A   {B, D}  C
{B, D}  7.5
C       9   4.5
E       6   9       9

ステップ2
,A,"B,C,D",E
A,0,8,6
"B,C,D",8,0,9
E,6,9,0

| | (BCD) |
|---|---|
| AE | 8.5 |
"""


def five(text, **options):
    return marked(text, FIVE, method="average", **options)


def said(marking):
    return "\n".join(line.text("en") for line in short_form(marking))


@pytest.mark.parametrize(
    "text",
    [
        "B,D,3\nB,C,4.5\nA,E,6\nA,B,8.5",
        "B + D 3; {B, D} + C 4.5; A + E 6; {A, E} + {B, C, D} 17/2",
        "step,one,other,height\n1,B,D,3\n2,D,C,4.5\n3,A,E,6\n4,E,C,8.5",
        "①Ｂ－Ｄ　３\n②（ＢＤ）－Ｃ　４．５\n③Ａ－Ｅ　６\n④（ＡＥ）－（ＢＣＤ）　８．５",
        "解答\nステップ1: BとDを距離3で併合する。\nステップ2: 高さ4.5で{B,D}とCを併合\n"
        "ステップ3: AとEの2つを併合（高さ 6）\nステップ4: {A,E}と{B,C,D}、距離は8.5\n以上",
        "1단계: {B}, {D} → {B, D} (거리 3)\n2단계: BD와 C를 묶는다 (4.5)\n"
        "3단계: A와 E, 6\n4단계: AE + BCD = 8.5",
        "d(B,D) = 3\nd(BD,C) = (4+5)/2 = 4.5\nd(A,E)=6\nd(AE,BCD) = 51/6 = 8.5",
        "G1 = {B, D} 3\nG2 = G1 + C 4.5\nG3 = {A, E} 6\nG4 = G2 + G3 8.5",
        "{A},{B},{C},{D},{E}\n{A},{B,D},{C},{E} 3\n{A},{B,C,D},{E} 4.5\n"
        "{A,E},{B,C,D} 6\n{A,B,C,D,E} 8.5",
        "B,D,3E+00\nB,C,4.5e0\nA,E,6.0E+00\nA,B,85e-1",
        "b d 3\nb c 4.5\na e 6\na b 8.5",
        "2,4,3\n2,3,4.5\n1,5,6\n1,2,8.5",
    ],
)
def test_a_merge_list_as_people_type_it(text):
    marking = five(text)
    assert (marking.answer.form, marking.verdict) == ("merges", "correct")
    assert [float(merge.height.value) for merge in marking.answer.merges] == [3, 4.5, 6, 8.5]


@pytest.mark.parametrize(
    "text",
    [
        "1,2,1\n3,4,2\n1,3,9",
        "1,1,2,1\n2,3,4,2\n3,1,3,9",
        "1. 1 + 2 1\n2. 3 + 4 2\n3. {1, 2} + {3, 4} 9",
        "1단계: {1}, {2} → {1, 2} (거리 1)\n2단계: {3}, {4} (거리 2)\n"
        "3단계: {1, 2}, {3, 4} (거리 9)",
        "高さ1で1と2を併合\n高さ2で3と4を併合\n高さ9で1と3を併合",
    ],
)
def test_labels_that_are_numbers(text):
    assert tracer.check([[0], [1], [10], [12]], text, method="single").verdict == "correct"


@pytest.mark.parametrize(
    ("text", "verdict", "step", "causes"),
    [
        ("B,D,3\nB,C,4.5", "incomplete", None, []),
        ("B,D,3\nB,C\nA,E,6\nA,B,8.5", "incomplete", None, []),
        ("B-D, BD-C, A-E, AE-BCD", "correct", None, []),
        ("B-D, A-E, BD-C, AE-BCD", "incorrect", 1, []),
        ("B,D,3\nA,E,6\nB,C,4.5\nA,B,8.5", "incorrect", 1, ["wrong-pair"]),
        ("B,D,3\nB,C,4\nA,E,6\nA,B,7", "incorrect", 1, ["other-method"]),
        ("B,D,3\nB,C,4.5\nA,E,6\nA,B,9.9", "incorrect", 3, ["slip"]),
        ("B,D,1\nB,C,2\nA,E,3\nA,B,4", "incorrect", 0, ["other-heights"]),
    ],
)
def test_the_verdict_on_a_merge_list(text, verdict, step, causes):
    marking = five(text)
    assert (marking.verdict, marking.first_wrong, marking.causes[:1]) == (verdict, step, causes)


def test_either_choice_at_a_tie_is_right_in_every_form():
    tie = lettered("1", "2 1", "9 8 7")
    for text in ("A,B,1\nA,C,2\nA,D,9", "B,C,1\nA,B,2\nA,D,9", "AB, C, D", "A, BC, D"):
        assert marked(text, tie, method="complete").verdict == "correct"
    assert marked(",A,BC\nBC,2\nD,9,8\n\n,ABC\nD,9", tie, method="complete").verdict == "correct"
    assert marked("AC, B, D", tie, method="complete").verdict == "incorrect"


def test_a_label_may_be_in_any_language_of_the_problem():
    assert marked("고치, 오사카, 5.62\nNiigata + 青森 7.12").wrong == set()
    assert (
        marked("{도쿄, 고치, 大阪}, {Niigata, 아오모리, 미야자키}", clusters=2).verdict == "correct"
    )
    korean = ("도쿄", "고치", "오사카", "니가타", "아오모리", "미야자키")
    assert marked(matrix_text(sake_cells(), korean)).verdict == "correct"


def test_right_work_that_was_rounded_is_right_in_a_list_and_in_the_working():
    data = ",x,y\nA,0,0\nB,1,1\nC,1,3\nD,5,5"
    options = {"data_format": "table", "method": "average"}
    # √2, √10, √50, 2, √32 and √20 to one decimal; unrounded, the last height is 5.733.
    working = ",A,B,C\nB,1.4\nC,3.2,2\nD,7.1,5.7,4.5\n\n,AB,C\nC,2.6\nD,6.4,4.5\n\n,ABC\nD,5.8"
    for text in ("A,B,1.4\nA,C,2.6\nA,D,5.8", working):
        marking = marked(text, data, **options)
        assert (marking.verdict, marking.rounded) == ("correct", True)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("B,D,3\nB,X,4", "answer.error.merge"),
        ("B + D 3\nA + C + E 4", "answer.error.merge"),
        ("{A, B}, {B, C, D, E}", "answer.error.twice"),
        ("{A, X}, {B, C, D, E}", "read.answer.unknown"),
        (",A,BD\nBD,7.5\nC,9,4.5", "answer.error.headings"),
        (",A,BD,C\nBD,1\nC,1,1\nE,1,1,1\n\n,AB,CD\nCD,1\nE,1,1", "answer.error.parted"),
    ],
)
def test_what_cannot_be_read_is_named(text, key):
    with pytest.raises(InputError) as refusal:
        five(text)
    assert refusal.value.cause.key == key


def test_the_form_can_be_named():
    assert five("B,D\nA,E", answer="merges").first_wrong == 1
    assert five("B,D\nA,E", answer="clusters").answer.clusters == ((0, 4), (1, 3))
    assert five(FIVE, answer="working").verdict == "incomplete"
    assert five(FIVE).causes[0] == "raw-distance"
    with pytest.raises(InputError, match="No distance matrix"):
        five("B,D,3", answer="working")


@pytest.mark.parametrize(
    "method", ["single", "complete", "average", "weighted", "centroid", "ward"]
)
def test_a_scipy_linkage_gives_its_settings(method):
    z = linkage(X, method)
    for answer in (z, f"{z}\n", f"{z!r}\n"):
        document = tracer.check("sake", answer).as_dict()
        assert (document["program"], document["answer"]) == ("SciPy", "merges")
        assert (document["verdict"] == "correct") == (method == "ward")
        assert tracer.check("sake", answer, **document["settings"]).verdict == "correct"
        assert document["settings"]["method"] == method.replace("weighted", "mcquitty")


def test_what_r_prints_gives_its_settings(rscript):
    printed = rscript(f"""
        x <- matrix(c({", ".join(map(str, X.flat))}), ncol = 5, byrow = TRUE)
        h <- hclust(dist(scale(x), "manhattan"), "average")
        print(h[c("merge", "height", "order")]); cat("@\\n"); print(cbind(h$merge, h$height))
        cat("@\\n"); write.csv(data.frame(h$merge, h$height))""")
    for text in printed.split("@"):
        assert said(marked(text)).endswith(
            "R's numbers: --method average --metric manhattan "
            "--standardize columns --scale distance"
        )


def steps(z):
    """SciPy's merges, each cluster by its first object."""
    first = list(range(len(z) + 1))
    for one, other, height, _ in z:
        pair = sorted((first[int(one)], first[int(other)]))
        first.append(pair[0])
        yield *pair, height


def test_an_spss_schedule_and_a_jmp_history():
    total, schedule = (
        0,
        ["Stage\tCluster 1\tCluster 2\tCoefficients\tCluster 1\tCluster 2\tNext Stage"],
    )
    for stage, (a, b, height) in enumerate(steps(linkage(X, "ward")), start=1):
        total += height**2 / 2
        schedule.append(f"{stage}\t{a + 1}\t{b + 1}\t{total:.3f}\t0\t0\t0")
    spss = marked("\n".join(schedule))
    assert (spss.verdict, spss.answer.program, spss.scale) == ("correct", "SPSS", "cumulative")

    merges = steps(linkage((X - X.mean(axis=0)) / X.std(axis=0, ddof=1), "ward"))
    rows = (
        f"{5 - s}\t{h / 2**0.5:.9f}\t{SAKE[a]}\t{SAKE[b]}" for s, (a, b, h) in enumerate(merges)
    )
    jmp = marked("\n".join(["クラスターの数\t距離\t結合先\t結合者", *rows]))
    assert (jmp.answer.program, jmp.causes[0]) == ("JMP", "other-standardization")
    assert (jmp.settings["standardize"], jmp.settings["scale"]) == ("columns", "root-ward")


def test_numbers_from_other_data_have_no_settings():
    marking = marked(f"{linkage(np.random.default_rng(0).random((6, 2)))}")
    assert marking.settings is None
    assert "No method, metric or standardisation" in said(marking)


@pytest.mark.parametrize(
    ("old", "new", "verdict", "step", "entry", "causes"),
    [
        ("", "", "correct", None, None, []),
        ("| AE | 8.5 |", "", "incomplete", None, None, []),
        ("| 8.5", "| 8.7", "incorrect", 2, ((0, 4), (1, 2, 3)), ["slip"]),
        ("9       9", "9       9.9", "incorrect", 0, ((2,), (4,)), ["slip"]),
        ("4.5", "4.7", "incorrect", 0, ((1, 3), (2,)), ["slip"]),
    ],
)
def test_the_working_down_to_the_first_wrong_entry(old, new, verdict, step, entry, causes):
    marking = five(WORKING.replace(old, new))
    assert (marking.answer.form, marking.verdict, marking.first_wrong) == ("working", verdict, step)
    assert (next(iter(marking.wrong_entries), None), marking.causes[:1]) == (entry, causes)


def matrices(z, between):
    """The rows of each matrix along SciPy's merges, with `between` for two clusters' entry."""
    clusters = {row: [row] for row in range(len(z) + 1)}
    for a, b, _ in steps(z):
        names = ["+".join(SAKE[row] for row in cluster) for cluster in clusters.values()]
        rows = [[f"{between(p, q):.3f}" for q in clusters.values()] for p in clusters.values()]
        yield [
            ["", *names],
            *([name, *row[:i]] for i, (name, row) in enumerate(zip(names, rows, strict=True))),
        ]
        clusters[a] += clusters.pop(b)


def ward(one, other):
    gap = X[one].mean(axis=0) - X[other].mean(axis=0)
    return len(one) * len(other) / (len(one) + len(other)) * gap @ gap


@pytest.mark.parametrize("layout", ["sheets", "below", "beside"])
def test_the_working_in_a_workbook(layout):
    book = Workbook()
    for step, rows in enumerate(matrices(linkage(X, "ward"), ward)):
        sheet = book.create_sheet() if layout == "sheets" else book.active
        top, left = step * 9 * (layout == "below"), step * 9 * (layout == "beside")
        for i, row in enumerate(rows, start=top + 1):
            for j, text in enumerate(row, start=left + 1):
                sheet.cell(i, j, float(text) if text[:1].isdigit() else text)
    book.save(file := io.BytesIO())
    result = tracer.check("sake", Content("working.xlsx", file.getvalue()))
    assert (result.verdict, result.scale, len(result.marking.answer.matrices)) == (
        "correct",
        "ward",
        5,
    )


def test_a_mistake_in_the_working_has_the_cause_that_it_has_in_a_matrix():
    d = squareform(pdist(X))
    tables = matrices(linkage(X, "complete"), lambda p, q: d[np.ix_(p, q)].max())
    text = "\n\n".join("\n".join(map(",".join, rows)) for rows in tables)
    marking = marked(text, method="average")
    assert (marking.first_wrong, marking.causes[0]) == (0, "other-method")
    skipped = five(",A,BC,D\nBC,8.5\nD,7,4\nE,6,9.5,8")
    assert (skipped.first_wrong, skipped.causes) == (0, ["wrong-pair"])


@pytest.mark.parametrize(
    "text",
    [
        "{A, E}, {B, C, D}",
        "DCB / EA",
        "クラスター1: A、E\nクラスター2: B、C、D",
        "군집 1 = {A, E}, 군집 2 = {B, C, D}",
        "A B C D E \n1 2 2 2 1 ",
        "name,cluster\nA,1\nB,2\nC,2\nD,2\nE,1",
        "array([2, 1, 1, 1, 2], dtype=int32)",
    ],
)
def test_a_partition_as_people_type_it(text):
    for cut in ({"clusters": 2}, {"cut": 6}, {}):
        marking = five(text, **cut)
        assert (marking.answer.form, marking.verdict) == ("clusters", "correct")
    assert five(text, clusters=3).causes == five(text, cut=5.9).causes == ["other-cut"]


def test_of_all_partitions_only_scipys_is_right():
    rng = random.Random(3)
    for method in ("single", "complete", "average", "centroid", "ward"):
        x = [[rng.randint(0, 999), rng.randint(0, 999)] for _ in range(5)]
        solution = tracer.solve(x, method=method, k=2)
        numbers = fcluster(linkage(x, method), 2, "maxclust")
        for rows in (own for size in (1, 2) for own in combinations(range(5), size)):
            answer = [int(row in rows) for row in range(5)]
            is_same = len(set(zip(answer, numbers, strict=True))) == 2
            assert (tracer.check(solution, answer).verdict == "correct") == is_same


def test_a_partition_from_kmeans():
    data, options = [[0], [1], [3], [10]], {"start": "0;1"}
    assert tracer.check(data, [[1, 2, 3], [4]], **options).verdict == "correct"
    assert tracer.check(data, "{1}, {2, 3, 4}", **options).causes == ["not-converged"]
    assert tracer.check(data, "{1, 4}, {2, 3}", **options).verdict == "incorrect"
    assert five("{A, E}, {B, C}", clusters=2).verdict == "incomplete"


@pytest.mark.parametrize("hint", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "B,D,3\nB,C,4.5\nA,E,6\nA,B,8.5",
        "B,D,3\nB,C,4\nA,E,6\nA,B,7",
        "B,D,3\nA,C,9",
        "B-D, A-E, BD-C, AE-BCD",
        WORKING,
        WORKING.replace("4.5", "4.7").replace("8.5", "8"),
        ",A,BC,D\nBC,8.5\nD,7,4\nE,6,9.5,8",
        "{A, E}, {B, C, D}",
        "{A, B}, {C, D, E}",
    ],
)
def test_each_form_has_a_page_that_says_nothing_of_the_program(text, hint):
    marking = five(text, hint=hint)
    for lang in LANGUAGES:
        html = feedback_page(marking, lang)
        check_equations(html)
        shown = visible_text(html)
        assert [word for word in ("--", "tracer", ".csv") if word in shown] == []
        assert not hint or all(n in text for n in ("4.5", "8.5") if n in shown)


def test_a_partition_that_reads_in_two_ways_is_refused():
    labels = Labels("ABCDE")
    assert partition_in("AとB、C、D、E", labels) == ((0, 1), (2,), (3,), (4,))
    with pytest.raises(InputError, match="which separator"):
        partition_in("A,EとB,C,D", labels)


@pytest.mark.parametrize(
    "table",
    [
        "cluster,name\n1,A\n2,B\n2,C\n2,D\n1,E",
        '"","name","x","cutree"\n"1","A",3.5,1\n"2","B",1,2\n"3","C",2,2\n"4","D",9,2\n"5","E",1,1',
        "  sex クラスター\nA 1 0\nB 1 1\nC 2 1\nD 1 1\nE 2 0",
        "1\tE\t0.61\n1\tA\t0.55\n2\tB\t0.4\n2\tC\t0.7\n2\tD\t0.3",
        "{A, E}と残り\n",
    ],
)
def test_a_table_of_clusters_may_have_other_columns_in_any_order(table):
    assert (five(table).answer.clusters, five(table).verdict) == (((0, 4), (1, 2, 3)), "correct")


def test_two_columns_that_could_be_the_clusters_are_refused():
    with pytest.raises(InputError):
        five("A,1,1\nB,1,2\nC,2,2\nD,1,2\nE,2,1")


def test_saved_clusters_are_an_answer_whatever_the_labels(tmp_path):
    rows = [["k", "x", "y"], ["a,b", 1, 3], ["=1+1", 2, 2], ["1-2", 7, 9], ["001", 8, 5]]
    solution = tracer.solve(rows, k=2)
    solution.save(tmp_path / "c.csv")
    assert tracer.check(solution, tmp_path / "c.csv").verdict == "correct"


@pytest.mark.parametrize("last", ["全部 8.5", "AEと残り 8.5", "最後にすべてを併合する\nAE,BCD,8.5"])
def test_the_last_merge_may_be_of_all(last):
    assert five(f"B,D,3\nBD,C,4.5\nA,E,6\n{last}").verdict == "correct"
    assert five(f"B,D,3\nBD,C,4.5\nA,E,6\n{last.replace('8.5', '9')}").first_wrong == 3


def test_the_settings_hold_a_given_covariance():
    points, given = X[:, :2], {"metric": "mahalanobis", "covariance": "4,1;1,2"}
    z = linkage(pdist(points, "mahalanobis", VI=np.linalg.inv([[4, 1], [1, 2]])), "average")
    settings = tracer.check(points, z, method="single", **given).settings
    assert tracer.check(points, z, **settings).verdict == "correct"


def test_a_matrix_that_a_program_printed_gets_its_settings():
    marking = marked(sake_cells(6, method="complete"))
    assert marking.settings["method"] == "complete"
    assert marked(sake_cells(2, method="complete")).settings is None


def test_heights_alone_are_refused_with_what_to_paste():
    with pytest.raises(InputError, match="both merge and height"):
        five("[1] 3.0 4.5 6.0 8.5\n")


def test_a_letter_for_the_height_is_no_name_of_a_cluster():
    assert five("H=3 B,D\nH=4.5 BD,C\nH=6 A,E\nH=8.5 AE,BCD").verdict == "correct"
    assert five("B,D→P 3\nP,C→Q 4.5\nA,E→R 6\nQ,R 8.5").verdict == "correct"
