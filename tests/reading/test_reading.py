"""Each way of writing the data gives the clean result, or an error that names the cause."""

import io
import random
import zipfile
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
import sympy
import xlwt

from tests.support.equations import check_equations
from tracer.dataset import Distances, Observations
from tracer.errors import InputError
from tracer.exact import Rational, sqrt
from tracer.reading.answers import read_answer
from tracer.reading.limits import at_most
from tracer.reading.problem import Content, load
from tracer.reading.reading import read
from tracer.wording import LANGUAGES


def content(data):
    data = data.encode() if isinstance(data, str) else data
    return Content("in.csv", data) if isinstance(data, bytes) else data


def datasets(data, **options):
    found = read(load(content(data), options))
    for message in (found[0].reading, *found[0].notes):
        assert all(message.text(lang) for lang in LANGUAGES)
    return found


def seen(data, **options):
    (dataset,) = datasets(data, **options)
    return list(dataset.labels), dataset.objects.cells.astype(float).tolist()


def refusal(data, **options):
    with pytest.raises(InputError) as caught:
        datasets(data, **options)
    assert all(caught.value.text(lang) for lang in LANGUAGES)
    return caught.value


BODY = "A,1.5,20\nB,-3,4\nC,5,6000\n"
CSV = ",u,v\n" + BODY
VALUES = [[1.5, 20], [-3, 4], [5, 6000]]
TABLES = [
    CSV,
    BODY,
    CSV.replace("\n", "\r"),
    CSV.replace(",", "\t"),
    CSV.replace(",", ", "),
    CSV.replace(",", "，"),
    CSV.replace(",", "\u3000"),
    CSV.replace(",", ";").replace(".", ","),
    CSV.replace(",", "\t").replace(".", ","),
    CSV.replace(",", " ").replace("6000", "6,000"),
    CSV.replace("6000", '"6,000"').replace("-3", "▲３"),
    CSV.replace("\n", ",,\n\n"),
    CSV[1:],
    CSV[1:].replace(",", "\t"),
    "name,u,v\n" + BODY,
    "都道府県,2019,2020\n" + BODY,
    "地点,2019,2020\n" + BODY,
    ",2019,2020\n" + BODY,
    "name,2019,total\n" + BODY,
    ",人口,人口\n,2019,2020\n" + BODY,
    "Table 1\n調査年,2020\n\n" + CSV + "\nSource: survey,2020\n注) 概数である。",
    ",u,v\n単位,kg,cm\n" + BODY,
    ",u,v\n,(kg),(cm)\n" + BODY,
    "code,L1,L2\nname,u,v\n" + BODY,
    CSV + "合計,3.5,6024\n",
    CSV + "※ 概数\n",
    ",u,v\n합계,3.5,6024\n" + BODY,
    "Title,,,\n,,u,v\n,A,1.5,20\n,B,-3,4\n,C,5,6000",
    "No,name,u,side,v\n1,A,1.5,e,20\n2,B,-3,e,4\n3,C,5,w,6000",
    "u,v,name\n1.5,20,A\n-3,4,B\n5,6000,C",
    ",u,v\nA,1.5%,20円\nB,-3%,4円\nC,5%,6000円",
    "Sales in 2024 by shop\n\nu v\nA 1.5 20\nB -3 4\nC 5 6000\n\nSource: a survey",
    "> x\n     u    v\nA  1.5   20\nB -3.0    4\nC  5.0 6000\n>",
    "## u\n## A 1.5\n## B -3\n## C 5\n## v\n## A 20\n## B 4\n## C 6000",
    '"u" "v"\n"A" 1.5 20\n"B" -3 4\n"C" 5 6000',
    "| | u | v |\n|:--|--:|--:|\n| **A** | 1.5 | 20 |\n| B | -3 | 4 |\n| C | 5 | 6000 |",
    f"```csv\n{CSV}```",
    ",u,v\n,-,-\n" + BODY,
    "A(1.5, 20)\nB (-3,4)\nC = (5, 6000)",
    "A: 1.5, 20\nB: -3, 4\nC: 5, 6000",
    "A 1.5,20\nB -3,4\nC 5,6000",
    "name\t\tu\tv\nA\t1.5\t20\nB\t\t\t-3\t4\nC\t5\t6000",
    CSV + "\n1),速報値",
    "구(1),구(2),u,v\n합계,소계,3.5,6024\n합계,A,1.5,20\n합계,B,-3,4\n합계,C,5,6000",
    "name u v\n1 A 1.5 20\n2 B -3 4\n3 C 5 6000",
    "# A tibble: 3 × 3\n  name    u     v\n  <chr> <dbl> <dbl>\n1 A 1.5 20\n2 B -3 4\n3 C 5 6000",
    str(pd.DataFrame(VALUES, pd.Index(list("ABC"), name="name"), ["u", "v"])),
    CSV.encode("utf-16"),
    CSV.encode("utf-8-sig"),
    [["", "u", "v"], ["A", 1.5, 20], ["B", -3, 4], ["C", 5, 6000]],
    [["A", 1.5, 20], ["B", -3, 4], ["C", 5, 6000]],
    [["k", "10", "20"], ["A", 1.5, 20], ["B", -3, 4], ["C", 5, 6000]],
    {"name": ["A", "B", "C"], "u": [1.5, -3, 5], "v": np.array([20, 4, 6000])},
    pd.DataFrame(VALUES, index=list("ABC"), columns=["u", "v"]),
]


