"""In a browser, the workbench gives the replies that the installed program does."""

import io
import json
import random
from base64 import b64decode
from zipfile import ZipFile, is_zipfile

import openpyxl
import pytest

from tests.support.classes import answers_of, csv_bytes
from tests.support.equations import visible_text
from tests.support.hosting import REPLIES
from tests.support.workbench import body_of
from tracer.browser import Browser
from tracer.engine.linkages import EXACT_METHODS
from tracer.metrics import METRICS
from tracer.questions import QUESTION_KINDS
from tracer.reading.problem import bundled
from tracer.workbench.actions import Request, respond


def request(action, lang="ja", **form):
    return Request(*action.split("/"), lang, body_of(**form))


def installed(asked):
    with Browser().in_use():  # only for its limits, and its list of downloads
        return json.loads(json.dumps(respond(asked).reply))


def opened(data):
    """A workbook's or a ZIP's own files, since the packing and the dates differ."""
    if not is_zipfile(io.BytesIO(data)):
        return data
    with ZipFile(io.BytesIO(data)) as archive:
        return {n: opened(archive.read(n)) for n in archive.namelist() if "docProps" not in n}


def comparable(reply, number=float):
    """The last bits of floating point may differ, and so may a figure's width by a pixel."""
    if "page" in reply:
        return reply | {"page": reply["page"] | {"html": visible_text(reply["page"]["html"])}}
    if "sitting" in reply:  # which has a digest of the problem's file, and the site rewrites that
        return reply | {"sitting": json.loads(reply["sitting"]) | {"problem": ""}}
    if "file" not in reply:
        return reply
    data = b64decode(reply["file"]["data"])
    is_json = reply["file"]["name"].endswith(".json")
    return json.loads(data, parse_float=number) if is_json else opened(data)


def nearly(text):
    return pytest.approx(float(text), rel=1e-12)


@pytest.fixture
def compare(visit):
    def both(requests):
        page = visit("en", "en.html")
        replies = page.evaluate(REPLIES, [json.dumps(asked) for asked in requests])
        for asked, reply in zip(requests, map(json.loads, replies), strict=True):
            expected = installed(asked)
            assert not expected.keys() & {"error", "failure"}, (asked, expected)
            assert comparable(reply) == comparable(expected, nearly), asked
        return [json.loads(reply) for reply in replies]

    return both


def test_the_bundled_problems_give_the_same_json_and_the_ready_made_pages(compare, course_site):
    names = bundled()
    chosen = [{"source": "bundled", "bundled": name} for name in names]
    replies = compare(
        [request("solve/solution", **own) for own in chosen]
        + [request("solve/solution", **own, download="json") for own in chosen]
    )
    for name, reply in zip(names, replies[: len(names)], strict=True):
        ready_made = (course_site / "course" / f"{name}.ja.html").read_text("utf-8")
        assert ready_made.startswith(reply["page"]["html"])


def test_every_method_metric_and_task_on_numbers_past_32_bits(compare):
    rng = random.Random(5)
    rows = [[f"o{i}", *(rng.randrange(1, 10**k) for k in (2, 6, 11))] for i in range(7)]
    data = {"source": "paste", "paste": csv_bytes([["name", "x", "y", "z"], *rows]).decode()}
    settings = [
        *({"method": name} for name in EXACT_METHODS),
        *(
            {"method": "average", "metric": name} | ({"power": 3} if metric.takes_power else {})
            for name, metric in METRICS.items()
            if not metric.takes_yes_no
        ),
        {"standardize": "columns", "clusters": 3, "criteria": "on", "two_way": "on"},
        {"robust": "on", "order_by": "PC1", "like": "sas"},
        {"task": "kmeans", "clusters": 2, "start": "kmeans++", "seed": 3, "restarts": 5},
        {"task": "compare"},
        {"task": "distance", "metrics": ["manhattan"]},
    ]
    compare(
        [request("solve/solution", "ko", **data, **own) for own in settings]
        + [request("solve/solution", **data, **own, download="json") for own in settings]
    )


def test_workbooks_and_old_encodings_are_read_and_tables_written(compare):
    rows = [["店舗", "売上", "客数"], ["札幌", 1, 2], ["仙台", 4, 6.5], ["福岡", 9, 3]]
    book, workbook = io.BytesIO(), openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(book)
    text = "\n".join(",".join(map(str, row)) for row in rows)
    files = {
        "a.xlsx": book.getvalue(),
        "b.csv": text.encode("cp932"),
        "c.txt": text.encode("utf-16"),
    }
    compare(
        [
            request("solve/solution", source="file", files={"file": {name: data}}, download=own)
            for name, data in files.items()
            for own in ("", "xlsx history", "csv cophenetic", "svg")
        ]
    )


def test_a_seed_gives_the_same_handout_and_a_class_the_same_marks(compare):
    kinds = list(QUESTION_KINDS)
    fresh = {"source": "fresh", "seed": 7, "variants": 2, "title": "Quiz"}
    archive = b64decode(installed(request("handout/save", **fresh))["file"]["data"])
    [record] = (data for name, data in opened(archive).items() if name.endswith(".handout.json"))
    right = answers_of(json.loads(record))["2"]
    wrong = ["B", 2, *(["7.5"] * len(right))]
    table = csv_bytes([["name", "sheet", *right], ["A", 2, *right.values()], wrong])
    answers = {"answers": {"quiz.zip": archive, "form.csv": table}}
    sake = {"source": "bundled", "bundled": "sake", "written": "1 + 2 3\n3 + 4 9"}
    compare(
        [
            request("handout/save", **fresh),
            request("handout/keys", **fresh, questions=kinds),
            request("handout/save-marked", source="fresh", files=answers),
            request("practise/read", source="fresh", seed=3),
            request("practise/diagnosis", **sake),
            request("practise/tutor-start", **sake),
        ]
    )
