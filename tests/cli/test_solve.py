import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from tracer.options import DECLARED, flag
from tracer.options.commands import COMMANDS, options_of
from tracer.wording import LANGUAGES

TABLE = ",x,y\nA,0,0\nB,3,4\n[bold]C,9,12\n"


def written():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def test_the_main_job_writes_two_pages_and_lists_the_merges(cli):
    outcome = cli("solve", "sake")
    assert (outcome.status, written()) == (0, ["sake.ja.html", "sake.ko.html"])
    assert outcome.out.splitlines()[-1].split()[-2:] == ["232.77", "≈21.58"]
    assert 'lang="ko"' in Path("sake.ko.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "files"),
    [
        ("--lang en", ["sake.en.html"]),
        ("--lang ko -o page.html", ["page.html"]),
        ("-o page.html", ["page.ja.html", "page.ko.html"]),
        ("--lang ja -o out/", ["out/sake.ja.html"]),
        ("-o tree.json", ["tree.json"]),
        ("--format json", []),
        ("--lang ja -o -", []),
    ],
)
def test_where_output_goes(cli, words, files):
    assert cli("solve", "sake", *words.split()).status == 0
    assert written() == files


def test_the_locale_chooses_the_page_and_the_messages(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ko_KR.UTF-8")
    assert "저장했습니다" in cli("solve", "scores").err
    assert written() == ["scores.ko.html"]
    assert "エラー" in cli("solve", "scores", "--lang", "ja", "--nonsense").err


def test_a_users_file_and_its_labels(cli):
    Path("mine.csv").write_text(TABLE)
    assert "[bold]C" in cli("solve", "mine.csv", "--method", "群平均法").out
    result = json.loads(cli("solve", "mine.csv", "--method", "Weighted", "--format", "json").out)
    assert (result["method"], result["hclust"]["height"]) == ("mcquitty", [5, 12.5])
    assert result["merges"][0]["updates"][0]["result"] == {"exact": "25/2", "value": 12.5}


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("solve", "tracer solve INPUT"),
        ("solve sake scores", "scores"),
        ("resolve sake", "solve, check"),
        ("solve nothing.csv", "nothing.csv"),
        ("solve sake --methd ward", "Did you mean --method?"),
        ("solve sake --port 1", "does not take --port"),
        ("solve sake --method", "--method lacks its value"),
        ("solve sake --standardize -o page.html", "--standardize lacks its value"),
        ("solve sake --method wood", "single, complete"),
        ("solve sake -k 2 --cut 3", "contradict"),
        ("solve sake -k 7", "only 6 objects"),
        ("solve sake -k two", "whole number"),
        ("solve sake --method single --scale r2", "Ward"),
        ("solve sake --prefer 東京,Atlantis", "Atlantis"),
        ("solve sake --prefer 東京", "not a pair"),
        ("solve sake --hybrid-goal 9", "--method hybrid-ward"),
        ("solve sake --table history", "--format csv"),
        ("solve sake --lang ja,ko -o -", "one language"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(cli, words, named):
    outcome = cli(*words.split())
    assert (outcome.status, outcome.out, written()) == (2, "", [])
    assert named in outcome.err


def test_an_input_is_never_overwritten(cli):
    Path("mine.csv").write_text(TABLE)
    os.link("mine.csv", "alias.csv")
    for name in ("mine.csv", "alias.csv"):
        assert cli("solve", "mine.csv", "-o", name).status == 2
    assert Path("mine.csv").read_text() == TABLE


def test_one_page_that_cannot_be_written_stops_both(cli):
    Path("sake.ko.html").mkdir()
    assert cli("solve", "sake").status == 2
    assert written() == []


def test_an_interrupt_leaves_no_partial_file(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupt)
    assert (cli("solve", "sake").status, written()) == (130, [])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_help_lists_every_option(cli, lang):
    helps = [cli(command, "--help", "--lang", lang) for command in COMMANDS]
    assert {outcome.status for outcome in helps} == {0}
    assert all(any(flag(name) in outcome.out for outcome in helps) for name in DECLARED)
    assert all(command in cli("--lang", lang).out for command in COMMANDS)


def test_help_starts_with_the_common_options_and_lists_each_once(cli):
    listed = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", cli("solve", "--help").out)
    assert listed[:3] == ["--method", "--metric", "--clusters"]
    assert sorted(listed) == sorted(flag(option.name) for option in options_of("solve"))


@pytest.mark.parametrize(
    "command", ["solve", "distance", "kmeans", "compare", "generate", "worksheet"]
)
def test_the_examples_in_the_help_run(cli, command):
    examples = re.findall(r"(?m)^  tracer (.*)", cli(command, "--help").out)
    assert {cli(*example.split()).status for example in examples} == {0}


@pytest.mark.parametrize("words", [("problems",), ("solve", "sake"), ("check", "--help")])
def test_tables_fit_a_narrow_terminal(cli, monkeypatch, words):
    monkeypatch.setenv("COLUMNS", "72")
    lines = [line for line in cli(*words, "--lang", "ja").out.splitlines() if line[:2] == "  "]
    assert 50 < max(map(cell_len, lines)) < 72


def test_problems_are_listed(cli):
    assert "일본 6개 지역" in cli("problems", "--lang", "ko").out
    names = {entry["name"] for entry in json.loads(cli("problems", "--format", "json").out)}
    assert names >= {"sake", "apartments", "scores"}


def test_pdf(cli, browser):
    assert cli("solve", "scores", "--lang", "ja", "--format", "pdf").status == 0
    assert Path("scores.ja.pdf").read_bytes().count(b"/Type /Page\n") >= 3


def test_pdf_without_a_browser(cli, monkeypatch):
    monkeypatch.setenv("TRACER_BROWSER", "no-such-browser")
    outcome = cli("solve", "scores", "--format", "pdf")
    assert (outcome.status, written()) == (2, [])
    assert "Chrome, Edge or Chromium" in outcome.err


def test_a_small_problem_imports_nothing_heavy(tmp_path):
    code = "import sys, tracer.cli as c; c.run(['solve', 'sake']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True
    )
    assert not {b"scipy", b"flask", b"pandas", b"python_calamine"} & set(done.stdout.split())


def test_lists_may_be_typed_with_wide_commas(cli):
    Path("mine.csv").write_text(",米,パン,麺、他\nA,1,2,0\nB,4,6,0\nC,0,0,7\nD,9,9,9\n", "utf-8")
    words = ("solve", "mine.csv", "--format", "json", "--exclude", "C、D", "--columns")
    assert json.loads(cli(*words, "米、パン").out)["hclust"]["height"] == [5]
    assert json.loads(cli(*words, "麺、他").out)["hclust"]["height"] == [0]


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_long_call_into_scipy(tmp_path):
    (tmp_path / "many.csv").write_text("".join(f"{i * i % 9973},{i % 101}\n" for i in range(9000)))
    command = [sys.executable, "-m", "tracer", "solve", "many.csv", "--method", "average"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        assert process.stderr.readline() == b"Working\n"
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    assert [path.name for path in tmp_path.iterdir()] == ["many.csv"]


def test_a_problem_file_cannot_replace_the_users_table(cli):
    Path("theirs.toml").write_text(f'output = "grades.csv"\ndata = """{TABLE}"""')
    assert cli("solve", "theirs.toml").status == 0
    assert "Leader" in Path("grades.csv").read_text("utf-8")
    Path("grades.csv").write_text("mine")
    assert cli("solve", "theirs.toml").status == 2
    assert Path("grades.csv").read_text() == "mine"
    assert cli("solve", "theirs.toml", "-o", "grades.csv").status == 0


def test_a_command_may_word_an_option_its_own_way(cli):
    site, solve = (" ".join(cli(command, "--help").out.split()) for command in ("site", "solve"))
    assert ("PROBLEM is" in site, "The folder to build" in site, "suffix" in site) == (
        True,
        True,
        False,
    )
    assert "whose suffix gives the format" in solve