@pytest.mark.parametrize("data", TABLES, ids=range(len(TABLES)))
@pytest.mark.parametrize("method", ["ward", "fast-ward"])
def test_forms_of_one_table(data, method):
    assert seen(data, method=method) == (["A", "B", "C"], VALUES)


@pytest.mark.parametrize(
    "data",
    [
        "1.5 20\n-3 4\n5 6000",
        "u,v\n1.5,20\n-3,4\n5,6000",
        "2019,2020\n1.5,20\n-3,4\n5,6000",
        "번호,u,v\n1,1.5,20\n2,-3,4\n3,5,6000",
        ",1,2\n1,1.5,20\n2,-3,4\n3,5,6000",
        "u v\n1 1.5 20\n2 -3 4\n3 5 6000",
        "side,u,v\ne,1.5,20\ne,-3,4\ne,5,6000",
        "(1.5, 20)\n(-3, 4)\n(5, 6000)",
        "[[1.5, 20],\n [-3, 4],\n [5, 6000]]",
        "[[ 1.5 20]\n [-3. 4.]\n [ 5. 6000.]]",
        VALUES,
        np.array(VALUES),
        pd.DataFrame(VALUES),
        sympy.Matrix(VALUES),
    ],
)
def test_numbered_objects(data):
    assert seen(data) == (["1", "2", "3"], VALUES)


