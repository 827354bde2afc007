"""Taking a formula, a table or a figure out of a page."""

import re
from xml.etree import ElementTree

import pytest

import tracer
from tracer.formula import Notation, Point, Root, Slash, extreme, numeral
from tracer.formula.latex import latex
from tracer.formula.mathml import mathml
from tracer.formula.tree import Applied, Equation, Label, Matrix, Members, Omitted, QuadraticForm
from tracer.pages.page import page as page_of
from tracer.wording import say

WATCH = "addEventListener('copy', (event) => window.copied = event.clipboardData.getData('text'))"


def press(page, target, name, lang="en"):
    page.locator(target).first.click()
    page.get_by_role("button", name=say(lang, f"formats.button.{name}")).click()


def copied(page, target, name, lang="en"):
    page.evaluate(WATCH)
    press(page, target, name, lang)
    return page.evaluate("copied")


@pytest.mark.parametrize(("lang", "sign"), [("ja", r"\fallingdotseq"), ("ko", r"\approx")])
def test_any_piece_of_a_formula_gives_the_whole(show, lang, sign):
    page = show(tracer.solve([[0], [1], [4]], method="ward").html(lang))
    assert copied(page, ".updates .equation math:last-of-type", "formula", lang).startswith(
        r"d_{\mathrm{ward}}(\{\text{1}, \text{2}\}, \text{3}) = \frac{"
    )
    assert page.evaluate("copied").endswith(rf"= \frac{{49}}{{6}} {sign} 8.17")


def test_korean_formulas_are_copied_with_their_own_symbols(show):
    page = show(tracer.solve("sake").html("ko"))
    assert r"\mathrm{ESS}(C)" in copied(page, "math:has-text('ESS')", "formula", "ko")


def without_layout(text):
    """A cluster's braces stay, but not those that only group."""
    text = re.sub(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", r"(\1)", text)
    return re.sub(r"\\(left|right|(begin|end)\{matrix\})|(?<!\\)[{}]| ", "", text)


A, B = Label("a_1 & {b}"), Label("\\x^~")
HALF = numeral(1) / 2


@pytest.mark.parametrize(
    "formula",
    [
        Equation(Applied(Notation("d_{ward}"), Members(A, B), A), Root(HALF), HALF * -numeral(3)),
        Equation(A, (HALF - 1) ** 2 + abs(HALF - 2), extreme(min, [HALF, Omitted()])),
        Equation(Notation("a + b"), Slash(HALF + 1, numeral(2)), Point(numeral(1), -HALF)),
        Notation(r"α_p β = \sum_j^p \frac{‖\bar{x}_j‖^2}{\sqrt{n}} − \max_j \{x ∪ y\}"),
        QuadraticForm(Point(HALF, HALF), Matrix(Point(HALF, HALF), Point(HALF, HALF))),
    ],
)
def test_what_is_copied_is_what_a_document_would_hold(show, formula):
    between = f"<math><mi>x</mi></math><p>{mathml(formula)}</p><math><mi>y</mi></math>"
    page = show(page_of("base.html", "en").replace("<main>", f"<main>{between}"))
    text = copied(page, "p math", "formula")
    assert without_layout(text) == without_layout(latex(formula))
    assert text.count(r"\left") == text.count(r"\right")


def test_a_table_is_copied_for_a_spreadsheet(show):
    page = show(tracer.solve([["", "x"], ["=1+1", -1.5], ["<b>", 2], ["C", 7]]).html("en"))
    assert copied(page, "tbody td", "table") == "\tx\n'=1+1\t-1.5\n<b>\t2.0\nC\t7.0"


def test_a_figure_is_saved_with_its_styles(show):
    page, saved = show(tracer.solve("sake", k=2).html("ja")), {}
    for suffix in ("svg", "png"):
        with page.expect_download() as download:
            press(page, "svg.dendrogram", suffix, "ja")
        assert download.value.suggested_filename.endswith(f".{suffix}")
        saved[suffix] = download.value.path().read_bytes()
    root = ElementTree.fromstring(saved["svg"])
    assert {path.get("fill") for path in root.iterfind("{*}path")} == {"none"}
    assert "rgb(0, 103, 160)" in {path.get("stroke") for path in root.iterfind("{*}path")}
    assert saved["png"].startswith(b"\x89PNG")
    assert len(saved["png"]) > 10_000


def test_the_buttons_do_not_print(show):
    page = show(tracer.worksheet("sake").html("ja"))
    page.locator("table").first.click()
    page.locator(".taking").wait_for()
    page.emulate_media(media="print")
    assert not page.locator(".taking").is_visible()
