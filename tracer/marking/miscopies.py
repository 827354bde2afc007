"""One value of the data is miscopied, or two are exchanged.

There are too many ways to replay each. So all are worked at once, in floats and along the
student's own merges, and only those that come near the answer are replayed.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any

import numpy as np

from tracer.dataset import Floats, Observations
from tracer.engine.scales import SCALES, scale_named
from tracer.engine.trace import Trace
from tracer.exact import decimal, parse_number
from tracer.marking.along import Entry, updated, values_along
from tracer.marking.claims import Claims
from tracer.marking.distances import Measure
from tracer.marking.edits import number
from tracer.marking.explanations import Mistake
from tracer.marking.misreadings import with_table
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

MOST_REPLAYED = 6


class Miscopies:
    def __init__(self, hierarchy: Hierarchy, measure: Measure, right: Replay) -> None:
        self.hierarchy, self.measure, self.right = hierarchy, measure, right
        # In prepared data one value changes the others too, through their mean or their spread.
        is_plain = not (hierarchy.dataset.steps or measure.has_parts)
        self.ways = list(_ways(measure.table)) if is_plain else []
        self.tables = np.repeat(measure.table.cells.astype(float)[None], len(self.ways), axis=0)
        for cells, way in zip(self.tables, self.ways, strict=True):
            for place, text in way.items():
                cells[place] = float(text)

    def near(self, own: Trace, claims: Claims, scale: str) -> Iterator[Mistake]:
        """The nearest first."""
        if not self.ways:
            return
        distances = number(self.measure.formula, self.measure.values(self.tables))
        misses = _misses(distances.T, self.measure, own, claims, scale)
        for index in np.argsort(misses, kind="stable")[:MOST_REPLAYED]:
            if misses[index] <= 1:
                yield from self._mistakes(self.ways[index])

    def _mistakes(self, way: dict[tuple[int, int], str]) -> list[Mistake]:
        table, (((i, j), text), *second) = self.measure.table, way.items()
        copied = replace(table, cells=table.cells.copy())
        for place, value in way.items():
            copied.cells[place] = parse_number(value)
        facts = {"label": table.labels[i], "name": table.variables[j], "value": text}
        facts["true"] = decimal(table.cells[i, j]) or ""
        wording = "exchanged" if second else "found"
        return with_table(self.hierarchy, self.right, "miscopied-data", copied, wording, **facts)


def _ways(table: Observations) -> Iterator[dict[tuple[int, int], str]]:
    places = product(*map(range, table.cells.shape))
    texts = {(i, j): text for i, j in places if (text := decimal(table.cells[i, j]))}
    for (i, j), text in texts.items():
        beside = [p for p in ((i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)) if p in texts]
        for other in dict.fromkeys([*(texts[place] for place in beside), *_misspelt(text)]):
            if float(other) != float(text):
                yield {(i, j): other}
        yield from ({(i, j): texts[p], p: text} for p in beside if p > (i, j) and texts[p] != text)


def _misspelt(text: str) -> Iterator[str]:
    """With the other sign, the point moved, two digits exchanged, or one digit wrong."""
    value, digits = parse_number(text), [i for i, sign in enumerate(text) if sign.isdigit()]
    yield from filter(None, map(decimal, (-value, value * 10, value / 10)))
    for a, b in pairwise(digits):
        yield text[:a] + text[b] + text[a + 1 : b] + text[a] + text[b + 1 :]
    yield from (text[:i] + digit + text[i + 1 :] for i in digits for digit in "0123456789")


@np.errstate(all="ignore")
def _misses(distances: Floats, measure: Measure, own: Trace, claims: Claims, scale: str) -> Floats:
    """For each table, how far its worst height is from the answer's; 1 is the end of the range."""
    method, on = own.method, scale_named(scale)
    first = SCALES["distance"].value(distances, method)
    entries: dict[tuple[int, ...], Floats] = {
        (a, b): s for a, b, s in zip(measure.earlier, measure.later, first, strict=True)
    }

    def work(entry: Entry, *known: Floats) -> Any:
        return updated(method, entry, *known) if known else entries[entry.union[0] + entry.union[1]]

    misses, earlier = np.zeros(distances.shape[1]), 0
    for union, value in zip(own.unions, values_along(own.unions, work), strict=True):
        (low, high), height = claims.span(*union), on.height(value, method, earlier)
        misses = np.maximum(misses, abs(2 * height - low - high) / (high - low))
        earlier = earlier + value
    return misses
