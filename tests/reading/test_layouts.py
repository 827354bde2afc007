"""Ordinary files give the clean file's result; doubtful ones stop, with advice that works."""

import io
import re
import shlex

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import tracer
from tests.reading.test_reading import FULL, MATRIX, content, datasets, refusal, seen, workbook
from tracer.reading.answers import read_answer
from tracer.reading.problem import Content
from tracer.wording import LANGUAGES

POINTS = [[1, 3], [2, 2], [7, 9], [8, 7]]


def rows(pattern, labels="ABCD"):
    return "".join(
        pattern.format(*point, k=k) + "\n" for k, point in zip(labels, POINTS, strict=True)
    )


BODY = rows("{k},{},{}")
NAMED = rows("{k},{},{}", ["東", "西", "南", "北"])
CLEAN = {
    "header of numbers under a heading": "商品,5,4\n" + NAMED,
    "years under the names": ",u,v\n地域名,2010,2012\n" + NAMED,
    "pandas' default header and index": pd.DataFrame(POINTS).to_csv(),
    "the name of pandas' index": str(pd.DataFrame(POINTS, pd.Index(list("ABCD"), name="plot"))),
    "labels like slips": "k,u,v\n" + rows("O{k},{},{}", "1234"),
    **{
        name: f"{name},u,v\n" + rows("{k},{},{}", [31, 950, 12, 77])
        for name in ("顧客ID", "Store ID", "PassengerId", "학번")
    },
    "a last identifier": "u,v,ID\n" + rows("{},{},{k}", "9351"),
    "R's X": '"","X","u","v"\n' + rows('"{k}",{k},{},{}', "1234"),
    "pupils": "生徒,u,v\n" + rows("{k},{},{}", [101, 102, 103, 104]),
    "quarters": "q,u,v\n" + rows("2021.{k}/4,{},{}", "1234"),
    **{
        name: f",u,v\n{BODY}{name},18,21"
        for name in ("총합계", "総合計", "All", "合　計", "Grand Total")
    },
    **{name: f"地域,u,v\n{name},4.4,5.1\n{NAMED}" for name in ("全国", "平均", "전국", "全国平均")},
    "a total under numbered rows": "No,u,v\n" + rows("{k},{},{}", "1234") + "計,18,21",
    "subtotals": ",u,v\nA,1,3\nB,2,2\n소계,3,5\nC,7,9\nD,8,7\n소계,15,16",
    "a subtotal with a name": ",u,v\n腕時計,1,3\nB,2,2\n関東計,3,5\nC,7,9\nD,8,7",
    "pupils after their class": "組,生徒,u,v\n" + rows("甲,10{k},{},{}", "1234"),
    "a pivot table": "行ラベル,合計 / u,合計 / v,総計\nA,1,3,4\nB,2,2,4\nC,7,9,16\nD,8,7,15",
    "numbered points in a cell": "id,xy\n" + rows('{k},"({}, {})"', "1234"),
    "a column of totals": ",u,v,合計\nA,1,3,4\nB,2,2,4\nC,7,9,16\nD,8,7,15",
    "a column of means": ",평균,u,v\nA,2,1,3\nB,2,2,2\nC,8,7,9\nD,7.5,8,7",
    "pandas' margins": ",u,v,All\nA,1,3,4\nB,2,2,4\nC,7,9,16\nD,8,7,15\nAll,18,21,39",
    "a rating called average": "k,rating,u,v\nA,good,1,3\nB,average,2,2\nC,good,7,9\nD,good,8,7",
    "blanks for as above": "g,k,u,v\nP,소계,3,5\n,a,1,3\n,b,2,2\nQ,소계,15,16\n,a,7,9\n,c,8,7",
    "indented names": "地域,,u,v\n東部,,3,5\n,A,1,3\n,B,2,2\n西部,,15,16\n,C,7,9\n,D,8,7",
    "a blank level on the total": "g,k,u,v\nP,a,1,3\nP,b,2,2\nQ,a,7,9\nQ,b,8,7\n合計,,18,21",
    "footnote marks": ",u,v\nA,1*,3\nB,2,2※\nC,7 p),9\nD,8,7**",
    "points in a cell": "개체,좌표\n" + rows('{k},"({}, {})"'),
    "points in a workbook": workbook(
        data=[["点", "座標"], *([k, str(tuple(p))] for k, p in zip("ABCD", POINTS, strict=True))]
    ),
    "points on one line": "A(1,3), B(2,2), C(7,9), D(8,7)",
    "points under a title": "問1 次の4点を分類せよ\nA(1, 3)、B(2, 2)\nC(7, 9)、D(8, 7)",
    "a year and a class before the name": "年,組,番,氏名,u,v\n"
    + rows("2,1,{k},生{k},{},{}", "4172"),
    "a class with no names": "반,u,v\n" + rows("{k},{},{}", "1122"),
    "a corner that is repeated": "구분(1),2023,2023\n구분(1),출생,사망\n" + NAMED,
    "a corner over two rows": "번호,성명,중간,\n,,국어,수학\n" + rows("{k},생{k},{},{}", "1234"),
    "R's scale": "  u v\n" + rows("{k} {} {}") + 'attr(,"scaled:center")\n  u   v \n4.5 5.2 ',
    "a whole frame with its size": f"{pd.DataFrame(POINTS, list('ABCD'))}\n\n[4 rows x 2 columns]",
    "pandas' index name under two headers": ",mean,mean\n,u,v\nplot,,\n" + BODY,
    "Series in different orders": {
        "u": pd.Series([1, 2, 7, 8], list("ABCD")),
        "v": pd.Series([7, 9, 2, 3], list("DCBA")),
    },
}


