"""The data that reading hands to preparing, and preparing to clustering.

Cells are numpy arrays, so that one piece of code serves both paths. On the exact path their dtype
is `object` and they hold exact values, with None for a missing one. On the floating-point path
they are float64, with NaN for a missing one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tracer.exact import Rational, Value, sqrt
from tracer.exact.lattice import Lattice, lattice
from tracer.wording import Message

Cells = NDArray[Any]
Floats = NDArray[np.float64]

MOST_EXACT_OBJECTS = 300


@dataclass(frozen=True, eq=False)
class Observations:
    """A row an object, a column a variable.

    With divisors, D² = Σ (x − y)² / divisor. That keeps standardising exact, where z-scores would
    hold roots. Only squared metrics on the exact path have them; elsewhere the cells are scaled.
    """

    labels: tuple[str, ...]
    variables: tuple[str, ...]
    cells: Cells
    divisors: tuple[Rational, ...] | None = None
    nominal: tuple[range, ...] = ()  # the indicator columns of each nominal variable; they are last

    @property
    def exact(self) -> bool:
        return bool(self.cells.dtype == object)

    @cached_property
    def lattice(self) -> Lattice:
        """Exact cells in whole numbers."""
        return lattice(self.cells)

    @property
    def minima(self) -> Cells:
        return self.lattice.origins if self.exact else np.asarray(self.cells.min(axis=0))

    @property
    def ranges(self) -> Cells:
        if self.exact:
            return np.asarray(self.lattice.counts.max(axis=0) * self.lattice.steps)
        return np.asarray(np.ptp(self.cells, axis=0))

    def points(self) -> NDArray[np.float64]:
        """Floats whose plain Euclidean distances are the distances of these observations."""
        points = self.cells.astype(np.float64, copy=False)
        return points / np.sqrt([float(d) for d in self.divisors]) if self.divisors else points


class Similarities(NamedTuple):
    """A full symmetric matrix as it was given, from which D = 1 − s."""

    cells: Cells
    places: int  # the decimals that they were all written with, as 0.50 beside 0.25


@dataclass(frozen=True, eq=False)
class Distances:
    """A full symmetric matrix with a zero diagonal: of D or, if `squared`, of D²."""

    labels: tuple[str, ...]
    cells: Cells
    squared: bool = False
    similarities: Similarities | None = None

    @cached_property
    def floats(self) -> Floats:
        """The matrix of D."""
        cells = self.cells.astype(np.float64, copy=False)
        return np.sqrt(cells) if self.squared else cells

    def distance(self, a: int, b: int) -> Value:
        entry: Rational = self.cells[a, b]
        return sqrt(entry) if self.squared else entry

    def square(self, a: int, b: int) -> Value:
        entry: Value = self.cells[a, b]
        return entry if self.squared else entry * entry


Objects = Observations | Distances


class Preparation:
    """The record of one thing done to the data. `templates/prepare/KIND.html` explains it."""

    kind: ClassVar[str]

    @property
    def asked(self) -> Message | None:
        """The sentence with which a question asks for it, if it changes the distances."""
        return None


@dataclass(frozen=True, eq=False)
class Dataset:
    """The objects of one hierarchy, and how they came to be."""

    objects: Objects  # as they are now
    given: Objects  # as they were read and reshaped, before imputing, coding and standardising
    reading: Message  # one line on how the input was read
    steps: tuple[Preparation, ...] = ()
    notes: tuple[Message, ...] = ()
    by: Mapping[str, str] = field(default_factory=dict)  # this group's level of each --by column
    # Columns with a role, one entry an object:
    categories: Mapping[str, tuple[str | None, ...]] = field(default_factory=dict)  # as written
    order_values: Cells | None = None  # of --order-by
    # For stacked data, one entry a variable: its level of each --attribute-id column.
    attributes: tuple[tuple[str, ...], ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.objects.labels

    @property
    def group_name(self) -> str:
        """Its level of each `--by` column."""
        return ", ".join(f"{column} = {level}" for column, level in self.by.items())

    @property
    def table(self) -> Observations | None:
        """The objects, unless they are given as a matrix."""
        return self.objects if isinstance(self.objects, Observations) else None

    @property
    def asked(self) -> list[Message]:
        """What a question has to say of the preparation."""
        return [step.asked for step in self.steps if step.asked]

    @property
    def exact(self) -> bool:
        return bool(self.objects.cells.dtype == object)
