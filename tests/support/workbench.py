"""A user's moves in the workbench, through Playwright."""

from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tracer.wording import say

expect.set_options(timeout=20_000)
both_languages = pytest.mark.parametrize("lang", ["ja", "ko"])

TABLE = "\tx\ty\nA\t0\t0\nB\t3\t4\nC\t9\t12\nD\t9\t19\n"  # complete linkage: 5, 7, √442


def form(page):
    return page.locator("form:visible")


def tab(page, lang, name):
    form(page).locator(".tabs").get_by_text(say(lang, f"workbench.source.{name}")).click()


def press(page, lang, key):
    page.get_by_role(
        "button", name=say(lang, f"workbench.{key}"), exact=key != "viewer.back"
    ).click()


def control(page, name):
    return form(page).locator(f"[name={name}]")


def viewed(page):
    return page.frame_locator("iframe[data-ready]").locator("body")


def downloaded(page, lang, key):
    with page.expect_download() as event:
        press(page, lang, key)
    return event.value


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def paste_into(cell, text):
    cell.evaluate(
        """(cell, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text", text);
          cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def typed(page):
    return page.locator(".entry input").evaluate_all("(cells) => cells.map((x) => x.value)")


def practising(visit, lang):
    page = visit(lang, "practise")
    tab(page, lang, "paste")
    control(page, "paste").fill(TABLE)
    control(page, "method").select_option("complete")
    expect(page.locator("[data-part=question]")).to_contain_text(say(lang, "methods.complete.name"))
    expect(page.locator(".entry input")).to_have_count(6)
    return page


def settled(page):
    """Wait until nothing is being typed or worked on."""
    page.wait_for_timeout(350)
    page.locator("#working[hidden]").wait_for(state="attached")


def example(page, lang, name):
    tab(page, lang, "bundled")
    if form(page).locator("select[name=bundled]").count():
        control(page, "bundled").select_option(name)
    else:
        form(page).locator(f"[value={name}][name=bundled]").check()


def drop(page, selector, name, text):
    transfer = page.evaluate_handle(
        """([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        }""",
        [name, text],
    )
    page.locator(selector).dispatch_event("drop", {"dataTransfer": transfer})


def answer(page, lang, texts):
    """Fill in the matrix, and have it checked."""
    for cell, text in zip(page.locator(".entry input").all(), texts, strict=True):
        cell.fill(text)
    press(page, lang, "practise.check")


def body_of(files=None, **fields):
    """A form as the page sends it. `files` maps a picker's name to {file name: bytes}."""
    return {
        "fields": {k: v if isinstance(v, list) else [str(v)] for k, v in fields.items()},
        "files": {
            picker: [{"name": n, "data": b64encode(d).decode()} for n, d in chosen.items()]
            for picker, chosen in (files or {}).items()
        },
    }
