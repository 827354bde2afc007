"""The site in Firefox and WebKit."""

from base64 import b64decode

from tests.support.engines import Bench
from tests.support.workbench import TABLE
from tracer.wording import say

# Saving is out of WebDriver's reach, so the page's downloads are noted as they are made.
NOTE_DOWNLOADS = """const create = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  const reader = Object.assign(new FileReader(), { onload: () => (window.saved = reader.result) });
  if (blob.type === "application/octet-stream") reader.readAsDataURL(blob);
  return create(blob);
};
HTMLAnchorElement.prototype.click = () => {};"""


def test_solving_word_and_then_the_tutor_offline(other_browser, host):
    page = Bench(other_browser.driver)
    page.driver.get(f"{host.address}?lang=ja")
    page.tap("[data-job=solve] .tabs label:has([value=paste])")
    page.set("paste", TABLE)
    page.set("method", "complete")
    page.tap("[data-action=solution]")
    page.viewed("21.02")
    page.run(NOTE_DOWNLOADS + "document.querySelector('#download').value = 'docx'")
    page.tap("[data-viewer=save]")
    assert b"word/media/" in b64decode(page.until("window.saved").partition(",")[2])

    page.until("navigator.serviceWorker.controller !== null")
    host.go_offline()
    page.driver.get(f"{host.address}ko.html#practise")
    page.set("bundled", "sake")
    page.find(".entry input")
    page.tap("[data-tutor=start]")
    page.find("#tutor-screen .board")
    assert page.find("#tutor [data-tutor=close]").get_attribute("aria-label") == say(
        "ko", "tutor.close"
    )
