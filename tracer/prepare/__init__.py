"""Preparing data: from the objects as they were read to the objects that are clustered.

A step takes a dataset and the options. It returns new data and a record of what it did, which
`templates/prepare/KIND.html` explains. To add one, put it in its place in STEPS.
"""

from collections.abc import Callable
from pkgutil import resolve_name

from tracer.dataset import Dataset, Distances
from tracer.errors import InputError, Place
from tracer.options import DECLARED, Options, flag
from tracer.prepare.step import nominal_columns

# In order: each step, and what asks for it. Most runs take none, so a step is imported on use.
STEPS: dict[str, Callable[[Options], object]] = {
    # First, because a level's place is imputed and standardised like any number.
    "coding:code_ordinal": lambda options: options.ordinal,
    "imputing:impute": lambda options: options.missing == "impute",
    "standardizing:standardize": lambda options: options.standardize != "none" or options.robust,
    # Later, because a mismatch counts 1 whatever the other columns' scale.
    "coding:code_nominal": lambda options: options.nominal or options.own_metric.takes_words,
    "spatial:add_spatial_measures": lambda options: options.spatial,
    "ordering:find_order": lambda options: options.order_by is not None,
}


def prepare(dataset: Dataset, options: Options) -> Dataset:
    _refuse_senseless(dataset, options)
    for step, is_asked_for in STEPS.items():
        if is_asked_for(options):
            dataset = resolve_name(f"{__name__}.{step}")(dataset, options)
    return dataset


def _refuse_senseless(dataset: Dataset, options: Options) -> None:
    metric = options.own_metric

    def refuse(key: str, *names: str) -> None:
        for name in names:
            if getattr(options, name) != DECLARED[name].default:
                raise InputError(key, Place(flag(name)), metric=metric.title)

    if isinstance(dataset.objects, Distances):
        refuse("prepare.error.needs-variables", "standardize", "robust", "spatial", "two_way")
    if options.data_format == "stacked":
        refuse("prepare.error.stacked-scale", "standardize", "robust")
        refuse("prepare.error.stacked-two-way", "two_way")
    else:
        refuse("prepare.error.needs-stacked", "spatial")
    if nominal_columns(dataset, options):
        refuse("prepare.error.nominal-two-way", "two_way")
    elif dataset.table and not (dataset.table.variables or options.ordinal):
        raise InputError("prepare.error.only-words", Place("--metric"), metric=metric.title)
    if options.robust:
        refuse("prepare.error.robust-ddof", "ddof")
    if options.standardize == "range":
        refuse("prepare.error.range-robust", "robust")
    if options.covariance and metric.uses_covariance:
        refuse("distances.error.covariance-given", "standardize", "robust", "ddof")
    if metric.uses_covariance:
        refuse("distances.error.two-way", "two_way")
    elif options.standardize in ("none", "range"):
        refuse("prepare.error.needs-standardize", "ddof")
    if metric.takes_yes_no:
        refuse("distances.error.keeps-yes-no", "standardize", "robust", "ordinal", "spatial")
        if options.missing == "impute":
            refuse("distances.error.keeps-yes-no", "missing")
    if not options.spatial:
        refuse("prepare.error.needs-shot", "shot_size")
