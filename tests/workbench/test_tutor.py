"""The tutor's dialog in a browser, on a phone and at a desk."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import engines

IDLE = "#tutor[aria-busy=false]"
START = ".tutor-entry [data-tutor=start]"
LINE = ",x\nA,0\nB,10\nC,16304.38"
# What is cut off or out of the window, of the things that must stay in view.
HIDDEN = """() => [...document.querySelectorAll(
  '#tutor :is(.task, .judged p, .box, .keys, .board:not(:has(.used)) .asked)')]
  .filter((own) => own.offsetParent).filter((own) => {
    const box = own.getBoundingClientRect();
    const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || !own.contains(top);
  }).map((own) => own.outerHTML)"""


class Phone:
    def __init__(self, page):
        self.page = page

    def tap(self, selector):
        self.page.locator(selector).first.tap()
        self.page.wait_for_selector(IDLE)

    def move(self, move):
        self.tap(f'#tutor [data-move="{move}"]')

    def type(self, text):
        for key in text:
            self.page.tap(f'[data-key="{key}"]')
        self.tap("[data-tutor=answer]")

    def has(self, selector):
        return bool(self.page.locator(f"#tutor {selector}").count())


@pytest.fixture
def phone(visit):
    def opened(lang, problem=None, method=None, button=START):
        page = visit(lang, "practise", 360, has_touch=True, is_mobile=True)
        page.set_viewport_size({"width": 360, "height": 640})
        form = page.locator("[data-job=practise]")
        if problem:
            form.locator("[name=bundled]").select_option(problem)
        else:
            form.locator("label:has([name=source][value=paste])").tap()
            form.locator("[name=paste]").fill(LINE)
        if method:
            form.locator("[name=method]").select_option(method)
        own = Phone(page)
        own.tap(button)
        return own

    return opened


@pytest.mark.parametrize(
    ("lang", "problem", "method"),
    [
        ("ja", None, "ward"),
        ("ko", None, "flexible"),
        ("ja", None, "diana"),
        ("ko", "customers", None),
    ],
)
def test_mistakes_and_hints_lead_to_the_end(phone, lang, problem, method):
    own, seen = phone(lang, problem, method), set()
    while own.has(".help"):
        prompt = own.page.inner_text("#tutor-asked")[:4]
        if prompt in seen and own.has("[data-move=skip]"):
            own.move("skip")
            continue
        if prompt not in seen and own.has(".asks"):
            own.type("77")
            assert own.has(".judged.incorrect")
        seen.add(prompt)
        assert own.page.evaluate(HIDDEN) == []
        while own.has("[data-move=hint]"):
            own.move("hint")
        own.move("fill")
    assert own.has(".scores")


def test_keys_taps_and_whole_values(phone):
    own = phone("ja", method="single")
    for key in ["√", "1", "0", "1", "", "0"]:
        own.page.tap(f'[data-key="{key}"]')
    expect(own.page.locator("#tutor-entry")).to_have_value("√100")
    own.type("")
    own.type("1630438/100")
    own.type("16294.38")
    assert own.has(".judged.correct")
    button = own.page.locator('[data-move="answer 0-2"]')
    expect(button).to_have_text("16304.38")
    assert button.evaluate("own => own.scrollWidth <= own.clientWidth")
    own.move("answer 0-2")
    assert own.has(".judged.incorrect")
    own.move("answer 0-1")
    own.type("10")
    assert own.page.locator("#tutor .branch").count() == 1


def test_what_cannot_be_read_stays_to_be_mended(phone):
    own = phone("ko")
    own.type("1/")
    expect(own.page.locator("#tutor-fault")).to_contain_text("수로 읽을 수 없습니다")
    expect(own.page.locator("#tutor-entry")).to_have_value("1/")
    own.type("0.1")
    expect(own.page.locator("#tutor-fault")).to_be_empty()


def test_work_goes_on_after_a_reload_and_in_the_other_language(phone):
    own = phone("ja", "towns")
    own.move("hint")
    own.page.goto(own.page.url.replace("lang=ja", "lang=ko"))
    own.tap(START)
    expect(own.page.locator("#tutor .rung")).to_contain_text("힌트 1")


def test_the_record_and_its_offers(phone, tmp_path):
    own = phone("ja", "towns", button=f"{START}[data-exam]")
    own.tap("#tutor [data-move^=answer]")
    assert not own.has(":is(.judged, [data-move=hint])")
    own.tap(".sure summary")
    own.move("end")
    own.tap("#tutor [data-tutor=record]")
    with own.page.expect_download() as download:
        own.tap("[data-tutor=export]")
    download.value.save_as(copy := tmp_path / "record.json")
    own.tap("#tutor .board summary")
    own.tap("[data-tutor=clear]")
    assert not own.has(".score")
    own.page.set_input_files("#tutor-copy", copy)
    expect(own.page.locator("#tutor-asked")).to_contain_text("1問")
    own.tap("#tutor .task [data-topic=tree]")  # another like it
    expect(own.page.locator("#tutor header")).to_contain_text("最長距離法")
    own.move("hint")
    own.page.tap("[data-tutor=close]")
    own.tap(".tutor-entry [data-tutor=record]")
    own.tap("#tutor .task .strong")
    expect(own.page.locator("#practise-bundled")).to_have_value("scores")


@pytest.mark.parametrize(("lang", "composed"), [("ja", "１０"), ("ko", "십")])
def test_the_enter_that_confirms_a_conversion_does_not_answer(phone, lang, composed):
    page = phone(lang, method="single").page
    session, sent = page.context.new_cdp_session(page), []
    page.on("request", lambda request: sent.append(request.url))
    end = len(composed)
    session.send(
        "Input.imeSetComposition", {"text": composed, "selectionStart": end, "selectionEnd": end}
    )
    session.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13},
    )
    session.send("Input.insertText", {"text": "１０"})
    expect(page.locator("#tutor-entry")).to_have_value("１０")
    assert not any("tutor-move" in url for url in sent)
    page.keyboard.press("Enter")
    expect(page.locator("#tutor .judged.correct")).to_be_visible()


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_in_the_other_engines(site, engine):
    with engine() as driver:

        def find(selector):
            return WebDriverWait(driver, 30, 0.05).until(
                lambda d: d.find_element("css selector", selector)
            )

        def click(selector):
            find(selector).click()
            find(IDLE)

        driver.set_window_size(500, 760)
        driver.get(f"{site}?lang=ja#practise")
        Select(find("#practise-bundled")).select_by_value("sake")
        driver.execute_script("arguments[0].click()", find(START))
        find(IDLE)
        entry = find("#tutor-entry")
        entry.send_keys("99.22")
        # As Firefox reports the confirming Enter, and as Safari does.
        for event in ({"isComposing": True}, {"keyCode": 229}):
            press = "arguments[0].dispatchEvent(new KeyboardEvent('keydown', arguments[1]))"
            driver.execute_script(press, entry, {"key": "Enter", "bubbles": True, **event})
        assert entry.get_property("value") == "99.22"
        entry.send_keys(Keys.ENTER)
        find("#tutor .judged.incorrect")
        assert driver.execute_script(f"return ({HIDDEN})()") == []
        click("[data-move=skip]")
        click('[data-move="answer 1-2"]')
        find('[data-key="√"]').click()
        entry.send_keys("31.54", Keys.ENTER)
        find("#tutor .branch")
        assert find("#tutor .judged.correct").is_displayed()
        assert driver.execute_script(f"return ({HIDDEN})()") == []


def test_long_hints_leave_the_verdict_in_view(phone):
    own = phone("ja", "sake")
    own.type("77")
    while own.has("[data-move=hint]"):
        own.move("hint")
        expect(own.page.locator("#tutor .judged b")).to_be_in_viewport(ratio=1)
        expect(own.page.locator("#tutor .rung b").last).to_be_in_viewport(ratio=1)


def test_refused_text_does_not_follow_to_the_next_task(phone):
    own = phone("ko", "sake")
    own.type("4+5")
    expect(own.page.locator("#tutor-entry")).to_have_value("4+5")
    own.move("skip")
    expect(own.page.locator("#tutor-entry")).to_have_value("")