MATRIX = [[0, 2, 6, 10], [2, 0, 5, 9], [6, 5, 0, 4], [10, 9, 4, 0]]
FULL = ",A,B,C,D\nA,0,2,6,10\nB,2,0,5,9\nC,6,5,0,4\nD,10,9,4,0"
MATRICES = [
    FULL,
    "Distances (km)\n\n" + FULL + "\n\nSource: a map",
    "city" + FULL,
    FULL.replace("\n", ",checked\n") + ",checked",
    FULL[1:],
    FULL.partition("\n")[2],
    FULL.replace(",", " ").replace(" 0", " -"),
    ",A,B,C,D\nA\nB,2\nC,6,5\nD,10,9,4",
    ",A,B,C,D\nA,,2,6,10\nB,,,5,9\nC,,,,4\nD",
    ",B,C,D\nA,2,6,10\nB,,5,9\nC,,,4",
    "A B C D\nA 0 2 6 10\nB 0 5 9\nC 0 4\nD 0",
    "A B C D\nA 2 6 10\nB 5 9\nC 4\nD",
    "B C D\nA 2 6 10\nB 5 9\nC 4",
    "A B C D\nA\nB 2\nC 6 5\nD 10 9 4",
    "A B C\nB 2\nC 6 5\nD 10 9 4",
    "A B\nB 2\nC 6 5\nD 10 9\nC\nB\nC\nD 4",
    "A 0\nB 2 0\nC 6 5 0\nD 10 9 4 0",
    "A\nB 2\nC 6 5\nD 10 9 4",
    "A 2 6 10\nB 5 9\nC 4\nD",
    "A,B,C,D\n\n2\n6,5\n10,9,4",
    "A,B,C,D\n0,2,6,10\n2,0,5,9\n6,5,0,4\n10,9,4,0",
    ",D,C,B,A\nA,10,6,2,0\nB,9,5,0,2\nC,4,0,5,6\nD,0,4,9,10",
    "No,name,A,B,C,D\n1,A,0,2,6,10\n2,B,2,0,5,9\n3,C,6,5,0,4\n4,D,10,9,4,0",
    "A,B,C,D,name\n0,2,6,10,A\n2,0,5,9,B\n6,5,0,4,C\n10,9,4,0,D",
    pd.DataFrame(MATRIX, index=list("ABCD"), columns=list("ABCD")),
]
BARE_MATRICES = [
    "0 2 6 10\n2 0 5 9\n6 5 0 4\n10 9 4 0",
    "0\n2 0\n6 5 0\n10 9 4 0",
    "2\n6 5\n10 9 4",
    "2 6 10\n5 9\n4",
    "1 2 3\n2 2\n3 6 5\n4 10 9 4",
    ",1,2,3,4\n1,0,2,6,10\n2,2,0,5,9\n3,6,5,0,4\n4,10,9,4,0",
    "1 2 3 4\n1 0 2 6 10\n2 2 0 5 9\n3 6 5 0 4\n4 10 9 4 0",
    "[,1] [,2] [,3] [,4]\n[1,] 0 2 6 10\n[2,] 2 0 5 9\n[3,] 6 5 0 4\n[4,] 10 9 4 0",
    "1 2 3 4\n1 2 6 10\n2 2 5 9\n3 6 5 4\n4 10 9 4",
    MATRIX,
    np.array(MATRIX),
    pd.DataFrame(MATRIX),
    sympy.Matrix(MATRIX),
]


@pytest.mark.parametrize(
    ("data", "labels"), [(m, "ABCD") for m in MATRICES] + [(m, "1234") for m in BARE_MATRICES]
)
def test_forms_of_one_matrix(data, labels):
    assert isinstance(datasets(data)[0].objects, Distances)
    assert seen(data) == seen(data, method="fast-ward") == (list(labels), MATRIX)
    cells = read_answer(content(data), list("ABCD")).cells
    for i, j in zip(*np.tril_indices(4, -1), strict=True):
        assert (cells[i][j] or cells[j][i]).value == MATRIX[i][j]


