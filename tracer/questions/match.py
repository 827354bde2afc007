"""Which dendrogram belongs to which method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

import numpy as np

from tracer.engine.methods import DISTANCE
from tracer.engine.scales import SCALES
from tracer.formula import Notation
from tracer.options import Options
from tracer.pipeline.hierarchical import cluster
from tracer.questions.chance import Chance
from tracer.questions.parts import ChoicePart, Part
from tracer.questions.question import Question, Unlucky, Unsuited
from tracer.reading.problem import varied
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

USUAL = ("single", "complete", "average")


@dataclass(frozen=True, eq=False)
class Match(Question):
    methods: Sequence[Hierarchy]  # as they are asked for
    pictures: Sequence[Hierarchy]  # the same, as they are drawn

    kind = "match"
    shows_tree, uses_own_method = True, False

    @classmethod
    def is_called_for(cls, options: Options) -> bool:
        return options.feature == "disagreement" or bool(options.methods)

    @classmethod
    def other_methods(cls, options: Options) -> Sequence[str]:
        """Those asked for; or the usual three, with the problem's own among them."""
        usual = USUAL if options.method in USUAL else (*USUAL[:2], options.method)
        return options.methods or usual

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        uncut, options = varied(hierarchy.problem, clusters=None, cut=None), hierarchy.options
        methods = [
            cluster(varied(uncut, method=name, scale=_scale_for(name, options)), hierarchy.dataset)
            for name in cls.other_methods(options)
        ]
        if any(own.method.divides for own in methods):
            raise Unsuited("worksheet.unsuited.splits", cls.place(hierarchy))
        if len(methods) < 2:
            raise Unsuited("worksheet.unsuited.methods", cls.place(hierarchy))
        for one, other in combinations(methods, 2):
            if _look_alike(one, other):
                names = {"one": one.method.name, "other": other.method.name}
                raise Unlucky("worksheet.unsuited.alike", cls.place(hierarchy), **names)
        return cls(hierarchy, methods, chance.shuffled(methods))

    @property
    def shows_heights(self) -> bool:
        """Heights give the answer away, so they are shown only where two shapes are alike."""
        return not differ_in_shape(self.methods)

    @property
    def has_tie(self) -> bool:
        return any(own.tied_steps for own in self.methods)

    @property
    def heights(self) -> list[Message]:
        """A sentence for each tree whose heights are not simply the distances d."""
        scales = (
            (own.method, SCALES[own.options.scale].formula(own.method)) for own in self.methods
        )
        return [
            Message("questions.match.height", method=method.title, scale=scale)
            for method, scale in scales
            if scale != Notation(DISTANCE.symbol)
        ]

    def blanks(self) -> Iterator[Part]:
        for own in self.methods:
            causes = [None if picture is own else "other-method" for picture in self.pictures]
            yield ChoicePart(own.method.key, own.method.title, causes.index(None), causes)


def differ_in_shape(hierarchies: Sequence[Hierarchy]) -> bool:
    """Whether no two of the trees have the same clusters, in whatever order they are made."""
    return len({frozenset(own.unions) for own in hierarchies}) == len(hierarchies)


def _scale_for(name: str, options: Options) -> str:
    """The sheet's scale where it means the same for this method, or else the method's usual one."""
    other = replace(options, method=name)
    if SCALES[options.scale].suits(other.linkage) and other.is_in_squares == options.is_in_squares:
        return options.scale
    return other.usual_scale


def _look_alike(one: Hierarchy, other: Hierarchy) -> bool:
    """Whether every two objects are joined at nearly the same height, as it is printed."""
    below, precision = np.tril_indices(len(one.labels), -1), one.options.precision
    ones, others = (
        np.array([float(precision.round(h)) for h in a.heights])[a.tree.joining_steps()[below]]
        for a in (one, other)
    )
    return bool(np.allclose(ones, others, rtol=0.02, atol=0))
