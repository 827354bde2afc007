"""The sheet and the key, read as a student and a teacher read them."""

import re
from html import unescape

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, leaves_list, linkage
from scipy.spatial.distance import cdist, squareform

import tracer
from tests.support import engines
from tests.support.equations import check_equations
from tests.support.layout import layout_faults, print_faults, printed_text, sheets
from tests.support.papers import key_of
from tests.support.sheets import cells, items, numbers, papers, text
from tracer.options import QUESTIONS
from tracer.reading.problem import Content, bundled
from tracer.wording import say


def unnumbered(item):
    """A question without its number, its points and the ids of its parts."""
    return re.sub('<h3>.*?</h3>|<span class="(points|id)">.*?</span>', "", item)


def groups(html):
    return [sorted(re.findall("[A-L]", group)) for group in re.findall(r"\{(.*?)\}", text(html))]


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_a_student_with_only_the_sheet_and_scipy_arrives_at_the_key(lang):
    kinds = "update,dendrogram,cophenetic,ward-scales,cut,kmeans,distance"
    worksheet = tracer.worksheet(variants=12, seed=11, questions=kinds)
    both = zip(papers(worksheet.html(lang)), papers(worksheet.key.html(lang)), strict=True)
    for sheet, key in both:
        points, labels = np.array(cells(sheet)), np.array(list("ABCDE"))
        update, _, _, _, cut, kmeans, distance = map(unnumbered, items(sheet))
        answers = list(map(unnumbered, items(key)))
        merges = linkage(points, "ward")
        joined = squareform(cophenet(merges))

        other = points["ABCDE".index(re.search("<bdi>(.)<", update)[1])]
        ward = 2 / 3 * ((points[merges[0, :2].astype(int)].mean(axis=0) - other) ** 2).sum()
        choices = re.findall(r"([①-④]) ([\d.]+)", text(update))
        [right] = [mark for mark, value in choices if abs(float(value) - ward) < 0.006]
        assert text(answers[0])[0] == right

        drawn = "".join(re.findall(r'<text class="height".*?</text>', answers[1]))
        assert numbers(drawn) == pytest.approx(merges[:, 2], abs=0.0051)
        for i, row in enumerate(cells(answers[2]), start=1):
            assert row == pytest.approx(joined[i, :i], abs=0.0051)
        for value in (merges[-1, 2] ** 2 / 2, merges[-1, 2]):
            assert pytest.approx(value, abs=0.0051) in numbers(answers[3])

        [height] = numbers(cut)
        clusters = sorted({tuple(labels[row <= height]) for row in joined})
        assert groups(answers[4]) == [list(cluster) for cluster in clusters]

        starts = [numbers(line)[1:] for line in re.findall('class="equation">(.*?)</span>', kmeans)]
        nearest = cdist(points, starts).argmin(axis=1)
        assert groups(answers[5])[:2] == [list(labels[nearest == j]) for j in range(2)]
        moved = [numbers(x)[-2:] for x in re.findall('class="equation">(.*?)</span>', answers[5])]
        means = [points[nearest == j].mean(axis=0) for j in range(2)]
        assert np.array(moved) == pytest.approx(np.array(means), abs=0.0051)

        one, other = (points["ABCDE".index(x)] for x in re.findall(r"[「‘](.)", text(distance)))
        assert numbers(answers[6])[0] == pytest.approx(np.linalg.norm(one - other), abs=0.0051)


def test_the_key_of_a_match_names_the_method_of_each_picture():
    worksheet = tracer.worksheet(questions="match", variants=6, seed=1)
    both = zip(papers(worksheet.html("en")), papers(worksheet.key.html("en")), strict=True)
    for sheet, key in both:
        figures = re.findall("<figure>.*?</figure>", sheet, re.S)
        assert not numbers("".join(figures))  # which would give the answer away
        marks = re.findall("<strong><bdi[^>]*>(.)</bdi>", key)
        for method, mark in zip(("single", "complete", "ward"), marks, strict=True):
            leaves = leaves_list(linkage(np.array(cells(sheet), float), method))
            assert text(figures["①②③".index(mark)]).split()[1:] == ["ABCDE"[i] for i in leaves]


ON_A_LINE = [["", "x"], ["A", 0], ["B", 6], ["C", 15]]  # d_ward: 18, and then 96


