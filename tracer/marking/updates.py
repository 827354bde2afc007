"""Mistakes in the update formula: each small edit of it, replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial

import numpy as np

from tracer.engine.linkages import METHODS, mcquitty
from tracer.engine.loop import Matrix
from tracer.engine.methods import Method
from tracer.engine.trace import Pair, Trace, Union, Updates
from tracer.engine.updates import coefficient_formulas, general_formula, update_formula
from tracer.exact import approximate
from tracer.exact.kept import kept
from tracer.formula import Formula, Notation, Operand, numeral, signed_total
from tracer.formula.tree import Negative
from tracer.marking.edits import Edit, distinct, edits, number, substituted
from tracer.marking.explanations import Formulas, Lines, Mistake
from tracer.ties.branches import Replay

SIZES = [Notation(f"n_{cluster}") for cluster in "pqr"]
UNNAMED = "update-formula"
NO_VALUE = 1e150  # for 1/0 or the root of a negative number: no answer has it
# The sizes and entries on which two formulas are compared.
_SAMPLES = np.array(
    [[1, 2, 3, 1], [1, 3, 2, 4], [1, 5, 7, 2], [7, 5, 9, 8], [6, 11, 13, 4], [2.5] * 4]
)


def update_mistakes(right: Replay, cause: str = UNNAMED) -> Iterator[Mistake]:
    method, new = unknown_rule(right.method), update_formula(right.method).parts[0]
    for edit, before in _edits(right.method).get(cause, ()):
        formulas = [edit.formula] * len(right.start)
        yield Mistake(
            cause,
            Updated(right.start, method, nearly_nearest, order=right.order, formulas=formulas),
            details=edit.sentences if cause == UNNAMED else (),
            formulas=Formulas.of("update", new, edit.formula, before),
            lines=partial(_lines, formulas, before),
        )


def method_changes(right: Replay) -> Iterator[Mistake]:
    """Another method's update is used at one step, or from one step on."""
    method, last = unknown_rule(right.method), len(right.start) - 2  # the last that updates
    usual = update_formula(right.method).parts[1]
    for other in METHODS.values():
        if other.quantity != method.quantity or other == right.method or other.is_unsquared:
            continue
        formula = update_formula(other).parts[1]
        spans = [("found", range(step, last + 1)) for step in range(2, last + 1)]
        for wording, steps in [*spans, *(("once", range(s, s + 1)) for s in range(1, last))]:
            formulas = [formula if step in steps else usual for step in range(1, last + 1)]
            replay = Updated(right.start, method, nearly_nearest, formulas=formulas)
            facts = {"method": other.title, "step": steps[0]}
            lines = partial(_lines, formulas, usual)
            yield Mistake("method-changed", replay, wording, facts, lines=lines)


def unknown_rule(method: Method) -> Method:
    """For a loop that works out its entries by itself, and is no minimum or maximum."""
    return method.with_rule(mcquitty)


def nearly_nearest(matrix: Matrix) -> list[Pair]:
    """Entries that were worked in floats are tied if only their last digits differ."""
    pairs = [(approximate(pair.value), pair) for pair in matrix.pairs()]
    least = min(value for value, _ in pairs)
    return [pair for value, pair in pairs if value - least <= abs(least) * 1e-10]


def finite(value: float) -> float:
    return float(value) if abs(value) < NO_VALUE else NO_VALUE


@dataclass(frozen=True, eq=False, kw_only=True)
class Updated(Replay):
    """The loop with any formula for its update."""

    formulas: Sequence[Formula]  # for each step

    def matrix(self) -> Matrix:
        return _UpdatedMatrix(self)

    def update(self, step: int, *numbers: float) -> float:
        """From the three sizes and the three entries."""
        values = dict(zip(self._symbols, map(np.float64, numbers), strict=True))
        return finite(number(self.formulas[step], values))

    @cached_property
    def _symbols(self) -> list[str]:
        return [symbol.text for symbol in (*SIZES, *_entries(self.method))]


class _UpdatedMatrix(Matrix):
    def __init__(self, replay: Updated) -> None:
        super().__init__(replay.start, replay.method, replay.amend)
        self._update = replay.update

    def updates(self, pair: Pair) -> Updates:
        step, right = len(self._rows) - len(self.clusters), super().updates(pair)
        values = (
            self._update(
                step, *map(len, (*pair[:2], u.other)), *map(approximate, (u.pr, u.qr, u.pq))
            )
            for u in right
        )
        return replace(right, results=tuple(map(kept, values)))


@lru_cache(maxsize=32)
def _edits(method: Method) -> dict[str, list[tuple[Edit, Formula]]]:
    """The edits of each cause, with the form of the right formula that each was made in."""
    entries, formula = _entries(method), update_formula(method).parts[1]
    pq, forms = entries[-1], dict[Edit, Formula]()
    for form in (formula, _term_by_term(method)):
        forms |= {edit: form for edit in edits(form, SIZES, entries) if edit not in forms}
    forms |= {Edit(f, "replaced", formula, f): formula for f in (formula + pq, formula - pq)}
    causes = {edit: _cause(edit, entries) for edit in forms}
    named_first = sorted(forms, key=lambda edit: causes[edit] == UNNAMED)
    values = dict(zip((s.text for s in (*SIZES, *entries)), _SAMPLES, strict=True))
    found: dict[str, list[tuple[Edit, Formula]]] = {}
    for edit, _ in distinct(named_first, formula, values):
        found.setdefault(causes[edit], []).append((edit, forms[edit]))
    return found


def _cause(edit: Edit, entries: Sequence[Formula]) -> str:
    """Three edits are so common that they have an id and advice of their own."""
    left = set(edit.formula.leaves())
    is_last_term = [leaf for leaf in edit.part.leaves() if leaf in entries] == [entries[-1]]
    is_last_term &= not edit.is_repeated
    if is_last_term and edit.kind == "sign":
        return "wrong-sign"
    if is_last_term and edit.kind == "left-out" and edit.part.parts:
        return "dropped-term"
    is_one = edit.part in SIZES and edit.instead == numeral(1)
    return "sizes-ignored" if is_one and left.isdisjoint(SIZES) else UNNAMED


@lru_cache(maxsize=32)
def _entries(method: Method) -> Sequence[Notation]:
    """The symbols for d(p, r), d(q, r) and d(p, q)."""
    terms = general_formula(method).parts[1].parts
    return [entry for term in terms if isinstance(entry := term.parts[1], Notation)]


def _term_by_term(method: Method) -> Formula:
    """With each coefficient apart, where the usual form has one denominator, or min or max."""
    terms = general_formula(method).parts[1].parts
    products = (
        -(c.parts[0] * term.parts[1]) if isinstance(c, Negative) else c * term.parts[1]
        for (_, c), term in zip((e.parts for e in coefficient_formulas(method)), terms, strict=True)
        if c.value != 0
    )
    return signed_total(products)


def _lines(formulas: Sequence[Formula], right: Formula, trace: Trace, union: Union) -> Lines | None:
    if (found := trace.update_of(*union)) is None:
        return None
    (merge, update), method = found, trace.method
    theirs = formulas[trace.unions.index(merge.pair[:2])]
    sizes = (numeral(len(cluster)) for cluster in (merge.left, merge.right, update.other))
    numbers = (*sizes, *map(Operand, (update.pr, update.qr, update.pq)))
    values: dict[Formula, Formula] = dict(zip((*SIZES, *_entries(method)), numbers, strict=True))
    return Lines(method.quantity.symbol, substituted(theirs, values), substituted(right, values))
