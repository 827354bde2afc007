"""Every option, declared once.

The command line, problem files, the Python API and the workbench all take their options from here.
To add one, add a field and its help in `templates/LANG/options.toml`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, NamedTuple, cast

from tracer.dataset import MOST_EXACT_OBJECTS
from tracer.engine.linkages import EXACT_METHODS, FLOATING_WARD, method_named
from tracer.engine.methods import Method
from tracer.engine.scales import CHOICES
from tracer.errors import InputError, Place
from tracer.exact import Precision, Value, rational
from tracer.metrics import METRICS, Metric
from tracer.metrics.metric import Covariance
from tracer.options.consistency import refuse_contradictions
from tracer.options.covariance import CovarianceMatrix
from tracer.options.layouts import LAYOUTS, SECTIONS
from tracer.options.programs import PROGRAMS, Program
from tracer.options.spelling import flag, names_in, option_name, unknown_option
from tracer.options.values import (
    Clusters,
    Count,
    File,
    Flag,
    Lines,
    OneOf,
    Pairs,
    Points,
    Prose,
    Several,
    Size,
    Starts,
    Text,
    ValueType,
    folded,
)
from tracer.wording import FALLBACK, LANGUAGES, Message, catalogue, locale_language

__all__ = [
    "DECLARED",
    "QUESTIONS",
    "Declaration",
    "Options",
    "declared",
    "flag",
    "option_name",
    "unknown_option",
]

_DATA_FORMATS = (
    *("table", "distances", "squared-distances", "similarities"),
    *("pairs", "summarized", "stacked"),
)
QUESTIONS = tuple(catalogue(FALLBACK, "questions"))
_METHODS = (*EXACT_METHODS, *FLOATING_WARD)


def _method_aliases() -> dict[str, str]:
    """`ward.D2`, `weighted`, and the names that each language's textbooks use."""
    names = {name.replace(".", "-"): name for name in _METHODS}
    return {alias: names[key] for alias, key in names_in("methods").items()}


_STANDARDIZATIONS = ("none", "columns", "rows", "both", "range")
_FORMATS = ("html", "json", "pdf", "csv", "xlsx", "docx", "tex", "svg", "png", "moodle")
_COLUMNS = Several(Text("COLUMN"))


class _Linkage(OneOf):
    def parse(self, given: Any, place: Place) -> str:
        """`tracer problems` lists k-means among the methods, so people do ask for it here."""
        if re.match("k-?(means|平均|평균)", folded(str(given))):
            raise InputError("options.error.kmeans", place)
        return super().parse(given, place)


def _option(stage: str, kind: ValueType, default: Any = None, short: str | None = None) -> Any:
    return field(default=default, metadata={"stage": stage, "kind": kind, "short": short})