@pytest.mark.parametrize(
    "data",
    [
        [[1, 2, 3], [2, 3, 4], [3, 4, 5]],
        [[0, 0], [3, 4]],
        ",x,y,z\nA,0,2,1\nB,3,0,5\nC,4,1,0",
        ",a,b,c\na,1,2,3\nb,4,5,6\nc,9,8,7\nd,1,1,2",
        ",x,y\nA,0,1\nB,1,0",
        "x,y,z\n0,0,0\n1,0,0\n0,1,0",
    ],
)
def test_a_square_table_is_no_matrix(data):
    assert isinstance(datasets(data)[0].objects, Observations)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (CSV.replace("1.5", "1.S"), {}, "cell.not-number"),
        (CSV.replace("1.5,20", "1.O,2O"), {}, "cell.not-number"),
        (CSV.replace("1.5,20", "欠席,欠席"), {}, "cell.not-number"),
        (CSV.replace("5,6000", "abc,def"), {}, "cell.not-number"),
        (BODY.replace("1.5", "l.5"), {}, "cell.not-number"),
        ("u,v\n1.5,2\n2.O,3\n4,5", {}, "cell.not-number"),
        (",u\nA,abc\nB,2\nC,3", {}, "cell.not-number"),
        (",u\nA,1\nB,2\nC,abc", {}, "cell.not-number"),
        (",u\nA,1\nB,10²\nC,3", {}, "cell.not-number"),
        (",u\nA,1\nB,1_0\nC,3", {"method": "fast-ward"}, "cell.not-number"),
        (CSV.replace("20", "20%"), {}, "cell.not-number"),
        (CSV + CSV, {"label": "none"}, "cell.not-number"),
        (CSV.replace("20", "√2"), {}, "cell.root"),
        (CSV.replace("20", "1e400"), {"method": "fast-ward"}, "limit.number"),
        (CSV + "D,,", {}, "missing"),
        ("A,1,\nB,2,3\nC,4,5", {}, "missing"),
        (CSV + "(有)D,5,", {}, "missing"),
        (CSV.replace("1.5,20", "abc,def"), {}, "cell.not-number"),
        (FULL + "\nSD,4.5,4,3.75,5.75", {}, "matrix.labels"),
        (CSV + "D 1 2", {}, "missing"),
        (",u,v\nZ,,\n" + BODY, {}, "missing"),
        (",u,v\nZ,NA,NA\n" + BODY, {}, "missing"),
        *[(CSV.replace("20", x), {}, "missing") for x in ("NA", "-", "…", "***", "X", "－")],
        (CSV.replace("6000", "6,000"), {}, "table.long-row"),
        ("u\nA,1,234\nB,2,345\n".replace("u", "k,u"), {}, "table.long-row"),
        ("u v\nA 1 2\nB 3\nC 5 6\nD 1 1", {"missing": "impute"}, "table.uneven-row"),
        (CSV.replace("B", '"B'), {}, "file.quote"),
        (CSV.replace("B", "A"), {}, "table.repeated"),
        (CSV.replace("B", ""), {}, "table.no-label"),
        (";u\nA;1,234\nB;2,500", {}, "doubt.decimal"),
        ("\tu\nA\t1,234\nB\t2,500\nC\t1,23", {}, "doubt.decimal"),
        ("w,u\n1,5\n2,7\n3,1", {}, "doubt.counting"),
        ("year,u\n2001,5\n2002,7\n2003,1", {}, "doubt.counting"),
        ("dose,10,20,30\nA,5,1,2\nB,7,1,1", {}, "doubt.header"),
        ("1\n2 2\n3 6 5\n4 10 9 4", {}, "doubt.counting"),
        ("1,2,3,4\n,2,6,10\n,,5,9\n,,,4", {}, "doubt.header"),
        ("plot,3,7\nA,5,1\nB,7,1", {}, "doubt.header"),
        ("系統,3,7,20\n東京,5.5,1.2,2\n大阪,7.1,1.4,1.5", {}, "doubt.header"),
        ("계통,5,10,30\n서울,80,65,72\n부산,85,70,61\n대구,77,68,75", {}, "doubt.header"),
        ("0,1,2\n80,65,72\n85,70,61\n77,68,75", {}, "doubt.header"),
        ("生徒,u,v\n青森,良,可\n東京,1,2\n大阪,3,5\n高知,4,1", {}, "doubt.header"),
        (",u,v\nA,1kg,2\nB,500g,3\nC,2kg,9", {}, "cell.not-number"),
        (FULL.replace("6", "√36 (6.0)"), {}, "cell.not-number"),
        (str(pd.DataFrame(np.eye(99, 2))), {}, "file.cut-short"),
        (",x,y,z\nA,0,1,1\nB,1,0,1\nC,1,1,0", {}, "doubt.matrix"),
        (FULL.replace("C,6", "c,6"), {}, "matrix.labels"),
        (FULL.replace("C,6", "C,7"), {}, "matrix.asymmetric"),
        ("0 2 6\n2 0 5\n7 5 0", {}, "matrix.asymmetric"),
        (FULL.replace("C,6", "C,b"), {}, "cell.not-number"),
        (FULL.replace("6", "-6"), {}, "matrix.negative"),
        (FULL.replace("6", ""), {}, "matrix.missing"),
        (np.array([[1, 0.5, 0], [0.5, 1, 0.2], [0, 0.2, 1]]), {}, "matrix.similarities"),
        (FULL, {"data_format": "similarities"}, "matrix.above-one"),
        (FULL, {"missing": "impute"}, "option.refused"),
        (CSV, {"data_format": "distances"}, "matrix.shape"),
        (CSV, {"object_id": "u"}, "option.needs-long"),
        (CSV, {"data_format": "stacked"}, "option.needs"),
        (CSV, {"columns": "w"}, "option.column"),
        (CSV, {"exclude": "Z"}, "option.label"),
        (CSV, {"exclude": "A,B,C"}, "too-few"),
        (CSV, {"sheet": "1"}, "option.no-workbook"),
        (CSV, {"encoding": "rot13"}, "option.encoding"),
        (CSV, {"by": "u"}, "no-group"),
        (",u\nA,1\nB,\nC,", {"missing": "drop"}, "not-enough"),
        ("1," * 20_000, {}, "limit.columns"),
        (b"PK\x03\x04 broken", {}, "file.workbook"),
        ({"u": [1], "v": [1, 2]}, {}, "python.lengths"),
        (5, {}, "python.kind"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_refusals(data, options, cause):
    assert refusal(data, **options).cause.key == f"read.{cause}"


def test_extras_are_no_objects_or_variables():
    assert seen(FULL + "\nTotal,18,16,15,23") == (list("ABCD"), MATRIX)
    assert seen('"","u"\n"1",5\n"2",7')[1] == [[5], [7]]
    assert seen("x y\nSite 1 3.5 4\nSite 2 1 2") == (["Site 1", "Site 2"], [[3.5, 4], [1, 2]])
    assert seen("acid,u\n5,1\n9,4\n7,7")[1] == [[5, 1], [9, 4], [7, 7]]


def test_an_error_names_the_cell():
    place = refusal("Title\n\n" + CSV.replace("4", "4x")).place
    assert (place.source, place.line, place.column) == ("in.csv", 5, "v")


def test_options_settle_doubts():
    assert seen(";u\nA;1,234\nB;2,500", decimal="comma")[1] == [[1.234], [2.5]]
    assert seen(";u\nA;1,234\nB;2,500", decimal="point")[1] == [[1234], [2500]]
    assert seen("w,u\n1,5\n2,7\n3,1", label="w")[1] == [[5], [7], [1]]
    assert seen("w,u\n1,5\n2,7\n3,1", label="none")[1] == [[1, 5], [2, 7], [3, 1]]
    assert seen("dose,10,20,30\nA,5,1,2\nB,7,1,1", label="dose")[0] == ["A", "B"]
    assert seen(FULL.replace("C,6", "C,7"), triangle="upper")[1] == MATRIX
    assert isinstance(datasets(FULL, data_format="table")[0].objects, Observations)


def test_any_header_row_names_a_column():
    text = "Survey,2024年,L1,L2\ncode,name,u,v\nR1,A,1,2\nR2,B,3,4"
    assert seen(text, label="name", columns="v,L1") == (["A", "B"], [[2, 1], [4, 3]])


def test_choosing_rows_and_columns():
    assert seen(CSV.replace("-3", "?!"), exclude="B", columns="u") == (["A", "C"], [[1.5], [5]])
    assert seen(",A,B,C\nu,1.5,-3,5\nv,20,4,6000", transpose=True) == (list("ABC"), VALUES)
    assert seen(np.array(VALUES).T, transpose=True)[1] == VALUES
    assert seen(CSV.replace("-3", ""), missing="drop")[0] == ["A", "C"]
    assert datasets(CSV.replace("-3", ""), missing="impute")[0].objects.cells[1, 0] is None
    assert seen(CSV + "計,1,1", keep="計")[0] == ["A", "B", "C", "計"]
    assert seen(FULL, exclude="A,D") == (["B", "C"], [[0, 5], [5, 0]])
    assert seen(FULL.replace("6", "").replace("4", ""), missing="drop")[0] == ["A", "B", "D"]


def test_labels_are_clean_text():
    rows = "NA,1\nヒ\u3099,2\n\"a\nb\x1b\",3\n'=1+1,4\n'001,5"
    assert seen(",u\n" + rows)[0] == ["NA", "ビ", "a b", "=1+1", "001"]
    assert seen("u v\nNew York 1 2\nOhio 3 4\nNew South Wales 5 7")[0][::2] == [
        "New York",
        "New South Wales",
    ]


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        *[(x, "cp932") for x in ("東京 髙知", "佐藤 鈴木", "甲 乙 丙 丁")],
        ("東京 大阪 高知", "euc-jp"),
        *[(x, "cp949") for x in ("서울 부산", "가 나", "똠방 철수", "金 李 朴")],
        *[(x, "utf-8") for x in ("é ×", "√ ²", "α β")],
    ],
)
def test_encodings_of_tiny_files(labels, encoding):
    text = ",u\n" + "".join(f"{label},{k}\n" for k, label in enumerate(labels.split()))
    assert seen(text.encode(encoding))[0] == labels.split()


