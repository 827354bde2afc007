"""What the marker's mistakes give for one entry."""

from collections.abc import Callable, Iterable

import numpy as np

from tracer.engine.linkages import METHODS
from tracer.engine.trace import Merge, Trace, Update
from tracer.formula import Formula, Notation
from tracer.formula.tree import Equation
from tracer.marking.definitions import definition_mistakes
from tracer.marking.distances import Measure
from tracer.marking.edits import distinct, number
from tracer.marking.explanations import Mistake
from tracer.marking.updates import UNNAMED, update_mistakes
from tracer.results.hierarchy import Hierarchy
from tracer.ties.branches import Replay
from tracer.tutor.tasks import Cause, Mistakes
from tracer.wording import Message

NAMED_EDITS = ("sizes-ignored", "wrong-sign", "dropped-term")


def edited(formula: Formula, details: Iterable[Message], place: str) -> Cause:
    """`place` says, as in `Formulas`, what the formula's letters are."""
    letters = Message(f"check.symbols.{place}")
    return Cause([Message("tutor.cause.edit"), formula, *details, letters], is_edit=True)


def of_edit(mistake: Mistake) -> Cause:
    assert mistake.formulas
    return edited(mistake.formulas.theirs, mistake.details, mistake.formulas.place)


def of_update(hierarchy: Hierarchy, merge: Merge, update: Update) -> Mistakes:
    right, union = Replay.of(hierarchy), (merge.united, update.other)
    method, trace = right.method, Trace(right.method, right.start, (merge,))

    def tried(mistakes: Iterable[Mistake]) -> Mistakes:
        for mistake in mistakes:
            if (reckon := mistake.lines) and (lines := reckon(trace, union)):
                is_named = mistake.cause in NAMED_EDITS
                cause = Cause.named(mistake.cause) if is_named else of_edit(mistake)
                yield float(number(lines.theirs, {})), cause

    for cause in NAMED_EDITS:
        yield from tried(update_mistakes(right, cause))
    sizes = len(merge.left), len(merge.right), len(update.other)
    for other in METHODS.values():
        value = other.coefficients(*sizes).apply(update.pr, update.qr, update.pq)
        yield value, Cause.named("other-method", other=other.title, method=method.title)
    yield from tried(update_mistakes(right, UNNAMED))
    yield from tried(m for m in definition_mistakes(hierarchy, right) if m.formulas)


def of_distance(
    measure: Measure, a: int, b: int, symbol: str = "d", then: Callable[[float], float] = float
) -> Mistakes:
    """`then` makes the entry out of a distance."""
    at = list(zip(measure.earlier, measure.later, strict=True)).index((a, b))
    every = measure.values(measure.table.cells.astype(float))
    values = {letter: numbers[at] for letter, numbers in every.items()}
    for edit, distance in distinct(measure.edits(), measure.formula, values):
        formula = Equation(Notation(f"{symbol}(x, y)"), edit.formula)
        with np.errstate(all="ignore"):
            entry = float(then(distance))
        yield entry, edited(formula, edit.sentences, "distance")
