"""Part of a page as a text of Moodle's, which has no style sheet of ours and its own blanks."""

from collections.abc import Callable
from pathlib import PurePath
from xml.etree.ElementTree import Element

from tracer.export.moodle.document import FILES, Text
from tracer.export.moodle.text import for_mathjax, inert
from tracer.pages.paper import Paper, classes, on_paper
from tracer.wording import lookup

_ROW = "display:flex;flex-wrap:wrap;gap:0 1.5em"
_CELL = "padding:.2em .5em;border:1px solid #ccc;text-align:center"
_STYLES = {
    "h2": "font-size:1.25em",
    "h3": "font-size:1.1em;margin-top:1em",
    "table": "border-collapse:collapse;margin:.5em 0",
    "caption": "caption-side:top;padding:0;white-space:nowrap",
    "th": f"{_CELL};word-break:keep-all",
    "td": _CELL,
    "small": "display:block",
    "img": "max-width:100%;background:white",
    ".aside": "font-size:.9em",
    ".statement": "white-space:pre-wrap",
    ".scroll": "max-width:100%;overflow-x:auto",
    ".line": f"{_ROW};padding:.3em 0;overflow:auto hidden",
    ".fields": _ROW,
    ".choices": _ROW,
    ".pictures": _ROW,
    ".matrices": _ROW,
    ".asks": "text-align:left;font-weight:normal",
    ".points": "white-space:nowrap",
    ".entry": "white-space:nowrap",
    ".listed": "flex-direction:column",
    ".id": "margin-right:.5em;font-size:.8em",
    ".badge": "margin-left:.3em;padding:0 .4em;border:1px solid;border-radius:1em;font-size:.7em",
    ".least": "outline:2px solid;outline-offset:-3px;font-weight:bold",
    ".marked": "outline:1px dashed;outline-offset:-3px",
    ".tied": "outline:2px dashed;outline-offset:-3px",
}


def moodle_text(render: Callable[[str], str], lang: str) -> Text:
    paper, pictures = on_paper(render, lang), {}
    _clear_paper_only(paper)
    for element in paper.body.iter():
        if element.tag == "img":
            source = element.attrib["src"]
            name = PurePath(source).with_suffix(".svg").name
            pictures[name] = paper.figures[source].svg.encode()
            element.set("src", FILES + name)
        _restyle(element)
    paper.body.attrib = {"lang": lang, "style": lookup(lang, "common.line-breaking")}
    return Text(paper.html(), pictures)


def _clear_paper_only(paper: Paper) -> None:
    """The codes that tell sheets apart, and a question's places to write and draw in."""

    def is_blank(element: Element) -> bool:
        if element.tag == "img":
            return 'class="axes"' in paper.figures[element.attrib["src"]].svg
        return bool(classes(element) & {"field", "blank"})

    unwanted = [own for own in paper.body.iter() if "code" in classes(own)]
    for question in paper.body.iterfind(".//*[@class='asked']"):
        unwanted += filter(is_blank, question.iter())
    for parent in paper.body.iter():
        parent[:] = [child for child in parent if child not in unwanted]


def _restyle(element: Element) -> None:
    own = classes(element)
    if element.text and "cloze" not in own:
        element.text = (for_mathjax if "math" in own else inert)(element.text)
    element.tail = element.tail and inert(element.tail)
    keys = {element.tag, *(f".{name}" for name in own)}
    for name in ("class", "style", "data-merge"):  # Moodle's themes have classes of the same names
        element.attrib.pop(name, None)
    if style := ";".join(style for key, style in _STYLES.items() if key in keys):
        element.set("style", style)
