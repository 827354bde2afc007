"""`tracer.kmeans`, and the run as users see it: clusters from 1, and sympy values for numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tracer.api import Page
from tracer.engine.kmeans import Centres, Round, Row
from tracer.exact import to_sympy
from tracer.export.documents import Document
from tracer.export.kmeans import study_document
from tracer.formats import Forms
from tracer.formats.results import kmeans_forms
from tracer.options.commands import for_command
from tracer.pipeline.kmeans import load_kmeans, study_kmeans
from tracer.results.kmeans import Study

Numbers = tuple[Any, ...]


def kmeans(source: Any, k: int | None = None, **options: Any) -> Any:
    """Trace k-means on a bundled problem, a file, nested lists, an ndarray or a DataFrame.

    `start` holds labels or points, or is "random" or "kmeans++"; `start_clusters` is a partition.
    Without either, the run begins at the centroids of Ward's cut into k. The result is a KMeans
    or, with `by`, a list of them.
    """
    problem = load_kmeans(source, {"k": k, **for_command("kmeans", options)})
    results = list(map(KMeans, study_kmeans(problem)))
    return results if problem.options.by else results[0]


@dataclass(frozen=True, repr=False)
class Iteration:
    """A round's table, and the clusters and centres that it leaves."""

    _record: Round

    @property
    def squared_distances(self) -> list[Numbers]:
        """A row an object: its d² from each centre, as that stood at the object's turn."""
        return [_numbers(visit.squares) for visit in self._record.visits]

    @property
    def clusters(self) -> list[int]:
        return [cluster + 1 for cluster in self._record.clusters]

    @property
    def centers(self) -> list[Numbers | None]:
        """None for an empty cluster."""
        return _centres(self._record.centres)

    @property
    def within_ss(self) -> Any:
        return to_sympy(self._record.within)

    def __repr__(self) -> str:
        return f"Iteration(within_ss≈{float(self._record.within):.6g})"


class KMeans(Page):
    """With several starts, the attributes are those of the run with the least sum of squares."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.study, run = study, study.best
        self.run, self.labels, self.by = run, run.data.labels, dict(run.dataset.by)
        self.algorithm, self.start = run.options.algorithm, _centres(run.start.centres)
        self.iterations = [Iteration(played) for played in run.rounds]
        last = self.iterations[-1]
        self.clusters, self.centers, self.within_ss = last.clusters, last.centers, last.within_ss

    @cached_property
    def runs(self) -> list["KMeans"]:
        """The result from each start."""
        return [KMeans(Study((run,))) for run in self.study.runs]

    def as_dict(self) -> Document:
        """What `--format json` writes."""
        return study_document(self.study, self._options.message_language)

    def csv(self) -> str:
        """What `--format csv` writes."""
        [text] = self.files("csv").values()
        return text.decode()

    def _forms(self) -> Forms:
        return kmeans_forms([self.study])

    def __repr__(self) -> str:
        return f"KMeans({len(self.labels)} objects, k={self.run.k}, algorithm={self.algorithm!r})"


def _numbers(values: Row) -> Numbers:
    return tuple(None if value is None else to_sympy(value) for value in values)


def _centres(centres: Centres) -> list[Numbers | None]:
    return [_numbers(centre) if centre else None for centre in centres]
