"""Rows of text in columns that fit a terminal, where a CJK character takes two places.

>>> print(*in_columns([["東京", "1.5"], ["Seoul", "12"]], room=80, numbers=1), sep="\\n")
  東京   1.5
  Seoul   12
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from tracer.pages.text import wrapped

GAP = "  "  # before each column
NARROWEST = 12  # that a column is made, to fit


def in_columns(
    rows: Sequence[Sequence[str]], room: int, numbers: int = 0, has_headings: bool = False
) -> Iterator[str]:
    """The lines of a table whose last `numbers` columns are aligned right."""
    widths = _widths(rows, room)
    for i, row in enumerate(rows):
        cells = [_lines(text, width) for text, width in zip(row, widths, strict=True)]
        for texts in zip_longest(*cells, fillvalue=""):
            line = ""
            for j, (text, width) in enumerate(zip(texts, widths, strict=True)):
                space = " " * (width - cell_len(text))
                line += GAP + (space + text if j >= len(widths) - numbers else text + space)
            yield line.rstrip()
        if has_headings and i == 0:
            yield GAP + "─" * (sum(widths) + len(GAP) * (len(widths) - 1))


def _widths(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """The widest columns give way, until the table fits."""
    wanted = [
        max(cell_len(line) for text in column for line in text.split("\n"))
        for column in zip(*rows, strict=True)
    ]
    most = min(max(wanted), room)
    while most > NARROWEST and sum(len(GAP) + min(width, most) for width in wanted) >= room:
        most -= 1
    return [min(width, max(most, NARROWEST)) for width in wanted]


def _lines(text: str, width: int) -> list[str]:
    return [line for part in text.split("\n") for line in wrapped(part, width, cell_len)]
