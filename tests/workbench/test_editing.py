"""What is typed is kept, and what is shown is of the form as it stands."""

import pytest
from playwright.sync_api import expect

from tests.support.layout import layout_faults
from tests.support.workbench import (
    TABLE,
    answer,
    both_languages,
    control,
    drop,
    example,
    form,
    practising,
    press,
    settled,
    tab,
    typed,
    viewed,
)
from tracer.wording import say

RIGHT = ("5", "21.02", "21.02", "21.02", "21.02", "7")  # for TABLE, by complete linkage


def held(page, action):
    """Holds back the next request for an action. Gives the function that lets it go."""
    routes = []
    page.route(f"**/{action}?*", lambda route: routes.append(route), times=1)

    def release():
        page.wait_for_timeout(500)
        routes[0].continue_()
        settled(page)

    return release


def test_a_typo_in_pasted_data_is_selected_and_in_view(visit):
    rows = [[f"店{i}", *(str(i * j % 97) for j in range(1, 21))] for i in range(1, 60)]
    rows[44][18] = "4o"
    text = "\n".join(map("\t".join, [["", *(f"v{j}" for j in range(20))], *rows]))
    page = visit("ja", width=390)
    box = control(page, "paste")
    box.fill(text)
    box.evaluate("(box) => box.scrollTo(0, 0)")
    press(page, "ja", "solve.show")
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport()
    assert box.evaluate("(x) => x.value.slice(x.selectionStart, x.selectionEnd)") == "4o"
    down, right = box.evaluate(
        """(x) => [[x.scrollTop, x.clientHeight, x.scrollHeight * 45.5 / 60],
                   [x.scrollLeft, x.clientWidth, x.scrollWidth * 18.2 / 20.3]]"""
    )
    assert all(start < cell < start + length for start, length, cell in (down, right))
    page.keyboard.type("40")
    expect(box).to_have_value(text.replace("4o", "40"))


def test_each_problem_keeps_its_own_method(visit):
    page = visit("ko", "practise")
    question = page.locator("[data-part=question]")
    example(page, "ko", "scores")
    control(page, "method").select_option("average")
    expect(question).to_contain_text(say("ko", "methods.average.name"))
    example(page, "ko", "towns")
    expect(question).to_contain_text(say("ko", "methods.complete.name"))
    answer(page, "ko", ["7", "3", "7", "12", "12", "12", "12", "12", "12", "4"])
    expect(page.locator(".verdict.correct")).to_be_visible()
    example(page, "ko", "scores")
    expect(control(page, "method")).to_have_value("average")


def test_correcting_a_label_keeps_the_answer(visit):
    page = practising(visit, "ja")
    page.locator(".entry input").first.fill("5")
    for text in (TABLE.replace("B", "A"), TABLE.replace("B", "AB")):  # by way of an error
        control(page, "paste").fill(text)
        settled(page)
    expect(page.locator(".entry tbody th").first).to_have_text("AB")
    assert typed(page)[0] == "5"


def test_typing_while_the_next_matrix_is_on_its_way(visit):
    page = visit("ja", "practise")
    tab(page, "ja", "fresh")
    settled(page)
    release = held(page, "read")
    control(page, "size").fill("4")
    page.locator(".entry input").nth(1).click()
    page.keyboard.type("12")
    release()
    page.keyboard.type(".5")
    assert typed(page) == ["", "12.5", "", "", "", ""]
    page.reload()
    expect(page.locator(".entry input").nth(1)).to_have_value("12.5")


def test_enter_in_the_seed_only_draws_the_problem(visit):
    page = visit("en", "practise")
    tab(page, "en", "fresh")
    control(page, "seed").fill("41")
    page.keyboard.press("Enter")
    settled(page)
    expect(control(page, "seed")).to_have_value("41")
    expect(page.locator(".entry input")).to_have_count(10)
    expect(page.locator(".error")).to_have_count(0)


def test_a_verdict_is_not_shown_for_a_cell_that_has_changed_since(visit):
    page = practising(visit, "en")
    release = held(page, "check")
    answer(page, "en", RIGHT)
    page.wait_for_timeout(100)
    page.locator(".entry input").first.fill("99")
    release()
    expect(page.locator(".verdict")).to_have_count(0)


def test_an_error_goes_when_its_cell_is_mended(visit):
    page = practising(visit, "en")
    answer(page, "en", ["5x", *RIGHT[1:]])
    expect(page.locator(".error")).to_be_visible()
    page.locator(".entry input").last.fill("8")
    expect(page.locator(".error")).to_be_visible()
    page.locator(".entry input").first.fill("5")
    expect(page.locator(".error, [aria-invalid]")).to_have_count(0)