def test_a_first_row_that_is_labelled_like_the_others_is_an_object():
    assert seen("A,1,2,3\nB,40,50,60\nC,41,52,63\nD,42,51,61")[0] == list("ABCD")
    assert seen("さいたま,12,30\n東京,60,50\n大阪,41,72")[0][0] == "さいたま"


def test_names_under_a_row_of_codes():
    assert seen("表,A1101,A1301\n支店,人口,世帯\n東京,1,2\n大阪,3,5")[0] == ["東京", "大阪"]


def test_values_are_exact():
    assert datasets(np.array([[0.1 + 0.2], [1]]))[0].objects.cells[0, 0] == Rational(3, 10)
    assert datasets("A B\nB 2√2\nC 3 1/3")[0].objects.cells[0, 1] == sqrt(Rational(8))
    similar = datasets(",A,B\nA,1,0.9\nB,0.9,1", data_format="similarities")[0]
    assert similar.objects.cells.tolist() == [[0, Rational(1, 10)], [Rational(1, 10), 0]]


def test_groups_and_roles():
    text = ",g,size,u,rank\nA,e,S,1,9\nB,w,L,2,8\nC,e,,3,7\nD,n,S,4,6\nA,w,M,5,5"
    options = {"by": "g", "ordinal": "size=S/M/L", "columns": "u", "order_by": "rank"}
    east, west = datasets(text, missing="impute", **options)
    assert (east.by, east.labels, west.labels) == ({"g": "e"}, ("A", "C"), ("B", "A"))
    assert east.categories == {"size": ("S", None)}
    assert list(west.order_values) == [8, 5]
    assert west.notes[-1].facts["groups"] == ["n"]
    assert datasets("k,c\nA,r\nB,g\nC,r", nominal="c")[0].objects.cells.shape == (3, 0)


