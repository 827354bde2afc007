"""The workbench, through Flask's test client and through a real browser."""

import threading

import pytest

from tests.support.workbench import body_of
from tracer.workbench.actions import respond
from tracer.workbench.app import create_app
from tracer.workbench.server import address, listen


@pytest.fixture(scope="session")
def client():
    """It answers in this process, where a test can watch."""
    return create_app(lambda request: (yield respond(request))).test_client()


@pytest.fixture
def post(client):
    def reply(action, lang="en", **form):
        response = client.post(f"/{action}?lang={lang}", json=body_of(**form))
        assert response.status_code == (422 if "error" in response.json else 200), response.json
        return response.json

    return reply


@pytest.fixture(scope="session")
def site():
    with listen(0, "en") as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        yield address(server.port)
        server.shutdown()
        thread.join()


@pytest.fixture
def visit(browser, site):
    """Opens the workbench. A script error or a request to anywhere else fails the test."""
    contexts, faults = [], []

    def opened(lang, job="", width=1000, **device):
        viewport = {"width": width, "height": 800}
        contexts.append(browser.new_context(locale=lang, viewport=viewport, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        ours = (site, f"blob:{site}", "data:")
        page.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page.goto(f"{site}#{job}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults
