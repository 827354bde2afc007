"""Starts that are found for the user: at Ward's clusters, or drawn at random."""

from functools import cache, cached_property, partial
from random import Random

from tracer.dataset import Observations
from tracer.engine.linkages import METHODS
from tracer.engine.loop import trace
from tracer.engine.restarts import draw_centres, endings, last_clusters
from tracer.engine.space import Space
from tracer.engine.trace import Trace
from tracer.errors import InputError, Place
from tracer.metrics import EUCLIDEAN
from tracer.options import Options
from tracer.progress import Progress
from tracer.results.kmeans import Start


class StartFinder:
    def __init__(
        self, data: Observations, space: Space, options: Options, progress: Progress | None
    ) -> None:
        self.data, self.space, self.options, self.progress = data, space, options, progress
        self.most_clusters = len(set(space.points))

    def ward(self, k: int) -> Start:
        self._refuse_too_many(k)
        groups = tuple(self._ward_trace.before(len(self.data.labels) - k).clusters)
        return Start("ward", tuple(filter(None, map(self.space.centroid, groups))), groups)

    def drawn(self, kind: str, k: int, random: Random) -> Start:
        """Of all the restarts, the first that ends at their least sum of squares."""
        self._refuse_too_many(k)
        space, count = self.space, self.options.restarts or 1
        end_from = cache(partial(last_clusters, space, self.options.algorithm))
        drawings, partitions = [], []
        for done in range(1, count + 1):
            drawings.append(draw_centres(space, k, kind, random))
            partitions.append(end_from(tuple(draw.row for draw in drawings[-1])))
            if self.progress:
                self.progress(done, count)
        found = endings(space, partitions)
        draws = drawings[found[0].restarts[0]]
        centres = tuple(space.points[draw.row] for draw in draws)
        return Start(kind, centres, tuple((d.row,) for d in draws), draws=draws, endings=found)

    @cached_property
    def _ward_trace(self) -> Trace:
        squares = EUCLIDEAN.distances(self.data, self.progress).cells.tolist()
        return trace(squares, METHODS["ward"])  # only the tree is needed, which d² gives too

    def _refuse_too_many(self, k: int) -> None:
        if k > self.most_clusters:
            facts = {"k": k, "distinct": self.most_clusters}
            raise InputError("kmeans.error.few-distinct", Place("-k"), **facts)