@pytest.mark.parametrize("method", ["ward", "fast-ward"])
def test_reshaping_agrees_with_pandas(method):
    rng = np.random.default_rng(3)
    long = pd.DataFrame([(k, a) for k in "QPRS" for a in "cab"], columns=["k", "a"])
    long["u"] = rng.integers(0, 99, len(long)) / 4
    wide = long.pivot(index="k", columns="a", values="u").loc[list("QPRS"), list("cab")]
    options = {"object_id": "k", "method": method}
    stacked = seen(long.to_csv(index=False), data_format="stacked", attribute_id="a", **options)
    assert stacked == (list("QPRS"), wide.to_numpy().tolist())
    long.loc[1, "u"] = np.nan
    means = long.groupby("k", sort=False)[["u"]].mean().to_numpy()
    assert np.allclose(seen(long, data_format="summarized", **options)[1], means)
    twice = refusal(pd.concat([long, long]), data_format="stacked", attribute_id="a", **options)
    assert twice.cause.key == "read.stacked.repeated"


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_workbooks():
    rows = [["", "男", None, "女", None], ["", "u", "v", "u", "v"], ["A", 1, 2, 3, 0.1 + 0.2]]
    rows.append(["B", 5, 6, 7, 8])
    (dataset,) = datasets(workbook(cover=[["About"]], data=rows))
    assert dataset.objects.variables == ("男 u", "男 v", "女 u", "女 v")
    assert dataset.objects.cells[0, 3] == Rational(3, 10)
    assert refusal(workbook(one=rows, two=rows)).cause.key == "read.file.sheets"
    assert seen(workbook(one=[[1], [2]], two=rows), sheet="two")[0] == ["A", "B"]
    dated = [*rows, ["C", date(2024, 1, 2), 1, 1, 1]]
    assert refusal(workbook(data=dated)).cause.facts["text"] == "2024-01-02"


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(file)
    return file.getvalue()


