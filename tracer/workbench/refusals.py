"""An error as the page shows it: beside its cause, with links to controls and buttons to go on."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup, escape

from tracer.errors import InputError
from tracer.pages.page import page
from tracer.wording import Medium, Message, lookup, say, worded
from tracer.workbench.form import FieldError, Form
from tracer.workbench.replies import Reply
from tracer.workbench.voice import Mention, named_by, reworded, speaking_of

_LINK = Markup('<a href="#" data-point="{}">{}</a>')


class Answer(NamedTuple):
    """A button that sets some controls."""

    label: str
    values: dict[str, str]


def refusal(error: InputError, form: Form) -> Reply:
    cause, place, lang = error.cause, error.place, form.lang
    offered = form.offered.controls
    mentions = [
        piece
        for piece in reworded(form.offered, cause, lang) or ()
        if isinstance(piece, Mention) and piece.control.name in offered
    ]
    named = list(dict.fromkeys(mention.control.name for mention in mentions))
    field = "source" if place else next((name for name in named if name in form.fields), "source")
    if place and place.source.startswith("-"):
        control = named_by(place.source)
        field = control.name if control and control.name in offered else "source"
        is_news = field not in named  # the message may name it already
        place = replace(place, source=control.label.text(lang)) if control and is_news else None

    def linked(piece: object) -> Markup:
        if isinstance(piece, Mention) and piece in mentions:
            return _LINK.format(piece.control.name, piece)
        return escape(piece)

    question, answers = _asked(cause, mentions, form)
    medium = Medium(lambda entry: [entry], lambda row: Markup().join(map(linked, row)), 12)
    with speaking_of(form.offered, is_refusal=True):
        text = worded(question or cause, lang, medium)
    context = {"place": place and place.text(lang), "text": text, "answers": answers}
    html = page("workbench/parts/error.html", lang, **context)
    return {
        "error": {
            "field": error.field if isinstance(error, FieldError) else field,
            "html": html,
            "named": [] if answers else named,  # whose folds are to be opened
            "is_question": bool(question),
        }
    }


def listed(names: Iterable[str]) -> str:
    """As a box for several names takes them."""
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(names)
    return text.getvalue()


def _asked(
    cause: Message, mentions: Sequence[Mention], form: Form
) -> tuple[Message | None, list[Answer]]:
    """A button for each setting that the message advises. A doubt is put as a question."""
    lang, doubt = form.lang, cause.key.rpartition(".")[2]
    settings = list(dict.fromkeys(m for m in mentions if m.value and not m.is_example))
    is_doubt = cause.key.startswith("read.doubt.") or cause.key == "read.file.sheets"
    if not is_doubt or doubt not in lookup(lang, "controls.doubt"):
        return None, [Answer(m.words("button"), _setting(m, form)) for m in settings]
    question = Message(f"controls.doubt.{doubt}.question", **cause.facts)
    if isinstance(sheets := cause.facts.get("sheets"), list | tuple):
        return question, [Answer(sheet, {"sheet": sheet}) for sheet in sheets]
    labels = [mention.value_words for mention in settings]
    if "first" in lookup(lang, "controls.doubt")[doubt]:
        labels = [say(lang, f"controls.doubt.{doubt}.{which}") for which in ("first", "second")]
    return question, [Answer(x, _setting(m, form)) for x, m in zip(labels, settings, strict=True)]


def _setting(mention: Mention, form: Form) -> dict[str, str]:
    """What is kept already stays so."""
    name = mention.control.name
    before = form.fields.get(name, []) if name == "keep" else []
    return {name: ",".join([*before, mention.value])}
