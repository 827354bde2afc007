"""What every metric has, and what callers may ask of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from tracer.dataset import Distances, Floats, Objects, Observations
from tracer.errors import InputError
from tracer.exact import ONE, ZERO, Rational, Value
from tracer.exact.kept import surely_kept
from tracer.formula import Formula, Notation, equation
from tracer.formula.tree import root
from tracer.metrics.variables import Symbols, TwoPoints, Variables
from tracer.progress import Progress
from tracer.wording import Message

Pdist = Callable[..., Floats]  # SciPy's, which only the floating-point path imports
Covariance = tuple[tuple[Rational, ...], ...]  # as a problem gives it


class Unmeasurable(InputError):
    """The metric is in order, but these particular numbers have no distances in it."""


class Indicator(NamedTuple):
    """How to code one level of a nominal variable, so that a mismatch counts exactly 1."""

    value: Rational  # for an object that has the level; the others get 0
    divisor: int = 1


class Metric(ABC):
    """The defaults claim nothing, so a new metric is refused wherever it has not said it fits."""

    name: ClassVar[str]
    in_scipy: ClassVar[str]  # the name that `pdist` takes
    # `templates/distances/KIND.html` shows the table that its lines need, if they need one.
    working: ClassVar[str | None] = None

    suits_centroids: ClassVar[bool] = False  # sums of squares about a mean are measured in it
    # Dividing a variable by s divides its term by s², so standardising needs no rounded root.
    takes_divisors: ClassVar[bool] = False
    adds_terms: ClassVar[bool] = True  # so a distance collects the denominators of all variables
    takes_power: ClassVar[bool] = False
    uses_covariance: ClassVar[bool] = False  # of the variables, so it takes `ddof`
    takes_yes_no: ClassVar[bool] = False  # and no other values
    takes_words: ClassVar[bool] = False  # a column of them is nominal without being named so
    usual_variables: ClassVar[int] = 2  # of a fresh problem
    stays_short: ClassVar[bool] = False  # small whole numbers give values that need no calculator
    uses_whole_table: ClassVar[bool] = False  # the other rows have a part in a pair's distance
    measures_gaps: ClassVar[bool] = False  # in the variables' own units, so wider ones weigh more
    indicator: ClassVar[Indicator | None] = None  # None: it cannot measure nominal variables

    @abstractmethod
    def expression(self, variables: Variables) -> Formula:
        """The distance between two objects, to the power of `exponent`.

        A term may look at `x.value`, as for a convention on 0/0; it is None for the symbols.
        Where the expression has no value, the data are refused.
        """

    @property
    @abstractmethod
    def in_r(self) -> str:
        """R code for the distances between the rows of x."""

    @property
    def in_python(self) -> str:
        """The same with numpy and SciPy."""
        return f'pdist(x, "{self.in_scipy}")'

    @property
    def exponent(self) -> Rational:
        return ONE

    @property
    def is_root(self) -> bool:
        """Whether its matrix holds d², of which the distance is the root."""
        return self.exponent == 2

    @property
    def rounds(self) -> bool:
        """Whether a distance that cannot be kept exact is rounded to 12 significant digits."""
        return False

    @property
    def title(self) -> Message:
        return Message(f"metrics.{self.name}.name")

    @property
    def asked(self) -> Message | None:
        """The sentence with which a question settles what the metric's name leaves open."""
        return Message(f"distances.asked.{self.name}")

    @property
    def before_squaring(self) -> "Metric":
        """What a linkage that squares the distances measures with, so as to square only once."""
        return self

    def configured(self, power: Value | None, ddof: int) -> "Metric":
        """With those of the options that it takes."""
        return self

    def with_covariance(self, covariance: Covariance) -> "Metric":
        """With a covariance matrix in place of the data's own, if it uses one."""
        return self

    def fitted(self, data: Observations) -> "Metric":
        """With what it takes from the whole table, once. Refuses one that it cannot measure."""
        return self

    def definition(self, divided: bool = False, symbol: str = "d") -> list[Formula]:
        """In symbols: each quantity that is found on the way, and then `d(x, y) = …`."""
        symbols = Symbols(divided)
        right = root(self.expression(symbols), self.exponent)
        sides = ((Notation(each.symbol), each.formula) for each in symbols.quantities)
        named = [equation(name, formula) for name, formula in sides if formula != name]
        return [*named, equation(Notation(f"{symbol}(x, y)"), right)]

    def between(self, data: Observations, a: int, b: int) -> Value:
        """The entry of the matrix for two rows, from the expression."""
        value = self.expression(TwoPoints(data.cells[a], data.cells[b], data.divisors)).value
        if value is None:
            raise self.undefined(data.labels[a], data.labels[b])
        return value

    def rows(self, data: Observations) -> Iterator[Sequence[Value]]:
        """The matrix below its diagonal. A quicker way is tested against `between`."""
        return ([self.between(data, a, b) for a in range(b)] for b in range(len(data.labels)))

    def _kept_row(self, data: Observations, b: int, near: Floats) -> list[Value]:
        """Floats settle the 12 digits of nearly every pair, and the expression the rest."""
        return [surely_kept(d) or self.between(data, a, b) for a, d in enumerate(near.tolist())]

    def in_floats(self, points: Floats, pdist: Pdist) -> Floats:
        """The distances of all pairs, in SciPy's order."""
        return pdist(points, self.in_scipy)

    def undefined(self, one: str, other: str) -> InputError:
        return Unmeasurable("pipeline.undefined", metric=self.title, one=one, other=other)

    def matrix_for(self, objects: Objects, progress: Progress | None = None) -> Distances:
        """The distances between the objects, unless they are given as distances already."""
        return objects if isinstance(objects, Distances) else self.distances(objects, progress)

    def distances(self, data: Observations, progress: Progress | None = None) -> Distances:
        n = len(data.labels)
        cells = np.full((n, n), ZERO, dtype=object)
        for i, row in enumerate(self.fitted(data).rows(data)):
            cells[i, :i] = cells[:i, i] = row
            if progress:
                progress((i + 1) ** 2, n**2)
        return Distances(data.labels, cells, self.is_root)
