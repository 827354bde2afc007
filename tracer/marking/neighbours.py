"""The problems next to the one that was set: the same data under other settings."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product
from typing import Any

from tracer.dataset import Dataset, Distances, Observations
from tracer.engine.linkages import METHODS
from tracer.engine.loop import starting_matrix
from tracer.engine.methods import Method
from tracer.engine.scales import scale_named, scales_of
from tracer.engine.trace import Union
from tracer.marking.claims import Span
from tracer.metrics import METRICS, Metric
from tracer.metrics.whole_numbers import InWholeNumbers
from tracer.options import Options
from tracer.prepare import prepare
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

MOST_FOR_ANY_METRIC = 30  # objects; above it, only the metrics that are quick are tried
STANDARDIZATIONS: dict[str, dict[str, Any]] = {
    "none": {"standardize": "none", "ddof": 1},
    "columns": {"standardize": "columns", "ddof": 1},
    "columns-by-n": {"standardize": "columns", "ddof": 0},
    "rows": {"standardize": "rows", "ddof": 1},
    "rows-by-n": {"standardize": "rows", "ddof": 0},
    "both": {"standardize": "both", "ddof": 1},
    "range": {"standardize": "range", "ddof": 1},
}
_USUAL = ("none", "columns", "columns-by-n")


@dataclass(frozen=True)
class Setting:
    """What a neighbour does otherwise; None is as the problem says."""

    method: str | None = None
    metric: str | None = None
    standardization: str | None = None


@dataclass(frozen=True, eq=False)
class Neighbour:
    dataset: Dataset
    metric: Metric
    replay: Replay = field(repr=False)


class Neighbours:
    """Each is prepared from the data as it was read, and only when it is asked for."""

    def __init__(self, hierarchy: Hierarchy, right: Replay) -> None:
        self.hierarchy, self.right = hierarchy, right
        self._measured, self.under = cache(self._measure), cache(self._under)

    @cached_property
    def methods(self) -> list[str]:
        return [name for name, method in METHODS.items() if method != self.right.method]

    @cached_property
    def metrics(self) -> list[str]:
        own, is_small = self.hierarchy.options.metric, len(self.right.start) <= MOST_FOR_ANY_METRIC
        quick = (
            n for n, metric in METRICS.items() if is_small or isinstance(metric, InWholeNumbers)
        )
        return [name for name in quick if name != own] if self._has_table else []

    @cached_property
    def standardizations(self) -> list[str]:
        own = self.hierarchy.options
        others = (n for n, s in STANDARDIZATIONS.items() if replace(own, robust=False, **s) != own)
        return list(others) if self._has_table else []

    def starting_with(
        self, union: Union, span: Span, usual: bool = False
    ) -> Iterator[tuple[Setting, str]]:
        """Each setting and scale under which two objects are this far apart, the nearest first.

        `usual` keeps to the metrics and the standardisations that every course has.
        """
        (a, *_), (b, *_) = union
        metrics = [n for n in self.metrics if not usual or isinstance(METRICS[n], InWholeNumbers)]
        scalings = [n for n in self.standardizations if not usual or n in _USUAL]
        every = product((None, *self.methods), (None, *metrics), (None, *scalings))
        for method, metric, standardization in sorted(every, key=lambda s: -s.count(None)):
            setting = Setting(method, metric, standardization)
            if not (found := self._objects(setting)):
                continue
            linkage, distances = self._method(setting), found[2]
            with suppress(ValueError):
                value = float(linkage.working(distances.cells[a, b], distances.squared))
                for scale in scales_of(linkage, self.hierarchy.options.data_format):
                    if scale.share or span[0] <= scale.height(value, linkage) <= span[1]:
                        yield setting, scale.name

    def options(self, setting: Setting, scale: str) -> Mapping[str, str]:
        """As `tracer solve` takes them: the method and the scale, and the rest if they matter."""
        changes = self._changes(setting.metric, setting.standardization)
        own = self.hierarchy.options.changed(**changes)
        names = ["metric", "standardize"] if self._has_table else []
        further = ("power", "ddof") if setting.method else ("power", "ddof", "beta")
        names += [name for name in further if getattr(own, name) != getattr(Options, name)]
        values = {name: str(getattr(own, name)) for name in names}
        if own.covariance:
            values["covariance"] = ";".join(",".join(map(str, row)) for row in own.covariance)
        scales = {} if scale_named(scale).falling else {"scale": scale}
        return {"method": self._method(setting).name, **values, **scales}

    @property
    def _has_table(self) -> bool:
        return isinstance(self.hierarchy.dataset.given, Observations)

    def _method(self, setting: Setting) -> Method:
        return METHODS[setting.method] if setting.method else self.right.method

    def _under(self, setting: Setting) -> Neighbour | None:
        """None if there is no such problem, as for a constant row or a root inside a root."""
        if not (found := self._objects(setting)):
            return None
        (dataset, metric, distances), method = found, self._method(setting)
        try:
            start = starting_matrix(distances.cells.tolist(), distances.squared, method)
        except ValueError:
            return None
        return Neighbour(dataset, metric, replace(self.right, start=start, method=method))

    def _objects(self, setting: Setting) -> tuple[Dataset, Metric, Distances] | None:
        # All that a method decides about the measure is whether it squares the distances.
        squares = self._method(setting).squares
        return self._measured(setting.metric, setting.standardization, squares)

    def _measure(
        self, metric: str | None, standardization: str | None, squares: bool
    ) -> tuple[Dataset, Metric, Distances] | None:
        hierarchy, changes = self.hierarchy, self._changes(metric, standardization)
        method = next(name for name, method in METHODS.items() if method.squares == squares)
        dataset = hierarchy.dataset
        try:
            options = hierarchy.options.changed(method=method, beta=None, like=None, **changes)
            if not self._has_table or not (changes or options.linkage_metric != hierarchy.metric):
                assert hierarchy.distances
                return dataset, hierarchy.metric, hierarchy.distances
            dataset = prepare(replace(dataset, objects=dataset.given, steps=()), options)
            return (
                dataset,
                options.linkage_metric,
                options.linkage_metric.matrix_for(dataset.objects),
            )
        except ValueError:  # bad input for that problem: a metric may refuse the data
            return None

    def _changes(self, metric: str | None, standardization: str | None) -> dict[str, Any]:
        changes: dict[str, Any] = (
            {"metric": metric, "power": None, "covariance": ()} if metric else {}
        )
        if standardization:
            changes |= {**STANDARDIZATIONS[standardization], "robust": False}
        return changes
