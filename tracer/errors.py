"""The one exception that bad input raises."""

from dataclasses import dataclass

from tracer.wording import Message, locale_language, say


@dataclass(frozen=True)
class Place:
    """Where the trouble is: a file or an option and, if known, the line and the column's name."""

    source: str
    line: int | None = None
    column: str | None = None

    def text(self, lang: str) -> str:
        parts = [self.source]
        if self.line is not None:
            parts.append(say(lang, "common.place.line", line=self.line))
        if self.column is not None:
            parts.append(say(lang, "common.place.column", column=self.column))
        return say(lang, "common.place.separator").join(parts)


class InputError(ValueError):
    """Bad input. `cause` is a message that says what is wrong and how to go on."""

    def __init__(self, key: str, place: Place | None = None, /, **facts: object) -> None:
        super().__init__(key)
        self.cause = Message(key, **facts)
        self.place = place

    def text(self, lang: str) -> str:
        cause = self.cause.text(lang)
        return f"{self.place.text(lang)}: {cause}" if self.place else cause

    def __str__(self) -> str:
        return self.text(locale_language())
