"""`tracer site`: what it publishes, what it refuses, and what it replaces."""

import gzip
import json
import re
from pathlib import Path

import openpyxl
import pytest

import tracer
from tracer.errors import InputError
from tracer.site import course, packages
from tracer.site.folder import write_site


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_a_teachers_site_holds_their_course_and_nothing_of_their_machine(own_site):
    assert {path.name for path in (own_site / "course").glob("*.ja.html")} == {
        "第1回.ja.html",
        "plain.ja.html",
    }
    assert '["ja"].includes' in (own_site / "index.html").read_text("utf-8")
    for path in [*own_site.glob("*/program.bin"), *own_site.glob("*/libraries.bin")]:
        data = gzip.decompress(path.read_bytes())
        assert not re.search(rb"Only for me|sake\.toml|/tmp/tmp", data), path
        assert str(own_site.parent).encode() not in data


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "Name a folder"),
        ("-o -", "Name a folder"),
        ("-o large.csv", "cannot write"),
        ("-o out sake sake", "Two problems are named “sake”"),
        ("-o out absent.toml", "absent.toml"),
        ("-o out large.csv", "installed program is needed"),
        ("-o out fast.toml", "needs the installed program"),
        ("-o out book.xlsx", "whole workbook"),
        ("-o out sake", "needs Node.js"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(cli, monkeypatch, words, said):
    monkeypatch.setenv("PATH", "")
    Path("large.csv").write_text("name,x\n" + "".join(f"o{i},{i * i % 97}\n" for i in range(301)))
    Path("fast.toml").write_text('method = "fast-ward"\ndata = "name,x\\nA,1\\nB,5\\nC,6"')
    openpyxl.Workbook().save("book.xlsx")
    outcome = cli("site", *words.split())
    assert (outcome.status, said in outcome.err) == (2, True), outcome.err
    assert not Path("out").exists()


def test_a_problem_is_published_with_its_meaning_and_its_history(cli, tmp_path):
    rows = '[["", "x", "y"], ["A", 0.5, nan], ["B", 3, 1e3], [2027-01-04, 9, 2], ["D", 5, 1]]'
    Path("a.toml").write_text(f'missing = "drop"\ndata = {rows}')
    cli("solve", "a.toml", "--format", "csv", "--table", "history", "-o", "h.csv")
    Path("b.toml").write_text(f'level = 1\nmissing = "drop"\nhistory = "h.csv"\ndata = {rows}')
    problems = course.checked(["a.toml", "b.toml"])
    assert [problem.name for problem in problems] == ["b", "a"]
    write_site(course.problem_files(problems), tmp_path / "out", (), False)
    for name in ("a.toml", "b.toml"):
        given, published = (tracer.solve(path).as_dict() for path in (name, f"out/{name}"))
        assert published["hclust"] == given["hclust"]
        assert published["labels"] == ["B", "2027-01-04", "D"]


def test_a_failed_fetch_gives_the_programs_own_words(cli, monkeypatch):
    monkeypatch.setattr(packages, "FROM_NPM", {})
    monkeypatch.setattr(packages, "WHEELS", {"any": {"numpy": "2.6.0"}})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    outcome = cli("site", "-o", "out", "sake")
    assert outcome.status == 2
    assert "pip failed" in outcome.err
    assert "numpy==2.6.0" in outcome.err


def test_a_new_site_replaces_the_old_one_and_nothing_else(tmp_path):
    write_site({"old/a/x.bin": b"1", "offline.js": b"1", "notes.txt": b"1"}, tmp_path, (), False)
    (tmp_path / "CNAME.txt").write_bytes(b"mine")
    (tmp_path / "notes.txt").write_bytes(b"edited")
    write_site({"new/x.bin": b"2", "offline.js": b"2"}, tmp_path, (), False)
    found = contents(tmp_path)
    assert json.loads(found.pop("files.json"))["dendrotrace"].keys() == {"new/x.bin", "offline.js"}
    assert found == {
        "new/x.bin": b"2",
        "offline.js": b"2",
        "CNAME.txt": b"mine",
        "notes.txt": b"edited",
    }
    assert not (tmp_path / "old").exists()


def test_someones_own_index_is_replaced_only_by_force(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my home page")
    with pytest.raises(InputError, match="would be replaced"):
        write_site({"index.html": b"ours", "x.bin": b""}, tmp_path, (), False)
    assert contents(tmp_path) == {"index.html": b"my home page"}
    write_site({"index.html": b"ours"}, tmp_path, (), True)
    assert (tmp_path / "index.html").read_bytes() == b"ours"
