"""The search for a mistake that has no name, or that does not come alone.

Edits of each formula and of the data come first, then any mistake with a habit of rounding, and
last two mistakes at once. The more that is tried, the likelier is a match by chance. So to come
before a plain slip, a later stage has to account for more wrong digits.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from itertools import islice, product

import numpy as np

from tracer.dataset import Floats
from tracer.engine.methods import Quantity
from tracer.engine.scales import Scale, scale_named
from tracer.engine.trace import Trace, Union
from tracer.exact import Precision
from tracer.marking.along import comes_near, estimates
from tracer.marking.claims import Claims
from tracer.marking.definitions import definition_mistakes
from tracer.marking.diagnosis import Diagnosis
from tracer.marking.distances import distance_mistakes, measure_of
from tracer.marking.explanations import Explanation, Mistake
from tracer.marking.fitting import Fitting, first_of_each, heights_of
from tracer.marking.habits import Habits, decimals_used, loosely, places_used
from tracer.marking.heights import height_mistakes
from tracer.marking.merges import MergeClaims
from tracer.marking.miscopies import Miscopies
from tracer.marking.misreadings import data_mistakes, label_mistakes
from tracer.marking.mistakes import neighbouring
from tracer.marking.neighbours import Neighbours
from tracer.marking.reach import Reach
from tracer.marking.rebuilding import resolutions
from tracer.marking.rounded_work import significant_digits
from tracer.marking.search import longest_branch
from tracer.marking.updates import method_changes, update_mistakes
from tracer.reading.answers import Written
from tracer.ties.branches import Replay

MOST_FOR_TWO = 8  # objects, among which two mistakes at once are looked for
MOST_NEAR = 8  # mistakes that are tried with each habit of rounding
MOST_ORDERS, MOST_TREES = 24, 4  # where merges at one height leave the student's tree open
FEW_DIGITS, MANY_DIGITS = 3, 5
_OVERLOOKED = Explanation("wrong-pair", "")


class Unlisted:
    """The unlisted mistakes of one problem. It keeps the replays that it has made."""

    def __init__(
        self, problem: Neighbours, fitting: Fitting, named: Iterable[Mistake], reach: Reach
    ) -> None:
        hierarchy, right = problem.hierarchy, problem.right
        self.problem, self.fitting, measure = problem, fitting, measure_of(hierarchy)
        self.named = [mistake for mistake in named if mistake.cause != "early-rounding"]
        self.none = Mistake("", right, source=(hierarchy.dataset, hierarchy.metric))
        self.habits, self.reach = Habits(fitting.data_format), reach
        self.miscopies = measure and Miscopies(hierarchy, measure, right)
        self.misfilled = lru_cache(maxsize=32)(self._misfilled)
        # Of those that give the same numbers, the one that is the easiest to follow is first.
        self.edited = [
            *(data_mistakes(hierarchy, measure, right) if measure else ()),
            *definition_mistakes(hierarchy, right),
            *update_mistakes(right),
            *(distance_mistakes(measure, right) if measure else ()),
            *label_mistakes(hierarchy, right),
            *method_changes(right),
        ]

    def _misfilled(
        self, order: Sequence[Union], scales: Collection[str]
    ) -> list[tuple[Mistake, list[Floats]]]:
        """Each mistake after the last merge, with its cophenetic matrix on each scale."""
        right = self.problem.right
        replay = replace(right, order={u: step for step, u in enumerate(order)} or right.order)
        trace = replay.trace()
        every = [heights_of(replay, trace, scale) for scale in scales]
        fillings = ((m, m.filling) for m in height_mistakes(replay))
        return [(m, [fill(trace, heights) for heights in every]) for m, fill in fillings if fill]


class Search:
    """For one answer. A mistake is worth rounding only if it comes near the answer without."""

    def __init__(self, every: Unlisted, claims: Claims, own: Trace | None, scale: str) -> None:
        self.every, self.fitting, self.right = every, every.fitting, every.problem.right
        self.claims, self.loose, self.own, self.scale = claims, claims.under(loosely), own, scale
        self.places = list(dict.fromkeys([places_used(claims), 2, 1]))  # that work is rounded to
        self.trees = [own] if own else []
        self.is_no_tree = bool(claims.entries) and not (own or claims.blank(len(self.right.start)))
        is_level = own and len({claims.span(*union) for union in own.unions}) < len(own.merges)
        if is_level and not isinstance(claims, MergeClaims):
            every_tree = islice(
                resolutions(self.right, claims, scale_named(scale).falling), MOST_ORDERS
            )
            shapes = {frozenset(tree.unions): tree for tree in (*self.trees, *every_tree)}
            self.trees = list(shapes.values())[:MOST_TREES]

    def causes(self, plain: Sequence[Explanation], digits: int) -> list[Explanation]:
        """The plain causes, such as a slip, with any other that accounts for the wrong digits."""
        found = self.fitting.giving(self.edited, self.claims)[:1]
        if not (found or self.is_no_tree) and (not plain or digits >= FEW_DIGITS):
            found = self.rounded([self.every.none])
        if not (found or plain or self.is_no_tree):
            found = self.with_rounding() or self.two_mistakes()
        return first_of_each([*found, *plain] if digits >= FEW_DIGITS else [*plain, *found])

    @cached_property
    def named(self) -> list[Mistake]:
        return self._near(self.every.named)

    @cached_property
    def edited(self) -> list[Mistake]:
        mistakes, own = [] if self.is_no_tree else list(self.every.edited), self.own
        if own and self.every.miscopies:
            mistakes += self.every.miscopies.near(own, self.loose, self.scale)
        return [*(self._near_heights() if self.claims.entries else ()), *self._near(mistakes)]

    def rounded(self, mistakes: Sequence[Mistake], own: Trace | None = None) -> list[Explanation]:
        """The first that gives the answer with a habit of rounding; with `own`, along that tree."""
        for mistake in mistakes:
            places = self.places if mistake.cause else self._places_for_right_work(own)
            for replay, held, habit in self.every.habits.on(mistake, self.claims, places):
                if found := self.fitting.fit(mistake, _along(replay, own), held):
                    alone = replace(habit, scale=found.scale, trace=found.trace)
                    return [replace(found, besides=(habit,)) if mistake.cause else alone]
        return []

    def with_rounding(self) -> list[Explanation]:
        if found := self.rounded(self._unlike(self.named)):
            return found
        for tree in (tree for tree in self.trees if _overlooks(tree)):
            if alone := self.fitting.fit(self.every.none, _along(self.right, tree), self.claims):
                return [replace(_OVERLOOKED, scale=alone.scale)]
            for habit in self.rounded([self.every.none], tree):
                return [replace(_OVERLOOKED, scale=habit.scale, besides=(habit,))]
        slip, digits = next(self._rounded_slips(), (None, MANY_DIGITS))
        edited = self.rounded(self._unlike(self.edited)) if digits >= FEW_DIGITS else []
        return [*edited, *filter(None, [slip])]

    def two_mistakes(self) -> list[Explanation]:
        """Two settings are wrong, or a mistake goes with an overlooked pair or with a slip."""
        if (own := self.own) is None or len(own.start) > MOST_FOR_TWO:
            return []
        problem, first = self.every.problem, next(u for u in own.unions if len(u[0] + u[1]) == 2)
        starting = problem.starting_with(first, self.loose.span(*first), usual=True)
        for setting in dict.fromkeys(s for s, scale in starting if not scale_named(scale).share):
            both = list(neighbouring(problem, setting))
            near = self._near(both[:1]) if len(both) == 2 else []
            for found in self.fitting.giving(near, self.claims) or self.rounded(near):
                return [_besides(found, both[1].explanation(found.scale, None))]
        for tree, mistake in product(self.trees, self._unlike([*self.named, *self.edited])):
            forced = self.fitting.fit(mistake, _along(mistake.replay, tree), self.claims)
            for found in [forced] if forced else self.rounded([mistake], tree):
                if mistake.filling is None and self._shows(mistake, found.scale, tree):
                    return [_besides(found, _OVERLOOKED)]
        return list(filter(None, map(self._with_slip, self.every.named)))[:1]

    def _places_for_right_work(self, own: Trace | None) -> list[int]:
        """Those at which rounding can take it as far as the answer. Whole numbers are tried too."""
        reach, scales = self.every.reach, self.fitting.scales(self.right.method.quantity)
        covers = partial(reach.covers_along, own) if own else reach.covers
        every = (*self.places, 0)
        return [p for p in every if any(covers(self.loose, s, Precision.of(p)) for s in scales)]

    def _with_slip(self, mistake: Mistake) -> Explanation | None:
        replay = mistake.replay
        for scale in self.fitting.scales(replay.method.quantity):
            if longest_branch(replay, self.claims, scale)[1] > 1 and self._shows(mistake, scale):
                diagnosis = Diagnosis(replay, scale, self.claims, self.claims)
                for slip in filter(None, [diagnosis.slip()]):
                    return _besides(mistake.explanation(scale, diagnosis.branch), slip)
        return None

    def _shows(self, mistake: Mistake, scale: str, own: Trace | None = None) -> bool:
        """Whether the mistake gives many of the answer's digits that right work does not."""

        def given(replay: Replay, on: str) -> set[Written]:
            path, _ = longest_branch(_along(replay, own), self.loose, on)
            merges = ((m.left, m.right, state.height(on)) for state, m in path)
            cells = (cell for merge in merges for cell in self.loose.given_by(*merge))
            return {written for cell in cells for written in self.claims.entries[cell]}

        shown = given(mistake.replay, scale) - given(self.right, self.scale)
        return digits_in(shown) >= (FEW_DIGITS if own else MANY_DIGITS)

    def _rounded_slips(self) -> Iterator[tuple[Explanation, int]]:
        """Each with the digits that it takes a slip to account for."""
        if not self.claims.entries:
            return
        roughly = Diagnosis(self.right, self.scale, self.loose, self.loose)
        if roughly.wrong and not roughly.slip():
            return
        habits = self.every.habits.on(self.every.none, self.claims, self.places)
        for replay, held, habit in habits:
            if habit.wording not in ("cut", "along"):
                diagnosis = Diagnosis(replay, self.scale, held, held)
                if diagnosis.wrong and (slip := diagnosis.slip()):
                    yield _besides(slip, habit), digits_in(diagnosis.unexplained)

    def _near(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """Those that nearly give the student's heights, whichever pairs they would merge."""

        trees = [tuple(tree.unions) for tree in self.trees]

        @cache
        def likely(quantity: Quantity) -> list[Scale]:
            names = self.fitting.own_scale, self.scale, quantity.scale
            return [scale_named(name) for name in self.fitting.scales(quantity) if name in names]

        def is_near(mistake: Mistake) -> bool:
            replay = mistake.replay
            if not trees:
                return bool(self.fitting.fit(mistake, replay, self.loose))
            scales = likely(replay.method.quantity)
            return any(comes_near(replay, tree, self.loose, scales) for tree in trees)

        return list(filter(is_near, mistakes))

    def _near_heights(self) -> Iterator[Mistake]:
        """They all follow the right merges, with the student's choices at ties."""
        order = self.own.unions if self.own and self.every.problem.hierarchy.tied_steps else ()
        scales = frozenset([self.fitting.own_scale, self.scale, self.right.method.quantity.scale])
        for mistake, matrices in self.every.misfilled(tuple(order), scales):
            if any(map(self.loose.admits_all, matrices)):
                yield mistake

    def _unlike(self, mistakes: Sequence[Mistake]) -> list[Mistake]:
        """A mistake that changes no height, or changes them as another does, explains nothing."""

        def effect(mistake: Mistake) -> object:
            replay = mistake.replay
            values = estimates(replay, (self.own or replay.trace()).unions)
            return np.fromiter(values, np.float32).tobytes(), mistake.filling

        first = {effect(self.every.none): self.every.none}
        for mistake in mistakes:
            first.setdefault(effect(mistake), mistake)
            if len(first) > MOST_NEAR:
                break
        return list(first.values())[1:]


def digits_in(numbers: Iterable[Written]) -> int:
    """The digits that chance would have to match: those of 7.80 are two."""
    trimmed = (w.decimals is not None and replace(w, decimals=decimals_used(w)) for w in numbers)
    return sum(significant_digits(w) if w else FEW_DIGITS for w in trimmed)


def _besides(found: Explanation, other: Explanation) -> Explanation:
    return replace(found, besides=(other, *found.besides))


def _overlooks(tree: Trace) -> bool:
    """Whether some merge of it is not of a nearest pair."""
    steps = enumerate(tree.merges)
    return any(pair.value < m.value for step, m in steps for pair in tree.before(step).pairs())


def _along(replay: Replay, own: Trace | None) -> Replay:
    """The replay with the student's merges, whether or not they are the nearest."""
    if own is None:
        return replay
    rows = {len(own.start) - step: (m.left[0], m.right[0]) for step, m in enumerate(own.merges)}
    return replace(replay, candidates=lambda matrix: [matrix.pair(*rows[len(matrix.clusters)])])
