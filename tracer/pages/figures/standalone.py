"""A page's figure as an SVG file, which carries the page's styles for it.

Programs other than browsers know neither `var()` nor `:is()`, so those are written out.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import unescape

from tracer.browser import in_browser
from tracer.errors import InputError
from tracer.export.png import to_png
from tracer.resources import TEMPLATES
from tracer.wording import lookup

ZOOM = 3  # pixels of a PNG for each of the figure's own: 288 dpi
THUMBNAIL = 110  # pixels across, for a figure that takes its width from the page
MOST_PIXELS = 8000  # along a side

_RULE = re.compile(r"^([.a-z][^{}\n]*)\{([^{}]*)\}", re.MULTILINE)  # one under @media is indented
_DRAWING = re.compile(r"(fill|stroke|font|paint|shape|dominant|--group)[\w-]*: (?!.*\dr?em)")
_ANY_OF = re.compile(r":is\(([^()]*)\)")
_NO_CHARACTER = "\U000dfff0"
_SCRIPTS = [re.compile(letters) for letters in ("[一-鿿]", "[ぁ-ヿ]", "[가-힣]")]
_CLASS = re.compile(r"\.([\w-]+)")
# For a machine that has none of the page's fonts. Other characters come from any font with them.
_LAST_FONTS = "Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


@dataclass(frozen=True)
class Figure:
    svg: str
    width: float  # in CSS pixels
    height: float
    name: str

    def png(self, zoom: float = ZOOM) -> bytes:
        for script in () if in_browser.get() else _SCRIPTS:  # a browser draws what it shows
            if (found := script.search(self.svg)) and not _has_font(script.pattern[1]):
                raise InputError("formats.no-font", char=found[0])
        return to_png(self.svg, min(zoom, MOST_PIXELS / max(self.width, self.height)))


def standalone(svg: str, lang: str) -> Figure:
    """`svg` is an element of a page, with a viewBox."""
    opening, _, inside = svg.partition(">")
    facts = dict(re.findall(r'([\w-]+)="([^"]*)"', opening))
    width, height = map(float, facts["viewBox"].split()[2:])
    used = {name for names in re.findall(r'class="([^"]*)"', svg) for name in names.split()}
    rules = "\n".join(rule for needs, rule in _rules() if needs <= used)
    inside = re.sub(r'(?<= style=")[^"<>]*(?="[^<>]*>)', lambda m: _plain(m[0], lang), inside)
    facts |= {
        "xmlns": "http://www.w3.org/2000/svg",
        "xml:lang": lang,
        "width": facts.get("width", str(THUMBNAIL)),
        "color": _colours()["ink"],
    }
    shown = float(facts["width"])
    facts["height"] = f"{height * shown / width:g}"
    attributes = " ".join(f'{name}="{value}"' for name, value in facts.items())
    whole = f"<svg {attributes}>\n<style>\n{_plain(rules, lang)}\n</style>{inside}\n"
    return Figure(whole, shown, float(facts["height"]), unescape(facts.get("aria-label", "")))


@cache
def _has_font(char: str) -> bool:
    """Otherwise it is drawn as a character that no font has: as a box, or not at all."""
    text = f'<text y="12" font-family="{_LAST_FONTS}">{{}}</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{text}</svg>'
    return to_png(svg.format(char), 1) != to_png(svg.format(_NO_CHARACTER), 1)


def _plain(css: str, lang: str) -> str:
    """A cluster's colour is inherited, as `color` is."""
    fonts = lookup(lang, "common.fonts").replace("sans-serif", _LAST_FONTS)
    css = re.sub(r"var\(--group(, ?var\(--\w+\))?\)", "currentColor", css)
    css = css.replace("--group:", "color:").replace("color:currentColor", "")
    css = re.sub(r"font: ?([\d.]+px) [^;]*", rf"font-size: \1; font-family: {fonts}", css)
    return re.sub(r"var\(--(\w+)\)", lambda match: _colours()[match[1]], css)


@cache
def _style_sheets() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(TEMPLATES.glob("styles/*.css")))


@cache
def _colours() -> dict[str, str]:
    return dict(re.findall(r"--(\w+): (#\w+)", _style_sheets()))


@cache
def _rules() -> list[tuple[set[str], str]]:
    """Each rule that draws, with the classes that a figure must have for it to apply."""
    rules = []
    for selectors, body in _RULE.findall(_style_sheets()):
        if drawing := "; ".join(filter(_DRAWING.match, map(str.strip, body.split(";")))):
            for selector in _written_out(selectors):
                if selector.startswith((".", "svg")):
                    rules.append((set(_CLASS.findall(selector)), f"{selector} {{ {drawing}; }}"))
    return rules


def _written_out(selectors: str) -> Iterator[str]:
    """
    >>> list(_written_out(".a :is(b, .c)"))
    ['.a b', '.a .c']
    """
    if choice := _ANY_OF.search(selectors):
        for one in choice[1].split(", "):
            yield from _written_out(selectors.replace(choice[0], one, 1))
    else:
        yield from map(str.strip, selectors.split(","))
