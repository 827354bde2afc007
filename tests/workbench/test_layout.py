"""The grid of the data as it was read, and doubts as questions."""

import json
import re
from html import unescape

import pytest

from tracer.wording import LANGUAGES, lookup

MARKS = (
    'Class 1\nname,id,"a,b",c,d\nA,x1,1,5,2\nB,x2,4,1,2\nC,x3,9,7,5\nD,x4,2,2,9\nTotal,,16,15,18\n'
)


def buttons(html):
    """What each sets, by its name."""
    found = re.findall(r"""data-set='(.*?)'(?: .*? aria-label="(.*?)")?>(.*?)<""", html)
    return {unescape(name or text): json.loads(values) for values, name, text in found}


def after(post, text, *presses):
    form = {"source": "paste", "paste": text}
    for name in presses:
        form |= buttons(post("solve/read", **form)["parts"]["layout"])[name]
    return unescape(post("solve/read", **form)["parts"]["reading"])


@pytest.mark.parametrize(
    ("presses", "words"),
    [
        (["Leave out: c"], "variables: 2, namely a,b, d)"),
        (["Leave out: c", "Leave out: d", "Leave out: c"], "variables: 2, namely a,b, c)"),
        (["Labels: id"], "labels in column “id”"),
        (["Leave out: d", "Labels: c"], "namely a,b), with the labels in column “c”"),
        (["Labels: name"], "numbered from 1"),
        (["Leave out: line 4"], "Left out as asked: B"),
        (["Leave out: line 4", "Leave out: line 4"], "objects: 4"),
        (["Leave out: line 7"], "objects: 5"),
        (["Line 3 is the header"], "objects: 3; variables: 3, namely 1, 5, 2"),
    ],
)
def test_a_press_changes_how_the_data_is_read(post, presses, words):
    assert words in after(post, MARKS, *presses)


def test_an_object_of_a_matrix_is_left_out(post):
    assert "matrix of 2" in after(post, ",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3,0", "Leave out: line 3")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("doubt", "text"),
    [
        ("counting", "a,b,c\n1,5,3\n2,8,1\n3,4,4\n4,9,9"),
        ("counting-too", "a,name,b,c\n1,A,5,3\n2,B,8,1\n3,C,4,4\n4,D,9,9"),
        ("decimal", "n;a;b\nA;1,234;2\nB;3;4\nC;5;7"),
        ("header", "dose,10,20,30\nA,5,1,2\nB,7,1,1"),
        ("pairs", "A,B,3\nA,C,4\nB,C,5"),
        ("rank", "name,a,b,順位\nA,5,1,12\nB,3,8,31\nC,9,4,44\nD,1,2,7\nE,4,4,9"),
    ],
)
def test_a_doubt_is_a_question_and_each_answer_settles_it(post, lang, doubt, text):
    error = post("solve/read", lang, source="paste", paste=text)["error"]
    assert lookup(lang, f"controls.doubt.{doubt}.question").split("}")[-1] in error["html"]
    readings = {
        post("solve/read", lang, source="paste", paste=text, **values)["parts"]["reading"]
        for values in buttons(error["html"]).values()
    }
    assert len(readings) == 2


@pytest.mark.parametrize(
    ("text", "span"),
    [
        (",x,y\nA,1,2\n𠮷田,3o,3\nC,5,6\nD,1,1", (3, 4, 6)),
        ("\tx\ty\nA\t1\t2\nB\t3\t4\nC\t5\t6\n7o\t1\t7o", (5, 5, 7)),
        (",x,y,z\nA,1,2,3\nB,3,,5\nC,5,6,1", (3, 4, 4)),
        (",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3z,0", (4, 4, 6)),
        (",x,y\nA,1,2\nB,3,4,5\nC,5,6", (3, 0, 0)),
    ],
)
def test_an_error_knows_its_cell(post, text, span):
    assert tuple(post("solve/read", source="paste", paste=text)["error"]["span"]) == span


def test_each_of_several_points_on_a_line_has_its_own_button(post):
    reply = post("solve/read", source="paste", paste="A(1, 2), B(2, 4), C(5, 3), D(6, 7)")
    html = reply["parts"]["layout"]
    assert re.findall('"exclude": "(.*?)"', html) == list("ABCD")
    assert re.findall('<td class="label">(.*?)<', html) == list("ABCD")
