"""A dendrogram with blanks for leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from tracer.engine.tree import Tree
from tracer.questions.chance import Chance
from tracer.questions.members import ObjectPart
from tracer.questions.parts import Part
from tracer.questions.question import Question, Unlucky
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message


@dataclass(frozen=True, eq=False)
class Leaves(Question):
    tree: Tree
    hidden: Sequence[int]  # rows, in drawing order

    kind = "leaves"
    shows_tree = True

    @classmethod
    def set(cls, hierarchy: Hierarchy, chance: Chance) -> Self:
        """Of two objects that merge with each other, one is named, so each blank has one answer."""
        n = len(hierarchy.labels)
        tree = Tree(np.array([chance.shuffled(pair) for pair in hierarchy.tree.children.tolist()]))
        # Merges at one height are drawn as one bar, under which leaves could stand in any order.
        level = [hierarchy.options.precision.round(height) for height in hierarchy.heights]
        merges = zip(level, tree.children, strict=True)
        if any(node >= n and level[node - n] == own for own, pair in merges for node in pair):
            raise Unlucky("worksheet.unsuited.flat", cls.place(hierarchy))
        named = {chance.pick(pair) for pair in tree.children.tolist() if max(pair) < n}
        return cls(hierarchy, tree, [row for row in tree.order.tolist() if row not in named])

    @property
    def marks(self) -> dict[int, Message]:
        """What stands in each blank, by the row that it hides."""
        return {row: Message(f"questions.leaves.mark.{i}") for i, row in enumerate(self.hidden, 1)}

    def blanks(self) -> Iterator[Part]:
        for i, (row, mark) in enumerate(self.marks.items(), start=1):
            yield ObjectPart(f"leaf-{i}", mark, self.objects, row)
