"""The working claims the entries of each matrix, and the merges that its headings show."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import NamedTuple, Self

from tracer.engine.scales import Scale, scale_named
from tracer.engine.trace import Pair, Union
from tracer.marking.causes import Causes
from tracer.marking.claims import Claims, Position, block, kept_of
from tracer.marking.explanations import Explanation
from tracer.marking.rounding import tables_of
from tracer.marking.search import SMALL_BUDGET, branch_giving, longest_branch, trace_of
from tracer.marking.slips import with_entry
from tracer.marking.verdicts import Marking
from tracer.reading.answers import Written
from tracer.reading.workings import WrittenMatrix
from tracer.ties.branches import Replay, State


@dataclass(eq=False, kw_only=True)
class WorkingClaims(Claims):
    matrices: tuple[WrittenMatrix, ...]
    data_format: str | None = None

    @property
    def written(self) -> set[Written]:
        return {w for matrix in self.matrices for both in matrix.entries.values() for w in both}

    def only(self, keep: Callable[[Written], bool]) -> Self:
        matrices = (replace(m, entries=kept_of(m.entries, keep)) for m in self.matrices)
        return replace(self, matrices=tuple(matrices))

    def blank(self, size: int) -> list[Position]:
        """The first matrix may be left out, since a problem often gives it."""
        entries = (
            (left[0], right[0])
            for matrix in self.matrices
            for left, right in combinations(matrix.clusters, 2)
            if (left, right) not in matrix.entries
        )
        return sorted(set(entries))

    def is_unfinished(self, size: int) -> bool:
        sizes = {len(matrix.clusters) for matrix in self.matrices}
        return super().is_unfinished(size) or not sizes.issuperset(range(2, size))

    def agreeing(self, state: State, scale: str) -> list[Pair]:
        if any(self.wrong_in(matrix, state, scale) for matrix in self.matrices_at(state)):
            return []
        if (following := self.following(state)) is None:
            return state.groups(scale)[0]
        clusters = [set(cluster) for cluster in following.clusters]
        return [p for p in state.ties if any(c.issuperset(p.left + p.right) for c in clusters)]

    def matrices_at(self, state: State) -> list[WrittenMatrix]:
        return [matrix for matrix in self.matrices if len(matrix.clusters) == state.size]

    def following(self, state: State) -> WrittenMatrix | None:
        return next((m for m in self.matrices if len(m.clusters) < state.size), None)

    def wrong_in(self, matrix: WrittenMatrix, state: State, scale: str) -> list[Union]:
        scales = self.scales_for(state, scale)
        return min((self._wrong_on(on, matrix, state) for on in scales), key=len)

    def scales_for(self, state: State, scale: str) -> list[Scale]:
        """The first matrix may be written several times: as d, as d² and as d_ward."""
        method, is_first = state.replay.method, state.size == len(state.replay.start)
        return [scale_named(scale), *(tables_of(method, self.data_format) if is_first else ())]

    def _wrong_on(self, scale: Scale, matrix: WrittenMatrix, state: State) -> list[Union]:
        def is_right(union: Union, both: tuple[Written, ...]) -> bool:
            value = state.matrix.pair_of(*union).value
            exactly = partial(scale.height, value, state.replay.method)
            return self.is_right(both, state.replay.height(scale.name, value), exactly)

        return [union for union, both in matrix.entries.items() if not is_right(union, both)]


def first_wrong_entry(
    blank: Marking, strict: WorkingClaims, claims: Claims, causes: Causes
) -> Marking:
    """Where the working goes wrong, on the scale and with the rounding that it keeps to longest."""

    def departure(replay: Replay, scale: str) -> _Departure:
        path, step = longest_branch(replay, strict, scale)
        state = path[min(step, len(path) - 1)][0]
        unions = trace_of(replay, path).unions
        return _Departure(replay, scale, unions, step, state, *_first_wrong(strict, state, scale))

    replays = [causes.right, *causes.rounded_work.as_shown(strict)]
    every = (departure(replay, scale) for replay in replays for scale in causes.tables)
    at = max(every, key=lambda own: (own.step, -len(own.wrong)))
    branch = causes.right.through(at.unions)
    marking = replace(blank, verdict="incorrect", marked_on=at.scale, branch=branch)
    if at.matrix:  # which the step before has worked out
        marking = replace(marking, wrong_matrix=at.matrix, wrong_entries=tuple(at.wrong))
        marking, wrong = replace(marking, first_wrong=max(at.step - 1, 0)), at.wrong
        plain = list(_slips(strict, at, at.matrix))[:1]
    else:
        wrong = [_their_pair(strict, at.state)[:2]]
        own = causes.right.through([*at.unions[: at.step], *wrong])
        marking = replace(marking, first_wrong=at.step, own=own, theirs=own.merges[-1])
        any_pair = replace(at.replay, candidates=lambda matrix: list(matrix.pairs()))
        fits = branch_giving(any_pair, strict, at.scale, SMALL_BUDGET).path
        plain = [Explanation("wrong-pair", at.scale)] if fits else []
    found = causes.of_form(claims) or causes.known(claims)
    if not found and (at.matrix or not plain):
        numbers = [at.matrix.entries[union][0] for union in wrong] if at.matrix else []
        found = causes.unlisted(claims, None, at.scale, plain, numbers if plain else claims.written)
    cells = frozenset(cell for union in wrong for cell in block(*union))
    return replace(marking, wrong=cells, explanations=tuple(found or plain))


class _Departure(NamedTuple):
    replay: Replay
    scale: str
    unions: list[Union]
    step: int  # the merges that are right
    state: State
    matrix: WrittenMatrix | None  # None if its entries are right, and the next merge is not
    wrong: list[Union]


def _first_wrong(
    claims: WorkingClaims, state: State, scale: str
) -> tuple[WrittenMatrix | None, list[Union]]:
    found = ((m, claims.wrong_in(m, state, scale)) for m in claims.matrices_at(state))
    return next(((matrix, wrong) for matrix, wrong in found if wrong), (None, []))


def _their_pair(claims: WorkingClaims, state: State) -> Pair:
    """The nearest of the pairs that the next matrix has united."""
    following = claims.following(state)
    clusters = [set(cluster) for cluster in following.clusters] if following else []
    pairs = sorted(state.matrix.pairs(), key=lambda pair: pair.value)
    return next((p for p in pairs if any(c >= {*p.left, *p.right} for c in clusters)), pairs[0])


def _slips(claims: WorkingClaims, at: _Departure, matrix: WrittenMatrix) -> Iterator[Explanation]:
    """One entry is wrong, and either what is written or the right value is carried on."""
    union = at.wrong[0]
    rubbed_out = tuple(
        replace(m, entries={u: both for u, both in m.entries.items() if u != union})
        for m in claims.matrices
    )
    rest, written = replace(claims, matrices=rubbed_out), matrix.entries[union][0]
    for on in claims.scales_for(at.state, at.scale):
        slipped = with_entry(at.replay, union, on.value(written.value, at.replay.method))
        for replay, wording in ((slipped, "found"), (at.replay, "written")):
            if branch_giving(replay, rest, at.scale, SMALL_BUDGET).path:
                yield Explanation("slip", at.scale, wording)
