"""The workbench in Firefox and WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.engines import Bench
from tests.support.workbench import TABLE, both_languages
from tracer.wording import say

# WebDriver has no input method, so these are the events that one sends. Safari sends the Enter
# after the end of the composition, and the others before it.
COMPOSE = """const [box, text, isLate] = arguments;
const send = (Kind, type, more) =>
  box.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...more }));
const enter = (more) => send(KeyboardEvent, "keydown", { key: "Enter", ...more });
box.focus();
send(CompositionEvent, "compositionstart");
box.value = text;
send(InputEvent, "input", { inputType: "insertCompositionText", isComposing: true });
if (!isLate) enter({ isComposing: true });
send(CompositionEvent, "compositionend", { data: text });
if (isLate) enter({ keyCode: 229 });"""


@pytest.fixture
def bench(other_browser, site):
    def opened(lang, job):
        driver = other_browser.driver
        driver.get(site)
        driver.execute_script("sessionStorage.clear(); Storage.prototype.setItem = () => {}")
        driver.get(f"{site}?lang={lang}#{job}")
        return Bench(driver)

    return opened


@both_languages
def test_solving_by_touch_and_printing_from_the_viewer(bench, lang):
    page = bench(lang, "solve")
    page.set("paste", "dose,10,20,30\nA,5,1,2\nB,7,1,1\nC,2,8,4")
    page.tap(".is-question button")
    page.tap("[data-place=column-3]")
    page.find(".as-read td.left-out")
    page.tap("[data-action=solution]")
    page.viewed(say(lang, "methods.ward.name"))
    page.set("method", "single")
    page.viewed(say(lang, "methods.single.name"))

    # The dialog itself is out of WebDriver's reach. It must be the page's, not the workbench's.
    page.run("""window.printed = [];
      window.print = () => printed.push("workbench");
      document.querySelector("iframe").contentWindow.print = () => printed.push("page");""")
    page.tap("[data-viewer=print]")
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("p").key_up(Keys.CONTROL).perform()
    assert page.until("printed.length == 2 && printed") == ["page", "page"]

    page.tap("[data-lang=en]")
    page.viewed(say("en", "methods.single.name"))
    page.tap("[data-viewer=back]")
    assert page.find("#solve-method").get_property("value") == "single"


@pytest.mark.parametrize(("lang", "text", "is_late"), [("ja", "７", True), ("ko", "7", False)])
def test_the_enter_that_confirms_a_conversion_does_not_check(bench, lang, text, is_late):
    page = bench(lang, "practise")
    page.tap("[data-job=practise] .tabs label:has([value=paste])")
    page.set("paste", TABLE)
    page.settle()
    last = page.find(".entry [data-place='3-2']")
    page.run(COMPOSE, last, text, is_late)
    page.settle()
    assert page.run("return document.querySelector('.verdict, .error')") is None
    last.send_keys(Keys.ENTER)
    assert say(lang, "check.page.rest-right") in page.find(".verdict").get_property("textContent")


def test_a_typo_is_selected_and_scrolled_to(bench):
    page = bench("ja", "solve")
    page.set(
        "paste",
        ",x,y\n" + "\n".join(f"o{i},{i % 7},{'4o' if i == 40 else i % 5}" for i in range(60)),
    )
    page.tap("[data-action=solution]")
    page.settle()
    selected, top = page.run("""const x = document.activeElement;
      return [x.value.slice(x.selectionStart, x.selectionEnd),
              x.scrollTop / x.scrollHeight * 61]""")
    assert (selected, 35 < top < 41) == ("4o", True)


def test_progress_arrives_and_the_work_is_cancelled(bench):
    page = bench("ko", "handout")
    page.set("size", "12")
    page.set("variants", "40")
    page.tap("[data-action=save]")
    page.until("document.querySelector('#working progress').value > 0")
    page.run("document.querySelector('[data-cancel]').click()")
    assert page.find(".error").text == say("ko", "workbench.form.cancelled")
