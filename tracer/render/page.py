"""Templates and wording become a page.

Every template can use `t(key, **facts)` for a sentence, `sentences(...)` to run several together,
`formula(text)`, `view(name)` for a part's own Python, and the helpers for numbers and tables that
`_environment` lists.
"""

import re
from base64 import b64encode
from functools import cache
from importlib import import_module
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tracer.render.maths import equations, grids
from tracer.render.maths.notation import formula
from tracer.render.words import language, sentences, t
from tracer.resources import TEMPLATES
from tracer.wording import in_language, lookup

_CLINGING = re.compile("</math>(?:[、。）,.:)]+|[가-힣]{1,3}[,.]?)")


def page(template: str, lang: str, **context: Any) -> str:
    """Render `templates/TEMPLATE` in a language."""
    token = language.set(lang)
    try:
        return _with_clinging_punctuation(_environment().get_template(template).render(context))
    finally:
        language.reset(token)


def in_notebook(html: str) -> str:
    """The page in a frame of its own, so that its styles and the notebook's stay apart."""
    framed = html.replace("<head>", '<head><base href="about:srcdoc">', 1)  # keeps links in-page
    style = "width:100%;height:80vh;min-height:30em;border:1px solid #ccc;background:white"
    frame = f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{escape(framed)}"></iframe>'
    return f"<div>{frame}</div>"


def _with_clinging_punctuation(html: str) -> str:
    """A browser may break a line after any formula, even before a comma or a Korean particle."""
    first, *rest = html.split("<math>")
    return first + "".join(
        f'<span class="tight"><math>{part[: found.end()]}</span>{part[found.end() :]}'
        if (found := _CLINGING.search(part))
        else f"<math>{part}"
        for part in rest
    )


def _view(name: str) -> Any:
    """A part's own Python, such as `solution.cut.CutView`, imported only when it is shown."""
    module, _, attribute = name.rpartition(".")
    return getattr(import_module(f"tracer.render.{module}"), attribute)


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
        auto_reload=False,
        optimized=False,  # a template is compiled once a run, and seldom rendered more than twice
    )
    environment.globals.update(
        t=t,
        sentences=sentences,
        language=language.get,
        setting=lambda key: Markup(lookup(language.get(), key)),
        own=lambda texts: in_language(texts or {}, language.get()),
        view=_view,
        asset=_asset,
        font=_font,
        formula=formula,
        stated=equations.stated,
        cell=grids.cell,
        aligned=grids.aligned,
        grid=grids.grid,
        triangle=grids.triangle,
        data_table=grids.data_table,
        given_table=grids.given_table,
    )
    return environment
