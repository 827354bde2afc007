"""Files that are handed over together, in a folder or as a ZIP."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracer.export.handout import answer_template, stored_files
from tracer.formats import Forms
from tracer.formats.results import key_forms, sheet_forms
from tracer.handouts.handout import Handout


class Bundle(NamedTuple):
    pages: Mapping[tuple[str, str], Forms]  # by the NAME and the PART of `NAME.PART.LANG.html`
    data: Mapping[str, str | bytes]  # by file name

    def files(self, lang: str) -> dict[str, str | bytes]:
        """With the pages as HTML, in one language."""
        pages = {".".join([*key, lang, "html"]): own.page(lang) for key, own in self.pages.items()}
        return {**pages, **self.data}


def handout_bundle(handout: Handout, stem: str, languages: Iterable[str]) -> Bundle:
    """The sheets and keys, a file to answer in for each language, and what marking needs."""
    pages = {(stem, "sheet"): sheet_forms(handout), (stem, "key"): key_forms(handout)}
    blanks = {f"{stem}.answers.{lang}.xlsx": answer_template(handout, lang) for lang in languages}
    return Bundle(pages, {**blanks, **stored_files(handout)})
