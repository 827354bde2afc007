"""Whether the numbers show that a row or a column is worked out from others, as a mean is.

Small whole numbers often agree by chance, so an agreement counts only with a fitting name, or at
long odds. The functions on rows serve for columns too, with the values transposed.
"""

from collections.abc import Sequence

import numpy as np

from tracer.dataset import Floats
from tracer.reading import vocabulary
from tracer.reading.table import Column, Mask, floats_of

MOST_ROWS = 2000  # that are looked at

_LONG_ODDS = 10_000
_MOST_STATISTICS = 12  # rows at one end of a table
_COLUMN_SAMPLE = 200  # rows that show how a column is worked out
_DECIMALS = 6


def sums_neighbours(values: Floats, at: int, or_mean: bool = False) -> bool:
    """Whether a row is, but for rounding, the sum of several just above or below it."""
    total = values[at]
    slack = 0.02 * np.fmax.reduce(abs(total), initial=0)
    for parts in (values[:at][::-1], values[at + 1 :]):
        sums = np.nancumsum(parts, axis=0)
        means = sums / np.cumsum(~np.isnan(parts), axis=0).clip(1)
        guesses = np.vstack([sums[1:], means[1:]]) if or_mean else sums[1:]
        if not (abs(guesses - total) > slack).any(axis=1).all():
            return not np.isnan(total).all()
    return False


def _whole(values: Floats) -> np.ndarray:
    """The values in millionths, so that their sums are exact. A missing or huge one is 0."""
    return np.array(np.rint(np.where(abs(values) < 1e12, values, 0) * 10**_DECIMALS), np.int64)


