"""Text to rows of cells: CSV, TSV and their relatives, and Markdown tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import repeat

from tracer.errors import InputError, Place
from tracer.reading.limits import check_size
from tracer.reading.printouts import phylip, points, without_brackets
from tracer.reading.texts import is_mistyped_number

# Long files are split into tuples, which the garbage collector need not visit again and again.
Rows = Sequence[Sequence[str]]

_SAMPLE = 200
_SPACES = " \t\u3000\xa0\f"
_ENCLOSED = re.compile(r'"[^"]*"|\[\d*,\d*\]')  # a quoted cell, or R's [1,] and [,1]
_QUOTED = re.compile(r'"[^"]*"')
_RULE = re.compile(r"[|:+=\s]*(--|:-|-:)[-|:+=\s]*|\|(-\|)+")  # the line under a Markdown header


def split(text: str, source: str) -> tuple[Rows, Sequence[int], str | None]:
    """The rows, the line that each starts on, and the separator: a space for any white space."""
    check_size(text.count("\n"), 1, source)
    text = _unfenced(text)
    lines = text.split("\n")
    if printout := points(lines) or phylip(lines):
        return printout, [min(k + 1, len(lines)) for k in range(len(printout))], None
    separator = _separator(lines)
    if separator == " ":
        from tracer.reading.spaced import spaced_rows

        return (*spaced_rows(without_brackets(lines), source), separator)
    widest = max(map(str.count, lines, repeat(separator))) + 1
    check_size(len(lines) - 1, widest if '"' not in text else widest // 3, source)  # "1,234,567"
    numbers: Sequence[int] = range(1, len(lines) + 1)
    if separator == "|":
        return [_markdown_row(line) for line in lines], numbers, separator
    if '"' in text:
        rows, numbers = _quoted_rows(text, separator, source)
    else:
        rows = [tuple(line.split(separator)) for line in lines]
    if '"' in text or any(space in text for space in _SPACES if space != separator):
        rows = [tuple(map(str.strip, row)) for row in rows]
    return _closed_up(rows) if separator == "\t" else rows, numbers, separator


def split_prose(text: str, source: str) -> tuple[Rows, Sequence[int], str]:
    """As `split`, for a table of free text: a cell may hold any separator, or a whole matrix.

    So the separator is the one that gives the most rows the same number of cells.
    """

    def evenness(separator: str) -> tuple[int, int]:
        lines = _QUOTED.sub("", text[:100_000]).split("\n")
        counts = Counter(filter(None, (line.count(separator) for line in lines)))
        return max(((rows, count) for count, rows in counts.items()), default=(0, 0))

    separator = max("\t,;", key=evenness)
    check_size(text.count("\n"), 1, source)
    reader = csv.reader(
        io.StringIO(_unfenced(text)), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, numbers = [], [1]
    try:
        for row in reader:
            rows.append(tuple(map(str.strip, row)))
            numbers.append(reader.line_num + 1)
    except csv.Error:
        raise InputError("read.file.quote", Place(source, numbers[-1])) from None
    return rows, numbers[:-1], separator


def _unfenced(text: str) -> str:
    """Without Markdown's fences. A line with several cells is a row, whatever its label."""
    return re.sub(r"(?m)^```[^,;|\t\n]*\t*$", "", text) if "```" in text else text


def _closed_up(rows: Rows) -> Rows:
    """The rows without empty cells, if those are only tabs that were typed to line up columns."""
    filled = [row for row in rows[:_SAMPLE] if any(row)]
    if len(set(map(len, filled))) < 2 or not any("" in row[1:-1] for row in filled):
        return rows
    closed = [[*row[:1], *filter(None, row[1:])] if any(row) else [] for row in rows]
    return closed if len({len(row) for row in closed if row}) == 1 else rows


def _separator(lines: list[str]) -> str:
    """The first candidate that most lines with a digit in them hold, outside quotes."""
    if re.match(",[^\t]*$", lines[0]):  # an empty corner, whatever the labels hold
        return ","
    sample = [line[:2000] for line in lines[:_SAMPLE] if line.strip()]
    sample = [_ENCLOSED.sub("0", line).replace(",\t", ",").strip(" ") for line in sample]
    commas = {line.count(",") for line in sample}
    if len(commas) == 1 and commas != {0} and not re.search("[|;]", sample[0]):
        sample = [re.sub("[|;]", "", line) for line in sample]  # they are in a CSV file's labels
    with_digits = [line for line in sample if re.search(r"\d", line)]
    sample = with_digits or [line for line in sample if re.search("[\t|;,]", line)] or sample
    for separator in "\t|;,，、":
        holding = [line for line in sample if separator in line.rstrip("\t") or "\t\t" in line]
        holding = [line for line in holding if separator in line]
        if 2 * len(holding) >= len(sample) > 0 and not _only_in_numbers(separator, holding, lines):
            return separator
    return " "


def _only_in_numbers(separator: str, holding: list[str], lines: list[str]) -> bool:
    """Whether the commas are those of `東京 1,234 5,678`, and not those of `Site 1,234`."""
    if separator not in ",，":
        return False

    def spaced(line: str) -> bool:
        first, *others = line.split()
        inside = [word for word in (first, *others) if separator in word]
        return bool(others) and all(
            is_mistyped_number(word) and re.fullmatch(r"\D?[\d.]+([,，]\d\d\d)*([,，.]\d+)?", word)
            for word in inside
        )

    if not all(spaced(line) for line in holding[len(holding) // 2 : -1] or holding):
        return False
    counts = {line.count(separator) for line in holding[len(holding) // 2 :]}
    headers = (line for line in lines[:_SAMPLE] if separator in line and not spaced(line))
    return not (len(counts) == 1 and any(line.count(separator) in counts for line in headers))


def _quoted_rows(text: str, separator: str, source: str) -> tuple[Rows, list[int]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    swallowed = re.compile(rf"{separator}[-\d.]+\n|\n.*{separator}[-\d.]+({separator}|$)")
    rows, numbers, line = [], [], 1
    try:
        for row in reader:
            unclosed = reader.line_num > line or (row and "\n" in row[-1])
            if unclosed and any(swallowed.search(cell[:2000]) for cell in row):
                raise csv.Error("a quotation mark is not closed")
            rows.append(tuple(row))
            numbers.append(line)
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("read.file.quote", Place(source, line)) from None
    return rows, numbers


def _markdown_row(line: str) -> list[str]:
    if _RULE.fullmatch(line):
        return []
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"^(\*\*|`)(.+)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in cells]
