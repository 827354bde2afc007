"""Why methods part at a step: the values that each compares, worked from its definition."""

from string import ascii_lowercase

from markupsafe import Markup

from tracer.analysis import Analysis
from tracer.engine.records import Cluster
from tracer.exact import Precision
from tracer.render.maths.definitions import Definitions
from tracer.render.maths.equations import stated
from tracer.render.maths.grids import Block, cell, grid
from tracer.render.maths.names import Names, working_symbol
from tracer.render.maths.notation import formula
from tracer.render.maths.terms import Term
from tracer.render.maths.updates import update_line
from tracer.render.words import t
from tracer.teach.comparison import Candidate, Parting, method_name, partition

MOST_PAIRS = 12  # of objects, in a distance that is worked from its definition


class PartingView:
    def __init__(self, parting: Parting, precision: Precision) -> None:
        self.parting, self.step, self.precision = parting, parting.step + 1, precision
        first = parting.analyses[0]
        self.names = Names(first.labels, first.log.merges[: self.step])
        self.letters = {c: f"({ascii_lowercase[i]})" for i, c in enumerate(parting.candidates)}

    def clusters(self) -> list[Markup]:
        """As they stand before the step, for all these methods."""
        first = self.parting.analyses[0]
        return [self.names.members(c) for c in partition(first, len(first.labels) - self.step + 1)]

    def numbered(self) -> list[Cluster]:
        """The candidates' clusters that go by a number, and so need spelling out."""
        clusters = {c for candidate in self.letters for c in candidate if len(c) > 1}
        return sorted(clusters) if self.names.numbered else []

    def table(self) -> list[Block]:
        """Each method's own values, as it compares them."""
        rows = []
        for analysis, values in self.parting.values.items():
            merge, precision = self.parting.merge(analysis), self._precision(analysis)
            marks = [
                "least" if pair == merge.pair[:2] else "tied" if value == merge.value else ""
                for pair, value in zip(self.letters, values, strict=True)
            ]
            cells = [cell(v, precision, mark=mark) for v, mark in zip(values, marks, strict=True)]
            heading = Markup("{} {}").format(t(method_name(analysis)), _symbol(analysis))
            rows.append((heading, cells))
        return grid(list(self.letters.values()), rows)

    def working(self, analysis: Analysis) -> tuple[list[Term], list[tuple[str, Term]], bool]:
        """The centres that are needed, a line for each candidate, and whether any is an update."""
        precision = self._precision(analysis)
        definitions = Definitions(analysis, self.names, precision)
        lines, updated = [], False
        for pair, value in zip(self.letters, self.parting.values[analysis], strict=True):
            pairs, line = len(pair[0]) * len(pair[1]), None
            if pairs == 1 and not definitions.from_centres:
                name = self.names.between(working_symbol(analysis.method), *pair)
                line = stated(value, precision, name)
            elif pairs <= MOST_PAIRS or definitions.from_centres:
                line = definitions.between(*pair)
            updated |= line is None
            lines.append((self.letters[pair], line or self._last_update(analysis, pair)))
        clusters = dict.fromkeys(cluster for pair in self.letters for cluster in pair)
        return definitions.centres(clusters), lines, updated

    def _precision(self, analysis: Analysis) -> Precision:
        least = self.parting.merge(analysis).value
        others = [value for value in self.parting.values[analysis] if value != least]
        return self.precision.telling_apart(least, min(others, default=least))

    def _last_update(self, analysis: Analysis, pair: Candidate) -> Term:
        """The update that put this pair's value in the matrix."""
        found = analysis.log.update_of(*pair)
        assert found
        return update_line(analysis.method, *found, self.names, self._precision(analysis))


def _symbol(analysis: Analysis) -> Term:
    return formula(working_symbol(analysis.method))
