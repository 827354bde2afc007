"""The page of `tracer solve`: which sections it has, and their views."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pkgutil import resolve_name
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from tracer.dataset import Dataset, Preparation
from tracer.errors import InputError, Place
from tracer.options.layouts import LAYOUTS
from tracer.pages.inline import Inline
from tracer.pages.labels import relabelled, renamed
from tracer.pages.overview import Overview
from tracer.pages.page import page
from tracer.pages.sizes import OPEN
from tracer.pages.solution.checks import Checks
from tracer.pages.solution.outcome import Outcome
from tracer.pages.solution.points import PointsView, points_view
from tracer.pages.solution.working import Working
from tracer.pages.text import width
from tracer.pages.words import t
from tracer.results.hierarchy import Hierarchy

if TYPE_CHECKING:
    from tracer.pages.solution.large import Summary
    from tracer.pages.solution.splits import SplitView

MOST_PROJECTED = 10  # objects; a larger matrix cannot be read from the back of a room
LEAST_PLOTTED = 6  # objects; a plot of fewer is not worth the sheet that it adds
WIDEST_LABEL = 10  # columns; with a wider one, the working calls the objects A, B, …

# Views of a hierarchy. Most pages need few of them, so each is imported when a template asks.
VIEWS = {
    "cut": "cut:CutView",
    "graph": "graph:HeightGraph",
    "program": "programs:ProgramView",
    "ties": "ties:TieView",
    "two_way": "two_way:TwoWayView",
}


def solution_page(hierarchies: Sequence[Hierarchy], lang: str) -> str:
    """One page for the hierarchy, or for all the groups of `--by`."""
    problem, on_page = hierarchies[0].problem, sum(len(each.labels) for each in hierarchies)
    layout, most = LAYOUTS[problem.options.layout], max(len(each.labels) for each in hierarchies)
    if layout.is_projected and (most > MOST_PROJECTED or not hierarchies[0].exact):
        raise InputError("solve.too-many-for-slides", Place("--layout"), most=MOST_PROJECTED)
    solutions = (Sections(relabelled(each, problem, lang), on_page) for each in hierarchies)
    return page("solution.html", lang, problem=problem, layout=layout, solutions=solutions)


class Sections:
    def __init__(self, hierarchy: Hierarchy, on_page: int) -> None:
        self.hierarchy, self._on_page = hierarchy, on_page
        self._views: dict[str, Any] = {}

        options, layout = hierarchy.options, LAYOUTS[hierarchy.options.layout]
        asked = {*options.sections, *["criteria"] * options.criteria}
        usual = set() if options.sections else set(layout.order) - set(layout.left_out)
        if len(hierarchy.labels) <= OPEN:  # the answer lists so few merges itself
            usual.discard("results")
        cut = self.view("cut") if hierarchy.k else None
        if "answer" in usual and cut and cut.is_in_the_answer and cut.has_only_sizes:
            usual.discard("clusters")
        self.shown = [name for name in layout.order if name in asked | usual and self._has(name)]
        self.folded = set(layout.folded) - asked
        if not hierarchy.exact:  # with no steps to show, the plots are the page
            self.folded.clear()
        elif hierarchy.k and len(hierarchy.labels) >= LEAST_PLOTTED and not self.points:
            self.folded.discard("overview")  # no other plot shows the clusters

    def title(self, section: str) -> Inline:
        method = self.hierarchy.method
        if section == "steps" and method.divides:
            section = "splits"
        elif section == "checks" and not method.sums_squares:  # there is no sum to check
            section = "scales"
        return t(f"solve.heading.{section}")

    def _has(self, section: str) -> bool:
        """Whether this problem has anything to put in it."""
        hierarchy = self.hierarchy
        method, options = hierarchy.method, hierarchy.options
        needs = {
            "preparation": hierarchy.dataset.steps,
            "distances": hierarchy.exact,
            "results": hierarchy.has_trace,
            "cophenetic": hierarchy.exact,
            "clusters": hierarchy.k,
            "variables": hierarchy.columns,
            "like": options.like,
            "criteria": len(hierarchy.labels) > 2,
            "checks": hierarchy.has_trace and (method.squares or options.scale != "distance"),
            "code": hierarchy.exact and (method.in_r or method.r_call or method.in_scipy),
            "overview": hierarchy.dataset.table,
        }
        return bool(needs.get(section, True))

    @cached_property
    def letters(self) -> dict[str, str]:
        """A letter for each object, if long labels would swell the matrices of a few."""
        labels = self.hierarchy.labels
        is_few = self.hierarchy.exact and len(labels) <= OPEN and "problem" in self.shown
        if is_few and max(map(width, labels)) > WIDEST_LABEL and min(map(len, labels)) > 1:
            return dict(zip(labels, ascii_uppercase, strict=False))
        return {}

    @cached_property
    def lettered(self) -> "Sections":
        letters = self.letters
        return Sections(renamed(self.hierarchy, letters), self._on_page) if letters else self

    def with_letters(self) -> Dataset:
        """The data, with any letter before each label."""
        both = {label: f"{letter} {label}" for label, letter in self.letters.items()}
        return renamed(self.hierarchy.dataset, both) if both else self.hierarchy.dataset

    @cached_property
    def working(self) -> "Outcome | Summary":
        if self.hierarchy.exact:
            view = Working if self.hierarchy.has_trace else Outcome
            return view(self.hierarchy, self._on_page)
        from tracer.pages.solution.large import Summary

        return Summary(self.hierarchy)

    @cached_property
    def checks(self) -> Checks:
        assert isinstance(self.working, Outcome)
        return Checks(self.working)

    @cached_property
    def points(self) -> PointsView | None:
        return points_view(self.hierarchy.dataset) if self.hierarchy.exact else None

    def splits(self) -> Iterator["SplitView"]:
        from tracer.pages.solution.splits import split_views

        return split_views(self.hierarchy, self._on_page)

    def view(self, name: str) -> Any:
        if name not in self._views:
            self._views[name] = resolve_name(f"{__package__}.{VIEWS[name]}")(self.hierarchy)
        return self._views[name]

    def preparation(self) -> list[tuple[Preparation, object]]:
        from tracer.pages.preparation import preparation_views

        return preparation_views(self.hierarchy.dataset, self.hierarchy.options.precision)

    def overview(self) -> Overview:
        dataset, digits = self.hierarchy.dataset, self.hierarchy.options.digits
        return Overview(dataset, self.hierarchy.partition, digits)
