"""How much one request may ask for. Each limit is checked before the work that it guards."""

from contextlib import AbstractContextManager
from math import lcm
from typing import Any

from tracer.browser import in_browser
from tracer.dataset import MOST_EXACT_OBJECTS, Dataset, Observations
from tracer.errors import InputError, Place
from tracer.exact import exact_text
from tracer.options import Options
from tracer.pages.sizes import FOLDED
from tracer.reading.limits import at_most
from tracer.reading.problem import Problem
from tracer.reading.reading import read

MOST_MEGABYTES = 4  # of the files and text in one request
MOST_REQUEST_BYTES = MOST_MEGABYTES * 2**20 * 3 // 2  # as base64, with the other fields
MOST_UNPACKED_BYTES = 16 * 2**20
MOST_CELLS = 100_000
MOST_OBJECTS = 5000
MOST_GROUPS = 20
MOST_STEPS = 20  # that --steps names
MOST_SAVED_OBJECTS = 150
MOST_CHARACTERS = 120  # of one exact number
MOST_WORK = 5_000_000
SLOW_BITS = 4500  # fractions of this length double the work

MOST_BY_HAND = 12  # objects to practise on, or in a class's answers
MOST_ANSWERS = 200
MOST_PROBLEMS = 200  # in all the variants of a handout
MOST_HANDOUT_WORK = 70_000  # problems × objects³


def applied() -> AbstractContextManager[None]:
    """The reader's own limits, lowered."""
    return at_most(MOST_CELLS, MOST_UNPACKED_BYTES)


def admitted(problem: Problem, times: int = 1) -> list[Dataset]:
    """The problem's data as read, if it is small enough to be worked so many times over."""
    groups = read(problem)
    _check_work(groups, problem.options, times)
    return groups


def hand_sized(problem: Problem) -> Dataset:
    """The one small set of objects that a grid or a sheet can hold."""
    [group, *others] = read(problem)
    if others:
        raise InputError("workbench.limit.one-group", Place("--by"))
    if len(group.labels) > MOST_BY_HAND:
        raise InputError("workbench.limit.by-hand", n=f"{len(group.labels):,}", most=MOST_BY_HAND)
    _check_work([group], problem.options)
    return group


def check_sources(count: int) -> None:
    if count > MOST_PROBLEMS:
        raise InputError("worksheet.error.too-many", count=count, most=MOST_PROBLEMS)


def check_handout(variants: int, sizes: list[int]) -> None:
    """`sizes` are the objects in each problem of one sheet, or of all that are made again."""
    most = min(MOST_PROBLEMS // len(sizes), MOST_HANDOUT_WORK // sum(n**3 for n in sizes))
    if not most:
        raise InputError("workbench.limit.handout")
    if variants > most:
        raise InputError("workbench.limit.variants", Place("--variants"), most=most)


def check_saved(groups: list[Dataset], table: str) -> None:
    """A matrix, and the JSON's log of updates, grow with the square of the objects."""
    objects = sum(len(group.labels) for group in groups)
    if objects > MOST_SAVED_OBJECTS and table not in ("history", "clusters"):
        raise InputError("workbench.limit.saved", most=MOST_SAVED_OBJECTS)


def _check_work(groups: list[Dataset], options: Options, times: int = 1) -> None:
    _check_size(groups, options)
    if any(_is_long(cell) for group in groups if group.exact for cell in group.objects.cells.flat):
        raise InputError("workbench.limit.digits", most=MOST_CHARACTERS)
    if times * sum(_exact_work(group, options) for group in groups) > MOST_WORK:
        raise InputError("site.limit.work" if in_browser.get() else "workbench.limit.work")


def _check_size(groups: list[Dataset], options: Options) -> None:
    objects = sum(len(group.labels) for group in groups)
    if options.two_way:  # the variables are then objects too
        objects = max(objects, sum(map(_variables, groups)))
    if in_browser.get():
        _check_exact(groups, options)
    if objects > MOST_OBJECTS:
        raise InputError("workbench.limit.objects", n=f"{objects:,}", most=f"{MOST_OBJECTS:,}")
    if len(groups) > MOST_GROUPS:
        raise InputError("workbench.limit.groups", Place("--by"), n=len(groups), most=MOST_GROUPS)
    if len(options.steps) > MOST_STEPS:
        raise InputError("workbench.limit.steps", Place("--steps"), most=MOST_STEPS)
    # Levels and stacked rows become columns, so there can be more cells than the file had.
    if sum(len(group.labels) * _variables(group) for group in groups) > MOST_CELLS:
        raise InputError("read.limit.cells", most=f"{MOST_CELLS:,}")


def _check_exact(groups: list[Dataset], options: Options) -> None:
    """A browser has no SciPy, and so does not cluster in floating point."""
    most = max(max(len(group.labels), options.two_way * _variables(group)) for group in groups)
    if most > MOST_EXACT_OBJECTS:
        raise InputError("site.limit.objects", n=f"{most:,}", most=MOST_EXACT_OBJECTS)
    if not options.takes_exact_path(most):
        raise InputError("site.limit.method", method=options.method_title)


def _variables(dataset: Dataset) -> int:
    data = dataset.objects
    levels = sum(len(set(column)) for column in dataset.categories.values())
    return levels + (len(data.variables) if isinstance(data, Observations) else 1)


def _exact_work(dataset: Dataset, options: Options) -> float:
    """In units of ten terms of a distance. Floating point is bounded by the size limits alone."""

    def work(n: int, p: int) -> float:
        shown = 12 * n if n <= FOLDED else 0  # the page then writes out every update
        return n * n * (p / 10 + 20 + shown) if n <= MOST_EXACT_OBJECTS else 0

    n, p = len(dataset.labels), _variables(dataset)
    transposed = work(p, n) if options.two_way else 0
    if not dataset.exact:
        return transposed
    return (work(n, p) + transposed) * (1 + (_denominator_bits(dataset) / SLOW_BITS) ** 2)


def _denominator_bits(dataset: Dataset) -> int:
    common = 1
    for denominator in {getattr(cell, "denominator", 1) for cell in dataset.objects.cells.flat}:
        if (common := lcm(common, denominator)).bit_length() > 100 * SLOW_BITS:
            break  # far too long already
    return common.bit_length()


def _is_long(cell: Any) -> bool:
    return cell is not None and len(exact_text(cell) or "_" * 2000) > MOST_CHARACTERS
