"""Exact values, their order, rounding and written form. Imports nothing else of ours."""

from tracer.exact.parsing import parse_number
from tracer.exact.rounding import Precision, decimal_text, round_significant, round_to
from tracer.exact.values import (
    ONE,
    ZERO,
    Rational,
    RootSum,
    Value,
    approximate,
    float_above,
    float_below,
    rational,
    sqrt,
    weighted_sum,
)
from tracer.exact.written import (
    board_decimal,
    decimal,
    exact_text,
    plain_text,
    short_decimal,
    short_terms,
    to_sympy,
)

__all__ = [
    "ONE",
    "ZERO",
    "Precision",
    "Rational",
    "RootSum",
    "Value",
    "approximate",
    "board_decimal",
    "decimal",
    "decimal_text",
    "exact_text",
    "float_above",
    "float_below",
    "parse_number",
    "plain_text",
    "rational",
    "round_significant",
    "round_to",
    "short_decimal",
    "short_terms",
    "sqrt",
    "to_sympy",
    "weighted_sum",
]
