"""Redraws the manual's pictures: `python docs/picture.py`. A test says when that is due."""

import threading
from contextlib import contextmanager
from hashlib import sha256
from html import escape
from pathlib import Path

from playwright.sync_api import sync_playwright

import tracer
from tracer.export.pdf import find_browser
from tracer.workbench.server import address, listen

PICTURES = Path(__file__).parent / "pictures"
DIGESTS = PICTURES / "words.txt"
DESK = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


def solve(page, workbench, lang):
    """The first merge of `sake`, beside its controls."""
    page.goto(f"{workbench}#solve")
    form = page.locator("form:visible")
    form.locator("label:has([name=source][value=bundled])").click()
    form.locator("[name=bundled][value=sake]").check()
    form.locator("[data-action=solution]").click()
    step = page.frame_locator("iframe[data-ready]").locator(".step").first
    step.evaluate("step => step.scrollIntoView()")
    return [step, page.locator("#viewer .bar")]


def tutor(page, workbench, lang):
    """A student who takes the nearer town under complete linkage."""
    page.goto(f"{workbench}#practise")
    page.locator("#practise-bundled").select_option("towns")
    for button in ("[data-tutor=start]", '[data-move="answer 0-2"]', "3", "6"):
        if button.isdigit():
            page.tap(f'[data-key="{button}"]')
            button = "[data-tutor=answer]"
        page.locator(button).first.tap()
        page.wait_for_selector("#tutor[aria-busy=false]")
    return [page.locator("#tutor")]


def handout(page, workbench, lang):
    """A sheet, and the summary of a class in which some parts were left blank."""
    quiz = tracer.worksheet(variants=6, seed=1)
    responses = []
    for number, sheet in enumerate(quiz.as_dict()["sheets"]):
        parts = [part for question in sheet["questions"] for part in question["parts"]]
        answers = {part["id"]: part["answer"] for part in parts[: len(parts) - number]}
        slip = {"2": "①"} if number % 2 else {}
        responses.append({"name": f"S{number + 1}", "sheet": sheet["id"], **answers, **slip})
    frames = "".join(
        f'<iframe srcdoc="{escape(html)}" width=780 height=995 style="border:1px solid #ccc">'
        "</iframe>"
        for html in (quiz.html(lang), tracer.check(quiz, responses).summary(lang))
    )
    page.set_content(f'<body style="display:flex;gap:4px;margin:0;zoom:.7">{frames}')
    return [frame.locator("main") for frame in page.main_frame.child_frames]


@contextmanager
def serving():
    with listen(0, "en") as server:
        thread = threading.Thread(target=server.serve_forever)
        thread.start()
        try:
            yield address(server.port)
        finally:
            server.shutdown()
            thread.join()


def drawn(browser):
    """Each picture by its name, and a digest of the words in each."""
    pictures, digests = {}, ""
    with serving() as workbench:
        for scene, device in ((solve, DESK), (tutor, PHONE), (handout, DESK)):
            for lang in ("ja", "ko"):
                with browser.new_context(locale=lang, **device) as context:
                    page, name = context.new_page(), f"{scene.__name__}.{lang}.png"
                    words = "".join(part.text_content() for part in scene(page, workbench, lang))
                    digests += f"{name} {sha256(''.join(words.split()).encode()).hexdigest()[:8]}\n"
                    page.locator("#working:visible").wait_for(state="detached")
                    pictures[name] = page.screenshot()
    return pictures, digests


if __name__ == "__main__":
    with sync_playwright() as playwright:
        pictures, digests = drawn(playwright.chromium.launch(executable_path=find_browser()))
    for name, png in pictures.items():
        (PICTURES / name).write_bytes(png)
    DIGESTS.write_text(digests)
