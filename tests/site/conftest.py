"""Two sites, each built once for all the processes of a run: the course, and a teacher's own."""

import os
import shutil

import pytest
from filelock import FileLock

from tests.support.hosting import hosted
from tracer.cli import run

OWN_FILES = {
    "week 1/第1回.toml": """# Only for me: the last merge is at 10.
version = 2
method = "single"
data-file = "../data/shops.csv"
[title]
ja = "店 <b>"
""".encode(),
    "data/shops.csv": "店,売上,客数\n札幌,0,0\n仙台,3,4\n福岡,9,12\n".encode("cp932"),
    "data/plain.csv": b"name,x\nA,1\nB,3\nC,9\n",
}


def built(factory, name, *problems):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    root = factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    with FileLock(root / f"{name}.lock"):
        if not (root / name).exists():
            for path, data in OWN_FILES.items():
                (root / "own" / path).parent.mkdir(parents=True, exist_ok=True)
                (root / "own" / path).write_bytes(data)
            given = [str(root / "own" / own) if own in OWN_FILES else own for own in problems]
            assert run(["site", "-o", str(root / name), *given]) == 0
    return root / name


@pytest.fixture(scope="session")
def course_site(tmp_path_factory):
    return built(tmp_path_factory, "course-site")


@pytest.fixture(scope="session")
def own_site(tmp_path_factory):
    return built(tmp_path_factory, "own-site", "week 1/第1回.toml", "data/plain.csv", "--lang=ja")


@pytest.fixture
def host(course_site):
    """On a port of its own, so a browser has kept nothing of it."""
    with hosted(course_site) as host:
        yield host
    assert {method for method, _ in host.asked} == {"GET"}


@pytest.fixture
def visit(browser, host):
    """Opens the site. A script error or a request to another origin fails the test."""
    contexts, faults = [], []

    def opened(lang, address="", **device):
        contexts.append(context := browser.new_context(locale=lang, **device))
        ours = (host.address, f"blob:{host.origin}", "data:")
        context.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(host.address + address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