@pytest.mark.parametrize("name", CLEAN)
def test_an_ordinary_table_gives_the_clean_values(name):
    assert seen(CLEAN[name])[1] == POINTS


def test_levels_are_joined_where_no_one_column_tells_the_rows_apart():
    assert seen(CLEAN["blanks for as above"])[0] == ["P / a", "P / b", "Q / a", "Q / c"]
    assert seen(CLEAN["blanks for as above"], exclude="Q")[0] == ["P / a", "P / b"]
    assert seen(CLEAN["indented names"])[0] == list("ABCD")


def test_a_form_is_labelled_by_name():
    text = "タイムスタンプ,氏名,u,v\n" + rows("2024/05/11 10:2{0}:33,{k},{0},{1}")
    assert seen(text) == (list("ABCD"), POINTS)


def test_a_note_beside_a_sheets_table():
    data = workbook(data=[["k", "u"], ["A", 1, None, "平均", 3], ["B", 2], ["C", 6]])
    assert "--columns" in refusal(data).text("en")
    assert seen(data, columns="u") == (list("ABC"), [[1], [2], [6]])


def test_advice_on_the_header_covers_a_second_row_of_names():
    text = "時期,2023,2023\n指標,出生,死亡\n" + NAMED
    assert seen(text, **advice(refusal(text), "en")[0])[1] == POINTS


def test_exclude_comes_before_the_labels_are_checked():
    text = "u,v,k\n" + rows("{},{},{k}") + "0,0,other\n5,5,other"
    assert seen(text, exclude="other") == (list("ABCD"), POINTS)
    assert seen(CLEAN["全国"], exclude="全国")[1] == POINTS


def test_keep_brings_back_what_was_left_out():
    assert seen(CLEAN["全国"], keep="全国")[1] == [[4.4, 5.1], *POINTS]
    assert seen(CLEAN["a column of totals"], keep="合計")[1][0] == [1, 3, 4]
    assert seen(CLEAN["a last identifier"], keep="ID")[1][0] == [1, 3, 9]
    assert refusal(CLEAN["全国"], keep="平均").cause.key == "read.option.keep"


def test_a_column_that_is_only_named_as_a_total_stays():
    assert seen(",소계,u,v\nA,9,1,3\nB,1,2,2")[1] == [[9, 1, 3], [1, 2, 2]]


def test_an_object_of_a_matrix_may_be_called_a_total():
    assert seen(FULL.replace("A", "全国")) == (["全国", "B", "C", "D"], MATRIX)


