"""Data that is hard for one reason or another, and Ward's definition to judge a tree by."""

from fractions import Fraction

import numpy as np

from tracer.engine.large import neighbours, regions


def search_by(way, monkeypatch):
    """Search by k-d tree or by region, at sizes that would not choose to."""
    monkeypatch.setattr(neighbours, "_tree_is_quicker", lambda n, _: way == "tree" and n > 20)
    if way == "regions":
        monkeypatch.setattr(neighbours, "_WORTH_REGIONS", 0)
        monkeypatch.setattr(neighbours, "LEAST_BATCH", 4)
        monkeypatch.setattr(regions, "LEAST_BATCH", 4)


def blobs(rng, n, p, groups=6, apart=4.0):
    return rng.normal(size=(groups, p))[rng.integers(groups, size=n)] * apart + rng.normal(
        size=(n, p)
    )


def _spiral(rng, n):
    i = np.arange(1.0, n + 1)
    return np.column_stack([i * np.cos(i / 50), i * np.sin(i / 50)])


UNTIED = {
    "one variable": lambda rng, n: rng.normal(size=(n, 1)),
    "plane": lambda rng, n: blobs(rng, n, 2),
    "groups": lambda rng, n: blobs(rng, n, 9),
    "wide": lambda rng, n: rng.normal(size=(n // 3 + 2, 200)),
    "heavy tails": lambda rng, n: rng.standard_cauchy((n, 2)),
    "many scales": lambda rng, n: rng.normal(size=(n, 4)) * 10 ** rng.uniform(-50, 50, (n, 1)),
    "far from the origin": lambda rng, n: blobs(rng, n, 6) + 1e9,
    "tight and far apart": lambda rng, n: blobs(rng, n, 7, groups=3, apart=1e12),
    "tight and far apart in a plane": lambda rng, n: blobs(rng, n, 2, groups=3, apart=1e8),
    "many small groups": lambda rng, n: blobs(rng, n, 3, groups=n // 15 + 1, apart=300),
    "chain": lambda rng, n: np.arange(n)[:, None] ** 1.7,
    "shuffled chain": lambda rng, n: rng.permutation(np.outer(1.01 ** np.arange(n), range(8))),
    "spiral": _spiral,
    "hub": lambda rng, n: np.diag(rng.uniform(1, 2, min(n, 80))),
}
TIED = {
    "all equal": lambda rng, n: np.full((n, 2), 3.0),
    "signed zeros": lambda rng, n: rng.choice([0.0, -0.0, 1.0], (n, 3)),
    "evenly spaced": lambda rng, n: np.arange(float(n))[:, None],
    "grid": lambda rng, n: np.column_stack(np.divmod(rng.permutation(n), int(n**0.5))) * 1.0,
    "likert": lambda rng, n: rng.integers(1, 6, (n, 4)) * 1.0,
    "far likert": lambda rng, n: rng.integers(1, 4, (n, 5)) + 1e15,
    "one-hot": lambda rng, n: np.eye(90)[rng.integers(90, size=n)],
}


def true_heights(points, linkage):
    """√(2·d_ward) of each merge, from exact sums of the rows."""
    sums = [np.array([Fraction(x) for x in row]) for row in points]
    sizes, heights = [1] * len(points), []
    for a, b in linkage[:, :2].astype(int).tolist():
        gap = sums[a] / sizes[a] - sums[b] / sizes[b]
        heights.append((2 * gap @ gap * sizes[a] * sizes[b] / (sizes[a] + sizes[b])) ** 0.5)
        sums.append(sums[a] + sums[b])
        sizes.append(sizes[a] + sizes[b])
    assert linkage[:, 3].tolist() == sizes[len(points) :]
    return np.array(heights)
