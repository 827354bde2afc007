"""The docs' examples run, their links lead somewhere, and their pictures are current."""

import re
import shlex
from pathlib import Path

import pytest

from docs.picture import DIGESTS, drawn
from tests.support.data import labelled, random_table
from tracer.export.spreadsheet import csv_text
from tracer.options import DECLARED, flag

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = {lang: ROOT / f"docs/guide.{lang}.md" for lang in ("ja", "ko")}
LINK = re.compile(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)')
# The examples that run are fenced as `sh` or `python`. `console` is for a server or the network.
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.S | re.M)


def blocks(page, *kinds):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [(kind, title, text) for kind, title, text in found if title or kind in kinds]


def supply_the_readers_own_files(cli):
    header, *rows = labelled("ABCDEF", random_table(6))
    roles = zip(rows, "SMLSML", "rrggbb", ["first", "second"] * 3, strict=True)
    table = [[*header, "size", "colour", "year"], *([*row, *rest] for row, *rest in roles)]
    Path("data.csv").write_bytes(csv_text(table).encode())
    Path("answers").mkdir()
    for name in ("answer.csv", "answers/a.csv", "answers/b.csv"):
        cli("solve", "sake", "--format", "csv", "--table", "cophenetic", "-o", name)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh", "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, cli):
    if page not in GUIDES.values():  # a guide prints the files that it uses
        supply_the_readers_own_files(cli)
    names = {}
    for kind, title, text in blocks(page, "sh", "python"):
        if title:
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(text, "utf-8")
        elif kind == "python":
            exec("import tracer\n" + text, names)
        for line in text.replace("\\\n", "").splitlines() if kind == "sh" else ():
            if line.startswith("tracer "):
                job, *rest = shlex.split(line, comments=True)[1:]
                outcome = cli(job, *rest)
                assert outcome.status in ((0, 1) if job == "check" else (0,)), (line, outcome.err)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md", ROOT / "benchmarks/README.md"]:
        for file, anchor in LINK.findall(page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)
    assert all(f"docs/{page.name}" in PAGES[0].read_text("utf-8") for page in PAGES[1:])


def test_the_docs_name_every_option_and_no_other():
    flags = set(map(flag, DECLARED))
    assert flags <= set(re.findall(r"--[a-z-]+", (ROOT / "docs/reference.md").read_text("utf-8")))
    for page in PAGES:
        assert set(re.findall(r"--[a-z][a-z-]+", page.read_text("utf-8"))) <= flags | {"--help"}


@pytest.mark.parametrize("lang", GUIDES)
def test_a_guide_calls_controls_by_their_labels(lang):
    wording = "".join(file.read_text("utf-8") for file in ROOT.glob(f"templates/{lang}/*.toml"))
    labels = re.findall(r"[「‘]\*\*(.*?)\*\*[」’]", GUIDES[lang].read_text("utf-8"))
    assert labels
    assert [label for label in labels if f'= "{label}"' not in wording] == []


def test_ci_calls_the_readmes_test_command():
    (command,) = [text for _, _, text in blocks(PAGES[0], "sh") if "pytest" in text]
    assert command in (ROOT / ".ci/run").read_text("utf-8")


def test_the_pictures_are_current(browser):
    assert drawn(browser)[1] == DIGESTS.read_text(), "run python docs/picture.py"
