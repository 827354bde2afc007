"""A comparison of methods as a page."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from tracer.dataset import Observations
from tracer.exact import Precision
from tracer.formula import Formula
from tracer.pages.comparison.divergences import DivergenceView
from tracer.pages.figures.bare_tree import bare_tree
from tracer.pages.figures.dendrogram import Dendrogram
from tracer.pages.heights import scale_formula, tree_picture
from tracer.pages.labels import relabelled
from tracer.pages.names import Names
from tracer.pages.page import page
from tracer.pages.preparation import preparation_views
from tracer.pages.sizes import FOLDED, OPEN
from tracer.pages.tables import Block, Cell, cell, grid, triangle
from tracer.pages.words import t
from tracer.results.comparison import Comparison, single_joins
from tracer.results.hierarchy import Hierarchy
from tracer.wording import own_symbol

LAST_HEIGHTS = 10  # that are listed for many objects


def comparison_page(comparisons: Sequence[Comparison], lang: str) -> str:
    """One page for the comparison, or for all the groups of `--by`."""
    problem = comparisons[0].problem
    views = (SideBySide(relabelled(comparison, problem, lang)) for comparison in comparisons)
    return page("compare.html", lang, problem=problem, views=views)


def names_of(hierarchies: Sequence[Hierarchy]) -> list[Markup]:
    return [t(hierarchy.method.title) for hierarchy in hierarchies]


def correlation_cells(comparison: Comparison) -> list[Cell]:
    """A cell a method, with enough digits that the highest stands out."""
    values, digits = comparison.correlations, comparison.options.digits
    precision = Precision.of(3 if digits is None else digits)
    if len(ranked := sorted(set(values.values()))) > 1:
        precision = precision.telling_apart(ranked[-1], ranked[-2])
    return [
        Cell("–")
        if a not in values
        else Cell(
            "1" if values[a] == 1 else own_symbol("≈") + precision.text(values[a]).replace("-", "−")
        )
        for a in comparison.hierarchies
    ]


def _is_tied(hierarchy: Hierarchy, height: int) -> bool:
    """Whether the step that gave this height (from 0, at the bottom) had a tie."""
    return hierarchy.step_numbers[height] in hierarchy.tied_steps


class SideBySide:
    """The parts of the page for one comparison."""

    names_of = staticmethod(names_of)

    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.hierarchies = comparison, comparison.hierarchies
        self.n, self.names = len(comparison.dataset.labels), Names(comparison.dataset.labels)
        self.precision, self.is_large = comparison.options.precision, self.n > FOLDED
        self.has_points = isinstance(comparison.dataset.objects, Observations)
        self.divergences = [
            DivergenceView(divergence, self.precision) for divergence in comparison.divergences
        ]
        self.tied = [a for a in self.hierarchies if a.tied_steps]
        self.listed_steps = range(self.n - 1)[-LAST_HEIGHTS if self.is_large else 0 :]
        self.marks_ties = any(_is_tied(a, s) for a in self.tied for s in self.listed_steps)
        self.inverted = [a for a in self.hierarchies if a.inversions]
        self.squaring = [a for a in self.hierarchies if a.method.squares]
        self.lacks_centroids = any(not own.points for own in self.squaring)
        self.given_squares = any(own.options.is_in_squares for own in self.squaring)
        self.shows_roots = any(own.options.scale == "distance" for own in self.squaring)
        self.preparation = preparation_views(comparison.dataset, self.precision)

    def distance_matrix(self) -> list[Block]:
        """What the working draws on, if it is not the given table and is small enough to show."""
        if not self.has_points or self.n > OPEN:
            return []
        entry = self.comparison.distances().distance
        return triangle(self.names.labels, lambda i, j: cell(entry(i, j), self.precision))

    def first_parts(self, divided: Hierarchy) -> list[Formula]:
        return list(map(self.names.members, divided.unions[-1]))

    def pictures(self) -> Iterator[tuple[Markup, Formula, Dendrogram]]:
        for hierarchy, name in zip(self.hierarchies, names_of(self.hierarchies), strict=True):
            picture = bare_tree(hierarchy) if self.is_large else tree_picture(hierarchy, 120)
            yield name, scale_formula(hierarchy), picture

    def heights(self) -> list[Block]:
        def entry(hierarchy: Hierarchy, step: int) -> Cell:
            mark = "marked" if _is_tied(hierarchy, step) else ""
            return cell(hierarchy.heights[step], self.precision, exact_form=False, mark=mark)

        rows = [
            (t("solve.step.heading", step=step + 1), [entry(a, step) for a in self.hierarchies])
            for step in self.listed_steps
        ]
        return grid(names_of(self.hierarchies), rows)

    def measures(self) -> list[Block]:
        rows = []
        for a, correlation in zip(
            self.hierarchies, correlation_cells(self.comparison), strict=True
        ):
            sizes = sorted(a.cut(2).sizes.tolist(), reverse=True)
            texts = str(single_joins(a)), " : ".join(map(str, sizes)), str(len(a.inversions))
            rows.append((t(a.method.title), [correlation, *map(Cell, texts)]))
        keys = ("cophenetic", "joins", "sizes", "inversions")
        return grid([t(f"compare.measures.{key}") for key in keys], rows)
