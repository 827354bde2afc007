"""Tables of numbers, aligned on the decimal point and cut into blocks that fit a sheet of A4."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from tracer.dataset import Dataset, Observations
from tracer.exact import Precision, Value, board_decimal, decimal, decimal_text, short_terms
from tracer.formula import Formula, as_value, exactly
from tracer.formula.numbers import places_in
from tracer.pages.inline import inline, spelled
from tracer.pages.text import width
from tracer.wording import own_symbol

SHEET = 104  # columns of text across A4
WIDEST_HEADING = 14  # a longer one wraps
MOST_ROWS, MOST_VARIABLES = 30, 16  # of a data table; beyond them it is an excerpt
EXCERPT_ROWS, EXCERPT_VARIABLES = 10, 8


@dataclass(frozen=True)
class Cell:
    text: str = ""  # a decimal, after ≈ if it is rounded
    exact: Formula | None = None  # a fraction or a root, written above the decimal
    mark: str = ""  # CSS classes
    step: int | None = None  # the merge that the cell comes from, from 1
    padding: float = 0  # digits of space on the right
    room: float = 0  # the digits that its column takes, so that the column stands under its heading

    @property
    def places(self) -> int:
        return 0 if self.mark == "word" else len(self.text.partition(".")[2])

    @cached_property
    def width(self) -> float:
        """In columns. An exact form stands above the decimal, and a fraction stacks."""
        digits = spelled(self.exact) if self.exact else ""
        return max(width(self.text), len(digits) + 3 if digits else 0)


BLANK = Cell()


@dataclass(frozen=True)
class Block:
    headings: Sequence[Any]
    rows: Sequence[tuple[Any, Sequence[Cell]]]  # a heading and its cells
    is_stacked: bool = False  # the table has exact forms, so cells are centred, not aligned

    @property
    def width(self) -> float:
        """In columns of text."""
        columns = zip(
            self.headings, zip(*(cells for _, cells in self.rows), strict=True), strict=True
        )
        widths = (max(_heading_width(h), *(c.width + 3 for c in cells)) for h, cells in columns)
        return max(_heading_width(heading) for heading, _ in self.rows) + sum(widths)


def cell(value: Any, precision: Precision, *, exact_form: bool = True, **fields: Any) -> Cell:
    """The cell for an exact value, a float, or a missing value (None or NaN)."""
    if value is None or value != value:
        return Cell("NA", **fields)
    number: Value = as_value(value)
    if text := board_decimal(number):
        return Cell(text.replace("-", "−"), **fields)
    is_one_term = exact_form and len(short_terms(number) or ()) == 1
    exact = exactly(number, precision) if is_one_term else None
    sign = "" if precision.as_calculator else own_symbol("≈")  # its page says once that it rounds
    return Cell(sign + precision.text(number).replace("-", "−"), exact, **fields)


def given_cell(value: Any, precision: Precision, places: int = 0) -> Cell:
    """A number of the problem, with all its digits and at least so many places."""
    if value is None or value != value or not (text := decimal(number := as_value(value))):
        return cell(value, replace(precision, as_calculator=False))
    return Cell(decimal_text(number, max(places, places_in(text))).replace("-", "−"))


def number_cell(value: Any, precision: Precision, mark: str = "") -> Cell:
    """The cell for a statistic: a decimal alone, or a dash where it is not defined."""
    if value is None or value != value:
        return Cell("—", mark=mark)
    return cell(value, precision, exact_form=False, mark=mark)


def same_decimals(precision: Precision) -> Precision:
    """The same number of decimals for every cell, which suits numbers of about size 1."""
    return replace(
        precision, decimals=max(precision.decimals, precision.significant), significant=0
    )


def aligned(column: Sequence[Cell]) -> list[Cell]:
    """The cells, padded so that their decimal points line up."""
    most = max((c.places for c in column), default=0)
    point = 0.5 if most else 0  # the width of a decimal point that a whole number lacks
    paddings = [most - c.places + (0 if c.places else point) for c in column]
    room = max((_digits(c.text) + p for c, p in zip(column, paddings, strict=True)), default=0)
    return [
        replace(c, padding=p, room=room) if c.text and "word" not in c.mark else c
        for c, p in zip(column, paddings, strict=True)
    ]


def _digits(text: str) -> float:
    """Its width in digits of the maths font, erring on the wide side."""
    return sum(1 if char.isdigit() else 0.5 if char in ".," else 1.6 for char in text)


def grid(headings: Sequence[Any], rows: Sequence[tuple[Any, Sequence[Cell]]]) -> list[Block]:
    """Blocks of columns, as R wraps a wide table. A row may be shorter than the headings."""
    padded = [[*cells, *[BLANK] * (len(headings) - len(cells))] for _, cells in rows]
    columns: list[Sequence[Cell]] = list(zip(*padded, strict=True))
    is_stacked = any(each.exact for column in columns for each in column)
    if not is_stacked:
        columns = list(map(aligned, columns))
    room = SHEET - max(_heading_width(heading) for heading, _ in rows)
    widest = max(
        *map(_heading_width, headings),
        *(c.width + c.padding + 4 for column in columns for c in column),
    )
    blocks = -(-len(headings) // max(1, int(room // widest)))
    across = -(-len(headings) // blocks)
    return [
        Block(
            headings[first : first + across],
            [
                (heading, [column[i] for column in columns[first : first + across]])
                for i, (heading, cells) in enumerate(rows)
                if len(cells) > first
            ],
            is_stacked,
        )
        for first in range(0, len(headings), across)
    ]


def triangle(names: Sequence[Any], entry: Callable[[int, int], Cell]) -> list[Block]:
    """The part of a matrix below its diagonal, as R prints it. `entry` takes row > column."""
    rows = [(names[i], [entry(i, j) for j in range(i)]) for i in range(1, len(names))]
    return grid(names[:-1], rows)


def data_table(
    data: Observations,
    precision: Precision,
    marked: Collection[tuple[int, int]] = (),
    categories: Mapping[str, Sequence[str | None]] | None = None,
    as_given: bool = False,
) -> tuple[list[Block], bool]:
    """The observations, or their first rows and variables; and whether that is all of them."""
    n, p = data.cells.shape
    rows = range(n if n <= MOST_ROWS else EXCERPT_ROWS)
    variables = range(p if p <= MOST_VARIABLES else EXCERPT_VARIABLES)
    places = [shared_places(data.cells[: len(rows), j]) for j in variables]

    def entry(i: int, j: int) -> Cell:
        value = data.cells[i, j]
        whole = as_given or places[j]
        written = given_cell(value, precision, places[j]) if whole else cell(value, precision)
        return replace(written, mark="marked") if (i, j) in marked else written

    words = categories or {}
    table = [
        (
            data.labels[i],
            [entry(i, j) for j in variables]
            + [Cell(levels[i] or "NA", mark="word") for levels in words.values()],
        )
        for i in rows
    ]
    blocks = grid([*data.variables[: len(variables)], *words], table)
    return blocks, (len(rows), len(variables)) == (n, p)


def given_table(dataset: Dataset, precision: Precision) -> tuple[list[Block], bool]:
    """The data as given, with any ordinal and nominal columns; and whether that is all."""
    data = dataset.given
    if isinstance(data, Observations):
        return data_table(data, precision, categories=dataset.categories, as_given=True)
    labels = data.labels[: None if len(data.labels) <= MOST_ROWS else EXCERPT_ROWS]
    cells, places = data.similarities or (data.cells, 0)
    blocks = triangle(labels, lambda i, j: given_cell(cells[i, j], precision, places))
    return blocks, labels == data.labels


def shared_places(column: Sequence[Any] | Any) -> int:
    """The decimals that a column of data is written with, as in 51.0 and 45.5; 0 if they vary."""
    texts = [decimal(as_value(x)) for x in column if x is not None and x == x]
    places = max((len(text.partition(".")[2]) for text in texts if text), default=0)
    return places if all(texts) and places <= 4 else 0


def _heading_width(heading: Any) -> int:
    text = spelled(heading) if isinstance(heading, Formula) else inline(heading).plain
    return min(width(text), WIDEST_HEADING) + 3


def data_places(data: Observations) -> Callable[[int], int]:
    """The `shared_places` of each variable, when asked for: a page writes few of a wide table's."""
    return cache(lambda variable: shared_places(data.cells[:, variable]))
