"""A table of a page, with the widths that a browser would have found for it."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from tracer.formats.runs import COLUMN, Run, bold, joined, run_of, words
from tracer.pages.paper import classes

MARGINS = 3.4  # millimetres, at the two sides of a cell together
LEEWAY = 1.14  # for a wider font than we expect: a number must never wrap
WIDEST_HEADING, WIDEST_TEXT = 33, 80  # a longer one wraps
# The width of each column of a table to fill in; the last is that of all the rest.
ROOM_TO_WRITE: dict[str, list[float]] = {"tight": [8.5], "steps": [18, 44, 26], "blank": [10]}

_SHADED = {"ours", "chosen", "marked"}
_SIGNS = {"wrong": "× ", "following": "(×) "}


@dataclass(frozen=True)
class Cell:
    lines: list[Run] = field(default_factory=list)
    align: str = "left"
    # `least` and `tied` are boxed, `ruled` has grey lines all round, `underlined` one below.
    marks: frozenset[str] = frozenset()
    span: int = 1  # columns
    padding: float = 0  # digits of space on the right, which line the decimal points up

    @property
    def width(self) -> float:
        text = max((line.width for line in self.lines), default=0) + self.padding * COLUMN
        return text * LEEWAY + MARGINS


@dataclass(frozen=True)
class Table:
    rows: list[list[Cell]]
    columns: list[float]  # their widths in millimetres
    heading_rows: int = 0
    is_form: bool = False  # to write in, where another has rules above and below

    @property
    def width(self) -> float:
        return sum(self.columns)

    def widths(self, room: float) -> list[float]:
        """The widest columns give way, until the table fits."""
        most = max(self.columns)
        while sum(min(column, most) for column in self.columns) > room:
            most *= 0.97
        return [min(column, most) for column in self.columns]


def placed(row: list[Cell]) -> Iterator[tuple[int, Cell]]:
    """Each cell with its first column."""
    column = 0
    for cell in row:
        yield column, cell
        column += cell.span


def table_of(element: Element) -> Table:
    names, heading_rows = classes(element), len(element.findall("thead/tr"))
    is_form = "blank" in names
    rows: list[list[Cell]] = []
    covered: set[tuple[int, int]] = set()  # by a cell of a row above
    for i, line in enumerate(element.iter("tr")):
        row: list[Cell] = []
        rows.append(row)
        for source in line:
            while (i, column := sum(cell.span for cell in row)) in covered:
                row.append(Cell())
            row.append(_cell(source, is_form, "numbers" in names and i >= heading_rows))
            covered |= {(i + below, column) for below in range(1, int(source.get("rowspan", 1)))}
    count = max(sum(cell.span for cell in row) for row in rows)
    least: list[float] = next(
        (room for name, room in ROOM_TO_WRITE.items() if is_form and name in names), [0]
    )
    columns = (least + least[-1:] * count)[:count]
    numeric = {j for row in rows for j, cell in placed(row) if cell.align == "right"}
    for i, row in enumerate(rows):
        row += [Cell()] * (count - sum(cell.span for cell in row))
        for place, (j, cell) in enumerate(placed(row)):
            wanted = min(
                cell.width / cell.span, WIDEST_HEADING if i < heading_rows else WIDEST_TEXT
            )
            columns[j : j + cell.span] = [max(wanted, own) for own in columns[j : j + cell.span]]
            if i < heading_rows and j in numeric and cell.span == 1:
                row[place] = replace(cell, align="right")
    return Table(rows, columns, heading_rows, is_form)


def _cell(element: Element, is_form: bool, among_numbers: bool) -> Cell:
    names, element = classes(element), deepcopy(element)
    marks = names & {"least", "tied"}
    if names & _SHADED or (is_form and element.tag == "th"):
        marks.add("shaded")
    if is_form:
        marks.add("ruled")
    is_number = "number" in names or (among_numbers and element.tag == "td")
    is_right = is_number and not names & {"word", "members"}
    align = "right" if is_right else "center" if is_form and element.tag == "th" else "left"
    below = _taken(element, "small")  # an exact form's decimal, or a remark on a heading
    run = run_of(element)
    if sign := "".join(sign for name, sign in _SIGNS.items() if name in names):
        run = bold(joined([words(sign), run]))
    lines = [run, *below]
    padded = re.search(r"--pad:([\d.]+)", "".join(each.get("style", "") for each in element))
    padding = float(padded[1]) if padded else 0
    span = int(element.get("colspan", 1))
    return Cell([x for x in lines if x.html.strip()], align, frozenset(marks), span, padding)


def _taken(cell: Element, path: str) -> list[Run]:
    runs = []
    for parent in cell.findall(f".//{path}/.."):
        for element in parent.findall(path):
            runs.append(run_of(element))
            parent.remove(element)
    return runs