MATRICES = {
    "brackets": "1 2 3 4\n1 [ 0 ]\n2 [ 2 0 ]\n3 [ 6 5 0 ]\n4 [ 10 9 4 0 ]",
    "PHYLIP, lower": "4\nash\nbirch 2\ncedar 6 5\nred oak 10 9 4",
    "PHYLIP, upper": "    4\nA 2 6 10\nB 5 9\nC 4\nD",
    "PHYLIP, wrapped": "4\nA 0 2 6\n 10\nB 2 0 5\n 9\nC 6 5 0\n 4\nD 10 9 4\n 0",
    "labels underneath": "A,0\nB,2,0\nC,6,5,0\nD,10,9,4,0\n,A,B,C,D",
    "noise on the diagonal": np.array(MATRIX) + 2e-16 * np.eye(4),
}


@pytest.mark.parametrize("name", MATRICES)
def test_an_ordinary_matrix_gives_the_clean_distances(name):
    assert seen(MATRICES[name])[1] == MATRIX


def test_one_minus_the_correlations():
    distances = 1 - np.corrcoef(np.random.default_rng(1).normal(size=(30, 3)))
    assert np.allclose(seen(distances)[1], distances)


@pytest.mark.parametrize(
    "text",
    [
        "Proximity Matrix\n,Squared Euclidean Distance\nCase"
        + FULL
        + "\nThis is a dissimilarity matrix",
        "近似行列\nケース,平方ユークリッド距離\n" + FULL + "\nこれは非類似度行列です",
        "근접행렬\n케이스,제곱 유클리디안 거리\n" + FULL,
        "D²" + FULL,
        "Squared Euclidean Distance\nCase 1 2 3 4\n1 0 2 6 10\n2 2 0 5 9\n3 6 5 0 4\n4 10 9 4 0",
    ],
)
def test_a_matrix_titled_as_squares_is_not_squared_again(text):
    assert seen(text)[1] == MATRIX
    assert datasets(text)[0].objects.squared
    assert not datasets(text, data_format="distances")[0].objects.squared


PAIRS = "from,to,d\nA,B,2\nA,C,6\nC,B,5\nA,D,10\nB,D,9\nC,D,4\n"


def test_pairs():
    frame = pd.read_csv(io.StringIO(PAIRS))
    for data in (PAIRS, PAIRS + "B,A,2\nA,A,0", frame, frame.to_csv()):
        assert seen(data, data_format="pairs") == (list("ABCD"), MATRIX)
    for bare in ("1 2 3\n1 3 4\n2 3 5", "A,B,3\nA,C,4\nB,C,5", "A B 3\nA C 4\nB C 5"):
        assert seen(bare, data_format="pairs")[1] == [[0, 3, 4], [3, 0, 5], [4, 5, 0]]
    for extra, cause in (("A,B,3", "pair-repeated"), ("B,A,3", "asymmetric"), ("A,E,1", "missing")):
        assert refusal(PAIRS + extra, data_format="pairs").cause.key == f"read.matrix.{cause}"


def test_a_flat_array_may_be_condensed_distances():
    flat = pdist(POINTS, "cityblock")
    assert 'data_format="distances"' in refusal(flat).text("en")
    assert seen(flat, data_format="distances")[1] == squareform(flat).tolist()
    assert seen(flat, data_format="table")[1] == flat[:, None].tolist()
    assert seen(flat[:5])[1] == flat[:5, None].tolist()


def book(edit):
    made, file = openpyxl.Workbook(), io.BytesIO()
    made.active.append(["About"])
    sheet = made.create_sheet("data")
    for row in [
        ["k", "key", "u", "v"],
        *([k, 50 * p[0], *p] for k, p in zip("ABCD", POINTS, strict=True)),
    ]:
        sheet.append([None, *row])
    edit(sheet)
    made.save(file)
    return file.getvalue()


