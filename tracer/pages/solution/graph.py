"""The heights of the last merges, for choosing the number of clusters by eye."""

from typing import Any

from tracer.formula import stated
from tracer.pages.figures.line_plot import LinePlot, line_plot
from tracer.pages.heights import scale_formula
from tracer.results.cuts import Cuts
from tracer.results.hierarchy import Hierarchy

GRAPHED = 12  # numbers of clusters


class HeightGraph:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy, self._count = hierarchy, min(len(hierarchy.labels) - 1, GRAPHED)
        # On one scale always, or the largest rise would depend on how heights are written.
        self._last = hierarchy.heights_on("distance")[-self._count :]
        self.symbol = scale_formula(hierarchy, "distance")

    def plot(self) -> LinePlot:
        """Each merge's height, against the number of clusters that it leaves."""
        heights = {k: float(self._last[-k]) for k in range(1, self._count + 1)}
        return line_plot(heights, self.hierarchy.k)

    def largest_jump(self) -> dict[str, Any] | None:
        """The k whose next merge is highest above its last, if one k stands out."""
        if (k := Cuts(self.hierarchy).clearest(self._count)) is None:
            return None
        precision = self.hierarchy.options.precision
        low, high = (stated(self._last[i], precision, exact_form=False) for i in (-k, 1 - k))
        return {"k": k, "fewer": k - 1, "low": low, "high": high}
