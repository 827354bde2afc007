"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of them."""

import base64
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.ui import WebDriverWait


class Window:
    """A page in one of them, with the few calls of Playwright's that the layout checks use."""

    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def open(self, html, width=1000, height=800):
        """In a frame, since neither browser makes its window as narrow as a phone."""
        (self.folder / "page.html").write_text(html, "utf-8")
        frame = f'<iframe src="page.html" width="{width}" height="{height}" style="border:0">'
        (self.folder / "frame.html").write_text(frame + "</iframe>")
        self.driver.get((self.folder / "frame.html").as_uri())
        self.driver.switch_to.frame(0)
        loaded = "document.fonts.load('1em Maths').then(() => setTimeout(arguments[0]))"
        self.driver.execute_async_script(loaded)
        return self

    def evaluate(self, script):
        call = "const x = (SCRIPT); return typeof x === 'function' ? x() : x"
        return self.driver.execute_script(call.replace("SCRIPT", script))

    def pdf(self, html):
        (self.folder / "page.html").write_text(html, "utf-8")
        self.driver.get((self.folder / "page.html").as_uri())
        a4 = PrintOptions()
        a4.page_width, a4.page_height, a4.shrink_to_fit = 21, 29.7, False
        return base64.b64decode(self.driver.print_page(a4))


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _screen() as display:
        service = webdriver.WebKitGTKService(path, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Bench:
    """The workbench in one of them."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, 180, 0.05, [JavascriptException])
        return wait.until(lambda _: self.run(f"return {script}", *arguments), script)

    def find(self, selector):
        shown = "[...document.querySelectorAll(arguments[0])].find((x) => x.offsetParent)"
        return self.until(shown, selector)

    def settle(self):
        self.driver.execute_async_script("setTimeout(arguments[0], 350)")
        self.until("document.querySelector('#working').hidden")

    def set(self, name, value):
        script = """arguments[0].value = arguments[1];
          arguments[0].dispatchEvent(new Event("input", { bubbles: true }))"""
        self.run(script, self.find(f"[name={name}]"), value)

    def tap(self, selector):
        """With a finger in Firefox. WebKitGTK's driver has only a mouse."""
        self.settle()
        target = self.find(selector)
        self.run("arguments[0].scrollIntoView({ block: 'center' })", target)
        kind = "touch" if self.driver.name == "firefox" else "mouse"
        ActionChains(self.driver, 0, [PointerInput(kind, kind)]).click(target).perform()

    def viewed(self, text):
        frame = "document.querySelector('iframe[data-ready]')"
        self.until(f"{frame}.contentDocument.body.textContent.includes(arguments[0])", text)
