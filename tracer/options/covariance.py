"""The value of `--covariance`."""

from contextlib import suppress
from typing import Any, cast

import numpy as np

from tracer.errors import InputError, Place
from tracer.exact import Rational, parse_number, rational
from tracer.metrics.metric import Covariance
from tracer.options.values import Points, Rows, ValueType, with_wide_separators


class CovarianceMatrix(ValueType):
    """`4,1;1,2`, or a list of rows: symmetric and positive definite."""

    metavar = "a,b;b,c"

    def parse(self, given: Any, place: Place) -> Covariance:
        from tracer.metrics.mahalanobis import MOST_VARIABLES, TOLERANCE

        rows = cast(Rows, Points().parse(given, place))
        is_flat = all(isinstance(text, str) for row in rows for text in row)
        rows = with_wide_separators(rows, ()) if is_flat else ()
        if {len(row) for row in rows} != {len(rows)} or len(rows) > MOST_VARIABLES:
            raise InputError("distances.error.covariance-shape", place, most=MOST_VARIABLES)
        matrix = tuple(tuple(_entry(text, place) for text in row) for row in rows)
        cells = np.array(matrix, dtype=object)
        for i, j in np.argwhere(cells != cells.T)[:1] + 1:
            raise InputError("distances.error.covariance-asymmetric", place, row=i, column=j)
        # Each pivot of the elimination is the variance that the variables before it leave.
        for j, row in enumerate(matrix):
            if row[j] <= 0 or float(cells[0, 0] / row[j]) < TOLERANCE**2:
                raise InputError("distances.error.covariance-indefinite", place, size=j + 1)
            cells = cells[1:, 1:] - np.outer(cells[1:, 0], cells[0, 1:]) / cells[0, 0]
        return matrix


def _entry(text: str, place: Place) -> Rational:
    with suppress(ValueError):
        if (number := rational(parse_number(text))) is not None:
            return number
    raise InputError("distances.error.covariance-number", place, given=text)
