"""A partition as people type it, or as `cutree` and `fcluster` print it.

>>> labels = Labels("ABCD")
>>> {partition_in(text, labels) for text in ("{A, C}, {B, D}", "AC / BD", "[1] 1 2 1 2")}
{((0, 2), (1, 3))}
"""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from tracer.engine.tree import Cluster
from tracer.errors import InputError, Place
from tracer.reading.labels import OBJECT, Labels, plain_widths
from tracer.reading.merges import BRACKETED, THE_REST
from tracer.reading.texts import excerpt, label_text

_HEADING = re.compile(
    r"(?:(?:cluster|group|クラスター?|グループ|군집|그룹) ?\d+|第? ?\d+ ?(?:群|クラスター?|군집?))"
    r"|(?<![A-Za-z])[CGK]_?\d+ ?[:=]|^ *\d+ ?(?::|\)|\. )|\bk ?= ?\d+|[①-⑳]",
    re.IGNORECASE | re.MULTILINE,
)

_COMMA, _AND = "[,、\t]", r"と|[와과]|および|그리고|\band\b|&"
_SPACE = f"(?<={OBJECT}) +(?={OBJECT})"
_WIDE_GAP = re.compile(
    r"(?<=[^\s,、，])(?:\u3000|\s{2,})(?=[^\s,、，])"
)  # beside narrow ones: A B  C D
_OF_CLUSTERS = re.compile("clus|group|クラスタ|グループ|群|군집|그룹", re.IGNORECASE)
# A label and its cluster.
_BESIDE = re.compile(rf'[\s"]*({OBJECT})[-\s",:=→]+(\d+)(?:\.0+)?[\s",]*')


@dataclass(frozen=True)
class WrittenPartition:
    name: str
    labels: tuple[str, ...]
    clusters: tuple[Cluster, ...]  # sorted; an object that was left out is in none

    form: ClassVar[str] = "clusters"


def partition_in(
    text: str, labels: Labels, source: str = "answer", count: int | None = None
) -> tuple[Cluster, ...]:
    """The clusters, sorted. No object may be in two.

    `count` is how many were asked for. It settles which of two separators is between clusters.
    """
    if count and re.search(r"\S \S", text) and not re.search(r"[\n;/|]", text.strip()):
        text = _WIDE_GAP.sub("\n", text)
    text = plain_widths(text)
    groups = _by_columns(text, labels) or _by_numbers(text, labels)
    groups = groups or _by_members(text, labels, source, count)
    rows = [row for group in groups for row in group]
    if not rows:
        raise InputError("answer.error.no-clusters", Place(source), labels=labels.stored)
    if twice := [label for row, label in enumerate(labels.stored) if rows.count(row) > 1]:
        raise InputError("answer.error.twice", Place(source), labels=twice)
    return tuple(sorted(tuple(sorted(group)) for group in groups if group))


def _by_columns(text: str, labels: Labels) -> list[list[int]]:
    """From a table with a row for each object, whatever else it holds and in whichever order.

    The clusters' column counts from 0 or 1. Where several do, only a heading can tell.
    """
    separator = next((sign for sign in "\t,;" if sign in text), " ")
    lines = (line.strip(" ") for line in text.splitlines() if line.strip())
    table, n = list(csv.reader(lines, delimiter=separator, skipinitialspace=True)), len(labels)
    if len(table) not in (n, n + 1) or len({len(row) for row in table[-n:]}) > 1:
        return []
    columns = [[label_text(cell.strip()) for cell in own] for own in zip(*table[-n:], strict=True)]
    named = ([row for cell in own if (row := labels.row(cell)) is not None] for own in columns)
    rows = next((own for own in named if len(set(own)) == n), None)
    headings = [""] * len(columns) + (table[0] if len(table) > n else [])  # R leaves out the first
    counting = [
        own for own in zip(headings[-len(columns) :], columns, strict=True) if _counts(own[1])
    ]
    found = [own for own in counting if _OF_CLUSTERS.search(own[0])] or counting
    is_matrix = sum(labels.row(heading) is not None for heading in headings) > 1
    return _grouped(rows, found[0][1]) if rows and len(found) == 1 and not is_matrix else []


def _counts(cells: Sequence[str]) -> bool:
    """Whether they are the numbers from 0 or 1 on, with some of them repeated."""
    numbers = {cell.removesuffix(".0") for cell in cells}
    runs = ({str(first + i) for i in range(len(numbers))} for first in (0, 1))
    return len(numbers) < len(cells) and numbers in runs


