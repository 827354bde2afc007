"""The Lance–Williams update of any method, as a formula and with its numbers substituted."""

from typing import Any

from tracer.engine.methods import Method
from tracer.engine.records import Merge, Update
from tracer.exact import Precision, Value
from tracer.render.maths.equations import equation, numeral, stated, worked
from tracer.render.maths.names import Names, working_symbol
from tracer.render.maths.notation import formula
from tracer.render.maths.terms import Term, extreme, root, signed_total

_SIZES = [formula(f"n_{cluster}") for cluster in "pqr"]


def update_formula(method: Method) -> Term:
    """`S_tr = …`, in symbols."""
    operands = [formula(f"S_{{{pair}}}") for pair in ("pr", "qr", "pq")]
    return equation(formula("S_{tr}"), _right_side(method, _SIZES, *operands))


def coefficient_formulas(method: Method) -> list[Term]:
    """`α_p = …` for each of the four coefficients."""
    names = map(formula, ("α_p", "α_q", "β", "γ"))
    return [equation(name, _term(c)) for name, c in zip(names, method.rule(*_SIZES), strict=True)]


def update_line(
    method: Method, merge: Merge, update: Update, names: Names, precision: Precision
) -> Term:
    """`d({A, B}, C) = substituted numbers = result`."""
    sizes = [numeral(len(cluster)) for cluster in (merge.left, merge.right, update.other)]
    return worked(
        names.between(working_symbol(method), merge.united, update.other),
        lambda show: _right_side(method, sizes, show(update.pr), show(update.qr), show(update.pq)),
        update.result,
        precision,
    )


def distance_line(method: Method, value: Value, precision: Precision) -> Term:
    """`√(2 × 15.77) = √31.54 ≈ 5.62`: a working value, back on the scale of the distances."""
    if method.divisor is None:
        return stated(value, precision)
    factor = method.divisor
    return worked(
        None,
        lambda show: root(show(value) if factor == 1 else numeral(factor) * show(value)),
        method.distance(value),
        precision,
    )


def _right_side(method: Method, sizes: list[Term], pr: Term, qr: Term, pq: Term) -> Term:
    if choose := method.extreme:
        return extreme(choose, [pr, qr])
    operands = (pr, qr, pq, abs(pr - qr))
    weighted = [pair for pair in zip(method.rule(*sizes), operands, strict=True) if pair[0]]
    bottom = _common_denominator([_term(coefficient) for coefficient, _ in weighted])

    def product(coefficient: Any, operand: Term) -> Term:
        weight = _term(coefficient)
        size = weight.negated or weight
        factor = size.ratio[0] if bottom and size.ratio else size
        # A size of 1 stays, so that the reader sees where the sizes go. A constant 1 does not.
        term = operand if factor.value == 1 and weight is not coefficient else factor * operand
        return -term if weight.negated else term

    side = signed_total(product(*pair) for pair in weighted)
    return side / bottom if bottom else side


def _common_denominator(weights: list[Term]) -> Term | None:
    ratios = [(weight.negated or weight).ratio for weight in weights]
    bottoms = [ratio[1] if ratio else None for ratio in ratios]
    return bottoms[0] if all(bottom == bottoms[0] for bottom in bottoms) else None


def _term(coefficient: Any) -> Term:
    """A coefficient that does not depend on the sizes comes as a rational: write 1/2, not 0.5."""
    if isinstance(coefficient, Term):
        return coefficient
    top, bottom = abs(int(coefficient.numerator)), int(coefficient.denominator)
    term = numeral(top) if bottom == 1 else numeral(top) / numeral(bottom)
    return -term if coefficient < 0 else term
