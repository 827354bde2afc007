"""Sums of square roots, written out: (m₁√r₁ + m₂√r₂ + …) / denominator, all in integers.

Nothing is ever factored. Two radicands are alike when their product is a perfect square, and roots
that are not alike are independent over the rationals. So once like roots are collected, a sum is
zero only if it is empty, and rational only if its one radicand is 1.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt, lcm
from typing import NamedTuple

Radicand = tuple[int, int]  # a positive fraction in lowest terms; tuples hash faster than rationals
UNIT: Radicand = (1, 1)


class Radicals(NamedTuple):
    multiples: dict[Radicand, int]
    denominator: int = 1

    def enclosure(self, bits: int) -> tuple[int, int]:
        """Integers that the sum times 2**bits lies between."""
        low = high = 0
        for (top, bottom), multiple in self.multiples.items():
            root = isqrt((top << 2 * bits) // bottom)
            low += multiple * (root + (multiple < 0))
            high += multiple * (root + (multiple > 0))
        return low // self.denominator, -(-high // self.denominator)

    def longer_than(self, characters: int) -> bool:
        """Whether the sum is sure to take more characters than that to write."""
        bits = sum(top.bit_length() + bottom.bit_length() for top, bottom in self.multiples)
        return bits // 4 + len(self.multiples) * len("sqrt()") > characters

    def collected(self) -> list[tuple[Fraction, Radicand]]:
        """The same sum with like roots collected, each class under its smallest radicand."""
        classes: dict[tuple[int, ...], dict[Radicand, Fraction]] = defaultdict(dict)
        for radicand in sorted(self.multiples, key=lambda r: (r[1], r[0])):
            alike = classes[_signature(radicand)]
            for leader in alike:
                if factor := _root_of_ratio(radicand, leader):
                    alike[leader] += factor * self.multiples[radicand]
                    break
            else:
                alike[radicand] = Fraction(self.multiples[radicand])
        return [
            (multiple / self.denominator, leader)
            for alike in classes.values()
            for leader, multiple in alike.items()
            if multiple
        ]


def add(parts: Iterable[tuple[int, int, Radicals]]) -> Radicals:
    """The sum of numerator/denominator × radicals over the parts."""
    scaled = [(top, bottom * part.denominator, part) for top, bottom, part in parts]
    denominator = lcm(*(bottom for _, bottom, _ in scaled))
    total: dict[Radicand, int] = defaultdict(int)
    for top, bottom, part in scaled:
        factor = top * (denominator // bottom)
        for radicand, multiple in part.multiples.items():
            total[radicand] += factor * multiple
    common = gcd(denominator, *total.values())
    return Radicals({r: m // common for r, m in total.items() if m}, denominator // common)


def multiply(left: Radicals, right: Radicals) -> Radicals:
    return add(
        (m * n, left.denominator * right.denominator, root(a * c, b * d))
        for (a, b), m in left.multiples.items()
        for (c, d), n in right.multiples.items()
    )


def root(top: int, bottom: int) -> Radicals:
    """√(top/bottom), which is filed under the radicand 1 if it is rational."""
    common = gcd(top, bottom)
    top, bottom = top // common, bottom // common
    if (above := isqrt(top)) ** 2 == top and (below := isqrt(bottom)) ** 2 == bottom:
        return Radicals({UNIT: above}, below)
    return Radicals({(top, bottom): 1})


def without_small_squares(number: int) -> tuple[int, int]:
    """(2, 3) for 12, since √12 = 2√3."""
    outside = 1
    for factor in range(2, min(100, isqrt(number)) + 1):
        while number % (factor * factor) == 0:
            number, outside = number // (factor * factor), outside * factor
    return outside, number


def _root_of_ratio(radicand: Radicand, leader: Radicand) -> Fraction | None:
    ratio = root(radicand[0] * leader[1], radicand[1] * leader[0])
    return Fraction(ratio.multiples[UNIT], ratio.denominator) if UNIT in ratio.multiples else None


@lru_cache(maxsize=1 << 16)
def _signature(radicand: Radicand) -> tuple[int, ...]:
    """Legendre symbols, which like radicands share: they spare us trying every pair."""
    number = radicand[0] * radicand[1]
    symbols = []
    for prime in (3, 5, 7, 11, 13, 17, 19, 23, 29, 31):
        while number % prime**2 == 0:
            number //= prime**2
        symbols.append(pow(number, prime // 2, prime))
    return tuple(symbols)