@pytest.mark.parametrize(
    ("options", "update", "last"),
    [
        ({}, 96, 192**0.5),
        ({"scale": "root-ward"}, 96**0.5, 96**0.5),
        ({"scale": "half"}, 48**0.5, 48**0.5),
        ({"scale": "cumulative"}, 96, 114),
        ({"metric": "sqeuclidean"}, 192, 192),
    ],
)
def test_the_questions_are_asked_on_the_sheets_scale(options, update, last):
    worksheet = tracer.worksheet(ON_A_LINE, questions="update,ward-scales", **options)
    asked, answers = ([*map(unnumbered, items(p.html("en")))] for p in (worksheet, worksheet.key))
    choices = dict(re.findall(r"([①-④]) ([\d.]+)", text(asked[0])))
    assert float(choices[text(answers[0])[0]]) == pytest.approx(update, abs=0.0051)
    assert numbers(answers[1])[-1] == pytest.approx(last, abs=0.0051)
    assert ("ward.D2" in asked[1]) == (not options)
    assert ("squared Euclidean" in worksheet.html("en")) == ("metric" in options)


@pytest.mark.parametrize(
    ("options", "heights"),
    [
        ({"method": "average", "scale": "half"}, [[3, 4.5], [3, 6], [3, 7.5]]),
        ({"scale": "ward"}, [[6, 9], [6, 15], [18, 96]]),
        ({"metric": "sqeuclidean", "methods": "average,ward"}, [[36, 153], [36, 192]]),
    ],
)
def test_trees_of_one_shape_are_drawn_to_the_sheets_scale(options, heights):
    sheet = tracer.worksheet(ON_A_LINE, questions="match", **options).html("en")
    figures = re.findall("<figure>.*?</figure>", sheet, re.S)
    drawn = [numbers("".join(re.findall('<text class="height".*?</text>', f))) for f in figures]
    assert sorted(drawn) == heights


def test_the_source_of_a_sheet_is_the_same_whatever_the_answer():
    def source(values):
        data = [["", "x"], *zip("ABCDE", values, strict=True)]
        html = tracer.worksheet(data, questions="dendrogram,cophenetic,ward-scales").html("ja")
        html = re.sub('<span class="code">.*?</span>', "", html)  # which the data decide
        return re.sub("<tbody>.*?</tbody>", "", html, count=1, flags=re.S)

    assert source([1, 2, 4, 8, 16]) == source([900, 10, 700, 20, 35])


def test_the_right_choice_is_not_marked_in_the_source():
    sheet = tracer.worksheet("sake", questions="update").html("ko")
    choices = re.findall('<span class="choice">.*?</span>', sheet)
    assert len(choices) == 4
    assert len({re.sub(r"[①-④]|\d+(?=\.)", "", re.sub(r"\.\d\d\b", ".", c)) for c in choices}) == 1


def test_blank_leaves_are_not_named_in_the_picture():
    worksheet = tracer.worksheet("sake", questions="leaves")
    picture = re.search("<svg.*?</svg>", worksheet.html("ja"), re.S)[0]
    hidden = re.findall(r"<strong><bdi>(.*?)<", worksheet.key.html("ja"))
    assert len(hidden) == 4
    assert not any(label in picture for label in hidden)


def test_the_sheet_says_what_to_do_first():
    def sheet(name, **options):
        return text(papers(tracer.worksheet(name, **options).html("ja"))[0])

    assert "標準化して" in sheet("scores", standardize="columns")
    assert sheet("scores", standardize="columns", ddof=0) != sheet("scores", standardize="columns")
    assert "この値を使って計算せよ" in sheet("sake", standardize="rows")
    assert "「B と C」" in sheet("tie", prefer="B,C")


def test_a_teachers_words_head_the_handout_as_typed():
    title, statement = "<b>Quiz</b> $x$ {1}", "First line\n  & a second"
    worksheet = tracer.worksheet("sake", "scores", title=title, statement=statement)
    sheet = worksheet.html("ja")
    assert unescape(re.search("<h1>(.*?)</h1>", sheet)[1]) == title
    assert "<b>" not in sheet + worksheet.key.html("ja")
    assert unescape(sheet).count(statement) == 1
    assert "6都府県の酒類の消費" in sheet
    assert "5人の数学と英語の得点" in sheet


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_problem_makes_a_sheet_and_a_true_key(name):
    worksheet = tracer.worksheet(name, **{"start": "A,C"} if name == "local-optimum" else {})
    for lang in ("ja", "ko", "en"):
        assert len(items(worksheet.html(lang))) == len(
            worksheet.handout.papers[0].exercises[0].questions
        )
    only_tables = name in ("chaining", "customers", "local-optimum")
    assert check_equations(worksheet.key.html("ko")) or only_tables


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_layout(lang, show):
    for worksheet in (
        tracer.worksheet("sake", "chaining", "median"),
        tracer.worksheet(questions=QUESTIONS, size=12, seed=1),
    ):
        for html in (worksheet.html(lang), worksheet.key.html(lang)):
            page = show(html, width=390)
            assert layout_faults(page) + print_faults(page) == []


