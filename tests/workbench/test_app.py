"""What the server answers, and what it refuses."""

import io
import re
import sys
from base64 import b64decode
from zipfile import ZipFile

import openpyxl
import pytest

from tracer.pipeline import hierarchical
from tracer.reading.problem import bundled
from tracer.wording import say
from tracer.workbench import limits
from tracer.workbench.actions import ACTIONS
from tracer.workbench.app import create_app
from tracer.workbench.bundled import course
from tracer.workbench.controls import FORMS

TABLE = ",x,y\nA,0,0\nB,3,4\nC,9,12\nD,9,19\n"
OPENED = []  # every path that this process opens, while it is a test's list
sys.addaudithook(lambda event, args: OPENED and event == "open" and OPENED.append(args[:2]))


def table(n, p, cell=lambda i, j: (i * i + 7 * j * i) % 101):
    rows = [["", *(f"v{j}" for j in range(p))]]
    rows += [[f"o{i}", *(str(cell(i, j)) for j in range(p))] for i in range(n)]
    return "\n".join(map(",".join, rows))


def cells(reply):
    return re.findall(r'name="(cell-[^"]+)"', reply["parts"]["grid"])


def test_the_solution_is_the_command_lines(post, cli):
    page = post("solve/solution", "ko", source="bundled", bundled="sake", clusters=2)["page"]
    assert page["html"] == cli("solve", "sake", "-k", 2, "--lang", "ko", "-o", "-").out


@pytest.mark.parametrize(
    ("accept", "query", "lang"),
    [
        ("ko-KR,ko;q=0.9", "", "ko"),
        ("de,ja;q=0.5,en;q=0.4", "", "ja"),
        ("ko", "?lang=ja", "ja"),
        ("de", "?lang=../ja", "en"),
    ],
)
def test_the_language(client, accept, query, lang):
    assert (
        f'<html lang="{lang}">' in client.get("/" + query, headers={"Accept-Language": accept}).text
    )


def test_each_option_of_solve_has_one_control_on_the_form_and_one_beside_the_result(client):
    html = client.get("/").text
    for start in ('data-job="solve"', 'id="settings"'):
        form = html.split(start)[1].split("</form>")[0]
        assert sorted(re.findall(r'data-field="(\w+)" data-option', form)) == sorted(
            FORMS["solve"].controls
        )


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_other_sites_are_refused(client, headers):
    body = {"fields": {"source": ["bundled"], "bundled": ["sake"]}}
    assert (
        client.post("/solve/read", json=body, headers={"Origin": "http://localhost"}).status_code
        == 200
    )
    assert client.post("/solve/read", json=body, headers=headers).status_code in (400, 403)
    assert client.get("/", headers=headers).status_code in (400, 403)


