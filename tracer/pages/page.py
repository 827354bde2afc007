"""Templates and wording become a page.

A template gets its view from the function that renders it. It can also use `t(key, **facts)` for a
sentence, `sentences(...)` to run several together, `formula(text)`, and the helpers for numbers and
tables that `_environment` lists. A formula or a message that it prints becomes HTML by itself.
"""

from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tracer.formula import Formula, Notation, stated
from tracer.formula.latex import SYMBOLS
from tracer.formula.tree import About
from tracer.pages.compiled import cache_in
from tracer.pages.medium import pieces
from tracer.pages.tables import aligned, cell, data_table, given_table, grid, triangle
from tracer.pages.words import phrase, sentences, t
from tracer.resources import TEMPLATES
from tracer.wording import Message, in_language, language, lookup


def page(template: str, lang: str, **context: Any) -> str:
    """Render `templates/TEMPLATE` in a language."""
    token = language.set(lang)
    try:
        return _environment().get_template(template).render(context)
    finally:
        language.reset(token)


def in_notebook(html: str) -> str:
    """The page in a frame of its own, so that its styles and the notebook's stay apart."""
    framed = '<base href="about:srcdoc">' + html  # keeps links in-page
    style = "width:100%;height:80vh;min-height:30em;border:1px solid #ccc;background:white"
    frame = f'sandbox="allow-scripts allow-downloads" style="{style}" srcdoc="{escape(framed)}"'
    return f"<div><iframe {frame}></iframe></div>"


def keep_compiled_in(folder: Path) -> None:
    """Use a folder that `compile_all` filled, wherever it stood then."""
    _environment().bytecode_cache = cache_in(folder)


def compile_all(folder: Path) -> None:
    """Fill a folder with every template, compiled for this version of Python."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = _environment.__wrapped__()  # a new one, which has loaded nothing yet
    environment.bytecode_cache = cache_in(folder)
    for name in environment.list_templates(["html"]):
        environment.get_template(name)


def _printed(value: object) -> object:
    if isinstance(value, str):
        return value
    if isinstance(value, (About, Message)):
        return phrase(value)
    return Markup("<wbr>".join(pieces(value))) if isinstance(value, Formula) else value


@cache
def _asset(name: str) -> Markup:
    """A style sheet or a script, to stand inside the page."""
    return Markup((TEMPLATES / name).read_text("utf-8"))


@cache
def _font() -> str:
    return b64encode((TEMPLATES / "font" / "maths.woff2").read_bytes()).decode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printed,
        auto_reload=False,
        bytecode_cache=cache_in(),
        optimized=False,  # it slows the first run more than it speeds the others
    )
    environment.globals.update(
        t=t,
        sentences=sentences,
        language=language.get,
        setting=lambda key: Markup(lookup(language.get(), key)),
        own=lambda texts: in_language(texts or {}, language.get()),
        asset=_asset,
        font=_font,
        formula=Notation,
        latex_symbols=SYMBOLS,
        stated=stated,
        cell=cell,
        aligned=aligned,
        grid=grid,
        triangle=triangle,
        data_table=data_table,
        given_table=given_table,
    )
    return environment
