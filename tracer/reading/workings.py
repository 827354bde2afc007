"""The working: one distance matrix after another, with clusters for headings.

>>> [matrix] = matrices_in(["Step 1", "  (A, B)  C", "C  4.5", "D  7  6"], Labels("ABCD"), "")
>>> matrix.clusters, matrix.entries[(0, 1), (3,)][0].text
(((0, 1), (2,), (3,)), '7')
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from tracer.engine.trace import Union
from tracer.engine.tree import Cluster
from tracer.errors import InputError, Place
from tracer.reading.answers import Written, written
from tracer.reading.labels import OBJECT, Labels, plain_widths
from tracer.reading.merges import NAMED
from tracer.reading.results import result_in
from tracer.reading.texts import approximate

_JOINS = re.compile(rf"{OBJECT}|[-\s,、・·+&/∪_{{}}()\[\]]")
_ENCLOSED = (
    r'"[^"]*"|[{(\[](?:[^{}()\[\]]|[{(\[](?:[^{}()\[\]]|[{(\[][^{}()\[\]]*[})\]])*[})\]])*[})\]]'
)
_LOOSE_SIGN = re.compile(r"(?<=\S) ([=≈≒+∪]) (?=\S)")


@dataclass(frozen=True)
class WrittenMatrix:
    clusters: tuple[Cluster, ...]  # sorted
    entries: Mapping[Union, tuple[Written, ...]]  # an entry may be written in both triangles


@dataclass(frozen=True)
class WrittenWorking:
    name: str
    labels: tuple[str, ...]
    matrices: tuple[WrittenMatrix, ...]  # from the most clusters to the fewest

    form: ClassVar[str] = "working"


@dataclass
class _Block:
    """A matrix as it stands in the text."""

    columns: list[str] = field(default_factory=list)
    rows: list[tuple[str, list[str], int]] = field(default_factory=list)  # heading, cells, line

    @property
    def headings(self) -> list[str]:
        return [heading for heading, _, _ in self.rows]

    @property
    def counts(self) -> list[int]:
        """Of the cells that are written in each row."""
        return [sum(map(bool, cells)) for _, cells, _ in self.rows]

    @property
    def steps(self) -> set[int]:
        return {after - before for before, after in pairwise(self.counts)}

    @property
    def is_matrix(self) -> bool:
        """With no header, only a triangle or a square is one."""
        is_square = len(self.rows) > 1 and set(self.counts) == {len(self.rows)}
        return any(self.counts) and bool(self.columns or self.steps in ({1}, {-1}) or is_square)


def matrices_in(lines: Sequence[str], labels: Labels, source: str) -> tuple[WrittenMatrix, ...]:
    """Every matrix among the lines. All else, such as a title or arithmetic, is passed over."""
    reader = _Reader(labels, source)
    matrices = [reader.matrix(block) for block in reader.blocks(lines) if block.is_matrix]
    matrices.sort(key=lambda matrix: -len(matrix.clusters))
    for before, after in pairwise(matrices):
        for cluster in before.clusters:
            if not any(set(cluster) <= set(later) for later in after.clusters):
                parted = [labels.stored[row] for row in cluster]
                raise InputError("answer.error.parted", Place(source), labels=parted)
    return tuple(matrices)


def has_clusters(lines: Sequence[str], labels: Labels) -> bool:
    """Whether some matrix has a heading that is not one object."""
    blocks = (block for block in _Reader(labels, "").blocks(lines) if block.is_matrix)
    names = (name for block in blocks for name in (*block.columns, *block.headings))
    return any(name and labels.row(name) is None for name in names)


class _Reader:
    def __init__(self, labels: Labels, source: str) -> None:
        self.labels, self.source = labels, source
        self.named: dict[str, Cluster] = {}  # such as G1

    def blocks(self, lines: Sequence[str]) -> Iterator[_Block]:
        block = _Block()
        for number, line in enumerate(lines, start=1):
            if re.fullmatch(r"[-|:+= ]*--[-|:+= ]*", line):  # a rule
                continue
            first, *rest = cells = _cells(line)
            is_row = self._is_name(first) and all(map(_is_value, set(rest)))
            is_new = first not in block.headings
            if is_row and is_new and (block.columns or block.rows or not self._is_header(cells)):
                block.rows.append((first, rest, number))
                continue
            yield block
            if self._is_header(cells):
                block = _Block(cells if self._is_name(first) else rest)
            else:
                block = _Block(rows=[(first, rest, number)] if is_row else [])
        yield block

    def matrix(self, block: _Block) -> WrittenMatrix:
        columns, is_upper = block.columns or block.headings, block.steps == {-1}
        clusters = self._clusters([*columns, *block.headings], Place(self.source, block.rows[0][2]))
        while columns and not columns[-1]:
            columns = columns[:-1]
        entries: dict[Union, tuple[Written, ...]] = {}
        for heading, cells, line in block.rows:
            # An upper triangle may have nothing in place of its empty cells.
            skipped = len(columns) - len(cells) if is_upper else 0
            for column, cell in zip(columns[max(skipped, 0) :], cells, strict=False):
                value = written(cell, Place(self.source, line, column))
                if value and column and clusters[column] != clusters[heading]:
                    left, right = sorted((clusters[column], clusters[heading]))
                    entries[left, right] = (*entries.get((left, right), ()), value)
        unpadded = {u: tuple(w for w in both if w.value) or both for u, both in entries.items()}
        return WrittenMatrix(tuple(sorted(set(clusters.values()))), unpadded)

    def _clusters(self, names: list[str], place: Place) -> dict[str, Cluster]:
        """A name that is new, such as G2, is for the objects that no other heading has."""
        found = {name: self.named.get(name) or self._members(name) for name in names if name}
        rows = [row for cluster in set(found.values()) for row in cluster]
        rest = tuple(row for row in range(len(self.labels)) if row not in rows)
        if len(new := [name for name in found if not found[name]]) == 1 and rest:
            found[new[0]] = self.named[new[0]] = rest
        elif new or rest or len(rows) > len(self.labels):
            faulty = [x for row, x in enumerate(self.labels.stored) if rows.count(row) != 1]
            raise InputError("answer.error.headings", place, labels=faulty or new)
        return found

    def _members(self, name: str) -> Cluster:
        if (row := self.labels.row(name)) is not None:
            return (row,)
        if self.labels.has_numbers and len(self.labels) < 10:  # (13) is objects 1 and 3
            name = re.sub(r"(?<=\d)(?=\d)", ",", name) if name.startswith(("(", "{")) else name
        coded = self.labels.coded(name)
        return () if _JOINS.sub("", coded) else tuple(sorted(self.labels.rows_in(coded)))

    def _is_name(self, cell: str) -> bool:
        return bool(cell and (self._members(cell) or NAMED.fullmatch(cell)))

    def _is_header(self, cells: list[str]) -> bool:
        """Its corner may hold anything."""
        names = list(filter(None, cells if self._is_name(cells[0]) else cells[1:]))
        is_plain = len(names) > 1 or not cells[0]
        return is_plain and 0 < len(set(names)) == len(names) and all(map(self._is_name, names))


def _cells(line: str) -> list[str]:
    """A separator inside brackets or quotes is part of a cluster's name."""
    line = _LOOSE_SIGN.sub(r"\1", plain_widths(line).strip(" ").removeprefix("|"))
    masked = re.sub(_ENCLOSED, lambda part: "x" * len(part[0]), line)
    separator = next((re.escape(sign) for sign in "\t|;," if sign in masked), " +")
    cuts = [0, *(i for cut in re.finditer(separator, masked) for i in cut.span()), len(line)]
    return [line[a:b].strip(' "') for a, b in zip(cuts[::2], cuts[1::2], strict=True)]


def _is_value(cell: str) -> bool:
    """A number or a blank. So is anything with an equation in it, to be refused if it is false."""
    return approximate(result_in(cell)) is not None or bool(re.match(r"[\d√(].*[=≈≒]", cell))
