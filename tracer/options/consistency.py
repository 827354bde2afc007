"""Options that contradict each other, or that would do nothing beside the others."""

from typing import TYPE_CHECKING

from tracer.engine.linkages import method_named
from tracer.engine.scales import CHOICES
from tracer.errors import InputError, Place
from tracer.exact import Precision, Value, plain_text, rational
from tracer.options.spelling import flag

if TYPE_CHECKING:
    from tracer.options import Options


def refuse_contradictions(options: "Options") -> None:
    if options.clusters is not None and options.cut is not None:
        raise InputError("options.error.either", one=flag("clusters"), other=flag("cut"))
    if options.cut is not None and (height := options.cut_height) is not None and height < 0:
        key = "options.error.similarity" if options.cuts_at_similarity else "options.error.size"
        raise InputError(key, Place(flag("cut")), given=plain_text(options.cut, Precision()))
    if options.beta is not None:
        _check_beta(options, options.beta)
    if options.power is not None and not options.own_metric.takes_power:
        raise InputError("distances.error.power-unused", Place(flag("power")))
    if options.covariance and not options.own_metric.uses_covariance:
        raise InputError("distances.error.covariance-unused", Place(flag("covariance")))
    for method in (options.method, *options.methods):
        if (program := options.program) and method not in program.scales:
            facts = {"program": program.title, "method": method, "methods": [*program.scales]}
            raise InputError("like.error.lacks", Place(flag("like")), **facts)
    if options.scale in CHOICES and not CHOICES[options.scale].suits(options.linkage):
        raise InputError("options.error.ward-only", scale=options.scale, method=options.method)
    if options.prefer and options.history:
        raise InputError("options.error.either", one=flag("prefer"), other=flag("history"))
    for name in sorted(options.given):
        if name.startswith("hybrid_") and not options.is_hybrid:
            raise InputError("options.error.needs", one=flag(name), other="--method hybrid-ward")
    if options.table and options.format not in ("csv", "xlsx"):
        raise InputError("options.error.needs", one=flag("table"), other="--format csv")


def _check_beta(options: "Options", beta: Value) -> None:
    if beta >= 1 or rational(beta) is None:
        given = plain_text(beta, Precision())
        raise InputError("pipeline.beta-range", Place(flag("beta")), given=given)
    if all(method_named(name).beta is None for name in (options.method, *options.methods)):
        raise InputError("pipeline.beta-unused", Place(flag("beta")))
