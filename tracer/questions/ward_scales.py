"""The last merge of Ward's method, as d_ward and on a second scale."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

from tracer.engine.scales import SCALES
from tracer.exact import ZERO
from tracer.formula import Notation
from tracer.questions.chance import Chance
from tracer.questions.heights import Heights
from tracer.questions.marks import Mark, Work
from tracer.questions.parts import NumberPart, number_in
from tracer.questions.question import Question, Unsuited
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message


class WardScales(Question):
    kind = "ward-scales"

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        if not hierarchy.method.sums_squares:
            place, name = cls.place(hierarchy), hierarchy.method.name
            raise Unsuited("worksheet.unsuited.not-ward", place, method=name)
        return cls(hierarchy)

    @property
    def asks_as_in_r(self) -> bool:
        """Whether the second scale is R's. Otherwise it is the sheet's own."""
        return self.hierarchy.options.scale in self.hierarchy.method.quantity.scales_shown

    def blanks(self) -> Iterator[NumberPart]:
        method, last = self.hierarchy.method, len(self.hierarchy.working) - 1
        in_r, own = Message("questions.ward-scales.height"), SCALES[self._second.scale]
        first = Heights(self.hierarchy, method.quantity.scale)
        ward = first.part("ward", Notation(method.quantity.symbol), last)
        prompt = in_r if self.asks_as_in_r else own.formula(method)
        height = self._second.part("height", prompt, last)
        yield replace(ward, wrong=[(height.expected, "other-scale")])
        yield replace(height, wrong=[(ward.expected, "other-scale")])

    def mark(self, texts: Sequence[str], work: Work) -> Iterator[Mark]:
        """Both may follow from the student's last merge, and the second from the first."""
        (ward, height), sheet = self.blanks(), Heights(self.hierarchy, self.hierarchy.options.scale)
        earlier = sum(self.hierarchy.working[:-1], ZERO)
        last = work.heights[len(self.hierarchy.working) - 1 :]
        values = [x for h in last if h is not None and (x := sheet.value(h, earlier))]
        yield ward.mark(texts[0], *map(ward.expecting, values))
        values += filter(None, [number_in(texts[0])])
        heights = (self._second.height(value, earlier) for value in values)
        yield height.mark(texts[1], *(height.expecting(h) for h in heights if h))

    @cached_property
    def _second(self) -> Heights:
        own = self.hierarchy.options.scale
        return Heights(self.hierarchy, "distance" if self.asks_as_in_r else own)
