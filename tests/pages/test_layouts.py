"""The page, the model answer and the slides: on paper, on a phone, and in each browser."""

import re

import pytest

import tracer
from tests.support import engines
from tests.support.data import labelled, lettered, random_table
from tests.support.equations import visible_text
from tests.support.layout import (
    layout_faults,
    loose_headings,
    printed_text,
    sheets,
    smallest_text,
)

FIVE = lettered([[1, 5], [2, 3], [4, 7], [6, 2], [9, 3]])
LONG = labelled([f"{name}地方の沿岸部にある観測所" for name in "東西南北中"], random_table(5, 2))
METHODS = ["single", "average", "centroid", "ward"]
_OVERFULL = """() => [...document.querySelectorAll("header, section")]
  .filter((x) => x.offsetHeight > x.offsetWidth * 9 / 16 + 1 || x.scrollWidth > x.offsetWidth + 1)
  .map((x) => x.textContent.slice(0, 40))"""
_SHOWING = """() => [...document.querySelectorAll("header, section")].findIndex((x) => {
  const box = x.getBoundingClientRect();
  return box.top < innerHeight / 2 && innerHeight / 2 < box.bottom;
})"""


def headings(html):
    return [visible_text(text).strip() for text in re.findall("<h2>(.*?)</h2>", html)]


@pytest.mark.parametrize("lang", ["ja", "ko"])
@pytest.mark.parametrize("method", METHODS)
def test_five_objects_take_four_sheets_and_their_model_answer_two(method, lang, show):
    assert sheets(show(tracer.solve(FIVE, method=method, k=2).html(lang))) <= 4
    for working in ("update", "definition"):
        brief = tracer.solve(FIVE, method=method, k=2, layout="brief", working=working)
        assert sheets(show(brief.html(lang))) <= 2


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_more_variables_or_longer_distances_take_no_more_sheets(lang, show):
    assert sheets(show(tracer.solve("baskets", k=2).html(lang))) <= 4
    for method in ("single", "average", "ward"):
        brief = tracer.solve("scores", metric="cosine", method=method, layout="brief")
        assert sheets(show(brief.html(lang))) <= 2


@pytest.mark.parametrize("layout", ["page", "brief", "slides"])
def test_the_groups_of_a_split_are_defined_once_before_they_are_used(layout):
    text = visible_text(tracer.solve(FIVE, method="diana", layout=layout).html("en"))
    assert text.count("splinter group") >= text.count("To split a cluster, call it") == 1
    assert text.index("To split a cluster, call it") < text.index("Step 1")


def test_only_a_section_with_a_check_is_headed_so():
    ward, centroid = (
        headings(tracer.solve(FIVE, method=m).html("ja")) for m in ("ward", "centroid")
    )
    assert ("検算" in ward, "検算" in centroid, "高さの表し方" in centroid) == (True, False, True)


@pytest.mark.parametrize("lang", ["ja", "ko"])
def test_the_model_answer_of_sake_takes_three_sheets(lang, show):
    assert sheets(show(tracer.solve("sake", layout="brief").html(lang))) <= 3


def test_sections_are_chosen_by_name_and_keep_their_order():
    page = tracer.solve("sake", sections="code,steps,problem").html("en")
    assert headings(page) == ["Problem", "The merges", "Confirming it in code"]
    assert "Lance–Williams" in page  # the steps state the formula that the method would have
    with pytest.raises(tracer.InputError, match="cophenetic"):
        tracer.solve("sake", sections="nothing")


def test_a_matrix_problem_has_no_section_of_distances():
    assert "Distances between the objects" not in headings(tracer.solve("towns").html("en"))


def test_code_is_promised_only_where_it_prints(show):
    page = show(tracer.solve("wafers").html("en"))
    assert "The code below" in page.content()
    page.emulate_media(media="print")
    assert "The code below" not in page.inner_text("main")


def test_the_table_of_scales_has_every_step_or_says_that_it_has_not(show):
    assert show(tracer.solve(random_table(9)).html("en")).locator(".scales tbody tr").count() == 8
    assert "has the last 11 steps" in tracer.solve(random_table(20)).html("en")


def test_the_answer_holds_the_other_answer_at_a_tie_and_the_two_way_map(show):
    answer = show(tracer.solve("tie").html("ja")).locator(".answer-box")
    assert "2通り" in answer.inner_text()
    assert answer.locator("figcaption").last.inner_text() == "「{B} と {C}」を先に併合した場合"
    assert show(tracer.solve("sake", two_way=True).html("ja")).is_visible(".answer-box .two-way")


def test_the_scatter_plot_is_on_the_datas_own_axes_with_the_clusters_so_far(show):
    page = show(tracer.solve("customers", method="single").html("en"))
    spots = page.locator(".given-plot .points").get_attribute("d")
    xs, ys = zip(
        *[map(float, spot) for spot in re.findall(r"M([\d.]+) ([\d.]+)", spots)], strict=True
    )
    unit = (xs[-1] - xs[0]) / 9
    assert [(x - xs[0]) / unit + 1 for x in xs] == pytest.approx([1, 3, 3, 7, 8, 10], abs=0.02)
    assert [(ys[0] - y) / unit + 2 for y in ys] == pytest.approx([2, 1, 4, 5, 8, 7], abs=0.02)
    rings = [step.locator(".ring").count() for step in page.locator(".step").all()]
    assert rings == [1, 2, 2, 2, 1]
    assert 'class="given-plot"' not in tracer.solve("sake").html("en")


