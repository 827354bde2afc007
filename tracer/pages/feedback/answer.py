"""The feedback on one answer, as a page.

With `--hint`, the page shows no right value. An unfinished
answer is shown the right values of the cells that it wrote, and of its first wrong step only.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from pathlib import PureWindowsPath

from markupsafe import Markup

from tracer.engine.linkages import EXACT_METHODS
from tracer.engine.scales import scale_named
from tracer.engine.trace import Merge
from tracer.engine.tree import Tree
from tracer.engine.updates import update_formula
from tracer.exact import Precision, Value, approximate
from tracer.formula import Formula, written_out
from tracer.marking.claims import Position, block
from tracer.marking.explanations import Explanation
from tracer.marking.verdicts import Marking
from tracer.metrics import METRICS
from tracer.pages.feedback import forms
from tracer.pages.feedback.correction import Correction
from tracer.pages.figures.dendrogram import Dendrogram, dendrogram
from tracer.pages.heights import height_caption, scale_formula
from tracer.pages.names import Names
from tracer.pages.page import page
from tracer.pages.sizes import FOLDED
from tracer.pages.solution.splits import SplitView
from tracer.pages.tables import Block, Cell, cell, triangle
from tracer.pages.words import phrase
from tracer.reading.answers import Answer, Written
from tracer.wording import Message, language

MOST_PLACES = 12
LONGEST_CAPTION = 10
# The causes that another look at the update formula would cure, and that do not print it anyway.
IN_THE_UPDATE = {"unsquared", "squared-twice", "farthest-pair", "other-method", "slip"}
NAMES = ("one", "other", "label", "name")  # the facts of a cause that are the data's own words


def feedback_page(marking: Marking, lang: str) -> str:
    return page("feedback.html", lang, f=Feedback(marking))


class Feedback:
    """The parts of the page, each made when the template asks for it."""

    forms = forms

    def __init__(self, marking: Marking) -> None:
        self.marking, self.answer, hierarchy = marking, marking.answer, marking.hierarchy
        # The page goes to the student, who need not see the teacher's folders.
        stem = PureWindowsPath(marking.answer.name).stem
        self.whose = "" if stem in ("answer", "stdin") else stem
        self.is_large, self.is_hint = len(hierarchy.labels) > FOLDED, hierarchy.options.hint
        self.step, self.is_undecided = marking.first_wrong, marking.is_undecided
        self.explanation = marking.explanations[0] if marking.explanations else None
        self.causes = [explanation.name for explanation in marking.explanations]
        self.off_diagonal = [cell for cell in sorted(marking.wrong) if cell[0] != cell[1]]
        self.concerns_the_formula = marking.own and IN_THE_UPDATE.issuperset(marking.causes[:1])
        self.scale = scale_named(marking.marked_on)
        self.words = "similarities" if self.scale.falling else "distances"

    @cached_property
    def labels(self) -> list[str]:
        return list(map(self._shown, self.marking.hierarchy.labels))

    @cached_property
    def names(self) -> Names:
        return Names(self.labels)  # sets, as a step's number differs between the two trees

    @cached_property
    def precision(self) -> Precision:
        """With at least the digits of the wrong numbers, so that the difference shows."""
        marking, options = self.marking, self.marking.hierarchy.options
        wrong = [marking.entries.get(cell, ()) for cell in marking.wrong]
        if matrix := marking.wrong_matrix:
            wrong = [matrix.entries[union] for union in marking.wrong_entries]
        places = min(max((w.decimals or 0 for both in wrong for w in both), default=0), MOST_PLACES)
        is_finer = places > (2 if options.digits is None else options.digits)
        return replace(options, digits=places).precision if is_finer else options.precision

    def scale_formula(self, scale: str) -> Formula:
        return scale_formula(self.marking.hierarchy, scale)

    def update_formula(self) -> Formula:
        return update_formula(self.marking.hierarchy.method)

    def found(self, explanation: Explanation) -> list[Message]:
        """What gives the answer, in as many sentences as that takes."""
        asked, used = map(self.scale_formula, (self.marking.marked_on, explanation.scale))
        first = explanation.sentence(explanation.wording, asked=asked, used=used)
        sentences = [first, *explanation.details, *map(_besides, explanation.besides)]
        return [
            Message(own.key, **{name: self._fact(name, fact) for name, fact in own.facts.items()})
            for own in sentences
        ]

    def in_symbols(self, explanation: Explanation) -> list[Formula]:
        both = explanation.formulas[1:] if explanation.formulas else ()
        return [written_out(formula, self.precision) for formula in both]

    def settings(self) -> Message:
        """What a program was told, in words."""
        settings = self.marking.settings or {}
        method = EXACT_METHODS[settings["method"]]
        scale = scale_named(settings.get("scale", "similarity")).formula(method)
        if "metric" not in settings:
            return Message("answer.settings.matrix", method=method.title, scale=scale)
        key = "plain" if settings["standardize"] == "none" else "standardized"
        metric = METRICS[settings["metric"]].title
        return Message(f"answer.settings.{key}", method=method.title, metric=metric, scale=scale)

    def _fact(self, name: str, fact: object) -> object:
        if isinstance(fact, Formula):
            return written_out(fact, self.precision)
        return self._shown(fact) if name in NAMES and isinstance(fact, str) else fact

    def _shown(self, name: str) -> str:
        """As the page's language has it."""
        return self.marking.hierarchy.problem.labels.get(language.get(), {}).get(name, name)

    # The answer as it was written

    def text(self, cell: Position) -> str:
        both = self.marking.entries[cell]
        texts = [w.text for w in both] if cell in self.marking.wrong else [both[0].text]
        return " | ".join(dict.fromkeys(texts))

    def pair(self, cell: Position) -> Markup:
        return phrase("(", self.names(cell[:1]), ", ", self.names(cell[1:]), ")")

    def pairs(self, cells: Iterable[Position]) -> list[Markup]:
        return [self.pair(cell) for cell in sorted(cells)]

    def objects(self, rows: Iterable[int]) -> list[Formula]:
        return [self.names((row,)) for row in rows]

    def is_level(self, merge: Merge) -> bool:
        """Whether every written cell of the merge is wrong."""
        cells = block(merge.left, merge.right)
        return all(cell in self.marking.wrong for cell in cells if cell in self.marking.entries)

    def marked_matrix(self) -> list[Block]:
        marking = self.marking

        def entry(i: int, j: int) -> Cell:
            if (j, i) not in marking.entries:
                return Cell("?", mark="blank")
            return Cell(self.text((j, i)), mark=forms.mark_of(marking, (j, i)))

        return triangle(self.labels, entry)

    def height_of(self, merge: Merge) -> Written | None:
        """The most precise cell that the answer gives for one of its own merges."""
        cells = block(merge.left, merge.right)
        written = (w for cell in cells for w in self.marking.entries.get(cell, ()))
        return max(written, key=lambda w: 99 if w.decimals is None else w.decimals, default=None)

    @cached_property
    def their_picture(self) -> Dendrogram | None:
        own = self.marking.own
        every = [self.height_of(merge) for merge in own.merges] if own else []
        written = [w for w in every if w and 0 <= self._level(w.value) < 1e300]
        if own is None or self.is_large or len(written) < len(self.labels) - 1:
            return None
        if self.written_steps < len(written):  # its steps would not have the page's numbers
            return None
        captions = [
            w.text if len(w.text) <= LONGEST_CAPTION else f"≈{float(w.value):.5g}" for w in written
        ]
        return self._picture(own.tree, [w.value for w in written], captions)

    # The right answer

    def right_matrix(self) -> list[Block]:
        steps, precision = self.marking.solution.tree.joining_steps(), self.precision
        cells = [
            cell(height, precision, exact_form=False, step=step)
            for step, height in zip(
                self.marking.solution.step_numbers, self.marking.right_heights, strict=True
            )
        ]
        written, blank = self.marking.entries, Cell("?")
        return triangle(
            self.labels, lambda i, j: cells[steps[i, j]] if (j, i) in written else blank
        )

    @cached_property
    def right_picture(self) -> Dendrogram | None:
        if self.is_hint or self.marking.blank or self.is_large:
            return None
        heights = self.marking.right_heights.tolist()
        captions = [height_caption(height, self.precision) for height in heights]
        return self._picture(self.marking.solution.tree, heights, captions)

    def _level(self, height: Value) -> float:
        """How far from the leaves a height is drawn."""
        return approximate(self.scale.diagonal - height if self.scale.falling else height)

    def _picture(self, tree: Tree, heights: Sequence[Value], captions: Sequence[str]) -> Dendrogram:
        picture = dendrogram(tree, self.labels, list(map(self._level, heights)), captions)
        if not self.scale.falling:
            return picture
        ticks = [
            replace(tick, lines=[str(self.scale.diagonal - Decimal(tick.lines[0]))])
            for tick in picture.ticks
        ]
        return replace(picture, ticks=ticks)

    # The first wrong step

    def first_mistake(self) -> Message:
        """A matrix is named by the merge before it, as books number it by either step."""
        if self.marking.clusters:
            return Message("answer.wrong.clusters")
        if not self.marking.wrong_matrix:
            return Message("answer.wrong.step", step=(self.step or 0) + 1)
        if step := self.marking.merges_before_matrix:
            return Message("answer.wrong.matrix", step=step)
        return Message("answer.wrong.first-matrix")

    @cached_property
    def written_steps(self) -> int:
        """How many of the right merges, from the first on, have a written cell."""
        merges = self.marking.solution.trace.merges
        if self.answer.form != Answer.form:  # whose steps follow each other without a gap
            return len(merges)
        return len(list(takewhile(self.height_of, merges)))

    @cached_property
    def correction(self) -> Correction:
        return Correction(self.marking, self.names, self.precision, self.step or 0)

    @cached_property
    def split(self) -> SplitView:
        """Of a divisive hierarchy, only the first wrong split is worked."""
        digits = self.precision.decimals if not self.precision.significant else None
        solution = self.marking.solution.with_options(digits=digits, clusters=None, cut=None)
        return SplitView(solution, (self.step or 0) + 1, self.names)

    @cached_property
    def cut_picture(self) -> Dendrogram | None:
        marking = self.marking
        if self.is_hint or self.is_large or marking.by_kmeans or marking.blank:
            return None
        heights = marking.solution.heights.tolist()
        captions = [height_caption(height, self.precision) for height in heights]
        levels, k = list(map(approximate, heights)), len(marking.clusters)
        return dendrogram(marking.solution.tree, self.labels, levels, captions, k=k)


def _besides(other: Explanation) -> Message:
    """A second mistake, or a habit of rounding."""
    if other.cause == "early-rounding":
        return Message(f"check.besides.{other.wording}", **other.facts)
    return Message("check.besides.mistake", cause=other.name)
