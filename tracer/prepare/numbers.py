"""Between exact cells and floats. What cannot stay exact is rounded here, once."""

import numpy as np

from tracer.dataset import Cells, Floats
from tracer.exact.kept import kept


def floats(cells: Cells) -> Floats:
    """With NaN for a missing cell."""
    return cells.astype(np.float64, copy=False)


def like(cells: Cells, values: Floats) -> Cells:
    """Floats as cells of the same path: on the exact path, rounded to exact decimals."""
    if cells.dtype != object:
        return values
    distinct, places = np.unique(values, return_inverse=True)
    return np.array(list(map(kept, distinct.tolist())), object)[places].reshape(values.shape)


def denoised(values: Floats, size: Floats | float) -> Floats:
    """Zero where arithmetic on numbers of this size has left only its rounding error."""
    return np.where(np.abs(values) <= size * 1e-13, 0.0, values)
