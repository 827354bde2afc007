"""The Python door: a module for each function that `tracer` offers."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Protocol

from tracer.errors import InputError, Place
from tracer.formats import Forms, with_suffix
from tracer.formats.files import Consent, write_files
from tracer.options import Options
from tracer.options.values import OneOf
from tracer.pages.page import in_notebook
from tracer.wording import LANGUAGES, Message


class _Result(Protocol):
    @property
    def options(self) -> Options: ...

    @property
    def notes(self) -> Iterable[Message]: ...


class Page:
    """A result that can be read as a page. A notebook shows it by itself."""

    def __init__(self, result: _Result) -> None:
        self._result, self._options = result, result.options

    @property
    def notes(self) -> list[str]:
        """What the command would say on standard error."""
        return [note.text(self._options.message_language) for note in self._result.notes]

    def html(self, lang: str | None = None) -> str:
        """The page in `ja`, `ko` or `en`; by default in the first of the `lang` option."""
        return self._forms().page(self._language(lang))

    def files(
        self, format: str, name: str = "result", lang: str | None = None, table: str | None = None
    ) -> dict[str, bytes]:
        """What `--format FORMAT` writes for one language, by file name: `NAME.SUFFIX` and so on."""
        return self._forms_for(table).files(format, name, self._language(lang))

    def save(
        self,
        path: str | PathLike[str],
        lang: str | None = None,
        table: str | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Write it in the format of the suffix, as `-o PATH` does. Gives the files written."""
        path, forms = Path(path), self._forms_for(table)
        format = forms.format(with_suffix(path.suffix[1:].lower()))
        files = format.files(forms, path.name, self._language(lang))
        placed = {path.with_name(name): data for name, data in files.items()}
        write_files(placed, forms.inputs, Consent(str(path), force))
        return list(placed)

    def _language(self, lang: str | None) -> str:
        return str(OneOf(LANGUAGES).parse(lang or self._options.page_languages[0], Place("lang")))

    def _forms(self) -> Forms:
        raise NotImplementedError

    def _forms_for(self, table: str | None) -> Forms:
        """Only a solution has tables to choose from."""
        if table is not None:
            raise InputError("formats.no-tables")
        return self._forms()

    def _repr_html_(self) -> str:
        return in_notebook(self.html())