@pytest.mark.parametrize("source", ["sake", LONG, random_table(12, 4)], ids=["sake", "long", "12"])
def test_a_phone_keeps_the_dendrogram_legible(source, show):
    assert smallest_text(show(tracer.solve(source, k=2).html("ko"), 390), ".answer-box") >= 10


def test_stepping_starts_at_the_top_and_hides_the_answer_but_not_in_print(show):
    page = show(tracer.solve("sake").html("ja"), width=390)
    assert page.locator("[data-go=start]").bounding_box()["y"] < 200
    page.click("[data-go=start]")
    steps = page.locator(".step:visible")
    assert (page.is_visible(".part-problem table"), steps.count()) == (True, 0)
    assert "232.77" not in page.inner_text("main")
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"]:  # the method, the distances, then the steps
        page.keyboard.press(key)
    assert (steps.count(), steps.last.locator(".branch").count()) == (2, 2)
    assert not page.is_visible(".answer-box")
    page.emulate_media(media="print")
    assert (steps.count(), page.is_visible(".answer-box")) == (5, True)


SLIDES = {
    "five": (FIVE, {"method": "average", "working": "both", "k": 2}),
    "sums": (FIVE, {"working": "definition"}),
    "sake": ("sake", {}),
    "tie": ("tie", {}),
    "standardizing": ("standardizing", {}),
    "diana": (FIVE, {"method": "diana"}),
}


@pytest.mark.parametrize("name", SLIDES)
def test_each_slide_is_full_size_text_in_16_by_9_and_one_page_of_the_pdf(name, show):
    source, options = SLIDES[name]
    page = show(tracer.solve(source, layout="slides", **options).html("ko"))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.evaluate("document.fonts.ready")
    assert page.evaluate(_OVERFULL) == []
    assert smallest_text(page, "section") >= 16
    assert sheets(page) == page.locator("header, section").count()


def test_slides_turn_by_keys_buttons_and_swipes(show):
    page = show(tracer.solve(FIVE, layout="slides").html("ja"), has_touch=True)
    seen = []
    for key in ("ArrowRight", "PageDown", "ArrowLeft", "End", "Home"):
        page.keyboard.press(key)
        seen.append(page.evaluate(_SHOWING))
    page.tap("[data-turn='1']")
    for kind, x in (("touchstart", 500), ("touchend", 200)):
        touch = [{"identifier": 0, "clientX": x, "clientY": 300}]
        page.dispatch_event("body", kind, {"touches": touch, "changedTouches": touch})
    last = page.locator("header, section").count() - 1
    assert [*seen, page.evaluate(_SHOWING)] == [1, 2, 1, last, 0, 2]


def test_slides_refuse_a_matrix_that_no_one_could_read():
    with pytest.raises(tracer.InputError, match="up to 10 objects"):
        tracer.solve(random_table(11), layout="slides").html("en")


PAGES = {
    "solve": lambda: tracer.solve("standardizing", criteria=True, two_way=True, like="sas"),
    "brief": lambda: tracer.solve("sake", layout="brief", working="both"),
    "diana": lambda: tracer.solve(LONG, method="diana", metric="mahalanobis"),
    "large": lambda: tracer.solve(random_table(400), k=3),
    "kmeans": lambda: tracer.kmeans("customers", criteria=True),
    "compare": lambda: tracer.compare("chaining"),
}


@pytest.mark.parametrize("name", PAGES)
def test_no_heading_depends_on_a_rule_that_some_browsers_ignore(name, show):
    assert loose_headings(show(PAGES[name]().html("ja"))) == []


@pytest.mark.parametrize("name", PAGES)
def test_nothing_collides_or_overflows_in_firefox_or_webkit(name, other_browser):
    for lang, width in (("ja", 1000), ("ko", 390)):
        assert layout_faults(other_browser.open(PAGES[name]().html(lang), width)) == []


def test_slides_fit_in_firefox_and_webkit(other_browser):
    for source, options in SLIDES.values():
        html = tracer.solve(source, layout="slides", **options).html("ja")
        assert other_browser.open(html, 1280, 720).evaluate(_OVERFULL) == []


def test_firefox_prints_no_heading_at_the_foot_of_a_sheet(tmp_path):
    with engines.firefox() as driver:
        window = engines.Window(driver, tmp_path)
        for solution in (tracer.solve("sake"), tracer.solve(FIVE, k=2), tracer.solve("tie")):
            html = solution.html("ja")
            titles = {visible_text(text).strip() for text in re.findall("<h[23]>(.*?)</h", html)}
            feet = [lines[-1].lstrip("0123456789 ") for lines in printed_text(window.pdf(html))]
            assert len(feet) > 2
            assert titles.isdisjoint(feet)