def ods(rows, repeats=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="data">{body}</table:table>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    return file.getvalue()


@pytest.mark.parametrize("save", [xls, ods])
def test_other_workbooks(save):
    rows = [["成績"], ["名前", "u", "v"], ["東京", 1.5, 20], ["서울", -3, 4], ["C", 5, 6000]]
    assert seen(save(rows)) == seen(save(rows), sheet="data") == (["東京", "서울", "C"], VALUES)


def test_workbook_limits():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["ZZ1000000"] = 1
    book.save(file)
    assert refusal(file.getvalue()).cause.key == "read.limit.cells"
    assert refusal(ods([[1, 2]], repeats=10**9)).cause.key == "read.limit.lines"
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * 2**21)
    with at_most(1000, 2**20):
        assert refusal(file.getvalue()).cause.key == "read.limit.unpacked"


@pytest.mark.parametrize("width", [40, 200])
@pytest.mark.parametrize(
    "form", ["x", "d", "print(d, diag=TRUE)", "print(d, upper=TRUE)", "as.matrix(d)"]
)
def test_what_r_prints(rscript, form, width):
    labels = ["New Hampshire", "Ohio", "Site 1", "New York", "North Dakota"]
    points = np.array([[1, 20.5, 3, 7], [4, 5, 6, 1], [70, 8, 9, 2], [1, 2, 30, 3], [9, 9, 1, 400]])
    printed = rscript(
        f"options(width={width}); x <- matrix(c({','.join(map(str, points.flat))}), 5, byrow=TRUE);"
        f"dimnames(x) <- list(c{tuple(labels)}, paste('long name', 1:4)); d <- dist(x); {form}"
    )
    true = points if form == "x" else np.linalg.norm(points[:, None] - points, axis=2)
    found, cells = seen(printed)
    assert found == labels
    assert np.allclose(cells, true, atol=1e-3)


@pytest.mark.parametrize("labels", [["101", "205", "33", "47"], ["東京", "高知", "大阪", "新潟"]])
@pytest.mark.parametrize("width", [24, 80])
def test_a_printed_dist_that_lost_its_spacing(rscript, labels, width):
    printed = rscript(
        f"options(width={width}); x <- matrix(c(1, 4, 9, 20, 2, 7, 1, 5), 4);"
        f"rownames(x) <- c{tuple(labels)}; dist(x)"
    )
    pasted = "\n".join(" ".join(line.split()) for line in printed.splitlines())
    assert seen(pasted) == seen(printed)
    assert seen(pasted)[0] == labels


@pytest.mark.parametrize("labels", [("1", "2", "3"), ("New York", "Ohio", "Utah")])
def test_a_matrix_whose_columns_r_renamed(rscript, labels):
    saved = rscript(
        f"x <- c(0, 2, 7); names(x) <- c{labels}; write.csv(data.frame(as.matrix(dist(x))))"
    )
    assert seen(saved) == (list(labels), [[0, 2, 7], [2, 0, 5], [7, 5, 0]])


