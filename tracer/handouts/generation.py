"""Fresh problems that are fit for hand calculation.

Whole numbers are drawn and clustered until the trace is fit: short fractions, and no tie or
inversion unless one is asked for; `fairness` then chooses among those. The numbers start as single
digits, and spread out only while ties keep coming. The effort is counted and never timed, so that a
seed always gives the same problems.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from tracer.dataset import Dataset, Objects, Observations
from tracer.engine.linkages import EXACT_METHODS
from tracer.engine.trace import Trace
from tracer.errors import InputError, Place
from tracer.exact import Rational, Value, rational
from tracer.handouts.fairness import fairest, problem_flaws
from tracer.metrics import MANHATTAN
from tracer.metrics.metric import Unmeasurable
from tracer.options import Options, declared, flag
from tracer.pipeline.hierarchical import cluster, cluster_problem
from tracer.pipeline.printed import data_text
from tracer.pipeline.programs import for_a_sheet
from tracer.prepare import prepare
from tracer.questions import QUESTION_KINDS
from tracer.questions.chance import Chance, new_seed
from tracer.reading.problem import Content, Problem
from tracer.results.hierarchy import Hierarchy
from tracer.ties.alternatives import alternatives
from tracer.wording import Message

# The options that a fresh problem keeps, and its file holds.
KEPT = (
    *("data_format", "standardize", "ddof", "method", "metric", "scale", "clusters", "cut"),
    *("digits", "start", "methods", "questions", "feature", "seed"),
    *("beta", "power", "numbers", "start_clusters"),
)
VARIABLES = "xyzuvw"
SMALLEST_TOP, LARGEST_TOP = 9, 99  # of the numbers
PATIENCE = 12  # draws in a row with a tie, before the numbers spread out
MOST_DRAWS = 1200  # for one problem
CLEAR_GAP = Rational(1, 50)  # between rival sums of roots, which are compared as rounded decimals
CLEAR_FALL = Rational(9, 10)  # an inversion that shows in the dendrogram
# Variances that are easy to divide by, and those whose root is too.
EASY_VARIANCES, SQUARE_VARIANCES = (4, 5, 10, 20, 25, 50, 100), (4, 25, 100)

Heights = tuple[Value, ...]
Clusterings = Mapping[str, Hierarchy]  # of the same data, by method


def settled(options: Options) -> Options:
    """The options with their open choices made, or the reason that no problem can meet them."""
    options = for_a_sheet(options)
    _refuse_options_for_own_data(options)
    choices: dict[str, object] = {"data_format": options.data_format or "table"}
    if options.seed is None:
        choices["seed"] = new_seed()
    if options.feature == "inversion" and "method" not in options.given:
        choices["method"] = "centroid"
    if "variables" not in options.given:
        choices["variables"] = options.own_metric.usual_variables
    options = options.with_values(choices)
    method = options.linkage
    adds_roots = not method.squares and not method.extreme
    has_roots = options.data_format == "table" and options.variables > 1
    needs_euclidean = options.starts_kmeans or any(
        QUESTION_KINDS[kind].needs_euclidean for kind in options.questions
    )
    if adds_roots and has_roots and not needs_euclidean and "metric" not in options.given:
        options = options.with_values({"metric": MANHATTAN.name})
    _refuse_impossible(options.checked())
    return options


def name_for(options: Options) -> str:
    return f"quiz-{options.seed}"


def variant_names(name: str, variants: int | None) -> list[str]:
    """`NAME-01`, `NAME-02`, …; or the name alone."""
    if not variants:
        return [name]
    return [f"{name}-{number:0{max(2, len(str(variants)))}}" for number in range(1, variants + 1)]


def generate(options: Options, name: str = "") -> Iterator[Problem]:
    """The one problem, or the `variants`, that settled options ask for."""
    names = variant_names(name or name_for(options), options.variants)
    for own, hierarchy in zip(names, fresh(options), strict=False):
        yield replace(hierarchy.problem, name=own)


def fresh(options: Options, stream: int = 0, rivals: Sequence[str] = ()) -> Iterator[Hierarchy]:
    """Fair problems without end, no two with the same heights. Each stream of a seed has its own.

    `rivals` are methods whose trees are to be told apart, and have no tie either.
    """
    seen: set[Heights] = set()

    def flaws(found: Clusterings) -> Iterator[str]:
        return problem_flaws(found[options.method], [found[name] for name in rivals])

    draws = _fit(options, Chance(options.seed, stream), rivals, seen)
    # Clustering takes time in the cube of the size, so a large problem gets fewer draws.
    patience = min(MOST_DRAWS, MOST_DRAWS * Options.size**3 // options.size**3)
    for found in fairest(draws, flaws, patience):
        own = found[options.method]
        seen.add(tuple(own.working))
        yield cluster_problem(_as_problem(own.dataset.given, options))[0]


def _fit(
    options: Options, chance: Chance, rivals: Sequence[str], seen: set[Heights]
) -> Iterator[Clusterings | None]:
    """Each draw, if it can be worked by hand and has the feature that was asked for."""
    if options.feature == "disagreement":
        rivals = ("single", "complete", *rivals)
    methods = list(dict.fromkeys((options.method, *rivals)))
    top, draws, crowded = SMALLEST_TOP, 0, 0
    while (draws := draws + 1) <= MOST_DRAWS:
        objects = _draw(options, top, chance)
        found = _clusterings(objects, options, methods) if objects else {}
        own = found.get(options.method)
        if not own or tuple(own.working) in seen:
            if (crowded := crowded + 1) == PATIENCE:
                crowded, top = 0, min(LARGEST_TOP, top + top // 4)
            yield None
        elif _is_easy(own) and _has_feature(found, options):
            draws = crowded = 0
            yield found
        else:
            crowded = 0
            yield None
    raise InputError("worksheet.error.not-found", draws=f"{MOST_DRAWS:,}")


def _refuse_options_for_own_data(options: Options) -> None:
    for option in declared("read", "prepare", "cluster", "order_by"):
        if option.name in options.given and option.name not in KEPT:
            raise InputError("worksheet.error.needs-input", Place(flag(option.name)))


def _refuse_impossible(options: Options) -> None:
    for name, allowed in (  # the first of each is advised
        ("method", (Options.method, *EXACT_METHODS)),
        ("data_format", ("distances", "table")),
        ("standardize", ("columns", "none")),
    ):
        if (given := getattr(options, name)) not in allowed:
            option, other = (f"{flag(name)} {value}" for value in (given, allowed[0]))
            raise InputError("worksheet.error.not-fresh", option=option, other=other)
    method, place = options.linkage, Place(flag("feature"))
    if options.feature == "inversion":
        if not method.may_invert:
            raise InputError("worksheet.error.never-inverts", place, method=method.name)
        if options.variables == 1 and method.squares:
            raise InputError("worksheet.error.line-never-inverts", place)
    if options.feature == "disagreement" and options.size == 3:
        raise InputError("worksheet.error.three-agree", place)


def _draw(options: Options, top: int, chance: Chance) -> Objects | None:
    """Objects that all differ, in variables that all vary; or None."""
    columns = [_column(options, top, chance) for _ in range(options.variables)]
    if not all(len(set(column)) > 1 for column in columns):
        return None
    rows = list(zip(*columns, strict=True))
    if len(set(rows)) < len(rows):
        return None
    cells = np.array([[Rational(x) for x in row] for row in rows], dtype=object)
    table = Observations(tuple(ascii_uppercase[: len(rows)]), (*VARIABLES[: len(columns)],), cells)
    # Distances between hidden points, so that the triangle inequality holds.
    return MANHATTAN.distances(table) if options.data_format == "distances" else table


def _column(options: Options, top: int, chance: Chance) -> list[int]:
    """One variable. If it is to be standardised, its variance is easy to divide by."""
    n, top = options.size, 1 if options.linkage_metric.takes_yes_no else top
    variances = EASY_VARIANCES if options.linkage_metric.takes_divisors else SQUARE_VARIANCES
    easy = {variance * n * (n - options.ddof) for variance in variances}
    for _ in range(200):
        column = [chance.below(top + 1) for _ in range(n)]
        if options.standardize == "none":
            return column
        if n * sum(x * x for x in column) - sum(column) ** 2 in easy:
            return column
    return []


def _clusterings(objects: Objects, options: Options, methods: Sequence[str]) -> Clusterings:
    """By each method; or by none, if there is a tie that is not wanted."""
    dataset = prepare(Dataset(objects, objects, Message("worksheet.fresh")), options)
    found = {}
    for name in methods:
        own = replace(options, method=name, scale="distance", cut=None)
        try:
            found[name] = cluster(Problem("", own, None), dataset)
        except Unmeasurable:  # by chance, as with a row of zeros under cosine
            return {}
        if len(found[name].tied_steps) > (options.feature == "tie"):
            return {}
    return found


def _is_easy(hierarchy: Hierarchy) -> bool:
    """Whether the fractions are short and, among sums of roots, each minimum is clear."""
    if hierarchy.has_splits:
        leads = (x for split in hierarchy.division.splits for x in hierarchy.splitter.leads(split))
        return all(rational(lead) is not None or lead > CLEAR_GAP for lead in leads)
    log, options = hierarchy.trace, hierarchy.options
    if not hierarchy.metric.stays_short:  # it is worked on a calculator
        return all(value > least * (1 + CLEAR_GAP) for least, value in _rivalries(log))
    results = [rational(update.result) for merge in log.merges for update in merge.updates]
    unit = 1 if options.standardize == "none" else 100  # an easy variance only adds decimals
    if any(x is not None and (x * unit).denominator > options.size**3 for x in results):
        return False
    return all(x is not None for x in results) or all(
        value - least > CLEAR_GAP for least, value in _rivalries(log)
    )


def _rivalries(log: Trace) -> Iterator[tuple[Value, Value]]:
    """The least value of each matrix, with each of the greater ones."""
    for step, merge in enumerate(log.merges):
        others = (pair.value for pair in log.before(step).pairs())
        yield from ((merge.value, value) for value in others if value != merge.value)


def _has_feature(found: Clusterings, options: Options) -> bool:
    hierarchy, feature = found[options.method], options.feature
    if bool(hierarchy.inversions) != (feature == "inversion"):
        return False
    steps = list(pairwise(hierarchy.working))
    if feature == "inversion" and not any(new <= old * CLEAR_FALL for old, new in steps):
        return False
    if feature == "tie":  # one that matters, except in single linkage, where none does
        any_will_do = hierarchy.method.extreme is min or hierarchy.has_splits
        return bool(hierarchy.tied_steps and (any_will_do or alternatives(hierarchy).changes))
    if any(old == new for old, new in steps):
        return False
    if feature == "disagreement":
        return bool((found["single"].tree.cut(2) != found["complete"].tree.cut(2)).any())
    return True


def _as_problem(objects: Objects, options: Options) -> Problem:
    name = name_for(options)
    return Problem(name, options, Content(name, data_text(objects), "utf-8"))
