"""The causes of a wrong answer: mistakes are replayed until one gives the whole of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from tracer.engine.scales import scale_named, scales_of
from tracer.engine.trace import Trace, Union
from tracer.marking.claims import Claims, Strictness
from tracer.marking.explanations import NO_ROOT, Explanation, Mistake
from tracer.marking.fitting import Fitting, first_of_each
from tracer.marking.habits import places_used, to_decimals_used
from tracer.marking.mistakes import known_mistakes
from tracer.marking.neighbours import Neighbours
from tracer.marking.rounded_work import RoundedWork
from tracer.marking.rounding import tables_of
from tracer.marking.search import SMALL_BUDGET, branch_giving
from tracer.marking.unlisted import Search, Unlisted, digits_in
from tracer.reading.answers import Written
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

MOST_EDITED = 12  # objects
FEWEST_NUMBERS = 3  # different ones in an answer; with fewer, some edit would fit by chance
WITHOUT_NUMBERS = ("farthest-pair", "other-method")  # what a tree or a partition alone can show


class Causes:
    """The causes of wrong answers to one problem. It keeps the replays that it has made."""

    def __init__(self, hierarchy: Hierarchy, right: Replay, budget: int) -> None:
        options = hierarchy.options
        self.hierarchy, self.right, self.neighbours = hierarchy, right, Neighbours(hierarchy, right)
        self.own_scale, self.is_stated = options.scale, "scale" in options.given
        self.is_strict = bool(Strictness(options.digits, options.tolerance))
        self.possible = scales_of(hierarchy.method, options.data_format)
        self.fitting = Fitting(options.scale, options.data_format)
        usual = dict.fromkeys([options.scale, *self.fitting.scales(right.method.quantity)])
        self.accepted = [options.scale] if self.is_stated else list(usual)
        tables = (scale.name for scale in tables_of(right.method, options.data_format))
        self.tables = sorted(tables, key=lambda name: name != right.method.quantity.scale)
        self.rounded_work = RoundedWork(hierarchy, right, min(budget, SMALL_BUDGET))

    def of_form(self, claims: Claims) -> list[Explanation]:
        """The right tree, with fewer digits than were asked for, or on a scale that is refused."""
        accepted = self._accepted_for(claims)
        for scale in accepted if self.is_strict else ():  # or else marking has just refused it
            if branch_giving(self.right, claims, scale, SMALL_BUDGET).path:
                return [Explanation("too-few-digits", scale)]
        is_telling = len(claims.written) >= FEWEST_NUMBERS
        refused = [scale.name for scale in self.possible if scale.name not in accepted]
        for held in (claims, to_decimals_used(claims)) if is_telling else (claims,):
            for scale in refused:
                if branch_giving(self.right, held, scale, SMALL_BUDGET).path:
                    return [self._other_scale(scale)]
        return []

    def known(self, claims: Claims) -> list[Explanation]:
        """The named mistakes that give the answer."""
        if not claims.written:
            mistakes = known_mistakes(self.neighbours, *WITHOUT_NUMBERS)
            return self.fitting.giving(mistakes, claims)[:1]
        found = self._padded(claims) or self.fitting.giving(self._named, claims)
        found = found or self._rounded_early(claims)
        return self._scale_before_rounding(found, claims)

    def unlisted(
        self,
        claims: Claims,
        own: Trace | None,
        scale: str,
        plain: Sequence[Explanation],
        wrong: Collection[Written],
    ) -> list[Explanation]:
        """The plain causes, with any that has no name and accounts for the wrong numbers.

        `own` is the student's tree, if the answer has all of it, and `scale` the one it seems on.
        """
        is_telling = len(claims.written) >= FEWEST_NUMBERS and (wrong or not plain)
        if len(self.right.start) > MOST_EDITED or not is_telling:
            return list(plain)
        found = Search(self._unlisted, claims, own, scale).causes(plain, digits_in(wrong))
        return self._scale_before_rounding(found, claims)

    def settings(self, claims: Claims, first: Union) -> Mapping[str, str] | None:
        """The options under which `solve` gives a merge list that starts with this merge."""
        for setting, scale in self.neighbours.starting_with(first, claims.span(*first)):
            found = self.neighbours.under(setting)
            if found and branch_giving(found.replay, claims, scale, SMALL_BUDGET).path:
                return self.neighbours.options(setting, scale)
        return None

    @cached_property
    def _named(self) -> list[Mistake]:
        return known_mistakes(self.neighbours)

    @cached_property
    def _unlisted(self) -> Unlisted:
        return Unlisted(self.neighbours, self.fitting, self._named, self.rounded_work.reach)

    def _accepted_for(self, claims: Claims) -> list[str]:
        return self.accepted if claims.entries else self.tables

    def _other_scale(self, scale: str) -> Explanation:
        if scale_named(scale).square_of == self.own_scale:
            return Explanation("other-scale", scale, "heights", topic=NO_ROOT)
        return Explanation("other-scale", scale, "found" if self.is_stated else "unasked")

    def _scale_before_rounding(self, found: list[Explanation], claims: Claims) -> list[Explanation]:
        """Rounded work on a scale that is refused would be wrong without the rounding too."""
        accepted = self._accepted_for(claims)
        return first_of_each(
            replace(self._other_scale(e.scale), besides=(e,))
            if e.cause == "early-rounding" and e.scale not in accepted
            else e
            for e in found
        )

    def _padded(self, claims: Claims) -> list[Explanation]:
        """Right numbers that were rounded, and then filled up with zeros: 0.70 for 0.707."""
        places = places_used(claims)
        if all((written.decimals or 0) <= places for written in claims.written):
            return []
        held, facts = to_decimals_used(claims), {"places": places}
        for scale in self._accepted_for(claims):
            if branch_giving(self.right, held, scale, SMALL_BUDGET).path:
                return [Explanation("early-rounding", scale, "heights", facts)]
        return []

    def _rounded_early(self, claims: Claims) -> list[Explanation]:
        """Work that would pass as rounded, but for a teacher's `--digits` or `--tolerance`."""
        if not self.is_strict or any(written.decimals is None for written in claims.written):
            return []
        scales = self.rounded_work.scales_giving(claims, self.accepted)
        return [Explanation("early-rounding", scale, "along") for scale in islice(scales, 1)]