@pytest.mark.parametrize("lang", ["ja", "ko", "en"])
def test_the_default_sheet_takes_one_side_and_six_objects_one_piece_of_paper(lang, show):
    assert sheets(show(tracer.worksheet(variants=3, seed=1).html(lang))) == 3
    assert sheets(show(tracer.worksheet("sake").html(lang))) <= 2


def test_the_sheet_prints_its_number_its_points_and_every_id():
    kinds = [kind for kind in QUESTIONS if kind != "merges"]
    worksheet = tracer.worksheet(variants=1, seed=1, questions=kinds, points=range(1, 14))
    [sheet], [paper] = papers(worksheet.html("ja")), worksheet.handout.papers
    assert "用紙番号 1" in text(sheet.split("</header>")[0])
    assert "/ 91" in text(sheet)
    assert re.findall(r"［(\d+)点］", sheet) == [str(points) for points in range(1, 14)]
    printed = re.findall('class="id"[^>]*>(.*?)<', sheet) + re.findall(r"<h3>問(\d+)", sheet)
    assert set(printed) >= set(paper.parts)


def test_the_rule_for_ties_is_only_where_there_is_one():
    sheets = [tracer.worksheet(name).html("en") for name in ("tie", "sake")]
    assert ["If several pairs are nearest" in sheet for sheet in sheets] == [True, False]


def test_nothing_is_about_the_program(tmp_path):
    (tmp_path / "marks2031.csv").write_text(",x\nA,1\nB,2\nC,8\nD,10\n合計,21")
    for worksheet in (tracer.worksheet(tmp_path / "marks2031.csv"), tracer.worksheet(seed=2031)):
        for page in (worksheet, worksheet.key):
            shown = text(page.html("en").split("<body>")[1])
            assert not re.search(r"2031|\.toml|--\w|dendrotrace|seed", shown)


def test_a_problems_labels_for_a_language_are_printed_stored_and_accepted():
    worksheet = tracer.worksheet("sake", questions="distance,dendrogram,cut,partition")
    for page in (worksheet, worksheet.key):
        assert "도쿄" in page.html("ko")
        assert "東京" not in page.html("ko")
    [(name, stored)] = worksheet.problems.items()
    [paper] = tracer.worksheet(Content(name, stored.encode())).handout.papers
    typed = {name: answer.replace("東京", "도쿄") for name, answer in key_of(paper).items()}
    assert {mark.verdict for mark in paper.mark(typed).values()} == {"correct"}


def test_every_printed_page_has_its_variants_number_in_firefox(tmp_path):
    key = tracer.worksheet(variants=2, seed=3, questions="match,converge").key.html("en")
    with engines.firefox() as driver:
        heads = [lines[0] for lines in printed_text(engines.Window(driver, tmp_path).pdf(key))]
    assert len(heads) > 2
    assert heads == sorted(heads)
    assert set(heads) == {say("en", "worksheet.variant", number=number) for number in (1, 2)}


def test_headings_name_their_questions_if_a_sheet_has_several_problems():
    sheet = text(tracer.worksheet(seed=3, questions="read,merges,cut").html("ko"))
    assert re.findall(r"\[[\d~]+\] (?:문제|풀이)", sheet) == [
        "[1] 문제",
        "[2~3] 문제",
        "[2~3] 풀이",
    ]


def test_rows_of_one_variable_are_lettered_for_k_means_and_marked_by_either_name():
    values = [["x"], [1], [7], [13], [40], [44]]
    worksheet = tracer.worksheet(values, start_clusters="1,7;13,40,44", questions="kmeans")
    assert "{A, B, C}, {D, E}" in text(worksheet.key.html("ja"))
    [paper] = worksheet.handout.papers
    for typed in ("{A, B, C}, {D, E}", "{1, 2, 3}, {4, 5}"):
        assert paper.mark({"1c": typed})["1c"].verdict == "correct"


def test_the_key_names_the_value_that_a_merged_pairs_choice_is():
    keys = tracer.worksheet(variants=6, seed=1, questions="update", method="ward").key.html("en")
    named = re.findall(r"Thevalueof(\w+?)betweenthetwomerged", "".join(text(keys).split()))
    assert set(named) == {"dward"}
