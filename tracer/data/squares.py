"""Recognise a matrix of objects by objects, in any of the ways that one is written.

It may be full or either triangle, with or without its diagonal, and labelled on both sides, on one
or on neither. R leaves out the first row and the last column.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tracer.data.cells import Grid, without_empty_columns
from tracer.data.columns import Column, Mask, Table, scan, text_cells
from tracer.data.layout import footnotes
from tracer.data.records import Cells
from tracer.data.separated import Rows
from tracer.data.texts import is_note, is_number, is_text, label_texts, steps_of
from tracer.errors import InputError, Place
from tracer.wording import Message

_MOST_ASIDE = 40  # rows of titles and notes around a matrix

Names = list[str] | None


@dataclass(frozen=True, eq=False)
class Square:
    source: str
    labels: Names  # None if neither side has any
    cells: Cells  # n × n, as written: text, or numbers that came as numbers
    lines: Sequence[int | None]  # of each row
    notes: tuple[Message, ...] = ()

    def place(self, i: int, j: int) -> Place:
        return Place(self.source, self.lines[i], self.labels[j] if self.labels else str(j + 1))


@dataclass(frozen=True, eq=False)
class _Block:
    """Cells that may be a matrix, with the labels above them and beside them."""

    source: str
    cells: Cells
    heads: Names
    sides: Names
    lines: Sequence[int | None]
    final: bool = False  # no later stage will take totals or text columns away


def square_in_grid(grid: Grid, certain: bool, size: int | None = None) -> Square | None:
    """The matrix in a grid. If it is `certain` to hold one, its shape need not prove it."""
    if abs(len(grid.rows) - len(grid.rows[0])) > _MOST_ASIDE:
        return None
    rows = grid.rows
    last = max(
        (i for i, row in enumerate(rows) if is_number(row[1 % len(row)]) and not is_note(row)),
        default=0,
    )
    above = {cell for row in rows[: min(last + 1, _MOST_ASIDE)] for cell in row}
    end = footnotes(
        grid,
        last + 1,
        lambda i: rows[i][0] not in above - {""} and (not any(rows[i][1:]) or is_note(rows[i])),
    )
    first = next((i for i, r in enumerate(rows) if any(map(is_number, r)) and not is_note(r)), 0)
    tops = [top for top in range(max(first - 3, 0), first + 3) if top < end]
    blocks = [(top, block) for top in tops for block in _blocks(grid, top, end)]
    attempts = [(top, _by_labels(b, certain)) for top, b in blocks if b.heads and b.sides]
    found = next(((top, square) for top, square in attempts if square), None)
    # Rows may be passed over only if they are titles: one cell each.
    titles = next((i for i in range(end) if any(rows[i][1:]) or is_number(rows[i][0])), 0)
    for sure in (False, True)[: 1 + certain]:
        for top, block in blocks:
            if not found and top <= titles and (square := _by_shape(block, sure, size)):
                found = top, square
    if not found:
        return None
    return replace(found[1], notes=grid.left_out([*range(found[0]), *range(end, len(rows))]))


def square_in_table(
    table: Table, label: Column | None, columns: Sequence[Column], certain: bool, size: int | None
) -> Square | None:
    """The matrix that some columns of a table make."""
    if not columns or abs(len(table) - len(columns)) > 1:
        return None
    parts = [column.cells for column in columns]
    mixed = len({part.dtype for part in parts}) > 1
    cells = np.column_stack([text_cells(list(part)) for part in parts] if mixed else parts)
    heads, sides = [column.name for column in columns], label.texts if label else None
    lines = [None] * len(table) if table.lines is None else table.lines.tolist()
    block = _Block(table.source, cells, heads if all(heads) else None, sides, lines, final=True)
    square = _by_labels(block, certain) if block.heads and block.sides else None
    return square or _by_shape(block, certain, size)


def _blocks(grid: Grid, top: int, end: int) -> Iterator[_Block]:
    """The ways to read some rows: with and without a header, and a column of labels."""
    rows = without_empty_columns(grid.rows[top:end])
    cells = np.array(rows, dtype=object)
    for headed, labelled in ((True, True), (False, False), (False, True), (True, False)):
        body = cells[headed:, labelled:]
        heads = label_texts([cell for cell in rows[0] if cell]) if headed else None
        sides = label_texts(cells[headed:, 0].tolist()) if labelled else None
        if (
            not body.size
            or (sides and not all(sides))
            or not _are_labels(grid, rows, headed, labelled)
        ):
            continue
        if heads and sides and rows[0][0] and rows[0][-1] and heads[0] not in sides:
            heads = heads[1:]  # a word in the corner
        if heads and len(heads) == body.shape[1] + 1:
            body = np.pad(body, ((0, 0), (0, 1)), constant_values="")
        if not heads or len(heads) == body.shape[1]:
            yield _Block(grid.source, body, heads, sides, grid.lines[top + headed : end])


def _are_labels(grid: Grid, rows: Rows, headed: bool, labelled: bool) -> bool:
    """Whether the edges that are taken for labels are words, or else numbers that count."""
    header, side = [cell for cell in rows[0] if cell], [row[0] for row in rows[headed:]]

    def names(edge: list[str]) -> bool:
        counts = not grid.typed and edge[:1] == ["1"] and steps_of(edge) == {1}
        return not edge or counts or 2 * sum(not is_number(cell) for cell in edge) > len(edge)

    if not (headed and labelled):
        return names(header if headed else side if labelled else [])
    if not rows[0][0]:
        return True
    if is_text(rows[0][0]):
        return not set(header).isdisjoint(side) or (names(header[1:]) and names(side))
    # Numbers with no corner cell, as when a paste has lost the indent of R's first line.
    short = not rows[0][-1] or (side[:1] == header[:1] and not is_number(rows[1][1]))
    counts = header[0] in ("0", "1") and steps_of(header) == steps_of(side) == {1}
    repeated = len(set(header)) == len(header) > 1 and side in (header, [*header[1:], *side[-1:]])
    hollow = grid.separator == " " and side == header and len(set(header)) > 2  # no diagonal
    return (short and (counts or repeated)) or hollow


def _written(cells: Cells) -> Mask:
    return np.asarray(cells != "" if cells.dtype == object else ~np.isnan(cells.astype(float)))


def _placed(cells: Cells, n: int, rows: Sequence[int], columns: Sequence[int]) -> Cells:
    whole = cells.shape == (n, n)
    blank = "" if cells.dtype == object else np.nan
    square = np.empty_like(cells) if whole else np.full((n, n), blank, np.result_type(cells, float))
    square[np.ix_(rows, columns)] = cells
    return square


def _unpacked(square: Cells) -> Cells:
    """The matrix with its cells in place, if its rows were pushed to the left over the blanks."""
    n, written = len(square), _written(square)
    row, column = np.indices((n, n))
    diagonal = scan(square.diagonal())[0]
    if n < 3 or not (np.nan_to_num(diagonal) != 0).any():
        return square
    for packed, places in (
        (row + column < n - 1, row < column),
        (row + column < n, row <= column),
        (column < n - 1, row != column),
    ):
        if (written == packed).all():
            unpacked = np.full_like(square, "" if square.dtype == object else np.nan)
            unpacked[places] = square[packed]
            return unpacked
    return square


def _by_labels(block: _Block, certain: bool) -> Square | None:
    """The matrix, if both sides name the same objects; a triangle may lack one on each side."""
    heads, sides = block.heads or [], block.sides or []
    shared = set(heads) & set(sides)
    worded = sum(not is_number(label) for label in shared)
    if len(set(heads)) < len(heads) or len(set(sides)) < len(sides):
        labels = None
    elif set(heads) == set(sides) or heads in (sides[1:], sides[:-1]):
        labels = sides
    elif sides in (heads[1:], heads[:-1]):
        labels = heads
    elif heads[1:] == sides[:-1] and (shared or certain):
        labels = heads + sides[-1:]
    elif sides[1:] == heads[:-1] and shared:
        labels = sides + heads[-1:]
    else:
        labels = None
    if labels is None:
        renamed = heads == [_r_name(label) for label in sides] != sides
        if worded > 1 and not renamed and 2 * worded >= max(len(heads), len(sides)):
            raise _mismatch(block.source, heads, sides)
        return None
    at = {label: i for i, label in enumerate(labels)}
    rows, n = [at[label] for label in sides], len(labels)
    upper = len(heads) == len(sides) < n and labels[0] == sides[0]  # with no diagonal
    body = _unpacked(block.cells) if upper else block.cells
    cells = _unpacked(_placed(body, n, rows, [at[label] for label in heads]))
    if len(shared) < n and _is_overfull(cells, [at[label] for label in shared]):
        if block.final and worded > 1:
            raise _mismatch(block.source, heads, sides)
        return None
    # Rows 1 to 4 under columns 1 to 3 are more likely a plain table.
    if not (certain or worded > 1 or len(shared) == n > 1 or _is_shaped(cells)):
        return None
    lines = dict(zip(rows, block.lines, strict=True))
    return Square(block.source, labels, cells, [lines.get(i) for i in range(n)])


def _is_overfull(square: Cells, shared: list[int]) -> bool:
    """Whether a label on one side only is an extra, such as totals or remarks, and no object."""
    floats, texts = scan(square)
    inner = ~np.isnan(floats[np.ix_(sorted(shared), sorted(shared))])
    extra_text = np.delete(texts, shared, axis=1).sum() > 1
    return bool(extra_text or (np.tril(inner, -1).any() and np.triu(inner, 1).any()))


def _r_name(label: str) -> str:
    """What an R data frame calls the column of this object: X1 for 1, New.York for New York."""
    return re.sub(r"^(?=\d)", "X", re.sub(r"\W", ".", label))


def _mismatch(source: str, heads: list[str], sides: list[str]) -> InputError:
    unmatched = [
        x for x in dict.fromkeys(heads + sides) if (heads.count(x), sides.count(x)) != (1, 1)
    ]
    return InputError("read.matrix.labels", Place(source), labels=unmatched)


def _is_shaped(square: Cells) -> bool:
    """Whether the numbers by themselves show a matrix: a triangle, symmetry or a zero diagonal."""
    floats, texts = scan(square)
    n, diagonal = len(floats), floats.diagonal()
    lower, upper = floats[np.tril_indices(n, -1)], floats.T[np.tril_indices(n, -1)]
    zeros = int((np.nan_to_num(diagonal) == 0).sum())
    if n < 2 or texts.sum() > 1 or texts[0, 0]:
        return False
    for given, other in ((lower, upper), (upper, lower)):
        if np.isnan(other).all() and 2 * np.isnan(given).sum() < len(given):
            plain = zeros >= n - (n > 3) or (n > 2 and bool((diagonal == 1).all()))
            return plain and not texts.diagonal().any() and (n > 3 or not texts.any())
        if n > 2 and zeros == n and (given > 0).all() and not (other < 0).any():
            return True
    both = ~np.isnan(lower + upper)
    if not both.any() or not np.allclose(lower[both], upper[both], rtol=1e-9, atol=0):
        return False
    return (2 * zeros > n and bool(lower[both].any())) or (
        n > 2 and bool((diagonal == 1).all()) and bool((lower[both] < 1).any())
    )


def _by_shape(block: _Block, certain: bool, size: int | None) -> Square | None:
    """The matrix, if the cells make one with the labels of one side, or with none."""
    height, width = block.cells.shape
    labels = block.sides or block.heads
    n = len(labels) if labels else max(height, width)
    both = bool(block.heads and block.sides)
    renamed = both and block.heads == [_r_name(label) for label in labels or ()]
    if min(height, width) < n - 1 or max(height, width) > n or (both and height != width):
        return None
    texts = scan(block.cells)[1]
    if texts.sum(axis=1).max() > width // 2 or texts.sum(axis=0).max() > height // 2:
        return None  # labels, taken for values
    for cells, top in _completions(block.cells, n, bool(labels), size):
        if _is_shaped(cells) or (certain and (height == width or not _written(cells).all(0).any())):
            if not certain and block.heads and n < 3:
                return None
            if not certain and both and not renamed and n < 4 and _written(cells).all():
                raise InputError("read.doubt.matrix", Place(block.source))
            shared = set(block.heads or ()) & set(block.sides or ())
            if not renamed and any(not is_number(label) for label in shared):
                raise _mismatch(block.source, block.heads or [], block.sides or [])
            if labels and labels[0] == "[1,]":
                labels = None
            lines = [*[None] * top, *block.lines, None]
            return Square(block.source, labels, cells, lines)
    return None


def _completions(
    cells: Cells, n: int, labelled: bool, size: int | None
) -> Iterator[tuple[Cells, int]]:
    """The square with any blank row and column put back, and how many rows went on top."""
    height, width = cells.shape
    if height != width:
        if _written(cells).all() and n > 2 and height < n:
            return
        top = int(height < n and not _written(cells)[0, 1:].any())
        left = int(width < n and not _written(cells)[1:, 0].any() and _written(cells)[0].all())
        if not _written(cells).all():
            yield (
                _unpacked(_placed(cells, n, range(top, top + height), range(left, left + width))),
                top,
            )
        return
    square = _unpacked(cells)
    floats = scan(square)[0]
    lower, upper = (not np.tril(~np.isnan(f), -1).any() for f in (floats.T, floats))
    diagonal = np.nan_to_num(floats.diagonal())
    similar = (diagonal == 1).all() and not (floats > 1).any()
    bare = n + 1 == size if size else 2 * (diagonal != 0).sum() > n and not similar
    if labelled or not bare or not (lower or upper):
        yield square, 0
    elif n > 1 or size:  # a triangle without its diagonal
        top = int(lower)
        yield _placed(square, n + 1, range(top, top + n), range(1 - top, 1 - top + n)), top
