"""The merge lists that programs print: R's, SciPy's, SPSS's and JMP's.

Each is known by the way that its numbers refer to each other, so the headings may be in any
language, or missing.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from tracer.reading.answers import written
from tracer.reading.labels import Labels
from tracer.reading.merges import MergeList, Merging

Rows = Sequence[Sequence[str]]
Steps = Iterator[tuple[int, int, str]]  # two nodes, numbered as in SciPy, and the height

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_INDEX = re.compile(r'\[\d*,?\d*\]|^\s*>.*|^\s*##|^"\d+",')  # R's [1,], prompts and row names


def program_list(lines: Sequence[str], labels: Labels, name: str) -> MergeList | None:
    """None unless the lines are such a table."""
    for program, steps in _PROGRAMS.items():
        merging, n = Merging(len(labels)), len(labels)
        member = list(range(n))  # an object of each node
        for one, other, height in steps(lines, labels):
            if not (min(one, other) >= 0 and max(one, other) < len(member)):
                break
            if not merging.add((member[one], member[other]), written(height)):
                break
            member.append(member[one])
        else:
            if merging.merges:
                return MergeList(name, labels.stored, tuple(merging.merges), program)
    return None


def _r(lines: Sequence[str], labels: Labels) -> Steps:
    """`merge`, in which −i is object i and s is step s; `height` is beside it, below or above."""
    n, rows = len(labels), number_rows(lines)
    is_first = (len(row) in (2, 3) and max(map(float, row[:2])) < 0 for row in rows)
    if (first := next((i for i, found in enumerate(is_first) if found), None)) is None:
        return
    merges = rows[first : first + n - 1]
    if len(merges) < n - 1 or not _whole(merges, len(merges[0]), 0, 1):
        return
    others = [x for row in (*rows[:first], *rows[first + n - 1 :]) for x in row]
    heights = [row[2] for row in merges if row[2:]] or others + [""] * n
    for row, height in zip(merges, heights, strict=False):
        one, other = (-k - 1 if k < 0 else n + k - 1 for k in map(_count, row[:2]))
        yield one, other, height


def _scipy(lines: Sequence[str], labels: Labels) -> Steps:
    """Two nodes, the height and the new cluster's size; pandas puts the row's number first."""
    rows = [row[-4:] for row in number_rows(lines) if len(row) in (4, 5)]
    rows = rows[1:] if len(rows) == len(labels) and rows[0] == list("0123") else rows
    if not _whole(rows, 4, 0, 1, 3):
        return
    steps, sizes = [], dict.fromkeys(range(len(labels)), 1)
    for node, (one, other, height, size) in enumerate(rows, start=len(labels)):
        sizes[node] = sizes.pop(_count(one), -node) + sizes.pop(_count(other), -node)
        if sizes[node] != _count(size):
            return
        steps.append((_count(one), _count(other), height))
    # Without its first object, 0, a typed list of numbered steps could pass for one.
    yield from steps if 0 not in sizes else ()


def _spss(lines: Sequence[str], labels: Labels) -> Steps:
    """Stage, two cases, the coefficient, the stages where they first appear, and the next stage."""
    rows = [row for row in number_rows(map(_without_thousands, lines)) if len(row) == 7]
    if _whole(rows, 7, 0, 1, 2, 4, 5, 6) and all(
        _count(row[0]) == stage > max(map(_count, row[4:6])) for stage, row in enumerate(rows, 1)
    ):
        yield from ((_count(row[1]) - 1, _count(row[2]) - 1, row[3]) for row in rows)


def _jmp(lines: Sequence[str], labels: Labels) -> Steps:
    """The number of clusters left, the distance, the leader and the joiner."""
    found = [re.fullmatch(rf'\W*(\d+)"?[,\s]+"?({_NUMBER.pattern})[",\s](.+)', x) for x in lines]
    rows = sorted(filter(None, found), key=lambda row: -float(row[1]))
    names = labels.for_text(" ".join(row[3] for row in rows))
    pairs = [names.rows_in(names.coded(row[3])) for row in rows]
    counts = [(float(row[1]), len(pair)) for row, pair in zip(rows, pairs, strict=True)]
    if counts == [(k, 2) for k in range(len(labels) - 1, 0, -1)][: len(rows)]:
        yield from ((*pair, row[2]) for row, pair in zip(rows, pairs, strict=True))  # type: ignore[misc]


_PROGRAMS: dict[str, Callable[[Sequence[str], Labels], Steps]] = {
    "R": _r,
    "SciPy": _scipy,
    "SPSS": _spss,
    "JMP": _jmp,
}


def number_rows(lines: Sequence[str] | Iterator[str]) -> list[list[str]]:
    """The numbers of each line that holds nothing else."""
    bare = (_INDEX.sub(" ", line.replace("−", "-")).replace("array", "") for line in lines)
    rows = (re.findall(r'[^\s,;|"\[\]()]+', line) for line in bare)
    return [row for row in rows if row and all(map(_NUMBER.fullmatch, row))]


def _without_thousands(line: str) -> str:
    return line if len(line.split()) < 7 else re.sub(r"(?<=\d),(?=\d{3})", "", line)


def _whole(rows: Rows, width: int, *columns: int) -> bool:
    """Whether the rows are all so wide, with whole numbers in these columns."""
    return all(
        len(row) == width and all(float(row[j]).is_integer() for j in columns) for row in rows
    )


def _count(text: str) -> int:
    return int(float(text))