def test_hidden_rows_and_columns_are_left_out():
    def hide(sheet):
        sheet.column_dimensions["C"].hidden = sheet.row_dimensions[3].hidden = True

    assert seen(book(hide)) == (list("ACD"), [POINTS[0], *POINTS[2:]])
    assert seen(book(hide), keep="B,key")[1][1] == [100, 2, 2]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (book(lambda sheet: sheet.cell(3, 4, "#DIV/0!")), "cell.not-number"),
        (book(lambda sheet: sheet.cell(3, 4, "#N/A")), "cell.not-number"),
        (book(lambda sheet: sheet.cell(3, 4, "=1+1")), "file.formulas"),
        ("<html><body><table><tr><td>1</td></tr></table>", "file.html"),
        (pd.DataFrame({"t": pd.to_timedelta([1, 2], "s"), "u": [1, 2]}), "python.duration"),
        ("B 2\nC 6 5\nD 10 9 4", "matrix.no-diagonal"),
        ("A 0\nB 2 7\nC 6 5 0", "doubt.diagonal"),
        (",A,B,C,D\nA,0\nB,2,0\nC,6,5,0\nD,10,9,0", "matrix.short-row"),
        ("A(1, 2O)\nB(2, 2)\nC(7, 9)", "table.no-numbers"),
        (b"%PDF-1.7\n\xe2\xe3", "file.document"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "file.document"),
        (pd.DataFrame(np.eye(9)).to_string(max_rows=4, show_dimensions=True), "file.cut-short"),
    ],
    ids=range(12),
)
def test_what_cannot_be_read_is_never_patched_up(data, cause):
    missing = "drop" if "matrix" in cause or "doubt" in cause else "impute"
    assert refusal(data, missing=missing).cause.key == f"read.{cause}"


@pytest.mark.parametrize("options", [{}, {"by": "g"}])
@pytest.mark.parametrize("table", ["distances", "cophenetic"])
def test_the_pairs_that_groups_save_are_not_taken_for_objects(cli, tmp_path, table, options):
    data, saved = tmp_path / "data.csv", tmp_path / "saved.csv"
    data.write_text("k,g,u,v\n" + rows("{k},m,{},{}") + rows("{k},f,{1},{0}", "EFGH"))
    cli("solve", data, "--by=g", f"--table={table}", "-o", saved)
    lines = saved.read_text("utf-8-sig").splitlines()
    assert refusal("\n".join(lines), **options).cause.key == "read.doubt.grouped-pairs"
    one_group = "\n".join(line.partition(",")[2] for line in lines[:7])
    again = tracer.solve(content(one_group), data_format="pairs")
    assert again.labels == tuple("ABCD")
    assert again.linkage[:2] == pytest.approx(tracer.solve(POINTS).linkage[:2])


# Each input, with its first object's values under each piece of advice in turn.
DOUBTS = [
    ("0,1\n5,3\n2,2\n7,9", [[5, 3], [0, 1]]),
    ("\nTitle\n\n東京,1950,2010\n大阪,880,910\n京都,250,260", [[880, 910], [1950, 2010]]),
    ("波長,400,450,520\n甲,5,1,2\n乙,7,1,1", [[5, 1, 2], [400, 450, 520]]),
    ("月,10,11,12,1,2\n甲,5,1,2,1,1\n乙,7,1,1,1,1", [[5, 1, 2, 1, 1], [10, 11, 12, 1, 2]]),
    ("w,u\n101,5\n102,7\n103,1", [[5], [101, 5]]),
    ("first try,u\n1,5\n2,7\n3,1", [[5], [1, 5]]),
    ("生徒,u\n101,5\n104,7\n203,1", [[5], [101, 5]]),
    ("X,u\n3,5\n7,7\n12,1", [[5], [3, 5]]),
    ("year,u\n2000,5\n2005,7\n2010,1", [[5], [2000, 5]]),
    ("1,5\n2,7\n3,1", [[5], [1, 5]]),
    ("w,k,u\n1,A,5\n2,B,7\n3,C,1", [[5], [1, 5]]),
    ("1\n2 2\n3 6 5\n4 10 9 4", [[0, 2, 6, 10], [0, 1, 2, 3, 4]]),
    ("1,2,3,4\n,2,6,10\n,,5,9\n,,,4", [[0, 2, 6, 10], [0, 1, 2, 3, 4]]),
    (",p,q,r,s\nA,0,1,1,0\nB,1,0,0,1\nC,1,0,0,0\nD,0,1,0,0", [[0, 1, 1, 0]] * 2),
    ("Square root of the squared distances\n" + FULL, [MATRIX[0]] * 2),
    (PAIRS, [MATRIX[0], [2]]),
    ("A-B 9\nA-C 3\nB-C 7", [[0, 9, 3], [9]]),
    ("연도,u\n2023,5\n2022,7\n2021,1", [[5], [2023, 5]]),
    ("月,u\n11,5\n12,7\n1,1", [[5], [11, 5]]),
    ("k,u,v,Rank\nA,1,3,1\nB,2,2,4\nC,7,9,3\nD,8,7,2", [[1, 3], [1, 3, 1]]),
    ("k,u,Comment\nA,1,fine\nB,2,3\nC,7,no", [[1]]),
    (";u\nA;1,234\nB;2,500", [[1234], [1.234]]),
    (",A,B\nA,0,1\nB,2,0", [[0, 2], [0, 1], [0, 1]]),
    (",A,B\nA,1,0.25\nB,0.25,1", [[0, 0.75], [1, 0.25]]),
    (",u\nA,\nB,1\nC,3", [[1], [np.nan]]),
]


