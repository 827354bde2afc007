"""A page as a Word document.

pandoc writes the paragraphs, equations and pictures. Its tables can be neither sized, ruled nor
set side by side, so the XML round their cells is ours.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from markupsafe import escape

from tracer.formats import runs
from tracer.formats.blocks import (
    GUTTER,
    ROOM,
    Block,
    Box,
    Columns,
    Line,
    NewPage,
    Picture,
    Text,
    blocks_of,
)
from tracer.formats.equations import fitted
from tracer.formats.pandoc import converted, raw
from tracer.formats.tables import MARGINS, Cell, Table, placed
from tracer.formats.word_styles import ACCENT, INK, SOFT, TINT, finished, reference, twips
from tracer.pages.paper import Paper

ROW_TO_WRITE_IN = 7.5  # millimetres
_SIDES = ("top", "left", "bottom", "right")
# A mark's lines: their sides, kind, eighths of a point and colour.
_LINES = {
    "ruled": (_SIDES, "single", 4, SOFT),
    "underlined": (("bottom",), "single", 4, INK),
    "first": (("top",), "single", 8, INK),
    "last": (("bottom",), "single", 8, INK),
    "framed": (_SIDES, "single", 6, ACCENT),
    "barred": (("left",), "single", 24, ACCENT),
    "least": (_SIDES, "single", 12, ACCENT),
    "tied": (_SIDES, "dashed", 12, ACCENT),
}


def to_docx(paper: Paper) -> bytes:
    body = "\n".join(_written(blocks_of(paper), ROOM))
    files = {**paper.pngs(), "reference.docx": reference(paper.lang)}
    docx = converted(body, "docx", files, {"reference-doc": "reference.docx"})
    return finished(docx, paper.title, paper.lang)


def _written(blocks: Sequence[Block], room: float) -> Iterator[str]:
    for block, following in pairwise([*blocks, None]):
        match block:
            case Text(run, style) if style.startswith("Heading"):
                yield f"<h{style[-1]}>{run.html}</h{style[-1]}>"
            case Text(run, style):
                leads = style == "Body Text" and isinstance(following, Line | Table | Columns)
                yield _paragraph(run.html, "Lead" if leads else style)
            case Line():
                yield from _equations(block, room)
            case Picture(file, name, width):
                image = f'<img src="{file}" alt="{escape(name)}" width="{width:.1f}mm">'
                yield _paragraph(image, "Figure")
            case Table():
                yield from _table(block, room)
            case Columns(columns):
                widths = block.widths(room)
                cells = (
                    _cell(_written(column, width - GUTTER), width)
                    for column, width in zip(columns, widths, strict=True)
                )
                yield from _grid([_row(cells, "<w:cantSplit/>")], widths, 0)
            case Box(inside, is_shaded):
                marks = ["barred", "shaded"] if is_shaded else ["framed"]
                cell = _cell(_written(inside, room - 2 * GUTTER), room, marks)
                yield from _grid([_row([cell], "<w:cantSplit/>" * is_shaded)], [room], GUTTER)
            case NewPage():
                yield _empty("NewPage")


def _equations(line: Line, room: float) -> Iterator[str]:
    """Word sets fractions at full size only where an equation has a paragraph to itself."""
    if line.name:
        yield _paragraph(line.name.html, "Caption")
    for i, row in enumerate(fitted(line.equations, room - GUTTER)):
        yield _paragraph(
            runs.formula(row, "DisplayMath").html, "Equation More" if i else "Equation"
        )


def _table(table: Table, room: float) -> Iterator[str]:
    widths, rows = table.widths(room), []
    for i, row in enumerate(table.rows):
        rules = {"first": i == 0, "underlined": i == table.heading_rows - 1}
        rules["last"] = i == len(table.rows) - 1
        marks = [name for name, applies in rules.items() if applies and not table.is_form]
        cells = [_entry(cell, sum(widths[j : j + cell.span]), marks) for j, cell in placed(row)]
        height = f'<w:trHeight w:val="{twips(ROW_TO_WRITE_IN)}"/>' * table.is_form
        repeats = "<w:tblHeader/>" * (i < table.heading_rows)
        rows.append(_row(cells, f"<w:cantSplit/>{height}{repeats}"))
    return _grid(rows, widths, MARGINS / 2)


def _entry(cell: Cell, width: float, marks: Sequence[str]) -> str:
    html = "<br>".join(line.html for line in cell.lines)
    style = f"Cell {cell.align.title()}"
    content = _paragraph(html, style) if html else _empty(style.replace(" ", ""))
    margin = twips(MARGINS / 2 + cell.padding * runs.COLUMN)
    more = f'<w:tcMar><w:right w:w="{margin}" w:type="dxa"/></w:tcMar>' * bool(cell.padding)
    return _cell(
        [content], width, [*marks, *cell.marks], cell.span, more + '<w:vAlign w:val="center"/>'
    )


def _cell(
    content: Iterable[str], width: float, marks: Sequence[str] = (), span: int = 1, more: str = ""
) -> str:
    lines = {
        side: line for name, (sides, *line) in _LINES.items() if name in marks for side in sides
    }
    borders = "".join(
        '<w:{} w:val="{}" w:sz="{}" w:color="{}"/>'.format(side, *lines[side])
        for side in _SIDES
        if side in lines
    )
    shading = f'<w:shd w:val="clear" w:fill="{TINT}"/>' * bool({"shaded", "least"} & {*marks})
    size = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/><w:gridSpan w:val="{span}"/>'
    opening = f"<w:tc><w:tcPr>{size}<w:tcBorders>{borders}</w:tcBorders>{shading}{more}</w:tcPr>"
    return raw(opening) + ("".join(content) or _empty("Spacer")) + raw("</w:tc>")


def _row(cells: Iterable[str], properties: str) -> str:
    return raw(f"<w:tr><w:trPr>{properties}</w:trPr>") + "".join(cells) + raw("</w:tr>")


def _grid(rows: Iterable[str], widths: Sequence[float], margin: float) -> Iterator[str]:
    """A paragraph must follow, or Word joins this table to the next and finds a cell unfinished."""
    margins = "".join(f'<w:{side} w:w="{twips(margin)}" w:type="dxa"/>' for side in _SIDES[1::2])
    columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    yield raw(
        f'<w:tbl><w:tblPr><w:tblW w:w="{twips(sum(widths))}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>"
    )
    yield from rows
    yield raw("</w:tbl>") + _empty("Spacer")


def _paragraph(html: str, style: str) -> str:
    return f'<div data-custom-style="{style}"><p>{html}</p></div>'


def _empty(style: str) -> str:
    """pandoc would drop it."""
    return raw(f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr></w:p>')
