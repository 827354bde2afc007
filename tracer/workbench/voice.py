"""Messages as the workbench says them: of its controls, never of flags or commands.

A message is written once, for the terminal. Here each option in it becomes its control's label,
and a sentence is left out if it names a command, or a control or choice that is not on the screen.
Where that would lose good advice, `instead` in `controls.toml` has other advice.

>>> from tracer.workbench.controls import FORMS
>>> with speaking_of(FORMS["solve"]):
...     say("en", "distances.error.no-power")
'Minkowski distance needs its power. Give it as in “Power p: 3”.'
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from string import Formatter

from tracer.errors import InputError, Place
from tracer.options import option_name
from tracer.wording import Message, lookup, rewording, say
from tracer.workbench.controls import FORMS, Control, Controls

FLAG = re.compile(r"(?<![A-Za-z0-9-])(--[a-z][a-z-]*[a-z]|-[ko](?![A-Za-z]))")
COMMAND = re.compile(r"\btracer [a-z{]|`(?:tracer|worksheet)", re.ASCII)

_FIELDS = r"\{\w+\}(?:,\{\w+\})?"
_WORDS = r"[\w+-]+(?:,[\w+-]+)*"
_MENTION = re.compile(rf'`?{FLAG.pattern}(?: "?({_FIELDS}|{_WORDS})"?)?`?', re.ASCII)
_KEYWORDS = ("none", "random", "kmeans++")  # of boxes that take other text too
_AFTER_SENTENCE = re.compile(r"(?<=。)|(?<=[.?] )")
_FLAG_FACTS = ("one", "other", "option")  # these may be an option, as in `--missing impute`
_CHOICE_FACTS = {"kind": "data_format", "kinds": "questions"}  # the rest have the control's name
_ALL = {name: control for form in FORMS.values() for name, control in form.controls.items()}


@dataclass(frozen=True)
class Mention:
    """An option in a message, with the value that is advised for it."""

    control: Control
    lang: str
    value: str = ""
    is_example: bool = False  # of what to write, which would not suit this data

    @property
    def value_words(self) -> str:
        words = self.control.choices(self.lang) | {"none": say(self.lang, "controls.mention.none")}
        return words.get(self.value, self.value)

    def words(self, form: str) -> str:
        facts = {"label": self.control.label, "value": self.value_words}
        return say(self.lang, f"controls.mention.{form}", **facts)

    def __str__(self) -> str:
        return self.words("setting" if self.value else "control")


@contextmanager
def speaking_of(screen: Controls, is_refusal: bool = False) -> Iterator[None]:
    """A refusal names `ward` by its label too. A page may be quoting it as code."""
    token = rewording.set(partial(reworded, screen, is_refusal=is_refusal))
    try:
        yield
    finally:
        rewording.reset(token)


def reworded(
    screen: Controls, message: Message, lang: str, is_refusal: bool = False
) -> list[object] | None:
    """The message's text, facts and mentions in a row; or None if it is right as it stands."""
    flags = {n: fact for n in _FLAG_FACTS if _is_option(fact := message.facts.get(n))}
    has_choice = is_refusal and any(
        isinstance(fact, str) and name in _ALL and fact in _ALL[name].choices(lang)
        for name, fact in message.facts.items()
    )
    if not (flags or has_choice or _is_for_the_terminal(message.key, lang)):
        return None
    entry = lookup(lang, message.key)
    for name, fact in flags.items():
        entry = entry.replace(f"{{{name}}}", fact)
    cause, *advice = _AFTER_SENTENCE.split(entry)
    if instead := lookup(lang, "controls.instead").get(message.key):
        advice = _AFTER_SENTENCE.split(instead)
    facts = message.facts
    kept = [cause] if all(map(named_by, FLAG.findall(cause))) and not COMMAND.search(cause) else []
    kept += (text for text in advice if _can_be_followed(text, facts, screen, lang))
    return list(_pieces("".join(kept).rstrip(), facts, lang))


def named_by(text: str) -> Control | None:
    """The control of the option that the text begins with."""
    return _ALL.get(option_name(found[0])) if (found := FLAG.match(text)) else None


def _is_option(fact: object) -> bool:
    return isinstance(fact, str) and bool(_MENTION.fullmatch(fact)) and "{" not in fact


@cache
def _is_for_the_terminal(key: str, lang: str) -> bool:
    prose = "".join(lookup(lang, key).split("$")[::2])
    return bool(FLAG.search(prose) or COMMAND.search(prose)) or key in lookup(
        lang, "controls.instead"
    )


def _can_be_followed(text: str, facts: Mapping[str, object], screen: Controls, lang: str) -> bool:
    if COMMAND.search(text) or any(
        option_name(f) not in screen.controls for f in FLAG.findall(text)
    ):
        return False
    return all(
        piece.value in screen.controls[piece.control.name].choices(lang)
        for piece in _pieces(text, facts, lang)
        if isinstance(piece, Mention) and piece.control.widget == "select" and piece.value
    )


def _pieces(entry: str, facts: Mapping[str, object], lang: str) -> Iterator[object]:
    # Japanese sets Latin words off with spaces, which a label in brackets does not need.
    trim = "" if lookup(lang, "common.space") else " "
    at = 0
    for found in _MENTION.finditer(entry):
        control, value = _ALL[option_name(found[1])], found[2] or ""
        is_fact = value.startswith("{")
        value = value.format_map(facts) if is_fact else _value(control, value)
        yield from _filled(entry[at : found.start()].strip(trim), facts, lang)
        is_example = not is_fact and control.widget != "select" and value not in _KEYWORDS
        yield Mention(control, lang, value, is_example)
        at = found.end() if value else found.end(1)
    yield from _filled(entry[at:].strip(trim), facts, lang)


def _value(control: Control, word: str) -> str:
    """The word after a flag, if it is a value and not the rest of the sentence."""
    if control.widget == "select":
        with suppress(InputError):
            return str(control.option.kind.parse(word, Place(word)))
    return word if word in _KEYWORDS or re.search(r"[\d,]", word) else ""


def _filled(text: str, facts: Mapping[str, object], lang: str) -> Iterator[object]:
    for literal, name, _, _ in Formatter().parse(text):
        yield literal
        if name:
            control = _ALL.get(_CHOICE_FACTS.get(name, name))
            yield _in_words(facts[name], control.choices(lang) if control else {})


def _in_words(fact: object, choices: Mapping[str, str]) -> object:
    if isinstance(fact, list | tuple):
        return [_in_words(item, choices) for item in fact]
    return choices.get(fact, fact) if isinstance(fact, str) else fact
