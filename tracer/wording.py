"""Sentences in the user's language.

Code names a sentence and gives its facts; only `templates/LANG/` words it. The key `solve.step.tie`
is the entry `step.tie` of `templates/LANG/solve.toml`, whose `{name}` fields take the facts.
"""

import locale
import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

from tracer.resources import TEMPLATES

LANGUAGES = tuple(sorted(path.parent.name for path in TEMPLATES.glob("*/common.toml")))
FALLBACK = "en"
LONGEST_LIST = 12


@dataclass(frozen=True, init=False)
class Message:
    """A sentence not yet worded. A fact is text, a number, a list of these, or another message."""

    key: str
    facts: Mapping[str, object]

    def __init__(self, key: str, /, **facts: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "facts", facts)

    def text(self, lang: str) -> str:
        def word(fact: object) -> str:
            if isinstance(fact, Message):
                return fact.text(lang)
            if not isinstance(fact, list | tuple):
                return str(fact)
            if len(fact) > LONGEST_LIST:
                return shortened(fact, LONGEST_LIST).text(lang)
            return say(lang, "common.separator").join(map(word, fact))

        facts = {name: word(fact) for name, fact in self.facts.items()}
        return str(lookup(lang, self.key)).format_map(facts)


def say(lang: str, key: str, /, **facts: object) -> str:
    return Message(key, **facts).text(lang)


def lookup(lang: str, key: str) -> Any:
    """The catalogue's entry, with its fields unfilled."""
    catalogue, *path = key.split(".")
    return reduce(lambda table, name: table[name], path, _catalogue(lang, catalogue))


def locale_language() -> str:
    """The language of the user's locale, or English if there is no wording for it."""
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of the variables, and calls its locales Japanese_Japan and Korean_Korea.
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    code = locale.normalize(name.split("_")[0].split(".")[0]).split("_")[0].lower()
    return code if code in LANGUAGES else FALLBACK


def in_language(texts: Mapping[str, str], lang: str) -> str:
    """A user's own text in `lang`, or else in English or whichever language it was written."""
    return texts.get(lang) or texts.get(FALLBACK) or next(iter(texts.values()), "")


def shortened(items: Sequence[object], most: int) -> Message:
    """The first items of a long list, and how many more there are."""
    return Message("common.and-more", items=items[:most], count=f"{len(items) - most:,}")


@cache
def _catalogue(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / lang / f"{name}.toml").read_text("utf-8"))
