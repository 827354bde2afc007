"""Spatial measures: what a pattern on a grid looks like, where its single cells are too noisy.

An object is a wafer, and a variable a die at (x, y). Each component turns the values into a few new
variables. To add one, add a function to COMPONENTS and its wording to `prepare.toml`.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from tracer.dataset import Cells, Dataset, Floats, Observations, Preparation
from tracer.engine.tree import Indices
from tracer.errors import InputError, Place
from tracer.exact import ONE, Rational, parse_number, rational
from tracer.options import Options
from tracer.prepare.numbers import denoised, floats, like
from tracer.prepare.step import after, table_of
from tracer.wording import Message

SECTORS = 12
RINGS = 5
STREAK_ANGLES = 18
MOST_ACROSS = 1000  # dies along a side

Measures = dict[str, tuple[Floats, int]]  # a name: each wafer's sum, and the dies to divide it by


@dataclass(frozen=True, eq=False)
class Wafer:
    """Each die's column and row, counted from 0 in steps of the least gap between coordinates."""

    x: Indices
    y: Indices

    @classmethod
    def of(cls, attributes: tuple[tuple[str, ...], ...]) -> "Wafer | None":
        """None unless the attributes are two numbers, on a grid of a size that can be drawn."""
        if not attributes or len(attributes[0]) != 2:
            return None
        try:
            axes = [_steps(levels) for levels in zip(*attributes, strict=True)]
        except ValueError:
            return None
        if max(axis.max() for axis in axes) >= MOST_ACROSS:
            return None
        return cls(*(axis.astype(np.intp) for axis in axes))

    def about_centre(self) -> tuple[Floats, Floats]:
        return self.x - self.x.max() / 2, self.y - self.y.max() / 2


@dataclass(frozen=True, eq=False)
class Component:
    name: str
    weight: Rational
    measures: Observations  # before the weight multiplies them
    dies: tuple[int, ...] = ()  # what each measure's sum was divided by


@dataclass(frozen=True, eq=False)
class Spatial(Preparation):
    kind: ClassVar[str] = "spatial"

    before: Observations
    grid: Wafer
    shot: tuple[int, int] | None
    components: tuple[Component, ...]

    asked = Message("prepare.asked.spatial")


