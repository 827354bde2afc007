"""Rows and columns that are worked out from the others are left out; lookalikes stay."""

import numpy as np
import pytest
from scipy.stats import rankdata, zscore

from tests.reading.test_reading import seen, workbook

SCORES = np.array([[71, 38, 95], [44, 83, 60], [97, 66, 82], [29, 41, 53], [62, 90, 17]])
SUMS = SCORES.sum(axis=1)
CLEAN = list("ABCDE"), SCORES.tolist()
MEAN, SD = SCORES.mean(axis=0), SCORES.std(axis=0, ddof=1).round(2)
MAX, MIN = SCORES.max(axis=0), SCORES.min(axis=0)


def lines(labels, values):
    return "".join(
        ",".join(map(str, [k, *row])) + "\n" for k, row in zip(labels, values, strict=True)
    )


@pytest.mark.parametrize(
    "extra",
    [
        {
            "平均点": MEAN,
            "標準偏差": SD,
            "最高点": MAX,
            "最低点": MIN,
            "中央値": MEAN,
            "分散": SD**2,
        },
        {"표준편차": SD, "최고점": MAX, "배점": [100] * 3},
        {"満点": [100] * 3, "受験者数": [5] * 3},
        {"Max": MAX, "Min": MIN, "SD": SD, "Median": np.median(SCORES, axis=0), "Count": [5] * 3},
        {"Mean": MEAN, "Best": MAX, "n": [5] * 3},
        {"ばらつき": SD},
        {"": MEAN},
        {"00000 全国": MEAN + 1},
        {"00_全国": MEAN + 1},
        {"市内": SCORES.sum(axis=0)},
    ],
    ids=" ".join,
)
def test_rows_of_statistics(extra):
    body, rows = lines(*CLEAN), lines(extra, extra.values())
    assert seen("k,u,v,w\n" + body + rows) == CLEAN
    if name := next(iter(extra)):
        above = lines(list(extra)[::-1], list(extra.values())[::-1])
        assert seen("name,u,v,w\n" + above + body) == CLEAN
        assert seen("k,u,v,w\n" + body + rows, keep=name)[0] == [*"ABCDE", name]


@pytest.mark.parametrize(
    "extra",
    [
        {"総合点": SUMS, "平均点": (SUMS / 3).round(1)},
        {"総得点": SUMS, "偏差値": (50 + 10 * zscore(SUMS)).round(1), "順位": rankdata(-SUMS)},
        {"석차": 7 * rankdata(-SUMS)},
        {"u rank": rankdata(-SCORES[:, 0])},
        {"総計": SCORES @ [0.5, 0.125, 0.375]},
        {"Max": SCORES.max(axis=1), "SD": SCORES.std(axis=1).round(1)},
        {"成績": SUMS},
    ],
    ids=" ".join,
)
def test_columns_of_statistics(extra):
    body = lines("ABCDE", np.column_stack([SCORES, *extra.values()]))
    assert seen(",".join(["k,u,v,w", *extra]) + "\n" + body) == CLEAN


def test_unmarked_subtotals():
    east, west = SCORES[:3].sum(axis=0), SCORES[3:].sum(axis=0)
    groups = lines(["東", *"ABC", "西", *"DE"], [east, *SCORES[:3], west, *SCORES[3:]])
    assert seen("k,u,v,w\n" + groups) == CLEAN
    assert seen("k,u,v,w\n" + lines(["本州"], [east + west]) + groups) == CLEAN
    under = lines([*"ABC", "東", *"DE", "西"], [*SCORES[:3], east, *SCORES[3:], west])
    assert seen("k,u,v,w\n" + under) == CLEAN


def test_small_subtotals_are_known_by_the_grand_total():
    pivot = "行ラベル,個数\n東,3\nA,1\nB,2\n西,4\nC,4\n"
    assert seen(pivot + "総計,7")[0] == list("ABC")
    assert len(seen(pivot)[0]) == 5


def test_a_parent_over_names_indented_with_wide_spaces():
    rows = [["구분", "비율"], ["서울특별시", 4], ["　　종로구", 1], ["　　중구", 9], ["세종", 2]]
    for data in (workbook(data=rows), "\n".join(f'"{k}",{x}' for k, x in rows)):
        assert seen(data)[0] == ["종로구", "중구", "세종"]


@pytest.mark.parametrize(
    "text",
    [
        "k,u,v\nA,1234,5671\nB,4321,8765\nC,5555,14436",
        "k,u,v\nA,0,0\nB,100,0\nC,0,100\nD,100,100\nE,50,50",
        "k,u,v\nA,1,2\nB,2,1\nC,3,3\nD,6,6",
        "k,u,v,w\n" + lines([*"ABC", "Min", "Max"], SCORES),
        "k,u,v,w\n" + lines("ABCDEF", [*SCORES, MAX]),
        "k,u\n長谷川,1\n　佐藤,2\n　　林,7",
        "k,u,v,偏差値\n" + lines(*CLEAN),
        "k,国語順位,数学順位\nA,1,1\nB,3,3\nC,2,2",
        "k,最低,平均気温,最高\nA,1,5,19\nB,3,12,14\nC,2,8,9",
    ],
    ids=range(9),
)
def test_lookalikes_stay(text):
    header, *body = text.strip().split("\n")
    assert np.shape(seen(text)[1]) == (len(body), header.count(","))


def test_random_tables_stay_whole():
    rng = np.random.default_rng(3)
    for _ in range(600):
        n, p = rng.integers(3, 13), rng.integers(1, 7)
        values = rng.integers(0, rng.choice([2, 4, 10, 100]), (n, p)) * rng.choice([1, 10])
        text = lines(["k", *(f"S{i}" for i in range(n))], ["uvwxyz"[:p], *values])
        assert seen(text, data_format="table", label="k")[1] == values.tolist(), text


def test_keep_may_name_a_row_that_holds_a_comma():
    text = 'k,u,v\n"a,b",1,5\nc,4,2\n全国,9,9\n'
    assert seen(text, keep=["a,b", "全国"])[0] == ["a,b", "c", "全国"]
