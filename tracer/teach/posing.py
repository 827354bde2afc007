"""What a sheet gives the student to start from, so that it can be worked from the sheet alone.

That is the data, with an instruction if they are to be standardised. Preparation that cannot be
done by hand, such as imputing, is done for the student, who then starts from the distances.
"""

from dataclasses import dataclass, replace

import numpy as np

from tracer.analysis import Analysis, cluster
from tracer.data.preparing.standardizing import Standardized
from tracer.data.records import Dataset, Distances, Observations
from tracer.errors import InputError, Place
from tracer.exact import Precision, Value, rational, round_to, short_decimal

FEWEST_OBJECTS, MOST_OBJECTS, MOST_VARIABLES = 3, 12, 12
MOST_DIGITS = 7  # of a number that a student is to compute with


@dataclass(frozen=True, eq=False)
class Posed:
    analysis: Analysis  # of exactly the numbers that the sheet prints
    original: Dataset
    standardized: Standardized | None = None  # what the student is to do first
    measured: bool = False  # the distances are printed in place of the work that led to them


def pose(analysis: Analysis) -> Posed:
    _refuse_unfit(analysis)
    dataset = analysis.dataset
    steps = [step for step in dataset.steps if step.kind != "ordered"]
    if _can_be_printed(dataset):
        match steps:
            case []:
                return Posed(analysis, dataset)
            case [Standardized(exact=True, robust=False) as step]:
                return Posed(analysis, dataset, step)
    return Posed(_from_printed_distances(analysis), dataset, measured=True)


def _refuse_unfit(analysis: Analysis) -> None:
    n, place = len(analysis.labels), Place(analysis.problem.name)
    if not FEWEST_OBJECTS <= n <= MOST_OBJECTS:
        raise InputError(
            "worksheet.error.size", place, n=f"{n:,}", least=FEWEST_OBJECTS, most=MOST_OBJECTS
        )
    if analysis.trace is None:
        raise InputError("worksheet.error.floating", place, method=analysis.options.method)
    if analysis.options.history:  # its choices at the ties could not be told without the answer
        raise InputError("worksheet.error.history", place)


def _can_be_printed(dataset: Dataset) -> bool:
    given, used = dataset.given, dataset.objects
    if isinstance(given, Observations) and isinstance(used, Observations):
        if given.variables != used.variables or len(given.variables) > MOST_VARIABLES:
            return False
    return all(x is not None and _is_short(x) for x in given.cells.flat)


def _is_short(value: Value) -> bool:
    """A short decimal or fraction, or the root of one."""
    number = rational(value) if rational(value) is not None else rational(value * value)
    if number is None:
        return False
    return number.denominator < 100 or short_decimal(number, MOST_DIGITS) is not None


def _from_printed_distances(analysis: Analysis) -> Analysis:
    """The problem on its distances, with just enough decimals to leave the answer as it was."""
    exact = analysis.distances
    assert exact
    if all(map(_is_short, exact.cells.flat)):
        return _on(analysis, exact)
    n, precision = len(exact.labels), Precision.of(analysis.options.digits)
    entry = exact.square if analysis.method.squares else exact.distance
    first = precision.places(max(entry(a, b) for a in range(n) for b in range(a)))
    for places in range(first, first + 5):
        cells = np.array([[round_to(entry(a, b), places) for b in range(n)] for a in range(n)])
        printed = _on(analysis, Distances(exact.labels, cells, analysis.method.squares))
        if _outcome(printed, precision) == _outcome(analysis, precision):
            break
    return printed


def _on(analysis: Analysis, distances: Distances) -> Analysis:
    problem = replace(analysis.problem, options=replace(analysis.options, metric="euclidean"))
    return cluster(problem, replace(analysis.dataset, objects=distances, given=distances, steps=()))


def _outcome(analysis: Analysis, precision: Precision) -> object:
    return analysis.tree.children.tolist(), [precision.round(h) for h in analysis.heights]
