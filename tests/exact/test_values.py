from decimal import Decimal, localcontext

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from tracer.exact import (
    ZERO,
    Precision,
    Rational,
    decimal_text,
    exact_text,
    rational,
    round_significant,
    short_decimal,
    sqrt,
    to_sympy,
)


def root(top, bottom=1):
    return sqrt(Rational(top, bottom))


P = 100003
sums = st.lists(st.tuples(st.integers(-9, 9), st.integers(1, 50)), min_size=1, max_size=5)


def value_of(terms):
    return sum((multiple * root(radicand) for multiple, radicand in terms), ZERO)


def in_decimals(terms):
    with localcontext(prec=80):
        return round(sum(multiple * Decimal(radicand).sqrt() for multiple, radicand in terms), 60)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (root(2) + root(18), root(32)),
        (root(1, 2) * 2, root(2)),
        (root(2) * root(8), Rational(4)),
        ((1 + root(2)) * (1 + root(2)), 3 + root(8)),
        (root(P**2 * 1000033) + root(P**2 * 1000039), P * root(1000033) + P * root(1000039)),
    ],
)
def test_equal_values_in_different_forms(one, other):
    assert one == other
    assert not one < other
    assert not one > other
    assert (hash(one), float(one)) == (hash(other), float(other))


def test_order_far_beyond_the_enclosure():
    n = 10**80
    assert root(n + 1) + root(n + 3) < 2 * root(n + 2)


@given(sums, sums)
def test_order_agrees_with_eighty_digits(one, other):
    a, b, x, y = value_of(one), value_of(other), in_decimals(one), in_decimals(other)
    assert (a < b, a == b, a > b) == (x < y, x == y, x > y)
    assert float(a) == float(x)


@given(sums)
def test_text_and_sympy_keep_the_value(terms):
    expected = sum(multiple * sympy.sqrt(radicand) for multiple, radicand in terms)
    assert to_sympy(value_of(terms)) == expected
    assert sympy.expand(sympy.sympify(exact_text(value_of(terms))) - expected) == 0


def test_a_radicand_that_sympy_cannot_factor():
    assert float(to_sympy(root(42655**4 + 4))) == pytest.approx(42655**2)


def test_a_long_chain_of_sums_does_not_recurse():
    total = ZERO
    for _ in range(5000):
        total += root(2)
    assert rational(total - 5000 * root(2)) == 0


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (Rational(1005, 1000), 2, "1.01"),
        (Rational(-5, 2), 0, "-3"),
        (Rational(-1, 1000), 2, "0.00"),
        (root(2), 20, "1.41421356237309504880"),
        (root(8) - 2 * root(2) + Rational(1, 8), 2, "0.13"),
    ],
)
def test_halves_round_away_from_zero(value, places, text):
    assert decimal_text(value, places) == text


def test_precision_keeps_three_digits_and_tells_candidates_apart():
    assert [Precision().text(x) for x in (root(2), root(2) / 1000)] == ["1.41", "0.00141"]
    assert Precision().telling_apart(root(2), Rational(14142, 10000)).decimals == 5
    assert round_significant(Rational(999_999), 3) == 1_000_000


def test_what_is_too_long_is_not_written():
    assert short_decimal(Rational(4489, 100)) == "44.89"
    assert short_decimal(Rational(1, 3)) is None
    assert exact_text(Rational(10**5000 + 1, 3)) is None
    assert exact_text(sum(map(root, range(1000, 1400)), ZERO)) is None
