"""What marking finds in one answer, whatever its form."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tracer.dataset import Cells
from tracer.engine.scales import SCALES
from tracer.engine.splits import Division
from tracer.engine.trace import Merge, Trace, Union
from tracer.engine.tree import Cluster
from tracer.marking.claims import Entries, Position
from tracer.marking.explanations import Explanation
from tracer.marking.rebuilding import Triple
from tracer.reading.forms import AnyAnswer
from tracer.reading.workings import WrittenMatrix
from tracer.results.hierarchy import Hierarchy
from tracer.ties.alternatives import Preferences, preferences_for, retraced, same_matrix

VERDICTS = ("correct", "incorrect", "incomplete", "undecided")


@dataclass(frozen=True, eq=False)
class Marking:
    hierarchy: Hierarchy
    answer: AnyAnswer
    entries: Entries  # the heights that it gives, each in the cells of its merge
    verdict: str
    marked_on: str  # the scale of the right values that the cells were held against
    branch: Trace | Division | None = None  # the right trace, with the answer's choices at ties
    wrong: frozenset[Position] = frozenset()
    following: frozenset[Position] = frozenset()  # the wrong cells that only follow from the first
    blank: tuple[Position, ...] = ()  # the pairs of objects of which it does not say enough
    first_wrong: int | None = None  # a step, from 0
    explanations: tuple[Explanation, ...] = ()  # the best first
    own: Trace | None = None  # the merges written, with the right arithmetic, if a tree has them
    theirs: Merge | None = None  # the one of those that is made at the first wrong step
    triple: Triple | None = None
    asymmetric: frozenset[Position] = frozenset()
    rounded: bool = False  # right only as work that was rounded along the way
    # Of a program's table: the options that give its numbers, if any do.
    settings: Mapping[str, str] | None = None
    # Of the working: the first matrix with a wrong entry, and those entries.
    wrong_matrix: WrittenMatrix | None = None
    wrong_entries: tuple[Union, ...] = ()
    # Of a partition: the right one, and whether k-means gave it.
    clusters: tuple[Cluster, ...] = ()
    by_kmeans: bool = False

    @property
    def causes(self) -> list[str]:
        return [explanation.cause for explanation in self.explanations]

    @property
    def is_undecided(self) -> bool:
        """Also of an unfinished answer, whose verdict says only that it is unfinished."""
        return self.branch is None and not self.clusters

    @property
    def merges_before_matrix(self) -> int:
        """How many lead to the first wrong matrix; 0 if there is none."""
        matrix = self.wrong_matrix
        return len(self.hierarchy.labels) - len(matrix.clusters) if matrix else 0

    @property
    def scale(self) -> str:
        """The scale that the answer is on."""
        return self.explanations[0].scale if self.causes == ["other-scale"] else self.marked_on

    @cached_property
    def solution(self) -> Hierarchy:
        """The hierarchy on the answer's branch and, if `--scale` offers it, on its scale."""
        hierarchy = self.hierarchy
        if self.marked_on in SCALES:
            hierarchy = hierarchy.with_options(scale=self.marked_on)
        return retraced(hierarchy, self.branch) if self.branch else hierarchy

    @cached_property
    def right_heights(self) -> Cells:
        """The solution's heights, on the scale that the cells were held against."""
        return self.solution.heights_on(self.marked_on)

    @cached_property
    def prefer(self) -> Preferences:
        """The choices at ties, if they give another matrix than the hierarchy's."""
        branch = self.branch
        if not isinstance(branch, Trace) or branch.unions == self.hierarchy.unions:
            return ()
        usual = retraced(self.solution, self.hierarchy.trace)
        return () if same_matrix(usual, self.solution) else preferences_for(usual, branch)

    @property
    def shown_preferences(self) -> Preferences:
        """A hint must not name a right merge that the student has not found."""
        return () if self.hierarchy.options.hint and self.verdict != "correct" else self.prefer