def _odds(row: Floats, parts: Floats) -> float:
    """About how many other rows would have been as likely as this one, beside these parts."""
    whole = _whole(np.vstack([row, parts]))
    whole = whole[:, whole[0] != 0]
    # 10, 20, 30 say no more than 1, 2, 3, and a column that repeats another says nothing.
    steps = np.unique(whole // np.gcd.reduce(whole), axis=1)
    choices = np.minimum(np.ptp(steps[1:], axis=0) + 1.0, abs(steps[0]))
    return float(np.prod(choices[choices >= 10][:12]))  # single digits agree too easily to count


def _is_statistic(row: Floats, parts: Floats, picked: bool) -> bool:
    """Whether the row is a statistic of the parts, to the decimals that it shows.

    Those that are `picked` from the parts, such as the largest, an object may equal too.
    """
    parts, row = parts[:, ~np.isnan(row)], row[~np.isnan(row)]
    counts, sums = (~np.isnan(parts)).sum(axis=0), np.nansum(parts, axis=0)
    if not row.size or counts.min() < 2:
        return False
    squares = np.nansum((parts - sums / counts) ** 2, axis=0)
    variances = squares / counts, squares / (counts - 1)
    found = [sums, sums / counts, *variances, *np.sqrt(variances)]
    if picked:
        found += [counts, *(pick(parts, axis=0) for pick in (np.nanmax, np.nanmin, np.nanmedian))]
    shown = next((k for k in range(_DECIMALS) if (row.round(k) == row).all()), _DECIMALS)
    return bool((abs(found - row) <= 0.5001 / 10**shown).all(axis=1).any())


def statistics(values: Floats, named: Mask, hinted: Mask) -> list[int]:
    """The rows at either end that are statistics of the rest.

    A `named` row needs no proof. The innermost of the others must have a name that hints at a
    statistic, or agree at long odds.
    """
    found: list[int] = []
    for order in (np.arange(len(values)), np.arange(len(values))[::-1]):
        for start in range(max(3, len(order) - _MOST_STATISTICS), len(order)):
            rest = [i for i in order[:start].tolist() if not named[i] and i not in found]
            parts, first, end = values[rest], order[start], order[start:].tolist()
            if len(rest) < 3 or not all(
                named[i] or _is_statistic(values[i], parts, i != first or hinted[i]) for i in end
            ):
                continue
            if named[first] or hinted[first] or _odds(values[first], parts) >= _LONG_ODDS:
                found += end
                break
    return found


def subtotals(values: Floats, named: Mask) -> list[int]:
    """The rows that are exactly the sum of those under them, or over them, at any depth."""
    rows, found = np.flatnonzero(~named), list[int]()
    while len(rows) > 3 and (
        heads := _heads(values, rows, named) or _heads(values, rows[::-1], named)
    ):
        found += heads
        rows = np.setdiff1d(rows, heads)
    return found


def _heads(values: Floats, rows: np.ndarray, named: Mask) -> list[int]:
    """Those of the rows that are the sum of the ones that follow them."""
    whole = _whole(values[rows])
    running = whole.cumsum(axis=0)
    row_at = {sums.tobytes(): i for i, sums in enumerate(running)}
    last = [row_at.get(sums.tobytes(), 0) for sums in running + whole]  # of each row's parts

    def odds(i: int) -> float:
        return _odds(values[rows[i]], values[rows[i + 1 : last[i] + 1]])

    # In a pivot table, every row is in a group, and the grand total is the sum of their heads.
    heads, at = [], 0
    while at < len(rows) and last[at] > at:
        heads.append(at)
        at = last[at] + 1
    if at == len(rows) > 2 * len(heads):
        is_confirmed = (_whole(values[named]) == whole[heads].sum(axis=0)).all(axis=1).any()
        if is_confirmed or sum(np.log(list(map(odds, heads)))) >= np.log(_LONG_ODDS):
            return [int(rows[i]) for i in heads]
    sums = (i for i in range(len(rows)) if last[i] > i + 1 and whole[i].any())
    return [int(rows[i]) for i in sums if odds(i) >= _LONG_ODDS * len(rows)]


def _follows(column: Floats, others: Floats, linearly: bool) -> bool:
    """Whether a column is a rank or a standard score of one of the others."""
    together = np.diff(others) * np.diff(column)  # most go now with it, and now against it
    for other in others[~((together > 0).any(axis=1) & (together < 0).any(axis=1))]:
        both = ~np.isnan(column + other)
        x, y = other[both], column[both]
        if len(x) < 3 or not np.ptp(x) or not np.ptp(y):
            continue
        in_order = any((np.diff(y[np.lexsort((y, side))]) >= 0).all() for side in (x, -x))
        if in_order and (not linearly or np.corrcoef(x, y)[0, 1] > 0.999):
            return True
    return False


def _is_total(column: Column, parts: Sequence[Column]) -> bool:
    """Whether a column is the sum or the mean of those beside it."""
    values, at = floats_of(parts, _COLUMN_SAMPLE), parts.index(column)
    # A pivot table's may be a weighted mean.
    if len(parts) > 2 and vocabulary.is_total(column.name):
        others = np.delete(values, at, axis=0)
        if ((np.fmin.reduce(others) <= values[at]) & (values[at] <= np.fmax.reduce(others))).all():
            return True
    return sums_neighbours(values, at, or_mean=True)


def worked_out_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns that are totals, statistics, ranks or standard scores of the others."""
    names = vocabulary.summaries_among(column.name for column in columns)
    totals = [c for c in columns if c.name in names or vocabulary.hints_at_total(c.name)]
    ranks = [c for c in columns if vocabulary.hints_at_rank(c.name)]
    scores = [c for c in columns if vocabulary.hints_at_standard_score(c.name)]
    hinting = {*totals, *ranks, *scores}
    plain = [c for c in columns if c not in hinting]
    found = [
        total
        for total in totals  # each may sum the plain columns, or other totals
        if _is_total(total, [c for c in columns if c is total or c not in hinting])
        or _is_total(total, columns)
    ]
    if plain and (derived := ranks + scores):
        others = floats_of([*totals, *plain], _COLUMN_SAMPLE)
        bases = np.vstack([others, np.nansum(others[len(totals) :], axis=0)])
        pairs = zip(derived, floats_of(derived, _COLUMN_SAMPLE), strict=True)
        found += [c for c, own in pairs if _follows(own, bases, linearly=c in scores)]
    if len(columns) > 3 and all(column.name for column in columns):
        named = np.array([column in found for column in columns])
        hinted = np.array([vocabulary.hints_at_statistic(c.name) for c in columns])
        values = floats_of(columns, _COLUMN_SAMPLE)
        found += [columns[j] for j in statistics(values, named, hinted)]
    return found
