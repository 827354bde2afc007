"""A full disk, a closed pipe, Ctrl-C, and what Windows does differently."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.answers import matrix_text, sake_cells

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such limits or signals")
# A write past the limit fails, as on a full disk.
FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
CTRL_C_AT_IMPORT = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts by ignoring it
sys.addaudithook(lambda event, facts: event == "import" and facts[0] == {!r}
    and signal.raise_signal(signal.SIGINT))
"""


@pytest.fixture
def tracer(tmp_path):
    """Runs the command in a process of its own, after some Python code."""

    def run(words, before="", stdout=subprocess.PIPE, **environment):
        code = f"{before}\nfrom tracer.__main__ import main; main()"
        return subprocess.run(
            [sys.executable, "-B", "-c", code, *words.split()],
            cwd=tmp_path,
            env=os.environ | environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    return run


@posix
@pytest.mark.parametrize(
    ("words", "said"),
    [("-o old.json", "old.json: This file could not be written"), ("-o a.pdf", "temporary files")],
)
def test_a_full_disk_leaves_the_old_file(tracer, tmp_path, words, said):
    (tmp_path / "old.json").write_text("old")
    done = tracer(f"solve sake {words}", FULL, TRACER_BROWSER=sys.executable, TMPDIR=str(tmp_path))
    assert (done.returncode, said in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["old"]


@posix
@pytest.mark.parametrize(
    ("words", "unbuffered"),
    [("solve sake --format json", ""), ("solve sake --format json", "1"), ("--help", "")],
)
def test_standard_output_on_a_full_disk(tracer, tmp_path, words, unbuffered):
    with (tmp_path / "out").open("w") as out:
        done = tracer(words, FULL, out, PYTHONUNBUFFERED=unbuffered)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith("Error: Standard output could not be written")


@posix
def test_the_page_is_written_though_nobody_reads_the_terminal(tracer, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = tracer("solve sake --lang en", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, "Wrote sake.en.html")
    assert (tmp_path / "sake.en.html").exists()


@pytest.mark.parametrize("module", ["tomllib", "rich", "numpy", "jinja2"])
def test_ctrl_c_during_start_up(tracer, tmp_path, module):
    done = tracer("solve sake --lang ja", CTRL_C_AT_IMPORT.format(module))
    assert (done.returncode, list(tmp_path.iterdir())) == (130, [])
    [line] = done.stderr.splitlines()
    assert "中断しました" in line


def test_redirected_output_is_utf8_whatever_the_code_page(tracer):
    done = tracer("solve sake --lang ko", PYTHONIOENCODING="cp932")
    assert "≈21.58" in done.stdout
    assert "저장했습니다" in done.stderr


def test_wildcards_are_expanded_where_the_shell_has_not(cli):
    Path("class[1]").mkdir()
    for name in ("b.csv", "a.csv", "c.txt"):
        Path("class[1]", name).write_text(matrix_text(sake_cells(1)), "utf-8")
    marks = json.loads(cli("check", "sake", "class[1]/*.csv", "--format", "json").out)
    assert [Path(entry["file"]).name for entry in marks] == ["a.csv", "b.csv"]
    assert "*.xlsx" in cli("check", "sake", "*.xlsx").err
    assert "<title>*" in cli("solve", "sake", "--title", "*", "-o", "-").out
