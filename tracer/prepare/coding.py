"""Ordinal and nominal columns, turned into numbers."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap
from typing import ClassVar

import numpy as np

from tracer.dataset import Dataset, Floats, Observations, Preparation
from tracer.errors import InputError, Place
from tracer.exact import ONE, Rational, parse_number
from tracer.metrics import Metric
from tracer.options import Options
from tracer.prepare.numbers import like
from tracer.prepare.step import after, nominal_columns, table_of
from tracer.wording import Message

MOST_INDICATOR_CELLS = 50_000_000
MOST_LEVELS = 1000

Written = Sequence[str | None]  # a column as it was read


@dataclass(frozen=True)
class Coding:
    column: str
    levels: tuple[str, ...]
    filler: str | None = None  # the level that a nominal column's missing cells were given


@dataclass(frozen=True)
class Ordinal(Preparation):
    kind: ClassVar[str] = "ordinal"

    codings: tuple[Coding, ...]

    @property
    def asked(self) -> Message:
        orders = [
            Message("prepare.asked.order", column=coding.column, order=" < ".join(coding.levels))
            for coding in self.codings
        ]
        return Message("prepare.asked.ordinal", columns=orders)


@dataclass(frozen=True)
class Nominal(Preparation):
    kind: ClassVar[str] = "nominal"

    codings: tuple[Coding, ...]
    metric: Metric  # Euclidean distance stands for its square too

    @property
    def asked(self) -> Message:
        columns = [Message("prepare.asked.column", column=c.column) for c in self.codings]
        return Message("prepare.asked.nominal", columns=columns)


def code_ordinal(dataset: Dataset, options: Options) -> Dataset:
    """Each level becomes its place in the order, from 1, and is continuous from then on."""
    table, codings, columns = table_of(dataset), [], []
    for item in options.ordinal:
        name, _, order = map(str.strip, item.partition("="))
        written = dataset.categories[name]
        levels, places = _places(name, order, written)
        codings.append(Coding(name, levels))
        values = {level: Rational(place) for level, place in places.items()}
        columns.append([None if level is None else values[level] for level in written])
    cells = np.column_stack([table.cells, np.array(columns, dtype=table.cells.dtype).T])
    variables = (*table.variables, *(coding.column for coding in codings))
    return after(dataset, Ordinal(tuple(codings)), Observations(table.labels, variables, cells))


def code_nominal(dataset: Dataset, options: Options) -> Dataset:
    """An indicator for each level, scaled so that a mismatch counts 1 in the metric."""
    if not (names := nominal_columns(dataset, options)):
        return dataset
    if (indicator := options.linkage_metric.indicator) is None:
        metric = options.linkage_metric.title
        raise InputError("prepare.error.nominal-metric", Place("--nominal"), metric=metric)
    table = table_of(dataset)
    codings = [_nominal_coding(name, dataset.categories[name]) for name in names]
    indicators = np.column_stack([_indicators(c, dataset.categories[c.column]) for c in codings])

    indicators *= float(indicator.value)
    divisors = None
    if table.divisors or (indicator.divisor != 1 and dataset.exact):
        own = table.divisors or (ONE,) * len(table.variables)
        divisors = (*own, *[Rational(indicator.divisor)] * indicators.shape[1])
    else:
        indicators /= np.sqrt(indicator.divisor)
    variables = (*table.variables, *(f"{c.column}={level}" for c in codings for level in c.levels))
    cells = np.column_stack([table.cells, like(table.cells, indicators)])
    notes = [
        Message("prepare.note.commonest-level", column=c.column, level=c.filler)
        for c in codings
        if c.filler is not None
    ]
    step = Nominal(tuple(codings), options.linkage_metric.before_squaring)
    edges = accumulate((len(c.levels) for c in codings), initial=len(table.variables))
    nominal = tuple(starmap(range, pairwise(edges)))
    coded = Observations(table.labels, variables, cells, divisors, nominal)
    return after(dataset, step, coded, notes)


def _places(name: str, order: str, written: Written) -> tuple[tuple[str, ...], dict[str, int]]:
    """The levels in order, and the place of each level as it is written in the data."""
    place = Place("--ordinal", column=name)
    found = [level for level in dict.fromkeys(written) if level is not None]
    if not order:
        try:
            numbers = {level: parse_number(level) for level in found}
        except ValueError:
            example = f"{name}={'/'.join(found[:5])}"
            raise InputError("prepare.error.order-needed", place, example=example) from None
        spellings = {number: level for level, number in numbers.items()}
        rank = {number: i for i, number in enumerate(sorted(spellings), start=1)}
        return tuple(map(spellings.__getitem__, rank)), {w: rank[numbers[w]] for w in found}

    levels = tuple(level.strip() for level in order.replace("／", "/").split("/"))
    index = {_folded(level): i for i, level in enumerate(levels, start=1)}
    if len(index) < len(levels) or "" in index:
        raise InputError("prepare.error.order-repeats", place, order=order)
    if unknown := [level for level in found if _folded(level) not in index]:
        raise InputError("prepare.error.unknown-levels", place, levels=unknown, order=order)
    return levels, {level: index[_folded(level)] for level in found}


def _nominal_coding(name: str, written: Written) -> Coding:
    counts = Counter(level for level in written if level is not None)
    if not counts:
        raise InputError("prepare.error.nothing-observed", Place("--nominal"), names=[name])
    most = min(MOST_LEVELS, MOST_INDICATOR_CELLS // len(written))
    if len(counts) > most:
        place = Place("--nominal", column=name)
        raise InputError("prepare.error.many-levels", place, count=f"{len(counts):,}", most=most)
    return Coding(name, tuple(counts), counts.most_common(1)[0][0] if None in written else None)


def _indicators(coding: Coding, written: Written) -> Floats:
    index: dict[str | None, int] = {level: i for i, level in enumerate(coding.levels)}
    codes = [index[coding.filler if level is None else level] for level in written]
    return np.eye(len(coding.levels))[codes]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
