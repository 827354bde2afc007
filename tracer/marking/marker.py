"""Marking an answer: is it right on an accepted scale and branch, and if not, why not."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any

from tracer.dataset import Dataset
from tracer.engine.scales import scale_named
from tracer.engine.trace import Union
from tracer.errors import InputError, Place
from tracer.marking.causes import Causes
from tracer.marking.claims import Claims, Position, Strictness, block, entries_of, fair
from tracer.marking.diagnosis import Diagnosis
from tracer.marking.explanations import Explanation
from tracer.marking.merges import MergeClaims, MergeDiagnosis
from tracer.marking.partitions import CutClaims, against, against_cut, against_kmeans, kmeans_run
from tracer.marking.rebuilding import Triple, impossible_triple
from tracer.marking.rounding import MOST_BY_HAND
from tracer.marking.search import BUDGET, branch_giving, closest_branch, trace_of
from tracer.marking.verdicts import Marking as Marking
from tracer.marking.workings import WorkingClaims, first_wrong_entry
from tracer.pipeline.datasets import datasets
from tracer.pipeline.hierarchical import cluster_groups
from tracer.reading.answers import Answer
from tracer.reading.forms import AnyAnswer, read_any
from tracer.reading.labels import Labels
from tracer.reading.merges import MergeList
from tracer.reading.partitions import WrittenPartition
from tracer.reading.problem import Problem
from tracer.reading.workings import WrittenWorking
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay

MOST_OBJECTS = 100
PRINTED_DECIMALS = 5  # nobody works to so many by hand


class Marker:
    """Marks answers to one problem. It keeps the branches and mistakes that it has replayed."""

    def __init__(self, hierarchy: Hierarchy, budget: int = BUDGET) -> None:
        require_markable(hierarchy.dataset)
        options = hierarchy.options
        self.hierarchy, self.budget = hierarchy, budget
        self.right = Replay.of(hierarchy)
        self.strictness = Strictness(options.digits, options.tolerance)
        self.causes = Causes(hierarchy, self.right, budget)

    def mark(self, answer: AnyAnswer) -> Marking:
        if isinstance(answer, Answer):  # in a class, many give the very same matrix
            return replace(self._of_matrix(replace(answer, name="")), answer=answer)
        return self._of_any(answer)

    @cached_property
    def _of_matrix(self) -> Callable[[Answer], Marking]:
        return lru_cache(maxsize=1 << 8)(self._of_any)

    def _of_any(self, answer: AnyAnswer) -> Marking:
        claims, size = claims_of(answer, self.hierarchy), len(answer.labels)
        scale, blank = self.hierarchy.options.scale, tuple(claims.blank(size))
        marking = Marking(self.hierarchy, answer, claims.entries, "", scale, blank=blank)
        if isinstance(claims, CutClaims):
            marking = self._partition(marking, claims)
        elif self.hierarchy.has_splits and not isinstance(answer, Answer):
            raise InputError("answer.error.divisive", Place(answer.name))
        else:
            marking = self._marked(marking)
        if isinstance(answer, Answer) and (diagonal := _wrong_diagonal(answer, marking.scale)):
            wrong = marking.wrong | diagonal  # which no cause accounts for
            marking = replace(
                marking, verdict="incorrect", wrong=wrong, explanations=(), rounded=False
            )
        if first := _first_printed(marking, claims):
            marking = replace(marking, settings=self.causes.settings(claims, first))
        return replace(marking, verdict="incomplete") if claims.is_unfinished(size) else marking

    def _partition(self, blank: Marking, claims: CutClaims) -> Marking:
        if run := kmeans_run(self.hierarchy):
            return against_kmeans(blank, claims, run)
        if self.hierarchy.has_splits:
            return against(blank, claims, self.hierarchy.cut(self.hierarchy.k or claims.k).clusters)
        return against_cut(blank, claims, self.causes, self.budget)

    def _marked(self, blank: Marking) -> Marking:
        written = claims_of(blank.answer, self.hierarchy)
        own = other = written.under(fair, exact=True)
        if self.strictness:
            own = written.under(self.strictness.on_own_scale, exact=True)
            other = written.under(self.strictness.on_other_scale, exact=True)
        accepted = self.causes.tables if isinstance(own, WorkingClaims) else self.causes.accepted
        # Similarities have the unit of the distances, so the same demands suit them.
        strict = {
            scale: own if scale == blank.marked_on or scale_named(scale).falling else other
            for scale in sorted(accepted, key=lambda s: len(_wrong_diagonal(blank.answer, s)))
        }

        decided = True
        for scale, claims in strict.items():
            path, complete = branch_giving(self.right, claims, scale, self.budget)
            if path:
                branch = trace_of(self.right, path)
                return replace(blank, verdict="correct", marked_on=scale, branch=branch)
            decided = decided and complete
        if not self.strictness and (rounded := self._as_rounded(blank, own, accepted)):
            return rounded
        claims = written.under(self.strictness.for_diagnosis) if self.strictness else written
        if not (
            decided or own.asymmetric or all(self._disproof(claims, scale) for scale in strict)
        ):
            return replace(blank, verdict="undecided", marked_on=next(iter(strict)))
        if isinstance(own, WorkingClaims):
            return first_wrong_entry(blank, own, claims, self.causes)
        return self._diagnosed(replace(blank, asymmetric=own.asymmetric), strict, claims)

    def _as_rounded(self, blank: Marking, claims: Claims, scales: list[str]) -> Marking | None:
        """Right work that was rounded at every step, to at least the decimals that it shows."""
        exact = claims.only(lambda written: written.decimals is None)  # which are never rounded
        for scale in self.causes.rounded_work.scales_giving(claims, scales):
            if not exact.written or branch_giving(self.right, exact, scale, self.budget).path:
                path = closest_branch(self.right, claims, scale)
                rounded = not all(claims.agreeing(state, scale) for state, _ in path)
                branch = trace_of(self.right, path)
                right = replace(blank, verdict="correct", marked_on=scale, branch=branch)
                return replace(right, rounded=rounded)
        return None

    def _diagnosed(self, blank: Marking, strict: dict[str, Claims], claims: Claims) -> Marking:
        diagnosis, found = self._explained(strict, claims)
        carried = diagnosis.wrong if found and found[0].trace else diagnosis.consistent
        is_tree = diagnosis.own is not None and (bool(found) or self.right.method.may_invert)
        is_tree |= isinstance(claims, MergeClaims)
        of_form = found and found[0].cause == "other-scale"
        step, theirs = diagnosis.departure or (None, None)
        return replace(
            blank,
            verdict="incorrect",
            marked_on=diagnosis.scale,
            branch=diagnosis.branch,
            wrong=frozenset(diagnosis.wrong),
            following=frozenset((carried & diagnosis.wrong) - diagnosis.origin),
            first_wrong=step,
            explanations=tuple(found),
            own=diagnosis.own,
            theirs=theirs,
            triple=None if is_tree or of_form else self._disproof(claims, diagnosis.scale),
        )

    def _explained(
        self, strict: dict[str, Claims], claims: Claims
    ) -> tuple[Diagnosis, list[Explanation]]:
        """The answer on the likeliest scale on which it has a cause, or else on the likeliest."""
        kind = MergeDiagnosis if isinstance(claims, MergeClaims) else Diagnosis

        @cache
        def on(scale: str) -> Diagnosis:
            return kind(self.right, scale, strict[scale], claims)

        def likely(found: Sequence[Explanation]) -> list[str]:
            return self._likely_scales(strict, found[0].scale if found else None)

        of_form = self.causes.of_form(claims)
        found = of_form or self.causes.known(claims)
        diagnosis = on(likely(found)[0])
        if of_form or not diagnosis.wrong or not claims.entries:
            return diagnosis, found
        explained = ((own, own.explanations(found)) for own in map(on, likely(found)))
        diagnosis, plain = next((pair for pair in explained if pair[1]), (diagnosis, []))
        is_vague = not plain or plain[0].cause in ("slip", "wrong-pair")
        if not is_vague and plain[0].scale in (diagnosis.scale, self.causes.own_scale):
            return diagnosis, plain
        tree, scale = diagnosis.complete_tree, diagnosis.scale
        best = self.causes.unlisted(claims, tree, scale, plain, diagnosis.unexplained)
        return diagnosis if best[:1] == plain[:1] else on(likely(best)[0]), best

    def _likely_scales(self, strict: dict[str, Claims], of_cause: str | None) -> list[str]:
        """The accepted scales, from the one with the most merges right.

        The scale of a cause comes before that, if any merge is right on it.
        """

        @cache
        def fit(scale: str) -> tuple[int, int, bool]:
            claims, merges, wrong_cells = strict[scale], 0, 0
            for state, merge in closest_branch(self.right, claims, scale, budget=0):
                wrong = len(claims.wrong(merge.left, merge.right, state, scale))
                written = sum(cell in claims.spans for cell in block(merge.left, merge.right))
                merges += wrong < written and bool(merge.value)  # 0 is right on every scale
                wrong_cells += wrong
            return merges, -wrong_cells, scale == of_cause

        if of_cause in strict and fit(of_cause)[0]:
            return [of_cause]
        ranked = sorted(strict, key=fit, reverse=True)
        # Among a few merges, one slip can spoil them all and leave the wrong scale ahead.
        return ranked if len(self.hierarchy.labels) <= MOST_BY_HAND else ranked[:1]

    def _disproof(self, claims: Claims, scale: str) -> Triple | None:
        triple = impossible_triple(claims, scale, len(self.hierarchy.labels))
        return None if triple and self.right.method.may_invert and not triple.all_differ else triple


def claims_of(answer: AnyAnswer, hierarchy: Hierarchy) -> Claims:
    match answer:
        case MergeList():
            return MergeClaims.of(answer, fair)
        case WrittenWorking():
            data_format = hierarchy.options.data_format
            return WorkingClaims({}, fair, matrices=answer.matrices, data_format=data_format)
        case WrittenPartition():
            return CutClaims.of(answer, hierarchy)
    return Claims(entries_of(answer), fair)


def _first_printed(marking: Marking, claims: Claims) -> Union | None:
    """The first merge of a program's table, or of a wrong matrix that a program printed."""
    if isinstance(answer := marking.answer, MergeList):
        return answer.merges[0].union if answer.program and claims.entries else None
    is_printed = any((written.decimals or 0) >= PRINTED_DECIMALS for written in claims.written)
    return (
        marking.own.unions[0] if is_printed and marking.own and isinstance(answer, Answer) else None
    )


