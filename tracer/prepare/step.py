"""What every step of preparing does at its start and its end."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tracer.dataset import Dataset, Objects, Observations, Preparation
from tracer.options import Options
from tracer.wording import Message


def table_of(dataset: Dataset) -> Observations:
    assert isinstance(dataset.objects, Observations), "`prepare` refuses this step for a matrix"
    return dataset.objects


def after(
    dataset: Dataset, step: Preparation, objects: Objects, notes: Iterable[Message] = ()
) -> Dataset:
    steps, notes = (*dataset.steps, step), (*dataset.notes, *notes)
    return replace(dataset, objects=objects, steps=steps, notes=notes)


def nominal_columns(dataset: Dataset, options: Options) -> Sequence[str]:
    """Those that were named so or, for a metric of mixed data, all the words that have no order."""
    if not options.own_metric.takes_words:
        return options.nominal
    ordinal = {item.partition("=")[0].strip() for item in options.ordinal}
    return [name for name in dataset.categories if name not in ordinal]
