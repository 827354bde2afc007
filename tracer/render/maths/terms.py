"""Formulas as MathML, built with Python's own operators.

`(numeral(1) + numeral(1)) * x` is written exactly so, with nothing simplified or reordered.
A term also knows the value of what it shows and whether that was rounded, which is how an equation
can put `=` only where it is true.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import reduce
from operator import add, mul, sub, truediv
from typing import Any

from markupsafe import Markup
from numpy.typing import NDArray

from tracer.exact import Value, rational, sqrt


class Binding(IntEnum):
    """How tightly a term holds together, which decides where it needs brackets."""

    SUM = 0  # and anything that starts with a minus
    PRODUCT = 1
    STACK = 2  # a fraction, a power or a root
    ATOM = 3


@dataclass(frozen=True)
class Term:
    # Browsers do not break lines inside <math>, so each piece becomes a <math> of its own.
    # A piece that is Markup stays HTML: that is how users' labels get to wrap.
    pieces: tuple[str, ...]
    binding: Binding = Binding.ATOM
    value: Value | None = None  # None if it holds a symbol
    rounded: bool = False
    ratio: "tuple[Term, Term] | None" = None  # of a fraction
    negated: "Term | None" = None  # of a negative

    @property
    def row(self) -> str:
        """The term as one MathML element."""
        return f"<mrow>{''.join(self.pieces)}</mrow>"

    def __html__(self) -> Markup:
        return Markup(
            "<wbr>".join(p if isinstance(p, Markup) else f"<math>{p}</math>" for p in self.pieces)
        )

    def __add__(self, other: "Term") -> "Term":
        return self._infix("+", add, other)

    def __sub__(self, other: "Term") -> "Term":
        return self._infix("−", sub, other)

    def __mul__(self, other: "Term") -> "Term":
        left, right = self.held(Binding.PRODUCT), other.held(Binding.PRODUCT)
        sign = "" if right.value is None else operator("×")
        pieces = (*left.pieces[:-1], left.pieces[-1] + sign + right.pieces[0], *right.pieces[1:])
        return derived(pieces, Binding.PRODUCT, mul, self, other)

    def __truediv__(self, other: "Term") -> "Term":
        pieces = (f"<mfrac>{self.row}{other.row}</mfrac>",)
        return replace(derived(pieces, Binding.STACK, truediv, self, other), ratio=(self, other))

    def __pow__(self, exponent: int) -> "Term":
        pieces = (f"<msup>{self.held(Binding.ATOM).row}<mn>{exponent}</mn></msup>",)
        return derived(pieces, Binding.STACK, lambda x: reduce(mul, [x] * exponent), self)

    def __neg__(self) -> "Term":
        first, *rest = self.held(Binding.PRODUCT).pieces
        pieces = (f'<mo form="prefix">−</mo>{first}', *rest)
        return replace(derived(pieces, Binding.SUM, lambda x: -x, self), negated=self)

    def __abs__(self) -> "Term":
        return derived(fenced(self.pieces, "|", "|"), Binding.ATOM, abs, self)

    def held(self, binding: Binding) -> "Term":
        """In brackets, unless it already holds together that tightly."""
        if self.binding >= binding:
            return self
        return Term(fenced(self.pieces), Binding.ATOM, self.value, self.rounded)

    def _infix(self, sign: str, compute: Callable[..., Any], other: "Term") -> "Term":
        first, *rest = other.held(Binding.PRODUCT).pieces
        pieces = (*self.pieces, operator(sign) + first, *rest)
        return derived(pieces, Binding.SUM, compute, self, other)


def derived(
    pieces: tuple[str, ...], binding: Binding, compute: Callable[..., Any], *operands: Term
) -> Term:
    values = [operand.value for operand in operands]
    value = None if any(v is None for v in values) else compute(*values)
    return Term(pieces, binding, value, any(operand.rounded for operand in operands))


def operator(sign: str) -> str:
    return f'<mo form="infix">{sign}</mo>'  # even at the start of a piece


def fenced(pieces: Sequence[str], opening: str = "(", closing: str = ")") -> tuple[str, ...]:
    """Brackets round the pieces. A few pieces stay on one line, and the brackets grow with them."""
    inside = "".join(pieces)
    together = len(pieces) <= 3 and len(inside) < 600
    grows = "" if together and "<mfrac" in inside else ' stretchy="false"'
    before = f'<mo form="prefix"{grows}>{opening}</mo>'
    after = f'<mo form="postfix"{grows}>{closing}</mo>'
    if together or len(pieces) == 1:
        return (f"<mrow>{before}{inside}{after}</mrow>",)
    return (before + pieces[0], *pieces[1:-1], pieces[-1] + after)


def total(terms: Iterable[Term]) -> Term:
    return reduce(add, terms)


def signed_total(terms: Iterable[Term]) -> Term:
    """A sum in which adding −b is written as subtracting b."""
    return reduce(lambda left, term: left - term.negated if term.negated else left + term, terms)


def root(term: Term) -> Term:
    def value(square: Value) -> Value | None:
        number = rational(square)
        return None if number is None else sqrt(number)

    return derived((f"<msqrt>{term.row}</msqrt>",), Binding.STACK, value, term)


def slash(top: Term, bottom: Term) -> Term:
    """A fraction on one line."""
    sign = '<mo lspace="0" rspace="0" stretchy="false">/</mo>'
    pieces = (top.held(Binding.PRODUCT).row + sign + bottom.held(Binding.STACK).row,)
    return derived(pieces, Binding.PRODUCT, truediv, top, bottom)


def listed(terms: Sequence[Term], opening: str = "(", closing: str = ")") -> Term:
    """(a, b, c): a point or a set, which has no single value."""
    pieces = [f"{term.row}<mo>,</mo>" for term in terms[:-1]] + [terms[-1].row]
    rounded = any(term.rounded for term in terms)
    return Term(fenced(pieces, opening, closing), rounded=rounded)


def extreme(choose: Callable[..., Any], terms: Sequence[Term]) -> Term:
    """min{a, b} or max{a, b}, by Python's function of that name."""
    first, *rest = listed(terms, "{", "}").pieces
    pieces = (f"<mi>{choose.__name__}</mi>{first}", *rest)
    return derived(pieces, Binding.STACK, lambda *values: choose(values), *terms)


ELLIPSIS = Term(("<mi>⋯</mi>",))
MOST_TERMS = 12


def abridged(items: Sequence[Any] | NDArray[Any], term: Callable[[Any], Term]) -> list[Term]:
    """A term for each item or, of many, for the first three and the last."""
    if len(items) <= MOST_TERMS:
        return [term(item) for item in items]
    return [*map(term, items[:3]), ELLIPSIS, term(items[-1])]
