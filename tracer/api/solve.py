"""`tracer.solve`, and the trace as users see it: labels for rows, and sympy values for numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from numpy.typing import NDArray

from tracer.api import Page
from tracer.engine import trace as logged
from tracer.engine.tree import Cluster
from tracer.errors import InputError, Place
from tracer.exact import to_sympy
from tracer.export.documents import Document, criteria_document, hclust_document, hierarchy_document
from tracer.export.splits import split_documents
from tracer.formats import Forms
from tracer.formats.results import solution_forms
from tracer.options import DECLARED
from tracer.options.commands import for_command
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.problem import load
from tracer.results.hierarchy import Hierarchy

Labels = tuple[str, ...]


def solve(source: Any, **options: Any) -> Any:
    """Cluster a bundled problem, a file, nested lists, an ndarray or a DataFrame.

    The options are those of the command line, with `_` for `-`. The result is a Solution or, with
    `by`, a list of them.
    """
    problem = load(source, for_command("solve", options))
    solutions = [Solution(hierarchy) for hierarchy in cluster_problem(problem)]
    return solutions if problem.options.by else solutions[0]


@dataclass(frozen=True, repr=False)
class Update:
    """The distance from a new cluster to another one."""

    _hierarchy: Hierarchy
    _record: logged.Update

    @property
    def other(self) -> Labels:
        return _labels(self._hierarchy, self._record.other)

    @property
    def coefficients(self) -> dict[str, Any]:
        return {name: to_sympy(c) for name, c in self._record.coefficients._asdict().items()}

    @property
    def operands(self) -> dict[str, Any]:
        return {name: to_sympy(getattr(self._record, name)) for name in ("pr", "qr", "pq")}

    @property
    def result(self) -> Any:
        """On the working scale: d_ward for Ward."""
        return to_sympy(self._record.result)

    @property
    def distance(self) -> Any:
        """On the scale of the original distances: √(2·d_ward) for Ward."""
        return to_sympy(self._hierarchy.method.distance(self._record.result))

    def __repr__(self) -> str:
        return f"Update(other={self.other}, result≈{float(self._record.result):.6g})"


@dataclass(frozen=True, repr=False)
class Merge:
    _hierarchy: Hierarchy
    _record: logged.Merge
    step: int  # from 1

    @property
    def left(self) -> Labels:
        return _labels(self._hierarchy, self._record.left)

    @property
    def right(self) -> Labels:
        return _labels(self._hierarchy, self._record.right)

    @property
    def height(self) -> Any:
        """On the chosen scale."""
        return to_sympy(self._hierarchy.heights[self.step - 1])

    @property
    def ward(self) -> Any:
        """d_ward, or None for another method."""
        return to_sympy(self._record.value) if self._hierarchy.method.sums_squares else None

    @property
    def ties(self) -> list[tuple[Labels, Labels]]:
        """The other pairs of clusters at the same distance."""
        hierarchy = self._hierarchy
        return [(_labels(hierarchy, a), _labels(hierarchy, b)) for a, b, _ in self._record.ties]

    @property
    def updates(self) -> list[Update]:
        return [Update(self._hierarchy, update) for update in self._record.updates]

    def __repr__(self) -> str:
        height = self._hierarchy.linkage[self.step - 1, 2]
        return f"Merge(left={self.left}, right={self.right}, height≈{height:.6g})"


class Solution(Page):
    def __init__(self, hierarchy: Hierarchy) -> None:
        super().__init__(hierarchy)
        self.hierarchy = hierarchy
        self.labels = hierarchy.labels
        self.method, self.metric = hierarchy.options.method, hierarchy.options.metric
        self.scale, self.by = hierarchy.options.scale, dict(hierarchy.dataset.by)
        self.exact = hierarchy.exact

    @cached_property
    def merges(self) -> list[Merge]:
        if self._exactly("merges").has_splits:
            raise InputError("pipeline.no-merges")
        merges = self.hierarchy.trace.merges
        return [Merge(self.hierarchy, merge, step) for step, merge in enumerate(merges, start=1)]

    @cached_property
    def splits(self) -> list[dict[str, Any]]:
        """Of `diana`: from the top down, with the keys of the JSON and sympy values."""
        if not self._exactly("splits").has_splits:
            raise InputError("pipeline.no-splits")
        return list(split_documents(self.hierarchy, to_sympy))

    @cached_property
    def cophenetic(self) -> Any:
        """A sympy Matrix, on the chosen scale."""
        heights = [*map(to_sympy, self._exactly("cophenetic").heights), sympy.S.Zero]
        steps = self.hierarchy.tree.joining_steps().tolist()
        return sympy.Matrix([[heights[step] for step in row] for row in steps])

    @property
    def cophenetic_correlation(self) -> float | None:
        return self.hierarchy.cophenetic_correlation

    @property
    def linkage(self) -> NDArray[np.float64]:
        """SciPy's linkage matrix, with heights on the chosen scale."""
        return self.hierarchy.linkage.copy()

    @property
    def hclust(self) -> dict[str, Any]:
        """R's `merge`, `height` and `order`."""
        return hclust_document(self.hierarchy)

    @property
    def clusters(self) -> list[int] | None:
        """With `k` or `cut`: each object's cluster, numbered as R's `cutree` does."""
        partition = self.hierarchy.partition
        return partition.numbers.tolist() if partition else None

    @cached_property
    def criteria(self) -> list[dict[str, Any]]:
        """From k = 1: `k`, `r2`, `pseudo_f`, `pseudo_t2`, `ccc` and `silhouette`, or None."""
        return criteria_document(self.hierarchy)

    @property
    def columns(self) -> "Solution | None":
        """With `two_way`: the clustering of the variables."""
        return Solution(self.hierarchy.columns) if self.hierarchy.columns else None

    def as_dict(self) -> Document:
        """What `--format json` writes."""
        return hierarchy_document(self.hierarchy, self._options.message_language)

    def csv(self, table: str) -> str:
        """What `--format csv --table TABLE` writes."""
        [text] = self.files("csv", table=table).values()
        return text.decode()

    def _forms(self) -> Forms:
        return solution_forms([self.hierarchy])

    def _forms_for(self, table: str | None) -> Forms:
        chosen = None if table is None else DECLARED["table"].kind.parse(table, Place("table"))
        return solution_forms([self.hierarchy], chosen)

    def _exactly(self, wanted: str) -> Hierarchy:
        if not self.hierarchy.exact:
            raise InputError("cli.error.no-trace", name=wanted)
        return self.hierarchy

    def __repr__(self) -> str:
        return f"Solution({len(self.labels)} objects, method={self.method!r})"


def _labels(hierarchy: Hierarchy, cluster: Cluster) -> Labels:
    return tuple(hierarchy.labels[row] for row in cluster)
