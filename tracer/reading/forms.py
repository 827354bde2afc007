"""An answer in any of its forms, which its shape tells apart."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import groupby
from typing import Any

from tracer.errors import InputError, Place
from tracer.reading.answers import Answer, answer_content, read_answer
from tracer.reading.grid import is_workbook
from tracer.reading.labels import Labels
from tracer.reading.merges import MergeList, merges_in
from tracer.reading.partitions import WrittenPartition, partition_in
from tracer.reading.programs import number_rows, program_list
from tracer.reading.sources import Content, text_of
from tracer.reading.texts import cell_text
from tracer.reading.workings import WrittenWorking, has_clusters, matrices_in

AnyAnswer = Answer | MergeList | WrittenWorking | WrittenPartition

MOST_CHARACTERS, LONGEST_LINE = 100_000, 2_000  # of an answer that is not a cophenetic matrix
_OF_A_MERGE = re.compile(r"[+→]|->|\w-\w|step|ステップ|段階|단계", re.IGNORECASE)


def read_any(source: Any, labels: Labels, form: str | None = None, cut: bool = False) -> AnyAnswer:
    """The answer in this form or, with none, in the one whose shape it has.

    `cut` says that the problem asks for clusters, so `{A, B}` alone is no merge.
    """
    if isinstance(source, Iterator):
        source = list(source)
    source = answer_content(source) if isinstance(source, str | os.PathLike) else source
    if form == Answer.form:
        return read_answer(source, labels)
    try:
        text = _Text(source, labels)
    except InputError:
        if form:
            raise
        return read_answer(source, labels)  # which says best what is wrong with a file
    if form:
        return _READERS[form](text)
    if found := program_list(text.lines, labels, text.name) or text.several_matrices():
        return found
    try:
        return read_answer(source, labels)
    except InputError as refusal:
        return text.merges_or_partition(cut, refusal)


class _Text:
    """An answer as lines, with tabs between the cells of a workbook or of data from Python."""

    def __init__(self, source: Any, labels: Labels) -> None:
        self.labels, self.name = labels, source.name if isinstance(source, Content) else "answer"
        if not isinstance(source, Content):
            self.lines = list(_python_lines(source))
        elif is_workbook(source):
            self.lines = list(_workbook_lines(source))
        else:
            self.lines = text_of(source)[0].split("\n")
        self.text = "\n".join(self.lines)
        if len(self.text) > MOST_CHARACTERS or any(len(x) > LONGEST_LINE for x in self.lines):
            raise InputError("answer.error.too-long", Place(self.name))

    def merges(self) -> MergeList:
        if printed := program_list(self.lines, self.labels, self.name):
            return printed
        merges = merges_in(self.text, self.labels, source=self.name)
        return MergeList(self.name, self.labels.stored, merges)

    def partition(self) -> WrittenPartition:
        clusters = partition_in(self.text, self.labels, self.name)
        return WrittenPartition(self.name, self.labels.stored, clusters)

    def working(self) -> WrittenWorking:
        if not (matrices := matrices_in(self.lines, self.labels, self.name)):
            raise InputError("answer.error.no-matrices", Place(self.name))
        return WrittenWorking(self.name, self.labels.stored, matrices)

    def several_matrices(self) -> WrittenWorking | None:
        """The working, if some matrix has clusters for headings."""
        return self.working() if has_clusters(self.lines, self.labels) else None

    def merges_or_partition(self, cut: bool, as_matrix: InputError) -> MergeList | WrittenPartition:
        """A line such as `A, B` is both. With every object named once, it is a partition."""
        has_numbers, is_list = re.search(r"\d", self.text), _OF_A_MERGE.search(self.text)
        partition, as_partition = None, as_matrix
        try:
            partition = self.partition()
        except InputError as refusal:
            as_partition = refusal
        is_whole = partition and sum(map(len, partition.clusters)) == len(self.labels)
        if partition and not is_list and (is_whole or (cut and not has_numbers)):
            return partition
        try:
            return self.merges()
        except InputError as refusal:
            if partition and (is_whole or not has_numbers):
                return partition
            if self._is_heights():
                raise InputError("answer.error.heights-alone", Place(self.name)) from None
            if not (has_numbers or is_list):
                raise as_partition from None
            raise (refusal if self._has_merge_lines() else as_matrix) from None

    def _is_heights(self) -> bool:
        """A number for each merge and nothing else, as R prints `height`."""
        numbers = [number for row in number_rows(self.lines) for number in row]
        return len(numbers) == len(self.labels) - 1

    def _has_merge_lines(self) -> bool:
        """A matrix has no line with a label, another word and a number."""
        lines = (line for line in self.lines if self.labels.rows_in(self.labels.coded(line)))
        pattern = r"[^\W\d_][^\W_]*[-\s,+、{}]+[^\W\d_]\w*[\s,}]+[\d.]+\s*$|[+}]"
        return any(re.search(pattern, line[:200]) for line in lines)


_READERS: dict[str, Callable[[_Text], AnyAnswer]] = {
    MergeList.form: _Text.merges,
    WrittenWorking.form: _Text.working,
    WrittenPartition.form: _Text.partition,
}


def _workbook_lines(content: Content) -> Iterator[str]:
    """Sheet after sheet. Tables that an empty column sets apart come one below the other."""
    from tracer.reading.workbooks import sheet_grids

    for grid in sheet_grids(content):
        used = [any(column) for column in zip(*grid.rows, strict=False)]
        for is_used, columns in groupby(range(len(used)), used.__getitem__):
            if is_used:
                first, *others = columns
                yield from ("\t".join(row[first : first + len(others) + 1]) for row in grid.rows)
                yield ""


def _python_lines(data: Any) -> Iterator[str]:
    """A line for each item. A table among the items takes as many as it has rows."""
    if hasattr(data, "to_csv"):
        is_named = not hasattr(data.index, "step")  # pandas's own row numbers are no labels
        yield from data.to_csv(sep="\t", index=is_named).split("\n")
    elif isinstance(data, Mapping) and not any(map(_is_many, data.values())):
        yield from (f"{label}\t{number}" for label, number in data.items())
    elif isinstance(data, Mapping):
        yield from (line for value in data.values() for line in _python_lines(value))
    elif _is_many(data):
        for item in data:
            if hasattr(item, "to_csv"):
                yield from _python_lines(item)
            elif _is_many(item) and not isinstance(item, set | frozenset):
                yield "\t".join(map(_python_cell, item))
            else:
                yield _python_cell(item)


def _python_cell(cell: Any) -> str:
    return "{" + ", ".join(map(_python_cell, cell)) + "}" if _is_many(cell) else cell_text(cell)


def _is_many(value: Any) -> bool:
    is_text = isinstance(value, str | bytes)
    return isinstance(value, Collection) and not is_text and getattr(value, "ndim", 1) > 0
