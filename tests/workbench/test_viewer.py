"""The page on view: the controls beside it, the history, the language, and long work."""

import multiprocessing
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.workbench import (
    answer,
    both_languages,
    control,
    downloaded,
    example,
    form,
    practising,
    press,
    settled,
    viewed,
)
from tracer.wording import say


def solved(visit, lang, name):
    page = visit(lang)
    example(page, lang, name)
    press(page, lang, "solve.show")
    expect(viewed(page)).to_be_visible()
    return page


@both_languages
def test_a_change_beside_the_result_redraws_it(visit, lang):
    page = solved(visit, lang, "scores")
    control(page, "layout").select_option("brief")
    expect(viewed(page).locator(".layout-brief")).to_be_visible()
    control(page, "method").select_option("flexible")
    expect(control(page, "beta")).to_be_visible()
    expect(viewed(page)).to_contain_text(say(lang, "methods.flexible.name"))
    page.locator("#download").select_option("docx")
    word = downloaded(page, lang, "viewer.save")
    assert word.suggested_filename == f"scores.brief.{lang}.docx"
    text = ZipFile(word.path()).read("word/document.xml").decode()
    assert say(lang, "methods.flexible.name") in text

    control(page, "task").select_option("kmeans")
    expect(control(page, "method")).to_be_hidden()
    page.locator(".error [data-point=clusters]").click()
    page.keyboard.type("2")
    expect(viewed(page)).to_contain_text(say(lang, "controls.choice.task.kmeans")[:4])
    expect(control(page, "clusters")).to_be_focused()
    page.go_back()
    expect(form(page)).to_have_attribute("data-job", "solve")
    expect(control(page, "task")).to_have_value("kmeans")


def test_a_double_click_is_one_step_of_history(visit):
    page = visit("en")
    example(page, "en", "towns")
    settled(page)
    before = page.evaluate("history.length")
    page.locator("[data-action=solution]:visible").evaluate("(x) => { x.click(); x.click(); }")
    settled(page)
    assert page.evaluate("history.length") == before + 1
    page.go_back()
    expect(page.locator("#viewer")).to_be_hidden()


def test_forward_shows_the_solution_that_was_left(visit):
    page = solved(visit, "en", "towns")
    title = viewed(page).locator("h1").inner_text()
    page.go_back()
    example(page, "en", "sake")
    page.go_forward()
    expect(viewed(page).locator("h1")).to_have_text(title)
    control(page, "method").select_option("single")
    expect(viewed(page)).to_contain_text(say("en", "methods.single.name"))
    page.go_back()
    expect(form(page).locator("[value=sake]")).to_be_checked()
    expect(control(page, "method")).to_have_value("")


def test_a_change_of_language_keeps_the_step_and_the_place(visit):
    page = solved(visit, "ja", "sake")
    for move in ("start", "next", "next", "next", "next"):
        viewed(page).locator(f"[data-go={move}]").click()
    step = viewed(page).locator("output").inner_text()
    last = "section:not(.withheld, .later *) h3"
    top = f"() => [...document.querySelectorAll('{last}')].at(-1).getBoundingClientRect().top"
    viewed(page).evaluate(f"() => scrollBy({{top: ({top})() - 250, behavior: 'instant'}})")
    before = viewed(page).evaluate(top)
    page.get_by_role("link", name="한국어").click()
    expect(viewed(page)).to_contain_text(say("ko", "methods.ward.name"))
    expect(viewed(page).locator("output")).to_have_text(step)
    assert abs(viewed(page).evaluate(top) - before) < 40


def test_a_change_of_language_keeps_the_verdict_and_the_scroll(visit):
    page = practising(visit, "ja")
    answer(page, "ja", ["5", "10", "10", "10", "10", "7"])
    expect(page.locator(".verdict")).to_be_in_viewport()
    before = page.evaluate("scrollY")
    page.locator("[data-lang=ko]").dispatch_event("click")
    expect(page.locator(".verdict h3")).to_have_text(say("ko", "check.verdict.incorrect"))
    expect(page.locator(".entry :is(.wrong, .following)")).to_have_count(4)
    assert before > 300
    assert abs(page.evaluate("scrollY") - before) < 100


def test_long_work_shows_progress_and_can_be_cancelled(visit):
    page = visit("ja", "handout")
    control(page, "size").fill("12")
    control(page, "variants").fill("40")
    settled(page)
    press(page, "ja", "handout.save")
    page.wait_for_selector("#working progress[value]")
    processes = multiprocessing.active_children()
    press(page, "ja", "form.cancel")
    expect(page.locator(".error")).to_have_text(say("ja", "workbench.form.cancelled"))
    for _ in range(200):
        if all(process.is_alive() for process in processes):
            page.wait_for_timeout(100)
    assert not all(process.is_alive() for process in processes)
    control(page, "variants").fill("2")
    expect(page.locator("[data-part=handout]")).to_contain_text(
        say("ja", "workbench.handout.summary", count=2)
    )