@dataclass(frozen=True, eq=False)
class Wafers:
    values: Floats
    grid: Wafer
    shot: tuple[int, int] | None

    def means(self, groups: Indices, name: Callable[[int], str]) -> Measures:
        """The mean over each group of dies. A die in group −1 is in none."""
        found, counts = np.unique(groups[groups >= 0], return_counts=True)
        return {
            name(group): (self.values[:, groups == group].sum(axis=1), count)
            for group, count in zip(found.tolist(), counts.tolist(), strict=True)
        }

    @cached_property
    def hough(self) -> tuple[dict[int, tuple[Indices, Floats]], int]:
        """Sums along the lines x cos θ + y sin θ = ρ, each one die wide.

        For each θ in degrees, the offsets ρ and each wafer's sums; then the longest line's length.
        """
        x, y = self.grid.about_centre()
        lines, longest = {}, 0
        for degrees in range(0, 180, 180 // STREAK_ANGLES):
            angle = np.radians(degrees)
            offsets = _floor(x * np.cos(angle) + y * np.sin(angle) + 0.5)
            found, lengths = np.unique(offsets, return_counts=True)
            lines[degrees] = found, self.values @ (offsets[:, None] == found)
            longest = max(longest, int(lengths.max()))
        return lines, longest


def sectors(grid: Wafer) -> Indices:
    """Counted anticlockwise from the x axis; −1 for a die at the very centre."""
    x, y = grid.about_centre()
    sector = _floor(np.arctan2(y, x) / (2 * np.pi) * SECTORS) % SECTORS
    return np.where((x == 0) & (y == 0), -1, sector)


def rings(grid: Wafer) -> Indices:
    """Of equal width, counted from the centre."""
    radii = np.hypot(*grid.about_centre())
    return np.minimum(_floor(radii / (radii.max() or 1) * RINGS), RINGS - 1)


def _angle(wafers: Wafers) -> Measures:
    width = 360 // SECTORS
    return wafers.means(sectors(wafers.grid), lambda s: f"{s * width}°–{(s + 1) * width}°")


def _radius(wafers: Wafers) -> Measures:
    return wafers.means(rings(wafers.grid), lambda ring: f"r={ring + 1}")


def _streak_angle(wafers: Wafers) -> Measures:
    lines, longest = wafers.hough
    return {f"θ={degrees}°": (sums.max(axis=1), longest) for degrees, (_, sums) in lines.items()}


def _streak_position(wafers: Wafers) -> Measures:
    lines, longest = wafers.hough
    maxima: dict[int, Floats] = {}
    for offsets, sums in lines.values():
        for offset, column in zip(offsets.tolist(), sums.T, strict=True):
            maxima[offset] = np.maximum(maxima.get(offset, column), column)
    return {f"ρ={rho}".replace("-", "−"): (maxima[rho], longest) for rho in sorted(maxima)}


def _by_place(wafers: Wafers, x: Indices, y: Indices) -> Measures:
    return wafers.means(
        x * MOST_ACROSS + y, lambda g: f"({g // MOST_ACROSS + 1}, {g % MOST_ACROSS + 1})"
    )


def _shot(wafers: Wafers) -> Measures:
    assert wafers.shot
    return _by_place(wafers, wafers.grid.x // wafers.shot[0], wafers.grid.y // wafers.shot[1])


def _shot_position(wafers: Wafers) -> Measures:
    assert wafers.shot
    return _by_place(wafers, wafers.grid.x % wafers.shot[0], wafers.grid.y % wafers.shot[1])


COMPONENTS: dict[str, Callable[[Wafers], Measures] | None] = {
    "attributes": None,  # the values themselves
    "angle": _angle,
    "radius": _radius,
    "streak-angle": _streak_angle,
    "streak-position": _streak_position,
    "shot": _shot,
    "shot-position": _shot_position,
}


def add_spatial_measures(dataset: Dataset, options: Options) -> Dataset:
    weights = _weights(options.spatial)
    shot = _shot_size(options, needed=bool({"shot", "shot-position"} & weights.keys()))
    table, grid = table_of(dataset), Wafer.of(dataset.attributes)
    if grid is None or len(table.variables) < 2:
        raise InputError("prepare.error.not-a-grid", Place("--attribute-id"), most=MOST_ACROSS)

    wafers = Wafers(floats(table.cells), grid, shot)
    components = [_component(name, weight, wafers, table) for name, weight in weights.items()]
    variables = [f"{c.name} {name}" for c in components for name in c.measures.variables]
    cells = np.column_stack([_weighted(c.measures.cells, c.weight) for c in components])
    step = Spatial(table, grid, shot, tuple(components))
    return after(dataset, step, Observations(table.labels, tuple(variables), cells))


def _component(name: str, weight: Rational, wafers: Wafers, table: Observations) -> Component:
    if (measure := COMPONENTS[name]) is None:
        return Component(name, weight, table)
    measures = measure(wafers)
    sums, dies = zip(*measures.values(), strict=True)
    values = denoised(np.column_stack(sums) / dies, np.abs(wafers.values).max())
    cells = like(table.cells, values)
    return Component(name, weight, Observations(table.labels, tuple(measures), cells), dies)


def _weighted(cells: Cells, weight: Rational) -> Cells:
    factor = np.array(weight, dtype=object).astype(cells.dtype)
    return cells if weight == 1 else cells * factor


def _weights(items: tuple[str, ...]) -> dict[str, Rational]:
    place, weights = Place("--spatial"), {}
    for item in items:
        given, equals, text = unicodedata.normalize("NFKC", item).partition("=")
        name = given.strip().lower().replace("_", "-")
        if name not in COMPONENTS:
            names = ", ".join(COMPONENTS)
            raise InputError("options.error.choice", place, given=given, names=names)
        try:
            weight = rational(parse_number(text.strip())) if equals else ONE
        except ValueError:
            weight = None
        if weight is None or weight < 0 or name in weights:
            raise InputError("prepare.error.weight", place, given=item)
        weights[name] = weight
    if not any(weights.values()):
        raise InputError("prepare.error.no-weight", place)
    return {name: weights[name] for name in COMPONENTS if weights.get(name)}


def _shot_size(options: Options, needed: bool) -> tuple[int, int] | None:
    place = Place("--shot-size")
    if not needed:
        if options.shot_size:
            raise InputError("prepare.error.needs-shot", place)
        return None
    text = unicodedata.normalize("NFKC", options.shot_size or "")
    if not (size := re.fullmatch(r"([1-9]\d{0,3})\s*[xX×*]\s*([1-9]\d{0,3})", text)):
        raise InputError("prepare.error.shot-size", place)
    return int(size[1]), int(size[2])


def _steps(levels: tuple[str, ...]) -> Floats:
    numbers = {level: float(parse_number(level)) for level in set(levels)}
    coordinates = np.array([numbers[level] for level in levels])
    gaps = np.diff(np.unique(coordinates))
    return np.asarray(
        np.round((coordinates - coordinates.min()) / (gaps.min() if gaps.size else 1))
    )


def _floor(values: Floats) -> Indices:
    """A die on a boundary must not change sides with the last bit of a sine."""
    return np.floor(values.round(9)).astype(np.intp)
