"""Data for tests."""

import numpy as np
from hypothesis import strategies as st


def random_table(objects, variables=3, seed=0):
    """Hundredths from a wide range, so that ties are as good as impossible."""
    return (np.random.default_rng(seed).integers(0, 10_000, (objects, variables)) / 100).tolist()


def labelled(labels, rows):
    header = ["", *(f"x{j + 1}" for j in range(len(rows[0])))]
    return [header, *([label, *row] for label, row in zip(labels, rows, strict=True))]


def lettered(rows):
    return labelled([chr(ord("A") + i) for i in range(len(rows))], rows)


# Few distinct coordinates, so ties and duplicate points are common.
grids = st.integers(1, 3).flatmap(
    lambda p: st.lists(st.lists(st.integers(0, 4), min_size=p, max_size=p), min_size=2, max_size=8)
)
