"""What a sheet gives the student to start from, so that it can be worked from the sheet alone.

That is the data, with an instruction if they are to be standardised. Preparation that cannot be
done by hand, such as imputing, is done for the student, who then starts from the distances.

The result is a problem of its own, which holds just what the sheet states. The sheet, the key, the
problem file and the marking all start from it, so they cannot disagree.
"""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tracer.dataset import Dataset, Distances, Objects, Observations, Preparation
from tracer.errors import InputError, Place
from tracer.exact import Precision, Value, decimal_text, rational, round_to, short_decimal
from tracer.options import Options, declared
from tracer.pipeline.hierarchical import cluster
from tracer.pipeline.programs import for_a_sheet
from tracer.prepare import prepare
from tracer.prepare.standardizing import Standardized
from tracer.reading.apostrophes import guarded
from tracer.reading.problem import Content, Problem, varied
from tracer.reading.reading import read
from tracer.reading.setting import PREPARATIONS, Origin, number_text
from tracer.results.hierarchy import Hierarchy

FEWEST_OBJECTS, MOST_OBJECTS, MOST_VARIABLES = 3, 12, 12
MOST_DIGITS = 7  # of a number that a student is to compute with
MOST_SHOWN_VARIABLES = 16  # of a table that is printed only for information
MEASURING = ("metric", "power", "covariance")  # options that printed distances have spent
LABELS = "(object)"  # heads the labels in a problem file, where they could be taken for data


@dataclass(frozen=True, eq=False)
class Printed:
    hierarchy: Hierarchy  # of exactly the numbers that the sheet prints
    original: Dataset
    origin: Origin

    @property
    def measured(self) -> bool:
        return self.origin.measured

    @property
    def standardized(self) -> bool:
        """Whether the student is to standardise first."""
        return self.hierarchy.options.standardize != "none"


def as_printed(hierarchy: Hierarchy) -> Printed:
    hierarchy = hierarchy.with_options(two_way=False)  # a sheet clusters only the objects
    dataset, setting = hierarchy.dataset, hierarchy.problem.setting
    refuse_unfit(hierarchy.problem, dataset)
    measured = not by_hand(dataset)
    stored = setting is not None and setting.origin.measured  # so never rounded a second time
    distances = _printed_distances(hierarchy) if measured and not stored else None
    problem, printed = _restated(hierarchy, distances)
    origin = _origin(hierarchy, measured)
    if setting and problem.data.data.strip() == hierarchy.problem.data.data.strip():  # set before
        origin = setting.origin
    if len(origin.order) == len(printed.labels):
        printed = replace(printed, order_values=np.array(origin.order, dtype=object))
    return Printed(cluster(problem, printed), dataset, origin)


def by_hand(dataset: Dataset) -> bool:
    """Whether a student can work from the data themselves."""
    match _changes(dataset):
        case []:
            return _can_be_printed(dataset)
        case [Standardized(robust=False) as step]:
            return _can_be_printed(dataset) and _stays_exact(step)
    return False


def refuse_unfit(problem: Problem, dataset: Dataset) -> None:
    n, place = len(dataset.labels), Place(problem.name)
    if not FEWEST_OBJECTS <= n <= MOST_OBJECTS:
        raise InputError(
            "worksheet.error.size", place, n=f"{n:,}", least=FEWEST_OBJECTS, most=MOST_OBJECTS
        )
    if not dataset.exact:
        raise InputError("worksheet.error.floating", place, method=problem.options.method)
    if problem.options.history:  # its choices at the ties could not be told without the answer
        raise InputError("worksheet.error.history", place)


def data_text(objects: Objects, corner: str = "") -> bytes:
    """The `data` of a problem file."""
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [[corner, *map(guarded, _header(objects))]]
        + [[guarded(label), *numbers] for label, *numbers in _rows(objects)]
    )
    return file.getvalue().encode()


def _header(objects: Objects) -> tuple[str, ...]:
    return objects.labels if isinstance(objects, Distances) else objects.variables


def _rows(objects: Objects) -> list[tuple[str, ...]]:
    similarities = objects.similarities if isinstance(objects, Distances) else None
    cells, places = similarities or (objects.cells, 0)

    def text(value: Value) -> str:
        is_padded = places and round_to(value, places) == value  # 0.50 beside 0.25
        return decimal_text(value, places) if is_padded else number_text(value)

    return [(label, *map(text, row)) for label, row in zip(objects.labels, cells, strict=True)]


def _same(one: Objects, other: Objects) -> bool:
    return (_header(one), _rows(one)) == (_header(other), _rows(other))


def _changes(dataset: Dataset) -> list[Preparation]:
    """What was done to the table after it had its shape, and alters the distances."""
    return [step for step in dataset.steps if step.kind in PREPARATIONS]