def test_no_debug_mode(monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert not create_app(None).debug


@pytest.mark.parametrize(
    "body", [[], {}, {"fields": {"a": [1]}}, {"fields": {}, "files": {"file": [{}]}}]
)
def test_a_malformed_request(client, body):
    assert client.post("/solve/read", json=body).status_code == 400


@pytest.mark.parametrize("action", ["/".join(action) for action in ACTIONS])
def test_no_field_opens_a_file_and_nothing_is_written(post, tmp_path, action):
    private = tmp_path / "private.toml"
    private.write_text(f'data = """\n{TABLE}"""')
    inline = private.read_text()
    problems = [f"data-file = '{private}'", f"data = '{private}'"]
    problems += [f"{key} = '{private}'\n{inline}" for key in ("history", "output")]
    answers = {"a.csv": b"0\n5,0\n9,9,0\n9,9,7,0"}
    refused = [
        {"source": "bundled", "bundled": str(name)}
        for name in (private, private.with_suffix(""), "-")
    ]
    refused += [{"source": "paste", "paste": text} for text in (str(private), *problems)]
    takes_a_problem = not action.endswith(("tutor-record", "tutor-export", "tutor-clear"))
    OPENED.append(("", "r"))
    try:
        for fields in refused:
            reply = post(action, files={"answers": answers}, **fields)
            assert ("error" in reply) == takes_a_problem
        for text in problems:
            files = {str(private): text.encode()}
            reply = post(action, source="file", files={"file": files, "answers": answers | files})
            assert ("error" in reply) == takes_a_problem
        post(
            action,
            source="paste",
            paste=TABLE,
            history=private,
            output=private,
            files={"answers": answers},
        )
    finally:
        opened, OPENED[:] = list(OPENED), []
    assert [path for path, _ in opened if "private" in str(path)] == []
    assert [p for p, mode in opened if "w" in (mode or "") and not isinstance(p, int)] == []


def test_users_text_stays_text(post):
    evil = "<img src=x onerror=alert(1)>"
    data = {"source": "paste", "paste": TABLE.replace("A", evil), "title": evil}
    replies = [
        post("solve/read", **data),
        post("solve/read", **data, exclude=evil + "2"),
        post("practise/read", **data),
        post("handout/sheets", **data),
    ]
    for reply in map(str, replies):
        assert "&lt;img" in reply
        assert "<img" not in reply


def test_an_uploads_name_cannot_leave_the_zip(post):
    answers = {
        "../../up.csv": b"0\n5,0\n9,9,0\n9,9,7,0",
        "C:\\x\\down.csv": b"0\n5,0\n9,9,0\n9,9,7,0",
    }
    reply = post("handout/save-marked", source="paste", paste=TABLE, files={"answers": answers})
    names = ZipFile(io.BytesIO(b64decode(reply["file"]["data"]))).namelist()
    assert {name.split("/", 1)[1] for name in names if "feedback" in name} == {
        "up.feedback.en.html",
        "down.feedback.en.html",
    }


@pytest.mark.parametrize(
    ("fields", "field", "named"),
    [
        ({"paste": " "}, "source", []),
        ({"clusters": "9"}, "clusters", []),
        ({"digits": "many"}, "digits", []),
        ({"clusters": "2", "cut": "3"}, "clusters", ["clusters", "cut"]),
        ({"method": "single", "scale": "ward"}, "scale", []),
    ],
)
def test_an_error_knows_its_field(post, fields, field, named):
    error = post("solve/solution", "ja", **{"source": "paste", "paste": TABLE} | fields)["error"]
    assert (error["field"], error["named"]) == (field, named)


@pytest.mark.parametrize("name", bundled())
def test_every_bundled_problem_can_be_used(post, name):
    assert "page" in post("solve/solution", source="bundled", bundled=name)
    is_small = name in [problem.name for problem in course().by_hand]
    assert is_small == (name != "wafers")
    for action in ("practise/read", "practise/solution", "handout/keys") if is_small else ():
        assert "error" not in post(action, source="bundled", bundled=name), action


def test_practice_keeps_the_answer_back_until_it_is_asked_for(post):
    form = {"source": "bundled", "bundled": "sake"}
    question = post("practise/read", **form)
    form |= dict.fromkeys(cells(question), "1")
    heights = r"5\.62|7\.12|12\.64|15\.63|21\.58|15\.77|232\.77"
    for reply in (question, post("practise/check", **form), post("practise/hint", **form)):
        assert "error" not in reply
        assert not re.search(heights, str(reply))
    assert re.search(heights, post("practise/diagnosis", **form)["page"]["html"])


def test_a_fresh_problem_stays_the_same_by_its_seed(post):
    first = post("practise/read", source="fresh", size=4)
    assert post("practise/read", source="fresh", size=4, **first["values"]) == first
    assert cells(post("practise/read", source="fresh", size=4, seed=1)) != cells(first)


@pytest.mark.parametrize(
    ("action", "fields", "words"),
    [
        ("solve/solution", {"paste": table(5001, 2)}, "5,000"),
        ("solve/solution", {"paste": table(400, 300)}, "100,000"),
        ("solve/solution", {"paste": table(300, 300), "two_way": "on"}, "too long"),
        (
            "solve/solution",
            {"paste": table(90, 2, lambda i, j: i // 3 if j else i), "by": "v1"},
            "30 groups",
        ),
        (
            "solve/solution",
            {"paste": table(4, 2, lambda i, j: f"{10**59 + i}.{3**140 + j}")},
            "120",
        ),
        (
            "solve/solution",
            {"paste": table(40, 90, lambda i, j: f"1/{9**8 + 90 * i + j}")},
            "too long",
        ),
        ("solve/solution", {"paste": table(40, 2), "steps": str([*range(1, 22)])[1:-1]}, "20"),
        ("solve/solution", {"paste": table(250, 5), "task": "compare"}, "too long"),
        ("solve/solution", {"paste": table(151, 2), "download": "csv cophenetic"}, "150"),
        ("practise/read", {"paste": table(13, 2)}, "up to 12"),
        ("handout/save", {"paste": table(12, 2), "variants": "41"}, "up to 40"),
        (
            "handout/mark",
            {"paste": TABLE, "files": {"answers": {f"{i}.csv": b"1" for i in range(201)}}},
            "200",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_too_much_is_refused_before_any_clustering(post, clusterings, action, fields, words):
    assert words in post(action, source="paste", **fields)["error"]["html"]
    assert clusterings == []


@pytest.mark.parametrize("action", ["solve/solution", "practise/read", "handout/sheets"])
def test_clustering_is_noticed_in_every_form(post, clusterings, action):
    assert "error" not in post(action, source="paste", paste=TABLE)
    assert clusterings


@pytest.fixture
def clusterings(monkeypatch):
    """Every way to a hierarchy passes through one of these, whoever imported `cluster`."""
    calls = []
    for name in ("_exactly", "_in_floats"):
        work = getattr(hierarchical, name)
        monkeypatch.setattr(hierarchical, name, lambda *a, work=work: calls.append(a) or work(*a))
    return calls


def test_a_small_workbook_with_a_vast_sheet_is_refused(post):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["ZZ5000"] = 1
    book.save(data)
    reply = post("solve/read", source="file", files={"file": {"a.xlsx": data.getvalue()}})
    assert "100,000" in reply["error"]["html"]


def test_too_large_a_request(client):
    body = {"fields": {"paste": ["1" * limits.MOST_REQUEST_BYTES]}}
    response = client.post("/solve/read?lang=ko", json=body)
    assert response.json == {"failure": say("ko", "workbench.error.too-large", most=4)}


def test_a_bundled_name_never_means_a_file_in_the_working_folder(post, tmp_path, monkeypatch):
    (tmp_path / "sake").write_text(TABLE)
    monkeypatch.chdir(tmp_path)
    for job in ("solve", "practise"):
        assert "東京" in str(post(f"{job}/read", source="bundled", bundled="sake"))


def test_an_answer_to_another_variant_is_not_marked_against_the_only_problem(post):
    right = b"0\n5,0\n10,10,0\n10,10,7,0"
    problem = f'method = "single"\ndata = """\n{TABLE}"""'.encode()
    files = {
        "quiz-7-01.toml": problem,
        "a.csv": right,
        "b quiz-7-01.csv": right,
        "c quiz-7-02.csv": right,
    }
    marks = post("handout/mark", source="fresh", files={"answers": files})["parts"]["marks"]
    verdicts = [say("en", f"check.verdict.{v}") for v in ("correct", "correct", "unreadable")]
    assert re.findall('"tight">(.*?)<', marks) == verdicts


@pytest.mark.parametrize(
    "form",
    [
        {"source": "fresh"},
        {"source": "bundled", "bundled": ["sake", "tie"]},
        {"source": "bundled", "bundled": "sake", "variants": 2},
    ],
)
def test_sheets_keys_and_zip_are_of_one_handout(post, form):
    form = form | post("handout/read", **form).get("values", {})
    archive = ZipFile(io.BytesIO(b64decode(post("handout/save", **form)["file"]["data"])))
    saved = {name.split("/")[1]: archive.read(name) for name in archive.namelist()}
    for action in ("sheets", "keys"):
        page = post(f"handout/{action}", **form)["page"]
        assert saved[page["name"]].decode() == page["html"]


def test_data_past_the_exact_path(post):
    form = {"source": "paste", "paste": table(400, 2), "clusters": 3}
    assert "<svg" in post("solve/solution", **form)["page"]["html"]
    saved = b64decode(post("solve/solution", **form, download="csv clusters")["file"]["data"])
    assert {row.split(",")[1] for row in saved.decode().splitlines()[1:]} == {"1", "2", "3"}


def test_an_option_left_over_from_own_data_is_pointed_out(post):
    for job in ("practise", "handout"):
        assert post(f"{job}/read", source="fresh", nominal="g")["error"]["field"] == "nominal"
