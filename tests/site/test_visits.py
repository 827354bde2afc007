"""The site as a visitor meets it, in Chromium."""

import gzip
import io
import re
import shutil
import struct
from urllib.parse import unquote
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support.hosting import SUBFOLDER
from tests.support.workbench import (
    TABLE,
    answer,
    control,
    downloaded,
    press,
    settled,
    tab,
    typed,
    viewed,
)
from tracer.wording import say

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def python(page, status):
    page.locator(f"html[data-python={status}]").wait_for(state="attached")


def kept_for_offline(page):
    python(page, "ready")
    page.wait_for_function("() => navigator.serviceWorker.controller")


def solve(page, lang):
    tab(page, lang, "paste")
    control(page, "paste").fill(TABLE)
    control(page, "method").select_option("complete")
    press(page, lang, "solve.show")


def fetched(host):
    paths = {unquote(path.removeprefix(SUBFOLDER)) or "index.html" for _, path in host.asked}
    return [(host.folder / path).read_bytes() for path in paths]


def test_the_course_is_read_and_nothing_typed_is_lost_while_python_loads(visit, host):
    host.python_may_come.clear()
    page = visit("ja", **PHONE)
    expect(page.locator(".python .loading progress").first).to_be_attached()
    expect(page.get_by_text(say("ja", "site.python.loading")).last).to_be_visible()
    expect(control(page, "beta")).to_be_hidden()
    assert sum(map(len, fetched(host))) < 300_000
    page.locator("[data-ready-made=sake]").click()
    expect(viewed(page)).to_contain_text("232.77")
    page.locator("[data-lang=ko]").click()
    expect(viewed(page)).to_contain_text(say("ko", "methods.ward.name"))
    press(page, "ko", "viewer.back")
    solve(page, "ko")
    host.python_may_come.set()
    python(page, "ready")
    expect(viewed(page)).to_contain_text("21.02")  # √442
    expect(page.locator(".python p:visible")).to_have_count(0)
    own = (data for data in fetched(host) if b"232.77" not in data)
    assert sum(min(len(data), len(gzip.compress(data, 1))) for data in own) < 15_000_000


def test_the_tutor_opens_the_problem_that_was_chosen_last(visit, host):
    host.python_may_come.clear()
    page = visit("ja", "#practise")
    for name in ("scores", "sake"):
        page.keyboard.press("Escape")
        control(page, "bundled").select_option(name)
        page.locator("[data-tutor=start]").first.click()
    host.python_may_come.set()
    python(page, "ready")
    expect(page.locator("#tutor-screen")).to_contain_text("東京")


def test_without_scripts_the_solutions_can_still_be_read(visit):
    page = visit("ja", java_script_enabled=False)
    page.get_by_role("link", name="한국어").click()
    page.locator("noscript [href='course/sake.ko.html']").click()
    expect(page.locator("body")).to_contain_text("232.77")


def test_a_failed_download_says_so_and_is_tried_again(visit, host):
    host.cut_off = ("libraries.bin",)
    page = visit("ko")
    solve(page, "ko")
    expect(page.locator(".python p:visible")).to_contain_text(say("ko", "site.python.failed"))
    host.cut_off = ("pandoc.bin",)
    page.get_by_role("button", name=say("ko", "site.python.retry")).click()
    python(page, "ready")
    expect(viewed(page)).to_contain_text("21.02")

    page.locator("#download").select_option("docx")
    press(page, "ko", "viewer.save")
    expect(page.locator("#error")).to_have_text(say("ko", "site.error.pandoc"))
    host.cut_off = ()
    with ZipFile(downloaded(page, "ko", "viewer.save").path()) as word:
        text = word.read("word/document.xml").decode()
        pictures = [word.read(name) for name in word.namelist() if name.endswith(".png")]
    assert "<m:rad>" in text
    assert say("ko", "methods.complete.name") in text
    assert pictures
    assert all(len(picture) > 5000 for picture in pictures)


def test_pictures_latex_and_moodle_come_from_the_browser(visit):
    page = visit("ja")
    python(page, "ready")
    solve(page, "ja")
    expect(viewed(page)).to_contain_text("21.02")
    expect(page.locator("#download [value=pdf]")).to_have_count(0)

    def download(name):
        page.locator("#download").select_option(name)
        return downloaded(page, "ja", "viewer.save").path().read_bytes()

    width = float(re.search(rb' width="([\d.]+)"', download("svg"))[1])
    assert struct.unpack(">I", download("png")[16:20]) == (round(3 * width),)
    with ZipFile(io.BytesIO(download("tex"))) as archive:
        [tex] = (archive.read(name).decode() for name in archive.namelist() if ".tex" in name)
        drawn = {name.partition("/")[2] for name in archive.namelist() if ".png" in name}
    assert r"\sqrt{442}" in tex
    assert set(re.findall(r"\{([^{}]*\.png)\}", tex)) == drawn != set()

    press(page, "ja", "viewer.back")
    page.locator(".jobs [href='#handout']").click()
    press(page, "ja", "handout.sheets")
    assert b'<question type="cloze">' in download("moodle")