def _wrong_diagonal(answer: AnyAnswer, scale: str) -> set[Position]:
    """A 0 passes on any scale, as R prints one for a diagonal that it does not store."""
    right = 0, scale_named(scale).diagonal
    rows = answer.cells if isinstance(answer, Answer) else ()
    return {(i, i) for i, row in enumerate(rows) if (w := row[i]) and w.value not in right}


def labels_of(hierarchy: Hierarchy) -> Labels:
    return Labels(hierarchy.labels, hierarchy.problem.labels)


def mark(markers: Sequence[Marker], source: Any, form: str | None = None) -> Marking:
    """Read an answer and mark it. With `--by`, it is for the group that it fits best."""
    markings, refusals = [], []
    for marker in markers:
        options, labels = marker.hierarchy.options, labels_of(marker.hierarchy)
        cut = marker.hierarchy.k is not None or options.starts_kmeans
        try:
            markings.append(marker.mark(read_any(source, labels, form or options.answer, cut)))
        except InputError as refusal:
            refusals.append(refusal)
    if not markings:
        raise refusals[0]
    return min(markings, key=lambda m: (m.verdict != "correct", len(m.wrong) + len(m.blank)))


def cluster_for_marking(problem: Problem) -> list[Hierarchy]:
    """What cannot be marked is refused before any time goes on clustering it."""
    groups = datasets(problem)
    for dataset in groups:
        require_markable(dataset)
    return cluster_groups(problem, groups)


def require_markable(dataset: Dataset) -> None:
    if len(dataset.labels) > MOST_OBJECTS:
        raise InputError("check.error.too-many", n=f"{len(dataset.labels):,}", most=MOST_OBJECTS)
    if not dataset.exact:
        raise InputError("check.error.floating-point")
