"""The nodes of a formula, built with Python's own operators.

Nothing is simplified or reordered, so a formula prints as it was built. Its value is exact:

>>> print(((Operand(1) + Operand(2)) ** 2 / 4).value)
9/4
>>> (Notation("x") + 1).value is None
True
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from functools import reduce
from operator import mul
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tracer.exact import (
    ONE,
    Rational,
    RootSum,
    Value,
    approximate,
    decimal,
    rational,
    sqrt,
    weighted_sum,
)
from tracer.exact.kept import fractional_power
from tracer.formula.notation import phrases

MOST_TERMS = 12  # that are written out in a row


class Binding(IntEnum):
    """How tightly a formula holds together, which decides where it needs brackets."""

    SUM = 0  # and anything that starts with a minus
    PRODUCT = 1
    STACK = 2  # a fraction, a power or a root
    ATOM = 3


class Formula:
    """A node. On the right of an operator, a plain `int` stands for its digits."""

    parts: tuple[Formula, ...] = ()
    is_rounded = False  # whether any number in it is
    is_numeric = False  # whether it is made of numbers alone

    @property
    def binding(self) -> Binding:
        return Binding.ATOM

    @property
    def value(self) -> Value | None:
        """What it comes to as it is written; None for symbols, ⋯, 1/0 or a root inside a root."""
        return None

    def evaluated(self) -> Value:
        """The value, for a caller that knows there is one."""
        value = self.value
        assert value is not None, f"no exact value: {self!r}"
        return value

    def leaves(self) -> Iterator[Formula]:
        yield self

    def with_operands(self, write: Callable[[Operand], Formula]) -> Formula:
        """The same formula, with each operand replaced."""
        return self

    def __add__(self, other: Formula | int) -> Formula:
        return Sum(self, _node(other))

    def __sub__(self, other: Formula | int) -> Formula:
        return Sum(self, Subtracted(_node(other)))

    def __mul__(self, other: Formula | int) -> Formula:
        return Product(self, _node(other))

    def __truediv__(self, other: Formula | int) -> Formula:
        return Fraction(self, _node(other))

    def __pow__(self, exponent: int) -> Formula:
        if not isinstance(exponent, int) or exponent < 1:
            raise TypeError(f"an exponent must be a positive int, not {exponent!r}")
        return Power(self, _node(exponent))

    def __neg__(self) -> Formula:
        return Negative(self)

    def __abs__(self) -> Formula:
        return Absolute(self)


# Leaves


@dataclass(frozen=True)
class Number(Formula):
    """Digits, as they are printed. A negative number is a `Negative` of one."""

    text: str
    number: Rational = field(compare=False)  # the text settles it
    is_rounded: bool = False

    is_numeric = True

    @property
    def value(self) -> Value:
        return self.number


@dataclass(frozen=True)
class Operand(Formula):
    """A value in a formula, with no digits yet: `worked` or `written_out` gives it those."""

    number: Value | float
    places: int = 0  # of its column in the data, so that 51.0 stands beside 45.5

    is_numeric = True

    @property
    def value(self) -> Value:
        return as_value(self.number)

    def with_operands(self, write: Callable[[Operand], Formula]) -> Formula:
        return write(self)

    def __hash__(self) -> int:
        """By the nearest float: the value's own hash would write a long sum of roots out."""
        return hash(approximate(self.value))


@dataclass(frozen=True)
class Notation(Formula):
    """Symbols, in the notation of `tracer.formula.notation`: `d_{ward}`."""

    text: str

    @property
    def binding(self) -> Binding:
        return Binding.SUM if len(phrases(self.text)) > 1 else Binding.ATOM


@dataclass(frozen=True)
class Label(Formula):
    """A user's name for an object. Every printer keeps it as text."""

    text: str


@dataclass(frozen=True)
class Omitted(Formula):
    """The ⋯ that stands for terms left out."""


# Nodes with parts


class Compound(Formula):
    """A node that is nothing but its kind and its parts."""

    __match_args__ = ("parts",)
    holds: ClassVar[Binding] = Binding.ATOM
    _value: Value | None = None

    def __init__(self, *parts: Formula) -> None:
        is_rounded, is_numeric = False, True
        for part in parts:
            is_rounded, is_numeric = is_rounded or part.is_rounded, is_numeric and part.is_numeric
        self.parts, self.is_rounded, self.is_numeric = parts, is_rounded, is_numeric

    def compute(self, *values: Value) -> Value | None:
        """The value, from those of the parts."""
        return None

    @property
    def binding(self) -> Binding:
        return self.holds

    @property
    def value(self) -> Value | None:
        if self._value is None:
            values = []
            for part in self.parts:
                if (value := part.value) is None:
                    return None
                values.append(value)
            self._value = self.compute(*values)
        return self._value

    def leaves(self) -> Iterator[Formula]:
        for part in self.parts:
            yield from part.leaves()

    def with_operands(self, write: Callable[[Operand], Formula]) -> Formula:
        return type(self)(*[part.with_operands(write) for part in self.parts])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.parts == self.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.parts))})"


class Sum(Compound):
    holds = Binding.SUM

    def __init__(self, first: Formula, *rest: Formula) -> None:
        super().__init__(*(first.parts if isinstance(first, Sum) else [first]), *rest)

    def compute(self, *values: Value) -> Value:
        return weighted_sum([ONE] * len(values), values)


class Negative(Compound):
    holds = Binding.SUM

    def compute(self, *values: Value) -> Value:
        return -values[0]


class Subtracted(Negative):
    """A term of a sum that follows a minus: a − b, where a `Negative` would give a + (−b)."""


