"""Wording for a page: the sentences of `tracer.wording`, as HTML with formulas."""

from contextvars import ContextVar
from functools import cache

from markupsafe import Markup, escape

from tracer.render.maths.notation import formula
from tracer.wording import Message, lookup, shortened

language: ContextVar[str] = ContextVar("language")  # of the page that is being rendered
LONGEST_LIST = 50


def t(key: str | Message, /, **facts: object) -> Markup:
    """A sentence in the page's language. Facts are escaped, unless they are markup or maths."""
    if isinstance(key, Message):
        return t(key.key, **key.facts)
    return _sentence(language.get(), key).format(**{name: _fact(f) for name, f in facts.items()})


def sentences(*parts: Markup | None) -> Markup:
    """Sentences in a row, leaving out those that do not apply."""
    return t("common.space").join(part for part in parts if part)


def _fact(fact: object) -> object:
    if isinstance(fact, Message):
        return t(fact)
    if not isinstance(fact, list | tuple):
        return fact
    if len(fact) > LONGEST_LIST:
        return t(shortened(fact, LONGEST_LIST))
    return t("common.separator").join(escape(_fact(item)) for item in fact)


@cache
def _sentence(lang: str, key: str) -> Markup:
    """The wording, with each `$…$` turned into MathML and the fields still open."""
    parts = str(lookup(lang, key)).split("$")
    parts[::2] = [escape(part) for part in parts[::2]]
    parts[1::2] = [
        str(escape(formula(part))).replace("{", "{{").replace("}", "}}") for part in parts[1::2]
    ]
    return Markup("".join(parts))
