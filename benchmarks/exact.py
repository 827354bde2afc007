"""The exact trace against a plain loop over sympy.Rational, and the start-up of the command."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import sympy

import tracer
from benchmarks.timing import TRACER, fastest, peak_megabytes
from tracer.engine.linkages import METHODS


def table(objects: int, variables: int = 5) -> list[list[float]]:
    tenths = np.random.default_rng(objects).integers(0, 1000, (objects, variables))
    return (tenths / 10).tolist()


def plain_ward(rows: list[list[float]]) -> list[sympy.Rational]:
    """Ward's method as one would first write it: rescan the whole matrix at each step."""
    points = [[sympy.Rational(str(cell)) for cell in row] for row in rows]
    sizes = dict.fromkeys(range(len(points)), 1)
    matrix = {
        (i, j): sum((a - b) ** 2 for a, b in zip(points[i], points[j], strict=True)) / 2
        for i, j in combinations(sizes, 2)
    }
    heights = []
    while matrix:
        p, q = min(matrix, key=matrix.__getitem__)
        pq = matrix.pop((p, q))
        for r, n_r in sizes.items():
            if r not in (p, q):
                pr, qr = matrix[min(p, r), max(p, r)], matrix.pop((min(q, r), max(q, r)))
                total = (sizes[p] + n_r) * pr + (sizes[q] + n_r) * qr - n_r * pq
                matrix[min(p, r), max(p, r)] = total / (sizes[p] + sizes[q] + n_r)
        sizes[p] += sizes.pop(q)
        heights.append(pq)
    return heights


def rows() -> Iterator[tuple[str, str, str]]:
    hundred, large = table(100), table(300)
    assert plain_ward(hundred) == [merge.ward for merge in tracer.solve(hundred).merges]
    plain = fastest(lambda: plain_ward(hundred))
    ours = fastest(lambda: tracer.solve(hundred).linkage)
    yield (
        "Exact Ward trace, 100 × 5, against the plain loop",
        "≥ 35× as fast",
        f"{plain / ours:.1f}× ({ours:.3f} s against {plain:.2f} s)",
    )

    times = {m: fastest(lambda m=m: tracer.solve(large, method=m).linkage) for m in METHODS}
    slowest = max(times, key=times.__getitem__)
    yield (
        "Slowest method on 300 × 5, against the plain loop on 100",
        "≤ 2× the time",
        f"{times[slowest] / plain:.2f}× ({slowest}, {times[slowest]:.2f} s)",
    )
    code = f"import tracer\nfor m in {list(METHODS)}: tracer.solve({large}, method=m).linkage"
    yield "Peak memory of any method on 300 × 5", "< 500 MB", f"{peak_megabytes(code):.0f} MB"

    yield from start_up()


def start_up() -> Iterator[tuple[str, str, str]]:
    """With Python's bytecode, as pip leaves it, and with ours compiled again on every run."""
    with tempfile.TemporaryDirectory() as folder:
        caches = {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}

        def run(*command: str) -> float:
            env = os.environ | caches
            work = partial(subprocess.run, cwd=folder, env=env, check=True, capture_output=True)
            return fastest(lambda: work(command), 15)

        imports = run(sys.executable, "-c", "import numpy, sympy, jinja2")
        solve = run(TRACER, "solve", "sake")
        ours = Path(tracer.__file__).parent
        shutil.rmtree(folder / ours.relative_to(ours.anchor))
        caches["PYTHONDONTWRITEBYTECODE"] = "1"
        uncached = run(TRACER, "solve", "sake")
    name = "`tracer solve sake` against importing numpy, sympy and jinja2"
    yield name, "≤ 1.4× the time", f"{solve / imports:.2f}× ({solve:.2f} s)"
    yield "The same, with no bytecode of ours", "", f"{uncached / imports:.2f}× ({uncached:.2f} s)"
