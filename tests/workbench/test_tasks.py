"""Solve does what each command does, and offers each of its files."""

import io
import json
import re
from base64 import b64decode
from zipfile import ZipFile

import pytest

from tracer.formats import FORMATS
from tracer.wording import say
from tracer.workbench.actions import Request, respond

SCORES = {"source": "bundled", "bundled": "scores"}


@pytest.mark.parametrize(
    ("fields", "command"),
    [
        ({"method": "flexible", "beta": "-1/2"}, "solve --method flexible --beta -1/2"),
        ({"method": "diana", "layout": "brief"}, "solve --method diana --layout brief"),
        ({"metric": "minkowski", "power": 3}, "solve --metric minkowski --power 3"),
        ({"like": "spss", "criteria": "on"}, "solve --like spss --criteria"),
        ({"working": "both", "numbers": "decimal"}, "solve --working both --numbers decimal"),
        ({"sections": ["answer", "steps"]}, "solve --sections answer,steps"),
        (
            {"task": "kmeans", "start": "0,0;90,90\nrandom", "clusters": 2},
            "kmeans --start 0,0;90,90 --start random -k 2",
        ),
        ({"task": "compare", "methods": ["single", "ward"]}, "compare --methods single,ward"),
        ({"task": "distance", "metrics": ["cosine"]}, "distance --metric euclidean,cosine"),
        # What a hidden control holds is ignored.
        ({"task": "distance", "clusters": 99, "power": 3, "layout": "slides"}, "distance"),
        ({"beta": "1/2", "hybrid_goal": 5, "start": "x"}, "solve"),
    ],
)
def test_the_page_is_the_commands(post, cli, fields, command):
    name, *options = command.split()
    printed = cli(name, "scores", *options, "--lang", "ja", "-o", "-").out
    shown = post("solve/solution", "ja", **SCORES, **fields)["page"]["html"]
    notes = re.compile('<details class="notes">.*?</details>', re.DOTALL)  # these name controls
    assert notes.sub("", shown) == notes.sub("", printed)


def test_slides_and_the_page_are_saved_under_different_names(post):
    replies = (post("solve/solution", "ja", **SCORES, layout=own) for own in ("", "slides"))
    assert [reply["page"]["name"] for reply in replies] == [
        "scores.ja.html",
        "scores.slides.ja.html",
    ]


def test_a_kmeans_problem_for_practice_states_its_task_and_start(post):
    text = 'start = "A,C"\ndata = ",x,y\\nA,0,1\\nB,1,3\\nC,9,4\\nD,7,8"'
    html = post("practise/read", source="paste", paste=text)["parts"]["question"]
    assert say("en", "kmeans.problem.task", k=2) in html
    assert re.search(r"A\W+(and )?C", re.sub("<.*?>", "", html.partition("</table>")[2]))


def test_a_problem_brings_its_own_task_and_method(post):
    screen = post("solve/read", source="bundled", bundled="local-optimum")["controls"]
    assert (screen["task"], "start" in screen, "method" in screen) == (
        "k-means (default)",
        True,
        False,
    )
    screen = post("solve/read", "ja", source="bundled", bundled="towns")["controls"]
    assert (screen["method"], "start" in screen) == ("最長距離法（既定）", False)


@pytest.mark.parametrize(
    ("action", "fields", "wanted"),
    [
        ("solve/solution", {}, {"docx", "tex", "svg", "png", "json", "xlsx clusters"}),
        ("solve/solution", {"task": "kmeans"}, {"docx", "json", "csv", "xlsx"}),
        ("solve/solution", {"task": "compare"}, {"docx", "json"}),
        ("solve/solution", {"task": "distance"}, {"docx", "json", "csv"}),
        ("handout/sheets", {}, {"docx", "tex", "moodle"}),
        ("handout/keys", {}, {"docx", "tex"}),
    ],
)
def test_every_download_that_is_offered_comes(post, action, fields, wanted):
    form = SCORES | {"clusters": 2} | fields
    offered = dict(post(action, "ko", **form)["page"]["downloads"])
    assert offered.keys() >= wanted | {"html", "pdf"}
    for download in offered.keys() - {"pdf"}:
        file = post(action, "ko", **form, download=download)["file"]
        name, data = file["name"], b64decode(file["data"])
        if name.endswith(".zip"):  # LaTeX with its figures
            name = ZipFile(io.BytesIO(data)).namelist()[0]
        assert name.endswith("." + FORMATS[download.split()[0]].suffix)
        assert len(data) > 20


def test_a_download_is_the_commands(post, cli):
    file = post("solve/solution", **SCORES, download="json")["file"]
    assert json.loads(b64decode(file["data"])) == json.loads(
        cli("solve", "scores", "--format", "json").out
    )


def test_slides_are_not_offered_for_word(post):
    assert "docx" not in dict(
        post("solve/solution", **SCORES, layout="slides")["page"]["downloads"]
    )


def test_progress_is_reported():
    reports, fields = [], {"source": ["fresh"], "variants": ["3"], "seed": ["1"]}
    respond(Request("handout", "sheets", "en", {"fields": fields}), lambda *n: reports.append(n))
    assert reports == [(1, 3), (2, 3), (3, 3)]