def _origin(hierarchy: Hierarchy, measured: bool) -> Origin:
    dataset, given = hierarchy.dataset, hierarchy.dataset.given
    order = () if dataset.order_values is None else np.argsort(hierarchy.tree.order).tolist()
    prepared = tuple(step.kind for step in _changes(dataset)) if measured else ()
    origin = Origin(dataset.by, tuple(order), measured, prepared)
    if not prepared or len(_header(given)) > MOST_SHOWN_VARIABLES:
        return origin
    words = {name: tuple(x or "" for x in levels) for name, levels in dataset.categories.items()}
    return replace(origin, table=(("", *_header(given)), *_rows(given)), categories=words)


def _restated(hierarchy: Hierarchy, distances: Distances | None) -> tuple[Problem, Dataset]:
    """The problem on the printed numbers alone: the distances, or else the data as given."""
    own, objects = for_a_sheet(hierarchy.options), distances or hierarchy.dataset.given
    spent = {option.name for option in declared("read", "prepare", "order_by")}
    spent -= set() if distances else {"standardize", "ddof"}
    spent |= set(MEASURING) if distances else set()
    options = replace(own, given=own.given - spent, **{n: getattr(Options, n) for n in spent})
    options = replace(options, cut=own.cut_height)  # the scale is stated, so it is a height
    stated: dict[str, Any] = {"method": own.method, "scale": own.scale, "data_format": "table"}
    if isinstance(objects, Distances):
        kind = "squared-distances" if objects.squared else "distances"
        stated["data_format"] = "similarities" if objects.similarities else kind
    stated["prefer"] = [pair for pair in own.prefer if set(pair) <= set(objects.labels)]
    # Labels and headings that look like numbers read back right only with their roles named.
    # An object that is named as a total needs `keep` as well.
    named = {"label": LABELS, "columns": _header(objects)}
    for corner, roles in (("", {}), (LABELS, named), (LABELS, named | {"keep": objects.labels})):
        data = Content(hierarchy.problem.name, data_text(objects, corner), "utf-8")
        asked = options.with_values(stated | roles)
        problem = replace(hierarchy.problem, data=data, options=asked, setting=None)
        with suppress(InputError):
            if _same((dataset := read(problem)[0]).given, objects):
                return problem, prepare(dataset, problem.options)
    raise InputError("worksheet.error.not-stored", Place(hierarchy.problem.name))


def _stays_exact(step: Standardized) -> bool:
    """Whether standardising needs no rounding, so that a student's scores are ours."""
    if step.rounded_divisors:
        return False
    if step.deviations is None:
        return step.by != "rows"
    return bool((step.deviations * step.deviations == step.variances).all())


def _can_be_printed(dataset: Dataset) -> bool:
    given, used = dataset.given, dataset.objects
    tables = [x.variables for x in (given, used) if isinstance(x, Observations)]
    if tables and (tables[0] != tables[-1] or len(tables[0]) > MOST_VARIABLES):
        return False
    return all(x is not None and _is_short(x) for x in given.cells.flat)


def _is_short(value: Value) -> bool:
    """A short decimal or fraction, or the root of one."""
    number = rational(value) if rational(value) is not None else rational(value * value)
    if number is None:
        return False
    return number.denominator < 100 or short_decimal(number, MOST_DIGITS) is not None


def _printed_distances(hierarchy: Hierarchy) -> Distances:
    """With just enough decimals to leave the answer as it was."""
    exact = hierarchy.distances
    assert exact
    if all(map(_is_short, exact.cells.flat)):
        return exact
    n, precision = len(exact.labels), hierarchy.options.precision
    entry = exact.square if hierarchy.method.squares else exact.distance
    first = precision.places(max(entry(a, b) for a in range(n) for b in range(a)))
    for places in range(first, first + 5):
        cells = np.array([[round_to(entry(a, b), places) for b in range(n)] for a in range(n)])
        printed = Distances(exact.labels, cells, hierarchy.method.squares)
        if _outcome(_on(hierarchy, printed), precision) == _outcome(hierarchy, precision):
            break
    return printed


def _on(hierarchy: Hierarchy, distances: Distances) -> Hierarchy:
    usual = {name: getattr(Options, name) for name in MEASURING}
    problem = varied(hierarchy.problem, scale=hierarchy.options.scale, **usual)
    return cluster(
        problem, replace(hierarchy.dataset, objects=distances, given=distances, steps=())
    )


def _outcome(hierarchy: Hierarchy, precision: Precision) -> object:
    return hierarchy.tree.children.tolist(), [precision.round(h) for h in hierarchy.heights]
