"""Principal components, in floating point: they order and draw, and never decide a merge."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Components(NamedTuple):
    scores: NDArray[np.float64]  # a row an object, a column a component
    loadings: NDArray[np.float64]  # a row a variable, a column a component
    shares: NDArray[np.float64]  # of the total variance, a component each


def principal_components(points: NDArray[np.float64], count: int) -> Components:
    """The first `count` components of the covariance matrix, or as many as there are.

    For those of the correlation matrix, standardise the points first. A component's sign is
    arbitrary, so its largest loading is made positive.
    """
    centred = points - points.mean(axis=0)
    # R of the QR decomposition has the same components, and is small however many rows there are.
    _, singular, axes = np.linalg.svd(np.linalg.qr(centred, mode="r"), full_matrices=False)
    loadings = axes[:count].T
    largest = np.abs(loadings).round(12).argmax(axis=0)
    loadings = loadings * np.sign(loadings[largest, np.arange(len(largest))])
    variances = singular**2
    return Components(centred @ loadings, loadings, variances[:count] / (variances.sum() or 1))
