"""Cells as students write them."""

import pytest

from tracer.errors import InputError
from tracer.exact import parse_number
from tracer.reading.answers import read_answer, written
from tracer.reading.problem import Content
from tracer.reading.results import result_in

SPELLINGS = {
    "265/4": ["66 1/4", "６６　１／４", "66¼", "66と1/4", "66과 1/4", "66+1/4", "66 1/4 = 66.25"],
    "1/2": ["½", r"\frac{1}{2}"],
    "√2": [
        *("√ 2", "sqrt 2", "sqrt2", "=SQRT(2)", r"$\sqrt{2}$", "ルート2", "루트 2"),
        *("2^0.5", "2^.5", "2**0.5", "2^(1/2)", "2^{1/2}", "2 ^ 0.5"),
        *("√(1^2+1^2)", "√(1²+1²)=1.41", "(1^2+1^2)^0.5", r"\sqrt{1^{2}+1^{2}}"),
        *("√2=1.4", "√2 ≒ 1.41", "1.41=√2", "√2 (1.41)", "√2=1.414…", "2/√2=√2≈1.41"),
    ],
    "√7": ["√7=2.64", "√7=2.65"],
    "√18": ["3*2^0.5", "(36/2)^0.5"],
    "1.414": ["1.414…", "1.414...", "1.414・・・", "1.414……", "約1.414…", "1.414⋯"],
}


def cells_of(text):
    answer = read_answer(Content("answer.txt", text.encode()), "ABCD")
    return [[cell and cell.value for cell in row[:i]] for i, row in enumerate(answer.cells)][1:]


@pytest.mark.parametrize(("meant", "text"), [(k, t) for k, ts in SPELLINGS.items() for t in ts])
def test_a_spelling_alone_and_in_csv(meant, text):
    value = parse_number(meant)
    assert written(text).value == value
    rows = f",A,B,C,D\nA,0,,,\nB,{text},0,,\nC,7,7,0,\nD,9,9,{text},0"
    assert cells_of(rows) == [[value], [7, 7], [9, 9, value]]


@pytest.mark.parametrize(
    "text", ["√2=1.5", "√2=1.42", "√2=1.3", "√2 (1.5)", "√2=√3", "66 5/4", "2^1/2", "2^0.55", "2^2"]
)
def test_what_is_no_result(text):
    with pytest.raises(InputError):
        written(text)


@pytest.mark.parametrize("text", ["√2=1.5", "√2 = 1.5", "√2=√3", "1.5≈2^0.5"])
@pytest.mark.parametrize("rows", [",A,B,C\nB,{},,\nC,7,7,\nD,9,9,4", "A B C\nB {}\nC 7 7\nD 9 9 4"])
def test_sides_that_disagree_are_said_to(rows, text):
    with pytest.raises(InputError) as refusal:
        cells_of(rows.format(text))
    assert refusal.value.cause.key == "check.error.sides-disagree"
    assert (refusal.value.place.line, refusal.value.place.column) == (2, "A")


def test_a_side_that_is_no_number_is_no_disagreement():
    with pytest.raises(InputError, match="not a number"):
        written("d=1.5")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("66 1/4", "265/4"),
        ("√ 2", "√2"),
        ("2^0.5", "√2"),
        ("1.414…", "1.414"),
        ("1.414...", "1.414"),
        ("√2 = 1.41", "√2"),
    ],
)
@pytest.mark.parametrize(
    "rows",
    [
        "A B C\nB {0}\nC 7 7\nD 9 9 {0}",
        "  A B C D\nA 0\nB {0} 0\nC 7 7 0\nD 9 9 {0} 0",
        "  A B C D\nA 0 {0} 7 9\nB {0} 0 7 9\nC 7 7 0 {0}\nD 9 9 {0} 0",
    ],
)
def test_a_spelling_in_spaced_text(rows, text, meant):
    value = parse_number(meant)
    assert cells_of(rows.format(text)) == [[value], [7, 7], [9, 9, value]]


def test_a_whole_number_and_a_fraction_stay_two_cells_where_the_rows_need_them():
    assert cells_of("A B C\nB 3\nC 7 7\nD 9 9 1/2") == [[3], [7, 7], [9, 9, parse_number("1/2")]]


@pytest.mark.parametrize("text", ["3分の23", "３分の２３", "3분의 23", "7と3分の2"])
def test_a_fraction_in_words_has_its_denominator_first(text):
    assert result_in(text) == "23/3"
