"""Fast Ward and single linkage against fastcluster, Hybrid Ward, and the command on a large CSV."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import fastcluster
import numpy as np

import tracer
from benchmarks.timing import TRACER, fastest, peak_megabytes

Row = tuple[str, str, str]
Rows = Iterator[Row]

NAMES = {"ward": "Fast Ward", "single": "Single linkage"}


def clustered(n: int, p: int, apart: float = 4.0) -> np.ndarray:
    """Ten groups of standard normal rows, whose centres have standard deviation `apart`."""
    rng = np.random.default_rng(p)
    return apart * rng.normal(size=(10, p))[rng.integers(10, size=n)] + rng.normal(size=(n, p))


def awkward(n: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    return {
        "duplicates": clustered(500, 4)[rng.integers(500, size=n)],
        "integer grid": np.column_stack(np.divmod(np.arange(n), 141)) * 1.0,
        "Likert scores": rng.integers(1, 6, (n, 12)) * 1.0,
        "chain": np.arange(n)[:, None] ** 2.0,
        "far from the origin": clustered(n, 8) + 1e9,
        "tight groups far apart": clustered(n, 8, apart=1e9),
    }


def timed(points: np.ndarray, method: str, runs: int = 3) -> tuple[float, np.ndarray]:
    made = []
    seconds = fastest(lambda: made.append(tracer.solve(points, method=method).linkage), runs)
    return seconds, made[0]


def against_fastcluster(points: np.ndarray, method: str) -> tuple[float, float, bool]:
    """How many times as fast we are, our seconds, and whether the linkage matrices agree."""
    ours, linkage = timed(points, method, runs=5)
    made = []
    theirs = fastest(lambda: made.append(fastcluster.linkage_vector(points, method)), 3)
    return theirs / ours, ours, np.allclose(linkage, made[0], rtol=1e-9, atol=0)


def megabytes(n: int, p: int, method: str) -> float:
    return peak_megabytes(
        "import tracer\nfrom benchmarks.large import clustered\n"
        f"tracer.solve(clustered({n}, {p}), method={method!r}).linkage"
    )


def compared(method: str, points: np.ndarray, kind: str, least: int) -> tuple[float, Row]:
    ratio, seconds, same = against_fastcluster(points, method)
    n, p = points.shape
    return ratio, (
        f"{NAMES[method]}, {n:,} × {p} {kind}, against `fastcluster.linkage_vector`",
        f"≥ {least}× as fast, same linkage",
        f"{ratio:.1f}× ({seconds:.2f} s), {'same' if same else 'DIFFERENT'} linkage",
    )


def awkward_and_memory_rows(method: str) -> Rows:
    hard = {name: against_fastcluster(rows, method)[0] for name, rows in awkward(20_000).items()}
    yield (
        f"{NAMES[method]}, 20,000 awkward rows, against fastcluster",
        "≥ 1× as fast",
        ", ".join(f"{name} {ratio:.1f}×" for name, ratio in hard.items()),
    )
    one, two = (megabytes(n, 3, method) for n in (200_000, 400_000))
    yield (
        f"{NAMES[method]}, peak memory on 200,000 × 3",
        "< 1 GB, linear in rows",
        f"{one:.0f} MB ({two:.0f} MB for twice the rows)",
    )


def fast_ward_rows() -> Rows:
    grouped = [compared("ward", clustered(20_000, p), "in groups", 3) for p in (2, 5, 10, 50)]
    yield from (row for _, row in grouped)
    mean = geometric_mean(ratio for ratio, _ in grouped)
    yield "Geometric mean of those four", "≥ 8×", f"{mean:.1f}×"
    yield compared("ward", clustered(20_000, 8, apart=0), "without groups", 4)[1]
    yield from awkward_and_memory_rows("ward")


def single_linkage_rows() -> Rows:
    yield compared("single", clustered(8000, 8), "in groups", 1)[1]
    yield compared("single", clustered(8000, 8, apart=0), "without groups", 1)[1]
    yield from awkward_and_memory_rows("single")


def hybrid_ward_rows() -> Rows:
    points = clustered(100_000, 10)
    (fast, wards), (hybrid, ours) = timed(points, "fast-ward", 2), timed(points, "hybrid-ward")
    # The sum of squares within k clusters is the total d_ward of the first n − k merges.
    excess = (ours[:-9, 2] ** 2).sum() / (wards[:-9, 2] ** 2).sum() - 1
    yield (
        "Hybrid Ward, 100,000 × 10, against Fast Ward",
        "≥ 3× as fast; sum of squares within 10 clusters ≤ +5%",
        f"{fast / hybrid:.1f}× ({hybrid:.2f} s against {fast:.2f} s); {excess:+.1%}",
    )
    million, _ = timed(clustered(1_000_000, 10), "hybrid-ward", 1)
    yield (
        "Hybrid Ward, 1,000,000 × 10, against 100,000",
        "≤ 15× the time, < 4 GB",
        f"{million / hybrid:.1f}× ({million:.1f} s), {megabytes(10**6, 10, 'hybrid-ward'):.0f} MB",
    )


def command_rows() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        header = ",".join(f"x{j}" for j in range(10))
        for path, n in ((small, 10), (large, 100_000)):
            np.savetxt(path, clustered(n, 10), "%.6f", ",", header=header, comments="")
        loadtxt = fastest(partial(np.loadtxt, large, delimiter=",", skiprows=1))
        start_up = min(_outside_clustering(small) for _ in range(3))
        rest = min(_outside_clustering(large) for _ in range(3)) - start_up
    yield (
        "`tracer solve` on a 100,000 × 10 CSV, less start-up and clustering, against `loadtxt`",
        "≤ 10× the time",
        f"{rest / loadtxt:.1f}× ({rest:.2f} s against {loadtxt:.3f} s)",
    )


_TIMED_COMMAND = f"""
import runpy, time
from tracer.pipeline import floating
def timed(*arguments, cluster=floating.linkage_in_floats):
    began = time.perf_counter()
    result = cluster(*arguments)
    print(time.perf_counter() - began)
    return result
floating.linkage_in_floats = timed
runpy.run_path({TRACER!r}, run_name="__main__")
"""


def _outside_clustering(path: Path) -> float:
    """The command's seconds, less those that the same run spent clustering."""
    command = [sys.executable, "-c", _TIMED_COMMAND, "solve", path, "--method", "hybrid-ward"]
    began = time.perf_counter()
    done = subprocess.run(
        command, cwd=path.parent, check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    return time.perf_counter() - began - float(done.stdout.split()[0])


def rows() -> Rows:
    yield from fast_ward_rows()
    yield from single_linkage_rows()
    yield from hybrid_ward_rows()
    yield from command_rows()
