"""Links to a problem: what they hold, and that they are trusted no more than typing is."""

import io
import json
import random
import re
import zlib
from base64 import b64decode, urlsafe_b64encode

import openpyxl
import pytest

from tests.support.workbench import TABLE
from tracer.wording import say

# Of version 1: TABLE under complete linkage. It must open in every later release.
STORED = (
    "1/eNoljUsKwzAQQ68SZt1Ff5t0188tKi9CMqEBZxxqFVqC7x67Bi0eEpJWGSf1Q5RLs8qsfIUh41P6MC9e"
    "qeJ2jSxdzFRs8Av-YFdwX2Q38ASeYXewBQ9H2KNSC_uXY_i8-9quOy5ld5y81tNCJXUpbeoILg8"
)


def link_in(reply):
    return re.search('data-fragment="#[a-z]+/link/(.*?)"', reply["parts"]["link"])[1]


def packed(body):
    text = body if isinstance(body, bytes) else json.dumps(body).encode()
    return "1/" + urlsafe_b64encode(zlib.compress(text)).decode()


def opened(post, job, link, action="read"):
    linked = post(f"{job}/follow", link=link)["linked"]
    files = {own["name"]: b64decode(own["data"]) for own in linked["files"]["file"]}
    return post(f"{job}/{action}", files={"file": files}, **linked["fields"])


def test_a_stored_link_opens(post):
    assert "21.02" in opened(post, "solve", STORED, "solution")["page"]["html"]


def test_a_link_holds_the_problem_and_its_options_and_no_answer(post):
    problem = {"source": ["paste"], "paste": [TABLE], "method": ["single"], "exclude": ["D"]}
    others = {"cell-0-1-0": "5", "written": "A + B 5", "bundled": "sake"}
    files = {"file": {"grades.csv": b"secret"}, "written-file": {"mine.csv": b"5"}}
    link = link_in(post("practise/link", files=files, **problem, **others))
    assert post("practise/follow", link=link)["linked"] == {
        "fields": problem,
        "files": {"file": []},
    }


@pytest.mark.parametrize("source", ["paste", "file"])
def test_a_problem_files_notes_stay_with_the_teacher(post, source):
    text = f'# The last is 21.02\nmethod = "complete"\nteaches = "a tie"\ndata = """{TABLE}"""'
    form = {"source": source, "paste": text, "files": {"file": {"a.toml": text.encode()}}}
    link = link_in(post("practise/link", **form))
    linked = post("practise/follow", link=link)["linked"]
    texts = [b64decode(own["data"]).decode() for own in linked["files"]["file"]]
    [sent] = texts + linked["fields"].get("paste", [])
    assert "complete" in sent
    assert not re.search("21.02|a tie", sent)
    assert "21.02" in opened(post, "practise", link, "solution")["page"]["html"]


@pytest.mark.parametrize(
    "options", [{}, {"method": "average", "size": 6, "standardize": "columns"}]
)
def test_a_fresh_problem_goes_by_its_numbers(post, options):
    form = {"source": "fresh", "seed": 11, **options}
    link = link_in(post("practise/link", **form))
    assert "seed" not in post("practise/follow", link=link)["linked"]["fields"]
    theirs, mine = opened(post, "practise", link)["parts"], post("practise/read", **form)["parts"]
    assert theirs["grid"] == mine["grid"]
    assert theirs["question"].partition("</h3>")[2] == mine["question"].partition("</h3>")[2]


def test_a_workbook_large_data_and_an_error_make_no_link(post):
    book, workbook, rng = io.BytesIO(), openpyxl.Workbook(), random.Random(1)
    for line in TABLE.splitlines():
        workbook.active.append(line.split("\t"))
    workbook.save(book)
    reply = post("solve/link", source="file", files={"file": {"a.xlsx": book.getvalue()}})
    assert say("en", "site.link.workbook") in reply["error"]["html"]
    large = "\n".join(",".join(f"{rng.random():.9f}" for _ in range(30)) for _ in range(200))
    assert "too large" in post("solve/link", source="paste", paste=large)["error"]["html"]
    assert post("solve/link", source="paste", paste=",x\nA,1")["error"]["field"] == "link"


@pytest.mark.parametrize(
    ("link", "key"),
    [
        ("", "broken"),
        (STORED[:-8], "broken"),
        ("x" + STORED, "broken"),
        ("1/日本語", "broken"),
        ("2" + STORED[1:], "version"),
        ("1/" + "A" * 40_000, "broken"),
        (packed(b" " * 2**23 + b"{}"), "broken"),
        (packed(b"[" * 100_000), "broken"),
        (packed({"fields": {"source": ["paste"], "paste": [1]}}), "broken"),
        (packed({"fields": {"source": ["fresh"]}}), "broken"),
        (packed({"fields": {"source": ["bundled"], "bundled": ["../sake"]}}), "unknown"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_link_is_refused(post, link, key):
    html = post("practise/follow", link=link)["error"]["html"]
    assert say("en", f"site.link.{key}", name="../sake") in html


def test_a_link_names_no_file_and_meets_the_same_limits(post):
    fields = {
        "source": ["paste"],
        "paste": ['data-file = "a.csv"'],
        "history": ["a.csv"],
    }
    link = packed({"fields": fields | {"download": ["json"]}})
    assert post("solve/follow", link=link)["linked"]["fields"].keys() == {"source", "paste"}
    assert "data-file" in opened(post, "solve", link)["error"]["html"]
    many = "name,x\n" + "\n".join(f"o{i},{i * i}" for i in range(13))
    link = packed({"fields": {"source": ["paste"], "paste": [many]}})
    assert "up to 12" in opened(post, "practise", link)["error"]["html"]
