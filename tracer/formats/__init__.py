"""How a result becomes files: the one table of formats, for every door.

A result offers its `Forms` (see `results`), and each format is made from one of them. To add a
format, write its row here and its name in `tracer.options`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from tracer.errors import InputError
from tracer.formats.seal import as_bytes

if TYPE_CHECKING:
    from tracer.pages.figures.standalone import Figure
    from tracer.pages.paper import Paper

Files = dict[str, bytes]  # by name


@dataclass(frozen=True)
class Forms:
    """What one result can be made into. Each is made only when asked for, in a language."""

    page: Callable[[str], str]
    json: Callable[[str], Any] | None = None
    csv: Callable[[str], str] | None = None
    xlsx: Callable[[str], bytes] | None = None
    dendrograms: Callable[[str], str] | None = None  # a part of a page that has nothing else
    quiz: Callable[[str], str] | None = None  # Moodle XML
    is_slides: bool = False
    inputs: Sequence[Path] = ()  # the files that it was read from

    def offered(self) -> list[str]:
        return [name for name, format in FORMATS.items() if getattr(self, format.source)]

    def format(self, name: str) -> "Format":
        if name not in self.offered():
            raise InputError("formats.not-offered", format=name, names=", ".join(self.offered()))
        return FORMATS[name]

    def files(self, format: str, stem: str, lang: str) -> Files:
        """`STEM.SUFFIX`, and any files that go with it."""
        return self.format(format).files(self, f"{stem}.{suffix_of(format)}", lang)


@dataclass(frozen=True)
class Format:
    suffix: str
    source: str  # the field of Forms that it is made from
    write: Callable[[Any, str, str], Files]  # from that field, the file's name and the language
    by_language: bool = True  # or else there is one file, in the language of the messages
    is_for_editing: bool = False

    def files(self, forms: Forms, name: str, lang: str) -> Files:
        if self.is_for_editing and forms.is_slides:
            raise InputError("formats.slides", format=self.suffix)
        return self.write(getattr(forms, self.source), name, lang)


def made_from(*sources: str) -> list[str]:
    """The names of the formats that these fields of Forms give."""
    return [name for name, format in FORMATS.items() if format.source in sources]


def suffix_of(name: str) -> str:
    return FORMATS[name].suffix if name in FORMATS else name


def with_suffix(suffix: str) -> str:
    """The name of the format that has it, or else the suffix itself."""
    return next((name for name, format in FORMATS.items() if format.suffix == suffix), suffix)


# Most runs write HTML alone, so what the other formats need is imported when they are asked for.


def _as_it_is(make: Callable[[str], str | bytes], name: str, lang: str) -> Files:
    return {name: as_bytes(make(lang))}


def _json(document: Callable[[str], Any], name: str, lang: str) -> Files:
    from tracer.export.documents import json_text

    return {name: as_bytes(json_text(document(lang)))}


def _pdf(page: Callable[[str], str], name: str, lang: str) -> Files:
    from tracer.export.pdf import to_pdf

    return {name: to_pdf(page(lang))}


def _docx(page: Callable[[str], str], name: str, lang: str) -> Files:
    from tracer.formats.word import to_docx

    return {name: to_docx(_on_paper(page, lang))}


def _tex(page: Callable[[str], str], name: str, lang: str) -> Files:
    from tracer.formats.tex import file_prefix, to_tex

    paper = _on_paper(page, lang, file_prefix(PurePath(name).stem))
    return {name: to_tex(paper), **paper.pngs()}


def _svg(dendrograms: Callable[[str], str], name: str, lang: str) -> Files:
    return {own: figure.svg.encode() for own, figure in _figures(dendrograms, name, lang).items()}


def _png(dendrograms: Callable[[str], str], name: str, lang: str) -> Files:
    return {own: figure.png() for own, figure in _figures(dendrograms, name, lang).items()}


def _figures(page: Callable[[str], str], name: str, lang: str) -> dict[str, "Figure"]:
    """Several, as of the groups of `--by`, are numbered."""
    paper, path = _on_paper(page, lang), PurePath(name)
    figures = [paper.figures[image.attrib["src"]] for image in paper.body.iter("img")]
    if len(figures) == 1:
        return {name: figures[0]}
    return {f"{path.stem}.{i}{path.suffix}": each for i, each in enumerate(figures, start=1)}


def _on_paper(page: Callable[[str], str], lang: str, prefix: str = "figure") -> "Paper":
    from tracer.pages.paper import on_paper

    return on_paper(page, lang, prefix)


FORMATS = {
    "html": Format("html", "page", _as_it_is),
    "json": Format("json", "json", _json, by_language=False),
    "pdf": Format("pdf", "page", _pdf),
    "csv": Format("csv", "csv", _as_it_is, by_language=False),
    "xlsx": Format("xlsx", "xlsx", _as_it_is, by_language=False),
    "docx": Format("docx", "page", _docx, is_for_editing=True),
    "tex": Format("tex", "page", _tex, is_for_editing=True),
    "svg": Format("svg", "dendrograms", _svg),
    "png": Format("png", "dendrograms", _png),
    "moodle": Format("xml", "quiz", _as_it_is),
}