def _by_numbers(text: str, labels: Labels) -> list[list[int]]:
    """From a cluster's number for each object: alone, beside its label or under it."""
    text = re.sub(r"(?m)^\s*(>.*|\[\d+\](?= +\d))|dtype=\w+", "", text)
    n, words = len(labels), re.findall(r"[\d.]+", text)
    # In rows of three, with no bracket around them, numbers are merges.
    is_vector = re.fullmatch(r"[\d\s,\[\]()]+", text.replace("array", "")) and not re.match(
        r"\s*\d+([ ,\t]+\d+){1,3}\s*\n\s*\d", text
    )
    if is_vector and len(set(words)) < len(words) == n:
        return _grouped(range(n), words)
    rows: list[int] = []
    numbers: list[str] = []
    for line in filter(str.strip, text.split("\n")):
        coded = labels.coded(line)
        if len(rows) > len(numbers):  # the line under a line of labels
            numbers += re.findall(r"[\d.]+", line)
        elif beside := _BESIDE.fullmatch(_last_as_number(coded, labels)):
            rows += labels.rows_in(beside[1])
            numbers.append(beside[2])
        else:
            rows += labels.rows_in(coded)
    is_table = len(rows) == len(numbers) == len(set(rows)) > len(set(numbers))
    return _grouped(rows, numbers) if is_table and len(rows) == n else []


def _last_as_number(coded: str, labels: Labels) -> str:
    return re.sub(rf'{OBJECT}[\s,"]*$', lambda last: labels.decoded(last[0]), coded)


def _grouped(rows: Sequence[int], numbers: Sequence[str]) -> list[list[int]]:
    groups: dict[str, list[int]] = {}
    for row, number in zip(rows, numbers, strict=True):
        groups.setdefault(number, []).append(row)
    return list(groups.values())


def _by_members(text: str, labels: Labels, source: str, count: int | None) -> list[list[int]]:
    """Brackets set the clusters apart, or else the strongest separator that the text has."""
    text = _HEADING.sub(lambda h: h[0] if labels.row(h[0]) is not None else "\n", text)
    if labels.has_numbers:
        text = text.replace("/", "|")  # which would make a fraction of two labels
    names = labels.for_text(text)
    coded = _with_plain_brackets(names.coded(text))
    groups = [group for group in BRACKETED.findall(coded) if names.rows_in(group)]
    rest = [row for row in range(len(names)) if row not in names.rows_in(coded)]
    if rest and THE_REST.search(coded) and (groups or count):  # as in AEと残り
        if count == 2 and not groups:
            return [names.rows_in(coded), rest]
        others = names.decoded(THE_REST.sub("", coded))
        return [*_by_members(others, labels, source, count and count - 1), rest]
    if groups:  # a number after a bracket is a height, and so a stranger
        groups += re.findall(OBJECT, BRACKETED.sub("", coded))
        groups += re.findall(r"[})\]][ ,:=\t]*(\d[\d.]*)", coded)
    else:
        groups = _separated(coded, source, count)
    members = (word.strip() for group in groups for word in re.split(_COMMA, group))
    if strangers := [x for x in members if _is_strange(x)]:
        facts = {"unknown": [excerpt(names.decoded(x)) for x in strangers], "labels": labels.stored}
        raise InputError("read.answer.unknown", Place(source), **facts)
    return [names.rows_in(group) for group in groups]


def _with_plain_brackets(coded: str) -> str:
    """「」 may hold a cluster, or quote each label by itself."""
    quoted = re.findall("「(.*?)」", coded)
    is_quoting = all(len(Labels.rows_in(inside)) < 2 for inside in quoted)
    return coded.translate(str.maketrans("【】『』「」", "{}{}" + ("  " if is_quoting else "{}")))


def _separated(coded: str, source: str, count: int | None) -> list[str]:
    """Rivals may each be between clusters or within them, as in AとB、C and A,BとC."""
    spaces = [] if re.search(r"[,、] |\t", coded) else [_SPACE]  # a comma with a space is stronger
    for rivals in (["[\n;/|]"], [_COMMA, _AND, *spaces], ["[-+・·]"]):
        splits = ([p for p in re.split(own, coded) if Labels.rows_in(p)] for own in rivals)
        if readings := [parts for parts in splits if len(parts) > 1]:
            sizes = ([len(Labels.rows_in(part)) for part in parts] for parts in readings[1:])
            if count is None and any(min(own) > 1 for own in sizes):  # as likely as the first
                raise InputError("answer.error.separators", Place(source))
            return min(readings, key=lambda parts: len(parts) != count)
    return [coded]


def _is_strange(member: str) -> bool:
    """A word that is no label, or a number, such as the height of a merge."""
    return bool(re.search(r"\d" if re.search(OBJECT, member) else r"\w", member))