def test_the_signs_in_the_matrix_are_those_of_its_key(visit):
    page = visit("en", "practise")
    expect(page.locator(".entry input")).to_have_count(10)
    answer(page, "en", ["6", "3", "6", *"888888", "4"])
    expect(page.locator(".entry .following").first).to_be_visible()
    for kind in ("wrong", "following"):
        cell = page.locator(f".entry .{kind}").first
        sign = cell.evaluate("(td) => getComputedStyle(td, '::before').content").strip('"')
        assert say("en", f"check.matrix.key-{kind}").startswith(f"{sign} ")
        expect(page.locator(".verdict")).to_contain_text(say("en", f"check.matrix.key-{kind}"))


def test_an_error_off_the_screen_has_a_notice_that_leads_to_it(visit):
    page = visit("ko", "handout", width=390)
    tab(page, "ko", "paste")
    control(page, "paste").fill(TABLE.replace("12", "1z"))
    page.locator("[data-action=save-marked]").scroll_into_view_if_needed()
    expect(page.locator("#notice")).to_contain_text("1z")
    page.locator("#notice").click()
    expect(page.locator(".error")).to_be_in_viewport()
    expect(page.locator("#notice")).to_be_hidden()


def test_an_error_never_goes_to_a_hidden_form(visit):
    page = visit("en")
    example(page, "en", "towns")
    press(page, "en", "solve.show")
    expect(viewed(page)).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("link", name="日本語").click()
    expect(page.locator(".error")).to_have_text(say("en", "workbench.error.gone"))
    expect(page.locator(".error")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("beside", "picker"), [("h1:visible", "file"), ("[data-drop=answers] h2", "answers")]
)
def test_a_file_dropped_beside_a_box_goes_to_that_box(visit, beside, picker):
    page = visit("en", "handout")
    drop(page, beside, "mine.tsv", TABLE)
    expect(form(page).locator(f"[data-files={picker}]")).to_contain_text("mine.tsv")
    expect(page.locator(".files li")).to_have_count(1)


def test_one_sheet_has_the_teachers_own_data(visit):
    page = visit("ja", "handout")
    tab(page, "ja", "paste")
    control(page, "paste").fill(TABLE.replace("A", "青森"))
    control(page, "variants").fill("1")
    press(page, "ja", "handout.sheets")
    expect(viewed(page)).to_contain_text("青森")


@both_languages
def test_a_doubt_and_the_grid_by_touch(visit, lang):
    page = visit(lang, width=390, has_touch=True, is_mobile=True)
    control(page, "paste").fill("dose,10,20,30\nA,5,1,2\nB,7,1,1\nC,2,8,4")
    page.locator(".is-question").get_by_text(
        say(lang, "controls.doubt.header.first"), exact=True
    ).tap()
    expect(page.locator(".as-read .header")).to_contain_text("dose")
    page.locator("[data-place=column-3]:visible").tap()
    expect(page.locator(".as-read td.left-out")).to_have_text(["20", "1", "1", "8"])
    assert layout_faults(page) == []
    page.locator("[data-action=solution]:visible").tap()
    expect(viewed(page).locator("table").first.locator("thead th")).to_have_text(["10", "30"])
    page.locator("[data-viewer=settings]").tap()
    control(page, "method").select_option("single")
    expect(viewed(page).locator("h1")).to_contain_text(say(lang, "methods.single.name"))
    assert layout_faults(page) == []


@pytest.mark.parametrize(("lang", "stages"), [("ja", ["な", "なな"]), ("ko", ["ㅊ", "칠"])])
def test_the_enter_that_confirms_a_conversion_does_nothing_else(visit, lang, stages):
    page = practising(visit, lang)
    devtools, last = page.context.new_cdp_session(page), page.locator(".entry input").last
    last.focus()
    for text in stages:
        devtools.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    devtools.send("Input.insertText", {"text": "７"})
    settled(page)
    expect(last).to_have_value("７")
    expect(page.locator(".verdict, .error")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_be_visible()


def test_pasted_data_go_along_to_practice_and_a_written_answer_stays_with_its_problem(visit):
    page = visit("ja", "solve")
    control(page, "paste").fill(TABLE)
    page.locator(".jobs [href='#practise']").click()
    page.locator(".written summary").click()
    control(page, "written").fill("A + C 3")
    tab(page, "ja", "paste")
    expect(control(page, "paste")).to_have_value(TABLE)
    expect(control(page, "written")).to_have_value("")
    tab(page, "ja", "bundled")
    expect(control(page, "written")).to_have_value("A + C 3")