def test_a_link_takes_a_class_to_the_problem_and_never_reaches_the_host(visit, host):
    teacher = visit("ja", "#practise")
    python(teacher, "ready")
    tab(teacher, "ja", "paste")
    control(teacher, "paste").fill(TABLE)
    control(teacher, "method").select_option("complete")
    settled(teacher)
    right = ["5", "√442", "√442", "√442", "√442", "7"]
    answer(teacher, "ja", right)
    teacher.get_by_role("button", name=say("ja", "site.link.make")).click()
    link = teacher.locator("[data-fragment]").input_value()
    assert link.startswith(f"{host.address}ja.html#practise/link/1/")

    teacher.locator("[data-job=practise] [data-action=hint]").click()
    press(teacher, "ja", "viewer.back")
    expect(teacher.locator("[data-fragment]")).to_have_count(0)  # the options may have changed

    student = visit("ko", link.removeprefix(host.address), **PHONE)
    python(student, "ready")
    question = student.locator("[data-part=question]")
    expect(question).to_contain_text(say("ja", "methods.complete.name"))
    expect(question).to_be_in_viewport()
    assert typed(student) == [""] * 6
    answer(student, "ja", right)
    expect(student.locator(".verdict.correct")).to_be_visible()
    student.goto(link[:-9])
    expect(student.locator("#error")).to_have_text(say("ja", "site.link.broken"))
    assert typed(student) == right
    assert not [path for _, path in host.asked if "link" in path]


def test_cancelling_restarts_python_and_keeps_the_input(visit):
    page = visit("ja", "#handout")
    python(page, "ready")
    control(page, "size").fill("12")
    control(page, "variants").fill("40")
    press(page, "ja", "handout.save")
    page.wait_for_function("() => document.querySelector('#working progress').value > 0")
    page.locator("[data-cancel]").click()
    expect(page.locator("#error")).to_have_text(say("ja", "workbench.form.cancelled"))
    python(page, "loading")
    python(page, "ready")
    expect(control(page, "size")).to_have_value("12")
    control(page, "variants").fill("")
    assert downloaded(page, "ja", "handout.save").suggested_filename.endswith(".zip")


def test_it_works_offline_and_a_new_release_replaces_the_old_one_whole(
    visit, host, own_site, tmp_path
):
    def kept():
        return page.evaluate("""async () => {
          const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
          return (await Promise.all(all.map((cache) => cache.keys()))).flat().map((x) => x.url);
        }""")

    page = visit("ja")
    kept_for_offline(page)
    expect(page.locator("footer .offline")).to_be_visible()
    host.go_offline()
    page.goto(host.address)
    page.locator("[data-ready-made=sake]").click()
    python(page, "ready")
    expect(viewed(page)).to_contain_text("232.77")

    # The new release is still being uploaded at first. Its files have today's time, as a host's do.
    uploading = shutil.copytree(own_site, tmp_path / "uploading", copy_function=shutil.copy)
    old, [program] = kept(), uploading.glob("*/program.bin")
    whole = program.read_bytes()
    program.write_bytes(whole[:100_000])
    host.folder, host.cut_off, host.asked = uploading, (), []
    page.goto(host.address)
    python(page, "failed")
    program.write_bytes(whole)
    page.get_by_role("button", name=say("ja", "site.python.retry")).click()
    expect(page.locator("[data-job=solve] .course b")).to_have_text(["店 <b>", "plain"])
    python(page, "ready")
    while any(url in old for url in kept() if "/tracer-" in url):
        page.wait_for_timeout(200)
    assert all((own_site / url.removeprefix(host.address)).is_file() for url in kept())
    assert not [path for _, path in host.asked if "/python-" in path]  # which has not changed

    host.go_offline()
    page.goto(f"{host.address}ko.html")
    page.locator("[data-ready-made=第1回]").click()
    python(page, "ready")
    expect(viewed(page)).to_contain_text("札幌")
    expect(viewed(page)).to_contain_text(say("ko", "methods.single.name"))
