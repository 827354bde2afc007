"""Distances between observations: a small class for each.

To add one, write its module after `canberra.py`, list it here, and name it in each
`templates/LANG/metrics.toml`. Its `expression` gives the value, the working and the formula.
"""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

from tracer.metrics.euclidean import EUCLIDEAN, SQUARED_EUCLIDEAN
from tracer.metrics.manhattan import MANHATTAN
from tracer.metrics.maximum import MAXIMUM
from tracer.metrics.metric import Metric

__all__ = ["EUCLIDEAN", "MANHATTAN", "METRICS", "Metric"]


class _Metrics(UserDict[str, Any]):
    """By name. One that is listed as `MODULE:CLASS` is imported on use."""

    def __getitem__(self, name: str) -> Metric:
        if isinstance(metric := self.data[name], str):
            metric = self.data[name] = resolve_name(f"{__name__}.{metric}")()
        assert isinstance(metric, Metric)
        return metric


METRICS = _Metrics(
    {metric.name: metric for metric in (EUCLIDEAN, SQUARED_EUCLIDEAN, MANHATTAN, MAXIMUM)},
    minkowski="minkowski:Minkowski",
    mahalanobis="mahalanobis:Mahalanobis",
    canberra="canberra:Canberra",
    cosine="angles:Cosine",
    correlation="angles:Correlation",
    jaccard="yes_no:Jaccard",
    dice="yes_no:Dice",
    matching="yes_no:Matching",
    gower="gower:Gower",
)
