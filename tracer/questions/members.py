"""Parts whose answer names objects. They are read as `check` reads them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from tracer.engine.trace import Union
from tracer.engine.tree import Cluster
from tracer.errors import InputError
from tracer.exact import Rational
from tracer.questions.parts import Judgement, Part, Unreadable, short
from tracer.reading.labels import Labels
from tracer.reading.merges import merges_in
from tracer.reading.partitions import partition_in


@dataclass(frozen=True, eq=False)
class _Naming(Part):
    objects: Labels

    def _rows(self, text: str) -> list[int]:
        names = self.objects.for_text(text)
        if not (rows := names.rows_in(names.coded(text))):
            raise Unreadable
        return rows

    def names(self, rows: Sequence[int]) -> str:
        return ", ".join(self.objects.stored[row] for row in rows)

    def _sets(self, clusters: Sequence[Cluster]) -> str:
        return ", ".join(f"{{{self.names(cluster)}}}" for cluster in clusters)


@dataclass(frozen=True, eq=False)
class ObjectPart(_Naming):
    expected: int

    @property
    def answer(self) -> str:
        return self.names([self.expected])

    def judge(self, text: str) -> Judgement:
        return self._rows(text) == [self.expected], None


@dataclass(frozen=True, eq=False)
class ClustersPart(_Naming):
    """A partition, in any order. Each right cluster earns its share."""

    expected: Sequence[Cluster]
    wrong: Sequence[tuple[Sequence[Cluster], str]] = ()  # partitions with their causes

    is_long = True

    @property
    def answer(self) -> str:
        return self._sets(self.expected)

    def clusters(self, text: str) -> Sequence[Cluster]:
        """What the student gave; none if it cannot be read."""
        with suppress(InputError):
            return partition_in(short(text), self.objects, count=len(self.expected))
        return ()

    def judge(self, text: str) -> Judgement:
        given = set(partition_in(text, self.objects, count=len(self.expected)))
        share = Rational(len(given & set(self.expected)), max(len(given), len(self.expected)))
        return share, next((cause for wrong, cause in self.wrong if given == set(wrong)), None)


@dataclass(frozen=True, eq=False)
class MergePart(_Naming):
    """The two clusters of one merge. Any of its objects may stand for a cluster."""

    expected: Union
    earlier: Sequence[Union]

    @property
    def answer(self) -> str:
        return self._sets(self.expected)

    def union(self, text: str) -> Union | None:
        """What the student gave, if that is one merge that can follow the earlier ones."""
        return _union(text, self.objects, tuple(self.earlier))

    def judge(self, text: str) -> Judgement:
        if (union := self.union(text)) is None:
            self._rows(text)  # objects that make no merge are wrong; anything else is unreadable
        return union == self.expected, None


@lru_cache(maxsize=1 << 8)  # it is asked for again for each way of carrying an error forward
def _union(text: str, objects: Labels, earlier: tuple[Union, ...]) -> Union | None:
    with suppress(InputError):
        first, *rest = merges_in(short(text), objects, earlier)
        return None if rest else first.union
    return None


@dataclass(frozen=True, eq=False)
class OrderPart(_Naming):
    """The leaves of a drawing: right in any order in which no branches cross."""

    expected: Sequence[int]
    unions: Sequence[Union]

    @property
    def answer(self) -> str:
        return self.names(self.expected)

    def judge(self, text: str) -> Judgement:
        rows = self._rows(text)
        if sorted(rows) != sorted(self.expected):
            return False, None
        return (False, "crossing") if self.crosses(rows) else (True, None)

    def crosses(self, rows: Sequence[int]) -> bool:
        places = ([rows.index(row) for row in left + right] for left, right in self.unions)
        return any(max(own) - min(own) >= len(own) for own in places)
