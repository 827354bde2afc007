"""Floating-point results on a page, where 0.5 should stand as it is and 0.333… should get its ≈."""

from collections.abc import Callable, Sequence
from typing import Any

from tracer.analysis import Analysis
from tracer.data.records import Cells
from tracer.exact import Precision, Rational, Value
from tracer.render.grids import Cell, as_value, cell
from tracer.render.maths import ELLIPSIS, Term

MOST_TERMS = 8


def precision_of(analysis: Analysis | None) -> Precision:
    return Precision.of(analysis.options.digits if analysis else None)


def level(precision: Precision) -> Precision:
    """For a table of numbers of about size 1, which reads best with as many decimals in each."""
    return Precision(max(precision.decimals, precision.significant), 0)


def number(value: Any) -> Value:
    """An exact value as it is. A float is a short decimal if only rounding error says otherwise."""
    if not isinstance(value, float):
        return as_value(value)
    short = float(f"{value:.7g}")
    if abs(value - short) <= 1e-13 * abs(value):
        return as_value(short)
    # Its own binary fraction is too long to be written exactly, so it will be rounded.
    return Rational(*value.as_integer_ratio())


def number_cell(value: Any, precision: Precision, mark: str = "") -> Cell:
    """A dash where there is no value."""
    if value is None or value != value:
        return Cell("—", mark=mark)
    return cell(number(value), precision, exact_form=False, mark=mark)


def abridged(items: Sequence[Any] | Cells, term: Callable[[Any], Term]) -> list[Term]:
    """A term for each item or, of many, for the first three and the last."""
    if len(items) <= MOST_TERMS:
        return [term(item) for item in items]
    return [*map(term, items[:3]), ELLIPSIS, term(items[-1])]
