"""`tracer.worksheet`."""

from typing import Any

from tracer.api import Page
from tracer.export.handout import answer_template, record_document
from tracer.export.problem_file import problem_files
from tracer.formats import Forms
from tracer.formats.results import key_forms, sheet_forms
from tracer.handouts.handout import Handout, make_handout
from tracer.options.commands import for_command


def worksheet(*sources: Any, **options: Any) -> "Worksheet":
    """Set questions on what `tracer.solve` takes or, with no source, on a fresh problem."""
    return Worksheet(make_handout(sources, for_command("worksheet", options)))


class Key(Page):
    def __init__(self, handout: Handout) -> None:
        super().__init__(handout)
        self._handout = handout

    def _forms(self) -> Forms:
        return key_forms(self._handout)


class Worksheet(Page):
    """The question sheet. Its answers are on `key`, a page of its own."""

    def __init__(self, handout: Handout) -> None:
        super().__init__(handout)
        self.handout, self.key = handout, Key(handout)
        self.seed = handout.options.seed

    @property
    def problems(self) -> dict[str, str]:
        """The problem files, by file name."""
        return problem_files(self.handout)

    def as_dict(self) -> dict[str, Any]:
        """What `--format json` writes: the questions and answers, and all that marking needs."""
        return record_document(self.handout)

    def template(self, lang: str | None = None) -> bytes:
        """The xlsx file for students to answer in."""
        return answer_template(self.handout, self._language(lang))

    def _forms(self) -> Forms:
        return sheet_forms(self.handout)

    def __repr__(self) -> str:
        return f"Worksheet({self.handout.name!r}, {len(self.handout.papers)} papers)"
