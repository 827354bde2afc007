"""How options and their values are spelt: as a field, as a flag, and in each language."""

from collections.abc import Iterable
from difflib import get_close_matches

from tracer.errors import InputError, Place
from tracer.wording import LANGUAGES, catalogue


def option_name(key: str) -> str:
    """The field for `--data-format`, `data-format`, `data_format` or `k`."""
    name = key.lstrip("-").replace("-", "_")
    return "clusters" if name == "k" else name


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def unknown_option(given: str, known: Iterable[str], place: Place | None = None) -> InputError:
    close = get_close_matches(option_name(given), list(known), n=1)
    if not close:
        return InputError("options.error.unknown", place, given=given)
    meant = flag(close[0]) if given.startswith("-") else close[0]
    return InputError("options.error.misspelt", place, given=given, meant=meant)


def names_in(name: str) -> dict[str, str]:
    """Each name and alias that the languages' catalogues give, with the key of its entry."""
    return {
        alias: key
        for lang in LANGUAGES
        for key, entry in catalogue(lang, name).items()
        for alias in (entry["name"], *entry.get("aliases", ()))
    }
