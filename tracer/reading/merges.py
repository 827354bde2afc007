"""A merge list as people type it: `B,D,3`, `{B, D} + C 4.5`, `2단계: B와 C를 묶는다 (거리 4.5)`.

There is no grammar to keep to. A line is a merge if its objects belong to just two of the clusters
so far, and the last number in it is the height.

>>> merges = merges_in("① B-C 3\\nステップ2: 高さ 9/2 で A と BC を併合", Labels("ABC"))
>>> [(merge.left, merge.right, merge.height.text) for merge in merges]
[((1,), (2,), '3'), ((0,), (1, 2), '9/2')]
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from tracer.engine.trace import Union
from tracer.engine.tree import Cluster
from tracer.errors import InputError, Place
from tracer.reading.answers import Written, written
from tracer.reading.labels import OBJECT, Labels, plain_widths
from tracer.reading.results import result_in
from tracer.reading.texts import excerpt, is_number

MOST_MENTIONS = 6  # of each object, on average, in one line
STEP = re.compile(
    r"[①-⑳]|(?:step|stage|ステップ|段階|手順|단계) ?\d+|第? ?\d+ ?(?:段階|段|回目?|단계|차|번째)"
    r"|^\s*(?:\d+(?:\.(?!\d)|\)|:)|[(\[]\d+[)\]](?! ?[-+,]))",
    re.IGNORECASE,
)
BRACKETED = re.compile(r"[{(\[]([^{}()\[\]]*)[})\]]")
_SYMBOL = re.compile(r"(?<![A-Za-z])(?:[dD](?:_?ward|\^?[2²])?(?=\((?!\d+\.))|[dh](?= ?[=≈≒]))")
NAMED = re.compile(r"(?<![A-Za-z])(?:[GCK]_?|(?:cluster|クラスター?|군집) ?)(\d+)(?![\d.])", re.I)
THE_REST = re.compile(
    r"(?:残り|のこり|それ以外|その他)の?(?:全部|全て|すべて)?|全部|全て|すべて|全体|全個体"
    r"|나머지(?: ?(?:전부|전체|모두))?|전부|전체|모두"
    r"|\b(?:all(?: the rest)?|the rest|everything)\b",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?<![A-Za-z])[A-Z]\d?(?![A-Za-z\d])")
_NAMING = re.compile(rf"(?:→|⇒|[-=]>|=) ?({_NAME.pattern})|^\s*({_NAME.pattern}) ?=(?! ?[\d√.])")
_COUNT = re.compile(r"\d ?(?:つ|個|개)")
_STATED = re.compile(
    r"(?:[=≈≒@]|距離|高さ|거리|높이|height|distance|\bat)[はがをの는가:= ]*$", re.I
)
_NUMBER = re.compile(
    r"(?:sqrt|ルート|루트|[√(.\d])(?:sqrt|(?<=\d)[eE][-+]?\d|[-+*×/^²=≈≒√().…\d¼-¾ ])*"
)
_OUTSIDE_BRACKETS = r"(?![^{(\[]*[})\]])"
_SEPARATORS = ("→|⇒|->|=>", f"[,、]{_OUTSIDE_BRACKETS}")


class WrittenMerge(NamedTuple):
    left: Cluster
    right: Cluster
    height: Written | None = None

    @property
    def union(self) -> Union:
        return self.left, self.right


@dataclass(frozen=True)
class MergeList:
    name: str
    labels: tuple[str, ...]
    merges: tuple[WrittenMerge, ...]  # from the first on; the last ones may be missing
    program: str | None = None  # the one that prints a table of this shape

    form: ClassVar[str] = "merges"


class Merging:
    """The merges read so far, and the cluster that each object is in after them."""

    def __init__(self, size: int, earlier: Iterable[Union] = ()) -> None:
        self.cluster_of: list[Cluster] = [(row,) for row in range(size)]
        self.merges: list[WrittenMerge] = []
        for left, right in earlier:
            self.add(left + right)

    def clusters(self, rows: Iterable[int]) -> list[Cluster]:
        return sorted({self.cluster_of[row] for row in rows})

    def add(self, rows: Iterable[int], height: Written | None = None) -> bool:
        """Merge the clusters of these objects, if they are two."""
        clusters = self.clusters(rows)
        if len(clusters) != 2:
            return False
        self.merges.append(WrittenMerge(clusters[0], clusters[1], height))
        united = tuple(sorted(clusters[0] + clusters[1]))
        for row in united:
            self.cluster_of[row] = united
        return True


def merges_in(
    text: str, labels: Labels, earlier: Sequence[Union] = (), source: str = "answer"
) -> tuple[WrittenMerge, ...]:
    """The merges that the text adds to the earlier ones. A line with no label is a remark."""
    reader = _Reader(labels.for_text(_SYMBOL.sub("", text)), earlier)
    for number, line in enumerate(without_names(plain_widths(text).split("\n"), labels), start=1):
        for piece in _statements(line):
            reader.read(piece, Place(source, number))
    reader.finish()
    if not (merges := reader.merges[len(earlier) :]):
        raise InputError("answer.error.no-merges", Place(source), labels=labels.stored)
    return tuple(merges)


def without_names(lines: Iterable[str], labels: Labels) -> list[str]:
    """A name that one line gives to its cluster becomes, in later ones, a member of that.

    >>> without_names(["B,C→F", "G = A + F", "G,D"], Labels("ABCD"))
    ['B,C→F', 'G = A +  B ', ' A ,D']
    """
    members: dict[str, str] = {}
    plain = []
    for line in lines:
        coded = labels.coded(line) if members or _NAMING.search(plain_widths(line)) else ""
        naming = _NAMING.search(coded)
        if any(name in members for name in _NAME.findall(coded)):
            coded = _NAME.sub(lambda name: members.get(name[0], name[0]), coded)
            line = labels.decoded(coded)
        if naming and (first := re.search(OBJECT, coded)):
            members[naming[1] or naming[2]] = f" {first[0]} "
        plain.append(line)
    return plain


def _statements(line: str) -> Iterator[str]:
    """`;` ends a merge, unless it only separates the cells of a table."""
    pieces = line.split(";")
    is_row = not any(re.search(r"[^\d\s.][-+, 、と{(]|^\s*\w{2}\s", piece) for piece in pieces)
    for piece in [line.replace(";", ",")] if is_row else pieces:
        yield from STEP.split(piece)


class _Reader(Merging):
    def __init__(self, labels: Labels, earlier: Sequence[Union]) -> None:
        super().__init__(len(labels), earlier)
        self.labels = labels
        self._last: tuple[str, Place] | None = None

    def read(self, text: str, place: Place) -> None:
        coded = self.labels.coded(_COUNT.sub("", _SYMBOL.sub("", self._without_numbered(text))))
        named, left = self.clusters(self.labels.rows_in(coded)), len(set(self.cluster_of))
        if left == 2 and len(named) < 2 and THE_REST.search(coded):
            self._last = coded, place
        elif not self._take(coded, place):
            facts = {"text": excerpt(text.strip()), "labels": self.labels.stored}
            raise InputError("answer.error.merge", place, **facts)

    def finish(self) -> None:
        """`全部` or `E と残り` is the last merge, unless a later line has given that."""
        if self._last:
            self.add(range(len(self.labels)), _height(*self._last))

    def _without_numbered(self, text: str) -> str:
        """With its first object for G2, the cluster that step 2 made."""

        def member(name: re.Match[str]) -> str:
            if self.labels.row(name[0]) is not None:
                return name[0]
            made = self.merges[int(name[1][:9]) - 1 :][:1]
            return f" {self.labels.stored[made[0].left[0]]} " if made else " "

        return NAMED.sub(member, text)

    def _take(self, coded: str, place: Place) -> bool:
        """Add the merges of a coded statement, and say whether it made sense."""
        named = len(self.labels.rows_in(coded))
        if not 0 < named <= MOST_MENTIONS * len(self.labels):
            return not named
        coded = self._with_numbers(coded)
        rows = self._merged(coded)
        size = sum(map(len, self.clusters(rows)))  # which a table may give after the height
        height = _height(re.sub(rf"(?<=\d)[,\t] *{size}\s*$", "", coded), place)
        if self.add(rows, height):
            return True
        if len(self.clusters(rows)) < 2:  # it repeats where things stand
            return height is None and len(self.labels.rows_in(coded)) > 2
        for separator in _SEPARATORS:
            pieces = re.split(separator, coded)
            if len(pieces) > 1 and all(len(self.labels.rows_in(p)) > 1 for p in pieces):
                return all(self._take(piece, place) for piece in pieces)
        return False

    def _merged(self, coded: str) -> list[int]:
        """The objects named, but for the clusters that a list of all of them leaves as they are."""
        rows = self.labels.rows_in(coded)
        groups = [self.labels.rows_in(group) for group in BRACKETED.findall(coded)]
        new = [group for group in groups if len(self.clusters(group)) > 1]
        if len(set(rows)) < len(self.labels) or len(self.clusters(rows)) <= 2 or not groups:
            return rows
        return [row for group in new for row in group]

    def _with_numbers(self, coded: str) -> str:
        """Where labels are numbers, give back those that are a step's number or a height."""
        if not self.labels.has_numbers:
            return coded
        codes = list(re.finditer(OBJECT, coded))
        step = rf"\s*{len(self.merges) + 1}([,\t ]+[^,\t ]+){{3}}[,\t ]*"
        if re.fullmatch(step, self.labels.decoded(coded)) and not re.search(r"[-+{(と]", coded):
            return re.sub(r"^\s*[^,\t ]+", "", self._with_height(coded, codes[1:]))
        return self._with_height(coded, codes)

    def _with_height(self, coded: str, codes: list[re.Match[str]]) -> str:
        stated = [code for code in codes if _STATED.search(coded[: code.start()])]
        rows = self.labels.rows_in("".join(code[0] for code in codes[:-1]))
        is_last = len(self.clusters(rows)) > 1 and not re.search(r"\d", coded[1:])
        ends = codes[-1:] if is_last and not coded[codes[-1].end() :].strip(" ,\t") else []
        for code in stated[-1:] or ends:
            return coded[: code.start()] + self.labels.decoded(code[0]) + coded[code.end() :]
        return coded


def _height(coded: str, place: Place) -> Written | None:
    """The last number, unless it only numbers the line. Of `(3 + 6)/2 = 4.5` it is the result."""
    found = [run for run in _NUMBER.finditer(coded) if re.search(r"\d", run[0])]
    if not found or re.fullmatch(r"\s*\d+\s*", coded[: found[-1].end()]):
        return None
    text = found[-1][0].strip(" =+-").rstrip("( ").removesuffix(".")
    while text.count("(") > text.count(")") and text.startswith("("):
        text = text[1:]
    while text.count(")") > text.count("(") and text.endswith(")"):
        text = text[:-1]
    forms = (text, text.strip("() "), re.split("[=≈≒]", text)[-1].strip("() "))
    sign = "-" if re.search(r"[\s,][-−]$", coded[: found[-1].start()]) else ""
    return written(sign + next((f for f in forms if is_number(result_in(f))), text), place)
