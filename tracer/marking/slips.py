"""A slip: one entry of one matrix is wrong, and everything after it is worked correctly.

The wrong value may never appear in the answer, so it is solved for. Along the student's own merges
each height is linear in it, and each cell narrows its range. A replay then checks the value.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, compress
from math import floor, inf, isfinite, log10

from tracer.engine.scales import Scale, scale_named
from tracer.engine.trace import Pair, Trace, Union
from tracer.exact import Rational, Value, approximate, round_to
from tracer.marking.along import slopes_of
from tracer.marking.claims import Claims, Span
from tracer.marking.explanations import Slip
from tracer.marking.search import SMALL_BUDGET, branch_giving, trace_of
from tracer.ties.branches import Replay


def find_slip(
    right: Replay, claims: Claims, scale: str, own: Trace, suspects: list[Pair]
) -> Slip | None:
    """A wrong value in one of the suspect entries that gives the whole answer."""
    for entry in suspects:
        for value in _likely_values(*_range(right, claims, scale, own, entry)):
            replay = with_entry(right, entry[:2], value)
            if path := branch_giving(replay, claims, scale, SMALL_BUDGET).path:
                return Slip(entry, value, own, trace_of(replay, path))
    return None


def with_entry(right: Replay, union: Union, value: Value) -> Replay:
    """The loop in which the distance between these two clusters is written down as `value`."""
    others = right.amend or (lambda pair: pair.value)
    return replace(right, amend=lambda pair: value if pair[:2] == union else others(pair))


def _working_span(span: Span, scale: Scale, right: Replay) -> Span:
    """The values of S behind a range of heights; on a running scale, their running totals."""
    total = approximate(right.total) if scale.share else 0
    # No merge is nearer than an object is to itself.
    clamp = min if scale.falling else max
    ends = [scale.value(clamp(h, float(scale.diagonal)), right.method, total=total) for h in span]
    return (ends[1], ends[0]) if scale.falling else (ends[0], ends[1])


def _range(right: Replay, claims: Claims, scale: str, own: Trace, entry: Pair) -> Span:
    """The values of the entry for which the student's merges have the heights written."""
    on, unions = scale_named(scale), own.unions
    spans = [_working_span(claims.span(*union), on, right) for union in unions]
    if right.method.extreme:
        # A minimum or a maximum is not linear, but then the entry's own cell shows the value.
        joins = (merge.pair.unites(entry.left[0], entry.right[0]) for merge in own.merges)
        return next(compress(spans, joins), (inf, 0))
    values = [approximate(merge.value) for merge in own.merges]
    slopes = slopes_of(right, tuple(unions), entry[:2])
    if on.running:
        values, slopes = list(accumulate(values)), list(accumulate(slopes))
    true, low, high = approximate(entry.value), 0.0, inf
    for value, slope, (least, most) in zip(values, slopes, spans, strict=True):
        if slope:
            ends = true + (least - value) / slope, true + (most - value) / slope
            low, high = max(low, min(ends)), min(high, max(ends))
        elif not least <= value <= most:
            return inf, 0
    return low, high


def _likely_values(low: float, high: float) -> Iterator[Value]:
    """The roundest number in the range, and then one near each end, in case of a near tie."""
    if not (low <= high and isfinite(high)):
        return
    middle = Rational(*((low + high) / 2).as_integer_ratio())
    coarsest = -floor(log10(high)) if high else 0
    rounded = (round_to(middle, places) for places in range(coarsest, coarsest + 17))
    yield next((value for value in rounded if low <= float(value) <= high), middle)
    for share in (0.02, 0.98):
        yield round_to(Rational(*(low + share * (high - low)).as_integer_ratio()), coarsest + 12)