def advice(error, lang):
    """The options in a message, with their values, as a shell would pass them."""
    found = re.findall(r"--([a-z-]+) ('[^']*'|[\w,-]*\w)", error.text(lang))
    return [{name: shlex.split(value)[0]} for name, value in found]


@pytest.mark.parametrize(("text", "firsts"), DOUBTS, ids=range(len(DOUBTS)))
@pytest.mark.parametrize("lang", LANGUAGES)
def test_advice_works_when_followed(text, firsts, lang):
    followed = [seen(text, **options)[1][0] for options in advice(refusal(text), lang)]
    np.testing.assert_equal(followed, firsts)


def test_advice_works_in_a_problem_file():
    def problem(keys):
        return Content("p.toml", f'{keys}\ndata = """\n0,1\n5,3\n2,2\n"""'.encode())

    assert advice(refusal(problem("")), "en") == [{"header": "1"}, {"header": "none"}]
    assert seen(problem("header = 1"))[1] == [[5, 3], [2, 2]]
    assert seen(problem('header = "none"'))[1] == [[0, 1], [5, 3], [2, 2]]


def test_the_header_option():
    text = "Survey,2020,spring\n\nk,u,v\nkind,raw,net\n" + BODY
    assert datasets(text, header="3,4")[0].objects.variables == ("raw", "net")
    assert datasets(text, header=4)[0].notes[0].facts["texts"] == ["Survey 2020 spring", "k u v"]
    for lines, cause in (("2", "read.option.header"), ("0", "options.error.lines")):
        assert refusal(text, header=lines).cause.key == cause
    assert refusal(np.array(POINTS), header=1).cause.key == "read.python.header"


def test_the_reading_line_names_the_variables_and_stays_short():
    assert "height, weight" in datasets(",height,weight\n" + BODY)[0].reading.text("en")
    wide = datasets(np.arange(900).reshape(3, 300))[0].reading.text("en")
    assert "x1, x2, x3, x4, x5 and 295 more" in wide


def test_an_answer_with_row_labels_only():
    numbered = "1\n2 2\n3 6 5\n4 10 9 4", "2 2\n3 6 5\n4 10 9 4", "1 2 3 4\n0\n2 0\n6 5 0\n10 9 4"
    for text in ("B 2\nC 6 5\nD 10 9 4", "解答\nA,2,6,10\nB,,5,9\nC,,,4\n以上", *numbered):
        cells = read_answer(content(text), "ABCD").cells
        pairs = zip(*np.triu_indices(4, 1), strict=True)
        assert [(cells[i][j] or cells[j][i]).value for i, j in pairs] == [2, 6, 10, 5, 9, 4]


def test_starting_centres_as_books_print_them():
    assert tracer.kmeans(POINTS, start="(6,4),(6,-1)").start == [(6, 4), (6, -1)]
