"""Filling missing cells, by JMP's rule: regression for few variables, and an SVD for many."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from tracer.dataset import Dataset, Floats, Observations, Preparation
from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.prepare.numbers import denoised, floats, like
from tracer.prepare.step import after, table_of
from tracer.wording import Message

Mask = NDArray[np.bool_]

MOST_NORMAL_VARIABLES = 50
MOST_RANK = 3
_MOST_ROUNDS, _TOLERANCE = 5000, 1e-11
_LEAST_EIGENVALUE = 1e-10  # of a correlation matrix that counts as positive definite
_BATCH_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Imputed(Preparation):
    kind: ClassVar[str] = "imputed"

    how: str  # normal, means or svd
    filled: Observations
    holes: Mask
    means: Floats
    covariances: Floats | None = None  # unless by SVD
    rank: int = 0  # these two for the SVD
    rounds: int = 0

    @property
    def asked(self) -> Message:
        return Message(f"prepare.asked.imputed-{self.how}")

    def slopes(self, row: int, column: int) -> dict[int, float]:
        """The regression of a missing cell on its row's observed columns: S_mo S_oo⁻¹."""
        assert self.covariances is not None
        seen = np.flatnonzero(~self.holes[row])
        among, towards = self.covariances[np.ix_(seen, seen)], self.covariances[seen, column]
        sizes = np.sqrt(self.covariances[column, column] / among.diagonal())
        slopes = denoised(np.linalg.solve(among, towards), sizes)
        return dict(zip(seen.tolist(), slopes.tolist(), strict=True))


def impute(dataset: Dataset, options: Options) -> Dataset:
    table = table_of(dataset)
    values = floats(table.cells)
    holes = np.isnan(values)
    if not holes.any():
        return dataset
    if empty := [table.variables[j] for j in np.flatnonzero(holes.all(axis=0))]:
        raise InputError("prepare.error.nothing-observed", Place("--missing"), names=empty)

    n, p = values.shape
    sizes = np.nanmax(np.abs(values), axis=0)
    step = Imputed("means", table, holes, denoised(np.nanmean(values, axis=0), sizes))
    by_rule = _by_regression if p <= MOST_NORMAL_VARIABLES or 2 * p < n else _by_svd
    step, guesses = by_rule(step, np.where(holes, step.means, values))

    cells = table.cells.copy()
    cells[holes] = like(cells, denoised(guesses, sizes)[holes])
    filled = replace(table, cells=cells)
    notes = [Message(f"prepare.note.imputed.{step.how}", count=f"{holes.sum():,}")]
    if step.rounds == _MOST_ROUNDS:
        notes.append(Message("prepare.note.unsettled", rounds=f"{step.rounds:,}"))
    return after(dataset, replace(step, filled=filled), filled, notes)


def pairwise_covariances(gaps: Floats, holes: Mask) -> Floats:
    """Each from the rows that have both columns, about those rows' own means; NaN if under two.

    `gaps` are the cells less any constant a column, with 0 in the holes.
    """
    seen = (~holes).astype(np.float64)
    counts, sums = seen.T @ seen, gaps.T @ seen
    counts[counts < 2] = np.nan
    products = gaps.T @ gaps
    sizes = np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    return np.asarray(denoised(products - sums * sums.T / counts, sizes) / (counts - 1))


def _by_regression(step: Imputed, start: Floats) -> tuple[Imputed, Floats]:
    gaps = denoised(start - step.means, np.abs(step.means) / 100)
    covariances = pairwise_covariances(gaps, step.holes)
    step = replace(step, covariances=covariances)
    if np.isnan(covariances).any() or (covariances.diagonal() <= 0).any():
        return step, start
    # On the scale of correlations, neither the test nor the solution depends on the units.
    deviations = np.sqrt(covariances.diagonal())
    correlations = covariances / np.outer(deviations, deviations)
    if np.linalg.eigvalsh(correlations)[0] < _LEAST_EIGENVALUE:
        return step, start
    predicted = _predicted(gaps / deviations, step.holes, np.linalg.inv(correlations))
    return replace(step, how="normal"), step.means + predicted * deviations


def _predicted(scores: Floats, holes: Mask, inverse: Floats) -> Floats:
    """S_mo S_oo⁻¹ z_o equals −P_mm⁻¹ P_mo z_o for P = S⁻¹, which is a far smaller system."""
    predicted, pulls, counts = np.zeros_like(scores), -scores @ inverse, holes.sum(axis=1)
    for count in np.unique(counts[counts > 0]):
        alike = np.flatnonzero(counts == count)
        for rows in np.array_split(alike, len(alike) * count**2 // _BATCH_CELLS + 1):
            columns = np.nonzero(holes[rows])[1].reshape(-1, count)
            systems = inverse[columns[:, :, None], columns[:, None, :]]
            sides = pulls[rows[:, None], columns][:, :, None]
            predicted[rows[:, None], columns] = np.linalg.solve(systems, sides)[:, :, 0]
    return predicted


def _by_svd(step: Imputed, table: Floats) -> tuple[Imputed, Floats]:
    rank = min(MOST_RANK, min(table.shape) - 1)
    rows, columns = np.nonzero(step.holes)
    settled = _TOLERANCE * np.abs(table).max(axis=0)[columns]
    left = np.linalg.svd(table, full_matrices=False)[0][:, :rank]
    rounds, moving = 0, True
    while moving and rounds < _MOST_ROUNDS:
        # The table changes little in a round, so one power step keeps up with its singular vectors.
        right = np.linalg.qr(table.T @ left)[0]
        scores = table @ right
        left = np.linalg.qr(scores)[0]
        guesses = np.einsum("ij,ij->i", scores[rows], right[columns])
        moving = bool((np.abs(guesses - table[rows, columns]) > settled).any())
        table[rows, columns] = guesses
        rounds += 1
    return replace(step, how="svd", rank=rank, rounds=rounds), table
