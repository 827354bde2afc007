"""The values that `--order-by` draws the clusters by."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from tracer.dataset import Cells, Dataset, Floats, Preparation
from tracer.engine.components import principal_components
from tracer.options import Options
from tracer.prepare.numbers import denoised, like
from tracer.prepare.step import after, table_of


@dataclass(frozen=True, eq=False)
class Ordered(Preparation):
    kind: ClassVar[str] = "ordered"

    column: str
    values: Cells
    loadings: Floats | None = None  # these two for the first principal component
    share: float | None = None


def find_order(dataset: Dataset, options: Options) -> Dataset:
    assert options.order_by is not None
    if dataset.order_values is not None:
        return after(dataset, Ordered(options.order_by, dataset.order_values), dataset.objects)
    scores, loadings, shares = principal_components(table_of(dataset).points(), 1)
    values = like(dataset.objects.cells, denoised(scores[:, 0], np.abs(scores).max()))
    step = Ordered("PC1", values, denoised(loadings[:, 0], 1), float(shares[0]))
    return after(replace(dataset, order_values=values), step, dataset.objects)
