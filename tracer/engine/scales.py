"""The scales on which different tools report the height of the same merge.

Each takes the working values S of all the merges, in an array of exact values or of floats.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.engine.methods import Method
from tracer.exact import sqrt

Array = NDArray[Any]


def _root(values: Array) -> Array:
    return np.array([sqrt(v) for v in values], object) if values.dtype == object else values**0.5


def _squared(s: Array, method: Method) -> Array:
    return s * s if method.divisor is None else s * method.divisor


def _distance(s: Array, method: Method) -> Array:
    return _root(_squared(s, method)) if method.squares else s


def _share(s: Array, method: Method) -> Array:
    total = s.sum()  # Ward's heights add up to the total sum of squares
    return s / total if total else s


@dataclass(frozen=True)
class Scale:
    name: str
    heights: Callable[[Array, Method], Array]
    ward_only: bool = False

    def suits(self, method: Method) -> bool:
        return method.is_ward or not self.ward_only


SCALES = {
    scale.name: scale
    for scale in (
        Scale("distance", _distance),
        Scale("squared", _squared),
        Scale("half", lambda s, method: _distance(s, method) / 2),
        Scale("ward", lambda s, _: s, ward_only=True),
        Scale("root-ward", lambda s, _: _root(s), ward_only=True),
        Scale("cumulative", lambda s, _: np.cumsum(s), ward_only=True),
        Scale("r2", _share, ward_only=True),
    )
}
