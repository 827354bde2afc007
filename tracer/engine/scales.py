"""The scales on which different tools report the height of the same merge.

A scale turns a merge's working value S into its height, and back. Values may be exact or floats;
from formulas, `height` gives the working.

>>> from tracer.engine.linkages import METHODS
>>> [SCALES[name].height(8.0, METHODS["ward"]) for name in ("ward", "squared", "distance")]
[8.0, 16.0, 4.0]
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.engine.methods import Method
from tracer.engine.trace import Square
from tracer.exact import ZERO, Value, rational, sqrt
from tracer.exact.kept import kept
from tracer.formula import Formula, Notation, Root

Array = NDArray[Any]
Conversion = Callable[[Any, Method], Any]  # of one number, or of an array of them
MethodTest = Callable[[Method], bool]


def _root(x: Any) -> Any:
    if isinstance(x, Formula):
        return Root(x)
    if isinstance(x, np.ndarray):
        return np.array([sqrt(v) for v in x], object) if x.dtype == object else x**0.5
    if isinstance(x, float):  # a replayed mistake can make S negative
        return math.sqrt(x) if x >= 0 else math.nan
    return sqrt(x)


def _same(x: Any, method: Method) -> Any:
    return x


def _squared(s: Any, method: Method) -> Any:
    if method.divisor is None:
        return s * s
    return s if method.divisor == 1 else s * method.divisor


def _from_squared(square: Any, method: Method) -> Any:
    return _root(square) if method.divisor is None else square / method.divisor


def _distance(s: Any, method: Method) -> Any:
    return _root(_squared(s, method)) if method.squares else s


def _from_distance(d: Any, method: Method) -> Any:
    return _from_squared(d * d, method) if method.squares else d


def _any_method(method: Method) -> bool:
    return True


def _no_method(method: Method) -> bool:
    return False


def _sums_squares(method: Method) -> bool:
    return method.sums_squares


@dataclass(frozen=True)
class Scale:
    name: str
    notation: str  # with <symbol>, <distance> or <square> for those of the linkage's quantity
    in_r: str  # from R's heights h, which are on the scale of the distances
    from_working: Conversion
    to_working: Conversion
    suits: MethodTest = _any_method
    in_books: MethodTest = _any_method  # the methods, of those it suits, that books use it for
    tabled: bool = False  # hand calculations keep their distance matrices on it
    running: bool = False  # the height includes the values of the earlier merges
    share: bool = False  # the value is divided by the problem's `share_base`
    falling: bool = False  # nearer clusters merge at a greater height
    square_of: str | None = None  # the scale that the root of a height is on

    def formula(self, method: Method) -> Notation:
        """What a height is, in symbols."""
        return Notation(re.sub(r"<(\w+)>", lambda m: getattr(method.quantity, m[1]), self.notation))

    def height(self, value: Any, method: Method, earlier: Any = 0, total: Any = 0) -> Any:
        """The height of one merge. `earlier` is the sum of the values before it."""
        amount = earlier + value if self.running else value
        return self.from_working(amount / total if self.share and total else amount, method)

    def value(self, height: Any, method: Method, earlier: Any = 0, total: Any = 0) -> Any:
        """The inverse of `height`."""
        amount = self.to_working(height, method)
        amount = amount * total if self.share else amount
        return amount - earlier if self.running else amount

    def heights(self, working: Array, method: Method, total: Any = None) -> Array:
        """The heights of all the merges of a tree. Ward's values add up to their own `total`."""
        amounts = np.cumsum(working) if self.running else working
        if self.share and total is None:
            total = working.sum()
        heights: Array = self.height(amounts, method, total=total)
        return heights

    @property
    def diagonal(self) -> int:
        """The height at which an object meets itself."""
        return 1 if self.falling else 0

    def rising(self, span: tuple[float, float]) -> tuple[float, float]:
        """A range of heights, mirrored if need be so that the nearer pair sorts first."""
        return (-span[1], -span[0]) if self.falling else span


# The choices of --scale.
CHOICES = {
    scale.name: scale
    for scale in (
        Scale("distance", "<distance>", "h", _distance, _from_distance, tabled=True),
        Scale(
            "squared",
            "<square>",
            "h^2",
            _squared,
            _from_squared,
            in_books=lambda method: method.squares,
            tabled=True,
            square_of="distance",
        ),
        Scale(
            "half",
            "<distance> / 2",
            "h / 2",
            lambda s, method: _distance(s, method) / 2,
            lambda half, method: _from_distance(half * 2, method),
            in_books=lambda _: False,
        ),
        Scale(
            "ward",
            "<symbol>",
            "h^2 / 2",
            _same,
            _same,
            _sums_squares,
            tabled=True,
            square_of="root-ward",
        ),
        Scale(
            "root-ward",
            r"\sqrt{<symbol>}",
            "sqrt(h^2 / 2)",
            lambda s, _: _root(s),
            lambda root, _: root * root,
            _sums_squares,
        ),
        Scale(
            "cumulative", "∑ <symbol>", "cumsum(h^2 / 2)", _same, _same, _sums_squares, running=True
        ),
        Scale("r2", "<symbol> / T", "h^2 / sum(h^2)", _same, _same, _sums_squares, share=True),
    )
}


def _normalized(name: str, in_r: str, rooted: bool) -> Scale:
    """SAS divides by the mean M of the first matrix, and takes the root if that holds squares."""
    if not rooted:
        return Scale(name, "<symbol> / M", in_r, _same, _same, _no_method, share=True)
    ways = lambda s, _: _root(s), lambda root, _: root * root
    return Scale(name, r"\sqrt{<symbol> / M}", in_r, *ways, _no_method, share=True)


# Only --like chooses these, so they are offered for no method.
SCALES = CHOICES | {
    scale.name: scale
    for scale in (
        _normalized("normalized", "h / mean(d)", rooted=False),
        _normalized("normalized-root", "sqrt(h / mean(d))", rooted=True),
        _normalized("normalized-square", "h / sqrt(mean(d^2))", rooted=True),
        Scale(
            "cumulative-half",
            "∑ <symbol> / 2",
            "cumsum(h) / 2",
            lambda s, _: s / 2,
            lambda half, _: half * 2,
            _no_method,
            running=True,
        ),
    )
}
# A problem that is given as similarities may be answered on this scale too.
SIMILARITY = Scale(
    "similarity",
    "1 − <distance>",
    "1 - h",
    lambda s, method: 1 - _distance(s, method),
    lambda similarity, method: _from_distance(1 - similarity, method),
    tabled=True,
    falling=True,
)


def share_base(start: Square, method: Method) -> Value:
    """What a share is of: Ward's total sum of squares, or else the mean of the first matrix."""
    n = len(start)
    total = sum((value for i, row in enumerate(start) for value in row[:i]), ZERO) * 2 / n
    if method.sums_squares:
        return total
    mean = total / (n - 1)
    return rational(mean) or kept(mean)  # nothing divides by a sum of roots


def scale_named(name: str) -> Scale:
    return SIMILARITY if name == SIMILARITY.name else SCALES[name]


def scales_of(method: Method, data_format: str | None = None) -> list[Scale]:
    """Every scale that the heights of such a problem can be written on."""
    suited = [scale for scale in SCALES.values() if scale.suits(method)]
    return [*suited, SIMILARITY] if data_format == "similarities" else suited