@dataclass(frozen=True)
class Options:
    data_format: str | None = _option("read", OneOf(_DATA_FORMATS))
    header: tuple[int, ...] | None = _option("read", Lines())
    label: str | None = _option("read", Text("COLUMN|none"))
    columns: tuple[str, ...] = _option("read", _COLUMNS, ())
    exclude: tuple[str, ...] = _option("read", Several(Text("LABEL")), ())
    keep: tuple[str, ...] = _option("read", Several(Text("NAME")), ())
    transpose: bool = _option("read", Flag(), False)
    sheet: str | None = _option("read", Text("NAME"))
    encoding: str | None = _option("read", Text("NAME"))
    decimal: str | None = _option("read", OneOf(("point", "comma")))
    triangle: str | None = _option("read", OneOf(("lower", "upper")))
    object_id: tuple[str, ...] = _option("read", _COLUMNS, ())
    attribute_id: tuple[str, ...] = _option("read", _COLUMNS, ())
    by: tuple[str, ...] = _option("read", _COLUMNS, ())
    ordinal: tuple[str, ...] = _option("read", Several(Text("COLUMN=LOW/…/HIGH")), ())
    nominal: tuple[str, ...] = _option("read", _COLUMNS, ())

    missing: str = _option("prepare", OneOf(("stop", "drop", "impute")), "stop")
    standardize: str = _option("prepare", OneOf(_STANDARDIZATIONS), "none")
    ddof: int = _option("prepare", Count(0, 1, "0|1"), 1)
    robust: bool = _option("prepare", Flag(), False)
    spatial: tuple[str, ...] = _option("prepare", Several(Text("COMPONENT=WEIGHT")), ())
    shot_size: str | None = _option("prepare", Text("WIDTHxHEIGHT"))

    method: str = _option("cluster", _Linkage(_METHODS, _method_aliases), "ward")
    metric: str = _option(
        "cluster", OneOf(tuple(METRICS), partial(names_in, "metrics")), "euclidean"
    )
    power: Value | None = _option("cluster", Size("P", signed=True))
    covariance: Covariance = _option("cluster", CovarianceMatrix(), ())
    beta: Value | None = _option("cluster", Size("BETA", signed=True))
    like: str | None = _option("cluster", OneOf(tuple(PROGRAMS)))
    prefer: tuple[tuple[str, str], ...] = _option("cluster", Pairs(), ())
    two_way: bool = _option("cluster", Flag(), False)
    history: str | None = _option("cluster", File())

    hybrid_goal: int = _option("hybrid", Count(2), 400)
    hybrid_cycles: int = _option("hybrid", Count(0, 1000), 30)
    hybrid_initial_k: int = _option("hybrid", Count(1, 100), 10)
    hybrid_pca_dim: int = _option("hybrid", Count(0), 0)
    hybrid_log: bool = _option("hybrid", Flag(), False)

    seed: int | None = _option("random", Count(0, 10**18))

    scale: str = _option("show", OneOf(tuple(CHOICES)), "distance")
    clusters: int | None = _option("show", Count(1, metavar="K"), short="k")
    cut: Value | None = _option("show", Size("HEIGHT", signed=True))
    order_by: str | None = _option("show", Text("COLUMN|PC1"))
    layout: str = _option("show", OneOf(tuple(LAYOUTS)), "page")
    sections: tuple[str, ...] = _option("show", Several(OneOf(SECTIONS)), ())
    working: str = _option("show", OneOf(("update", "definition", "both")), "update")
    numbers: str = _option("show", OneOf(("exact", "decimal")), "exact")
    criteria: bool = _option("show", Flag(), False)
    digits: int | None = _option("show", Count(0, 15))
    detail: bool = _option("show", Flag(), False)
    steps: tuple[int, ...] = _option("show", Several(Count(1)), ())
    title: Mapping[str, str] | None = _option("show", Prose())
    statement: Mapping[str, str] | None = _option("show", Prose())

    answer: str | None = _option("check", OneOf(("cophenetic", "merges", "working", "clusters")))
    tolerance: Value | None = _option("check", Size())
    hint: bool = _option("check", Flag(), False)

    start: Starts = _option("kmeans", Points(), ())
    start_clusters: Starts = _option("kmeans", Clusters(), ())
    restarts: int | None = _option("kmeans", Count(1, 1000))
    algorithm: str = _option(
        "kmeans", OneOf(("lloyd", "macqueen", "hartigan"), lambda: {"forgy": "lloyd"}), "lloyd"
    )

    pair: tuple[tuple[str, str], ...] = _option("distance", Pairs(), ())

    methods: tuple[str, ...] = _option(
        "compare", Several(OneOf(tuple(EXACT_METHODS), _method_aliases)), ()
    )

    questions: tuple[str, ...] = _option("worksheet", Several(OneOf(QUESTIONS)), ())
    points: tuple[int, ...] = _option("worksheet", Several(Count(0, 1000), distinct=False), ())

    size: int = _option("generate", Count(3, 12), 5)
    variables: int = _option("generate", Count(1, 6), 2)
    feature: str | None = _option("generate", OneOf(("tie", "inversion", "disagreement")))
    variants: int | None = _option("generate", Count(1, 200))

    lang: tuple[str, ...] = _option("write", Several(OneOf(LANGUAGES)), ())
    format: str = _option("write", OneOf(_FORMATS), "html")
    table: str | None = _option("write", OneOf(("distances", "cophenetic", "history", "clusters")))
    output: str | None = _option("write", File(), short="o")
    force: bool = _option("write", Flag(), False)

    port: int = _option("serve", Count(0, 65535), 8765)
    no_browser: bool = _option("serve", Flag(), False)

    given: frozenset[str] = frozenset()  # the options that were asked for, default or not

    def with_values(self, values: Mapping[str, Any], source: str | None = None) -> "Options":
        """These options, overridden by values from a user. `source` names the file they are in."""
        parsed = {}
        for key, value in values.items():
            name = option_name(key)
            if name not in DECLARED:
                raise unknown_option(key, DECLARED, Place(source) if source else None)
            if value is not None:
                place = Place(f"{source}: {key}" if source else flag(name))
                parsed[name] = DECLARED[name].kind.parse(value, place)
        # Asking for one kind of cut replaces the other, unless both are asked for at once.
        dropped = {"clusters", "cut"} if {"clusters", "cut"} & parsed.keys() else set()
        if "method" in parsed and method_named(str(parsed["method"])).beta is None:
            dropped.add("beta")  # a problem file's β goes with its method
        if "metric" in parsed and not METRICS[str(parsed["metric"])].takes_power:
            dropped.add("power")
        if "metric" in parsed and not METRICS[str(parsed["metric"])].uses_covariance:
            dropped.add("covariance")
        given = (self.given - dropped) | parsed.keys()
        defaults = {name: DECLARED[name].default for name in dropped}
        return replace(self, given=frozenset(given)).changed(**{**defaults, **parsed})

    def changed(self, **changes: Any) -> "Options":
        """With other values, which need no parsing. The defaults that depend on them follow."""
        options, fixed = replace(self, **changes), self.given | changes.keys()
        causes = ("method", "metric", *(("like", "data_format") if options.like else ()))
        if changes.keys().isdisjoint(causes):
            return options

        def following(name: str, default: str) -> "Options":
            return options if name in fixed else replace(options, **{name: cast(Any, default)})

        if program := options.program:
            options = following("method", program.method if "like" in changes else options.method)
            options = following("standardize", program.standardization(options.data_format))
            options = following("metric", program.metric(options.method, options.data_format))
        return following("scale", options.usual_scale)

    def checked(self) -> "Options":
        """These options, once it is certain that they do not contradict each other."""
        refuse_contradictions(self)
        return self

    @property
    def linkage(self) -> Method:
        return method_named(self.method, None if self.beta is None else rational(self.beta))

    @property
    def own_metric(self) -> Metric:
        """The metric as it was asked for."""
        metric = METRICS[self.metric].configured(self.power, self.ddof)
        return metric.with_covariance(self.covariance)

    @property
    def method_title(self) -> Message:
        """The algorithms for Ward's hierarchy go by their own names."""
        is_floating = self.method in FLOATING_WARD
        return Message(f"methods.{self.method}.name") if is_floating else self.linkage.title

    @property
    def linkage_metric(self) -> Metric:
        """The metric that the linkage measures with."""
        return self.linkage.measure(self.own_metric)

    @property
    def is_in_squares(self) -> bool:
        """Whether the metric that was asked for is already the square that the linkage needs."""
        return type(self.linkage_metric) is not type(self.own_metric)

    @property
    def usual_scale(self) -> str:
        """A book that works in squared distances throughout reports its heights in them too."""
        if self.program:
            return self.program.scale(self.method, self.metric, self.data_format)
        return "squared" if self.is_in_squares else "distance"

    @property
    def program(self) -> Program | None:
        return PROGRAMS[self.like] if self.like else None

    @property
    def lacks_squares(self) -> bool:
        """Whether the linkage squares the distances where the program would leave them alone."""
        program = self.program
        if not (program and self.linkage.squares and self.method in program.on_squares):
            return False
        return not program.squares(self.method, self.metric, self.data_format)

    @property
    def is_hybrid(self) -> bool:
        """Whether the hierarchy is only near to Ward's."""
        return self.method == "hybrid-ward"

    @property
    def starts_kmeans(self) -> bool:
        return bool(self.start or self.start_clusters)

    def takes_exact_path(self, objects: int) -> bool:
        return objects <= MOST_EXACT_OBJECTS and self.method not in FLOATING_WARD

    @property
    def cuts_at_similarity(self) -> bool:
        """A problem in similarities is cut at a similarity, unless it names a scale of heights."""
        return self.data_format == "similarities" and "scale" not in self.given

    @property
    def cut_height(self) -> Value | None:
        return 1 - self.cut if self.cut is not None and self.cuts_at_similarity else self.cut

    @property
    def precision(self) -> Precision:
        return Precision.of(self.digits, as_calculator=self.numbers == "decimal")

    @property
    def page_languages(self) -> tuple[str, ...]:
        own = locale_language()
        return self.lang or (("ja", "ko") if own == FALLBACK else (own,))

    @property
    def message_language(self) -> str:
        return self.lang[0] if len(self.lang) == 1 else locale_language()


class Declaration(NamedTuple):
    name: str
    stage: str
    kind: ValueType
    short: str | None
    default: Any


DECLARED = {
    f.name: Declaration(f.name, default=f.default, **f.metadata)
    for f in fields(Options)
    if f.metadata
}


def declared(*wanted: str) -> list[Declaration]:
    """The options with these names or in these stages."""
    return [option for option in DECLARED.values() if {option.name, option.stage} & set(wanted)]
