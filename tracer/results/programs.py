"""The table of merges that the program of `--like` prints, with a row for each merge.

>>> from tracer.pipeline.hierarchical import cluster_problem
>>> from tracer.reading.problem import load
>>> [hierarchy] = cluster_problem(load([[0], [9], [3]], {"like": "spss"}))
>>> for row in ProgramTable(hierarchy).rows:
...     print(*row.values())
1 1 3 9 0 0 2
2 1 2 117/2 1 0 0
"""

from functools import cached_property
from typing import Any

import numpy as np

from tracer.dataset import MOST_EXACT_OBJECTS
from tracer.exact import Value
from tracer.prepare.numbers import floats
from tracer.results.criteria import Criteria
from tracer.results.cuts import Cuts
from tracer.results.hierarchy import Hierarchy

Row = dict[str, Any]  # None where the program prints no number


class ProgramTable:
    """Steps count from 0. Of a very long table, only the last rows are made."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy, self.tree, self.n = hierarchy, hierarchy.tree, len(hierarchy.labels)
        self.steps = range(self.n - 1)[-MOST_EXACT_OBJECTS:]
        self.scale = hierarchy.options.usual_scale  # the program's, whatever `--scale` says
        self.heights = hierarchy.heights_on(self.scale)

    @cached_property
    def rows(self) -> list[Row]:
        row = getattr(self, f"_{self.hierarchy.options.like}")
        return [row(step) for step in self.steps]

    @cached_property
    def criteria(self) -> Criteria:
        """SAS finds sums of squares from a bare matrix too, if the method squares it."""
        hierarchy, options = self.hierarchy, self.hierarchy.options
        cuts = Cuts(hierarchy)
        if hierarchy.dataset.table or cuts.from_merges:
            return Criteria(cuts)
        assert options.program
        assert cuts.matrix is not None
        if hierarchy.method.squares:
            return Criteria(Cuts(hierarchy, cuts.matrix**2))
        is_squared = options.program.squares(options.method, options.metric, options.data_format)
        return Criteria(Cuts(hierarchy, cuts.matrix if is_squared else None))

    def nodes(self, step: int) -> list[int]:
        """The two clusters of a merge, the one with the earlier first row first."""
        return sorted(self.tree.children[step].tolist(), key=self._first_rows.__getitem__)

    def square_of_mean(self) -> tuple[int, list[Value], float] | None:
        """In a tree on squared distances, the first merge whose pairs differ.

        Gives its step, those squares, and the square of the mean distance.
        """
        if (distances := self.hierarchy.distances) is None:
            return None
        for step, (p, q) in enumerate(self.tree.children):
            squares = distances.cells[np.ix_(self.tree.members(p), self.tree.members(q))].ravel()
            if (roots := np.sqrt(floats(squares))).max() > roots.min():
                return step, squares.tolist(), float(roots.mean() ** 2)
        return None

    def _r(self, step: int) -> Row:
        first, second = self._r_merge[step]
        return {"step": step + 1, "first": first, "second": second, "height": self.heights[step]}

    def _scipy(self, step: int) -> Row:
        first, second = sorted(self.nodes(step))
        height, size = self.heights[step], self._size(step)
        return {"row": step, "first": first, "second": second, "height": height, "size": size}

    def _spss(self, step: int) -> Row:
        p, q = self.nodes(step)
        return {
            "step": step + 1,
            "first": self._first_rows[p] + 1,
            "second": self._first_rows[q] + 1,
            "height": self.heights[step],
            "first_made": max(p - self.n + 1, 0),
            "second_made": max(q - self.n + 1, 0),
            "next": int(self._next_stages[self.n + step]),
        }

    def _jmp(self, step: int) -> Row:
        k, labels = self.n - step - 1, self.hierarchy.labels
        leader, joiner = (labels[self._first_rows[node]] for node in self.nodes(step))
        row = {"clusters": k, "height": self.heights[step], "leader": leader, "joiner": joiner}
        return row | ({"ccc": self._cubic(k)[1]} if self.hierarchy.points else {})

    def _sas(self, step: int) -> Row:
        hierarchy, n, k = self.hierarchy, self.n, self.n - step - 1
        first, second = (
            hierarchy.labels[node] if node < n else f"CL{2 * n - node - 1}"
            for node in self.nodes(step)
        )
        row: Row = {"clusters": k, "first": first, "second": second, "size": self._size(step)}
        criteria, cuts = self.criteria, self.criteria.cuts
        if criteria.has_ratios:
            row |= {"semipartial_r2": cuts.semipartial_r2(k), "r2": cuts.r2(k)}
            if hierarchy.points:
                row["expected_r2"], row["ccc"] = (
                    self._cubic(k) if criteria.trusts_ccc(k) else (None, None)
                )
            row |= {"pseudo_f": criteria.pseudo_f(k), "pseudo_t2": criteria.pseudo_t2(k)}
        if not hierarchy.method.sums_squares:  # Ward's height is the semipartial R²
            row["height"] = self.heights[step]
        return row | {"tie": "T" if step + 1 in hierarchy.tied_steps else ""}

    def _cubic(self, k: int) -> tuple[float | None, float | None]:
        """The expected R² and CCC, which the programs give as 0 for one cluster."""
        if k == 1:
            return 0.0, 0.0
        cubic = self.criteria.cubic(k)
        return (cubic.expected_r2, cubic.value) if cubic else (None, None)

    def _size(self, step: int) -> int:
        return int(self.tree.sizes[self.n + step])

    @cached_property
    def _r_merge(self) -> Any:
        return self.tree.r_merge().tolist()

    @cached_property
    def _first_rows(self) -> list[int]:
        rows = list(range(self.n))
        for p, q in self.tree.children.tolist():
            rows.append(min(rows[p], rows[q]))
        return rows

    @cached_property
    def _next_stages(self) -> Any:
        """For each node, the stage (from 1) that merges it; 0 for the root."""
        stages = np.zeros(2 * self.n - 1, dtype=np.intp)
        stages[self.tree.children] = np.arange(1, self.n)[:, None]
        return stages
