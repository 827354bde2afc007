"""`tracer.compare`."""

from typing import Any

from tracer.api import Page
from tracer.api.solve import Solution
from tracer.export.comparison import comparison_document
from tracer.export.documents import Document
from tracer.formats import Forms
from tracer.formats.results import comparison_forms
from tracer.options.commands import for_command
from tracer.pipeline.comparison import compare_methods
from tracer.reading.problem import load
from tracer.results import comparison


def compare(source: Any, **options: Any) -> Any:
    """Put several `methods` side by side, on anything that `tracer.solve` takes.

    The result is a Comparison or, with `by`, a list of them.
    """
    problem = load(source, for_command("compare", options))
    results = [Comparison(record) for record in compare_methods(problem)]
    return results if problem.options.by else results[0]


class Comparison(Page):
    def __init__(self, record: comparison.Comparison) -> None:
        super().__init__(record)
        self.record, self.labels, self.by = record, record.dataset.labels, dict(record.dataset.by)
        self.solutions = {a.method.name: Solution(a) for a in record.hierarchies}

    @property
    def first_parting(self) -> int | None:
        """The first step, from 1, at which the methods do not all make the same merge."""
        return self.record.divergences[0].step + 1 if self.record.divergences else None

    def as_dict(self) -> Document:
        """What `--format json` writes."""
        return comparison_document(self.record, self._options.message_language)

    def _forms(self) -> Forms:
        return comparison_forms([self.record])

    def __repr__(self) -> str:
        return f"Comparison({len(self.labels)} objects, methods={list(self.solutions)})"
