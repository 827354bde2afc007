"""The height of a merge as a part, and a student's own heights as the values behind them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate

import numpy as np

from tracer.engine.scales import SCALES
from tracer.engine.trace import Trace
from tracer.exact import ZERO, Precision, Value, approximate
from tracer.marking.along import exact_values
from tracer.marking.claims import Span
from tracer.marking.rounded_work import RoundedResults, RoundedWork
from tracer.marking.rounding import rootable
from tracer.questions.parts import NumberPart, Prompt
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay


@dataclass(frozen=True, eq=False)
class Heights:
    hierarchy: Hierarchy
    scale: str

    def part(self, id: str, prompt: Prompt, step: int) -> NumberPart:
        """For the merge at this step, from 0.

        Rounded work keeps to the right merges: one height of another tree may be any number at all.
        """
        rounded = RoundedResults(
            lambda precision: {heights[step] for heights in self._rounded(precision)},
            bounds=lambda precision: self._bounds(precision)[step],
        )
        part = NumberPart.of(id, prompt, self._right[step], self.hierarchy.options)
        return replace(part, rounded=rounded)

    def height(self, value: Value, earlier: Value = ZERO) -> Value | None:
        """Of a merge with this value, after merges whose values add up to `earlier`."""
        return self._converted(SCALES[self.scale].height, self._rootable(value), earlier)

    def value(self, height: Value, earlier: Value = ZERO) -> Value | None:
        """The inverse of `height`."""
        scale = SCALES[self.scale]
        value = self._converted(
            scale.value, rootable(height) if scale.square_of else height, earlier
        )
        return value and self._rootable(value)

    def of(self, trace: Trace) -> list[Value]:
        """The heights of other work on the problem; none if its values leave no root to take."""
        own = SCALES[self.scale]
        scale = own if own.suits(trace.method) else SCALES["distance"]
        values = np.array([rootable(merge.value) for merge in trace.merges], object)
        return list(scale.heights(values, trace.method)) if min(values) > 0 else []

    def _converted(self, convert: Callable[..., Value], x: Value, earlier: Value) -> Value | None:
        """None if a student's own number leaves the root of a negative one."""
        with suppress(ValueError):
            return convert(x, self.hierarchy.method, earlier, self.replay.total)
        return None

    def _rootable(self, value: Value) -> Value:
        return rootable(value) if self.hierarchy.method.squares else value

    @cached_property
    def _bounds(self) -> Callable[[Precision], list[Span]]:
        reach, tree = self._rounded_work.reach, self.hierarchy.trace
        return cache(lambda precision: list(reach.heights(tree, self.scale, precision)))

    @cached_property
    def _rounded(self) -> Callable[[Precision], list[list[float]]]:
        scale, method, unions = SCALES[self.scale], self.hierarchy.method, self.hierarchy.unions

        def heights(replay: Replay) -> list[float]:
            values = [max(approximate(value), 0.0) for value in exact_values(replay, unions)]
            total = approximate(replay.total) if scale.share else 0
            merges = zip(values, accumulate(values, initial=0.0), strict=False)
            return [scale.height(value, method, earlier, total) for value, earlier in merges]

        return cache(lambda precision: list(map(heights, self._rounded_work.replays(precision))))

    @cached_property
    def _right(self) -> list[Value]:
        return list(self.hierarchy.heights_on(self.scale))

    @cached_property
    def replay(self) -> Replay:
        return Replay.of(self.hierarchy)

    @cached_property
    def _rounded_work(self) -> RoundedWork:
        return RoundedWork(self.hierarchy, self.replay)