class Product(Compound):
    holds = Binding.PRODUCT

    def compute(self, *values: Value) -> Value:
        left, right = values
        return right * left if isinstance(right, RootSum) else left * right

    @property
    def needs_sign(self) -> bool:
        """× stands before a number, and after a 1: 2d is usual, but 1d reads as a misprint."""
        left, right = self.parts
        last = left.parts[-1] if isinstance(left, Product) else left
        return right.is_numeric or last == _node(1)


class Multiple(Product):
    """A product with no × in it: 2√2."""


class Fraction(Compound):
    holds = Binding.STACK

    def compute(self, *values: Value) -> Value | None:
        top, bottom = values
        if not isinstance(bottom, RootSum):
            return top / bottom if bottom else None
        square = rational(bottom * bottom)  # a sum of roots has no such reciprocal
        return bottom * top / square if square else None


class Slash(Fraction):
    """A fraction on one line."""

    holds = Binding.PRODUCT


class Power(Compound):
    """A base and a positive exponent. Only under a whole one is the value sure to be exact."""

    holds = Binding.STACK

    def compute(self, *values: Value) -> Value:
        base, exponent = values
        assert isinstance(exponent, Rational)
        if exponent.denominator != 1:
            return fractional_power(base, exponent)
        return reduce(mul, [base] * exponent.numerator)


class Root(Compound):
    holds = Binding.STACK

    def compute(self, *values: Value) -> Value | None:
        square = rational(values[0])  # a root inside a root is not an exact value
        return None if square is None else sqrt(square)


class Absolute(Compound):
    def compute(self, *values: Value) -> Value:
        return -values[0] if values[0] < 0 else values[0]


class Least(Compound):
    holds = Binding.STACK

    def compute(self, *values: Value) -> Value:
        return min(values)


class Greatest(Compound):
    holds = Binding.STACK

    def compute(self, *values: Value) -> Value:
        return max(values)


class Point(Compound):
    """(a, b, c)."""


class Matrix(Compound):
    """Rows of numbers in brackets. Each part is a `Point`."""

    @classmethod
    def of(cls, rows: Iterable[Iterable[Value | float]]) -> Matrix:
        return cls(*(Point(*map(Operand, row)) for row in rows))


class QuadraticForm(Compound):
    """vᵀMv, from a `Point` and a `Matrix`."""

    holds = Binding.PRODUCT

    @property
    def value(self) -> Value | None:
        if not self.is_numeric:
            return None
        point, matrix = self.parts
        v, *rows = ([x.evaluated() for x in row.parts] for row in (point, *matrix.parts))
        value: Value = np.array(v) @ np.array(rows) @ np.array(v)
        return value

    @property
    def factors(self) -> tuple[Formula, Formula, Formula]:
        """As it is written: a row, the matrix and a column."""
        point, matrix = self.parts
        return Matrix(point), matrix, Matrix(*map(Point, point.parts))


class Members(Compound):
    """{A, B}: a cluster, by its labels."""


class Applied(Compound):
    """A symbol and its arguments: d(A, {B, C})."""


class Equation(Compound):
    """Sides in a row. `equations.equation` makes one, and checks it."""

    holds = Binding.SUM

    def signs(self) -> Iterator[tuple[str, Formula]]:
        """Each side after the first, with its sign: ≈ next to a rounded side, and otherwise =."""
        rounded = [side.is_rounded for side in self.parts]
        for i, side in enumerate(self.parts[1:]):
            yield "≈" if rounded[i] or rounded[i + 1] else "=", side


class About(Compound):
    """A rounded number that stands alone in a sentence, where a page writes a word for ≈."""


def total(terms: Iterable[Formula]) -> Formula:
    first, *rest = terms
    return Sum(first, *rest) if rest else first


def signed_total(terms: Iterable[Formula]) -> Formula:
    """A sum in which adding −b is written as subtracting b."""
    first, *rest = terms
    return total([first, *(Subtracted(*t.parts) if isinstance(t, Negative) else t for t in rest)])


def raised(base: Formula, exponent: Rational) -> Formula:
    """To a power that need not be whole."""
    return base if exponent == 1 else Power(base, Number(_text(exponent), exponent))


def root(radicand: Formula, degree: Rational) -> Formula:
    """√x, or x^(1/3)."""
    if degree in (1, 2):
        return radicand if degree == 1 else Root(radicand)
    text = f"1/{_text(degree)}" if decimal(degree) else str(1 / degree)
    return Power(radicand, Number(text, 1 / degree))


def extreme(choose: Callable[..., Any], terms: Iterable[Formula]) -> Formula:
    """min{a, b} or max{a, b}, by Python's function of that name."""
    return Least(*terms) if choose is min else Greatest(*terms)


def abridged(items: Sequence[Any] | NDArray[Any], term: Callable[[Any], Formula]) -> list[Formula]:
    """A term for each item or, of many, for the first three and the last."""
    if len(items) <= MOST_TERMS:
        return [term(item) for item in items]
    return [*map(term, items[:3]), Omitted(), term(items[-1])]


def as_value(number: Value | float) -> Value:
    """An exact value as it is. A float is a short decimal if only rounding error says otherwise."""
    if not isinstance(number, (float, int)):
        return number
    short = f"{number:.9g}"
    if abs(number - float(short)) <= 1e-14 * abs(number):
        return Rational(*Decimal(short).as_integer_ratio())
    # Its own binary fraction is too long to be written exactly, so it will be rounded.
    return Rational(*number.as_integer_ratio())


def _text(number: Rational) -> str:
    return decimal(number) or str(number)


def _node(part: Formula | int) -> Formula:
    return Number(str(part), Rational(part)) if isinstance(part, int) else part