@pytest.mark.parametrize("separator", [",", " "])
@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        *[(x, "√5") for x in ("√5=2.24", "√5 ≒ 2.2", "√5(2.236)", "루트5", "ルート５")],
        *[(x, "2.24") for x in ("≈2.24", "約2.24", "약 2.24")],
        *[(x, None) for x in ("모름", "わからない", "??")],
    ],
)
def test_cells_as_students_write_them(separator, cell, meant):
    text = f"A,B\nB,{cell}\nC,3,3\n감사합니다".replace(",", separator)
    found = read_answer(content(text), "ABC").cells[1][0]
    assert (found and found.text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("わかりません", "read.answer.shape"),
        (FULL.replace("C,6", "E,6"), "read.answer.labels"),
        (FULL.replace("C,6", "C,six"), "read.cell.not-number"),
        (FULL.replace("C,6", "C,√36=7.0"), "check.error.sides-disagree"),
    ],
)
def test_a_refused_answer_gets_no_advice_on_options(text, cause):
    with pytest.raises(InputError) as caught:
        read_answer(content(text), "ABCD")
    assert caught.value.cause.key == cause
    assert "--" not in caught.value.text("en")


def test_answers_keep_blanks_and_decimals():
    answer = read_answer(content(",C,b,A\nC,,,\nb,5.60,,\nA,,√2,"), ["A", "B", "C"])
    assert (answer.cells[1][2].text, answer.cells[1][2].decimals) == ("5.60", 2)
    assert (answer.cells[0][1].value, answer.cells[0][1].decimals) == (sqrt(Rational(2)), None)
    assert answer.cells[0][2] is answer.cells[2][0] is None
    for blank in (
        ",A,B,C\nA\nB\nC",
        ",A,B,C\nA,,,\nB,,,\nC,,,",
        ",A,B\nB,1,\nC,,",
        ",A,B,C\nA\nB,1\n\nC",
    ):
        assert read_answer(content(blank), "ABC").cells[2] == (None,) * 3
    for labels, cause in (("ABCE", "unknown"), ("ABCDE", "size")):
        with pytest.raises(InputError) as caught:
            read_answer(content(FULL), list(labels))
        assert caught.value.cause.key == f"read.answer.{cause}"


def test_any_text_gives_data_or_an_input_error():
    rng = random.Random(7)
    texts = [data for data in TABLES + MATRICES + BARE_MATRICES if isinstance(data, str)]
    pieces = [*',;\t |"\n\n-.0159√/()ＸA#%', "", "", "NA", "合計", "1e999", "\n\n", "## ", "2020"]
    choices = [{}, {}, {"transpose": True}, {"missing": "drop"}, {"data_format": "distances"}]
    choices += [{"by": "1"}, {"data_format": "summarized", "object_id": "1"}, {"label": "2"}]
    accepted = 0
    for _ in range(1500):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 1, 9, 99]) :]
        for attempt in (datasets, lambda text, **_: read_answer(content(text), "ABCD")):
            try:
                accepted += bool(attempt(text, **rng.choice(choices)))
            except InputError as error:
                assert error.text("ja")  # noqa: PT017
    assert accepted > 100


@pytest.mark.parametrize("options", ["summarized", "stacked --attribute-id a"])
def test_the_page_shows_the_reshaping(cli, tmp_path, options):
    (tmp_path / "long.csv").write_text("k,a,u\nP,x,1.25\nP,y,2\nQ,x,77.5\nQ,y,4")
    status, page, _ = cli(
        *f"solve long.csv --object-id k -o - --lang en --data-format {options}".split()
    )
    assert status == 0
    assert "The input has 4 rows" in page
    assert "77.5" in page
    check_equations(page)


@pytest.mark.parametrize("units", ["℃,mm,h", "hPa,m/s,%", "℃,mm,時間"])
def test_a_row_of_units_never_names_the_variables(units):
    text = f",気温,降水量,日照\n,{units}\n札幌,9,1146,1718\n仙台,13,1276,1836\n那覇,23,2161,1727"
    [dataset] = read(load(Content("a.csv", text.encode())))
    assert dataset.table.variables == ("気温", "降水量", "日照")


def test_objects_across_the_page_get_a_note():
    def notes(text, **options):
        [dataset] = read(load(Content("a.txt", text.encode()), options))
        return [note.key for note in dataset.notes]

    across = "生徒 A B C D E\n国語 5 4 1 5 5\n英語 1 2 5 4 5"
    assert notes(across) == ["read.note.objects-across"]
    assert notes(across, transpose=True) == notes("名前 A B\nP 5 4\nQ 1 2\nR 3 3") == []
