"""`tracer.distance`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.api import Page
from tracer.exact import to_sympy
from tracer.export.documents import Document
from tracer.export.measurement import measurement_document
from tracer.formats import Forms
from tracer.formats.results import measurement_forms
from tracer.options.commands import for_command
from tracer.pipeline.datasets import rows_of
from tracer.pipeline.measurement import load_with_metrics, measure
from tracer.results import measurement


def distance(source: Any, **options: Any) -> Any:
    """The distances between the rows of anything that `tracer.solve` takes as a table.

    `metric` may name several, and `pair` keeps to two objects. The result is a Measurement or,
    with `by`, a list of them.

    >>> distance([[1, 5], [2, 3]], metric="euclidean,manhattan").between("1", "2")
    {'euclidean': sqrt(5), 'manhattan': 3}
    """
    problem, names = load_with_metrics(source, for_command("distance", options))
    results = [Measurement(record) for record in measure(names, problem)]
    return results if problem.options.by else results[0]


class Measurement(Page):
    def __init__(self, record: measurement.Measurement) -> None:
        super().__init__(record)
        self.record, self.labels, self.by = record, record.labels, dict(record.dataset.by)

    @property
    def distances(self) -> dict[str, NDArray[np.float64]]:
        """For each metric's name, the square matrix in the order of `labels`."""
        return {part.metric.name: part.distances.astype(float) for part in self.record.parts}

    def between(self, one: str, other: str) -> dict[str, Any]:
        """For each metric's name, a sympy number; or a float, beyond 300 objects."""
        place = tuple(rows_of(self.labels, (str(one), str(other)), "between"))
        number: Any = to_sympy if self.record.dataset.exact else float
        return {part.metric.name: number(part.distances[place]) for part in self.record.parts}

    def as_dict(self) -> Document:
        """What `--format json` writes."""
        return measurement_document(self.record, self._options.message_language)

    def _forms(self) -> Forms:
        return measurement_forms([self.record])

    def __repr__(self) -> str:
        names = [part.metric.name for part in self.record.parts]
        return f"Measurement({len(self.labels)} objects, metrics={names})"
