"""Each job at its usual size and at ten times that, from Python and from the command line."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import tracer
from benchmarks.timing import TRACER, fastest

# The job, its options, and the usual number of objects.
WORK = [
    ("solve", {}, 6),
    ("solve", {"method": "average", "clusters": 4}, 30),
    ("solve", {"standardize": "columns", "clusters": 5}, 1700),
    ("solve", {"method": "average"}, 500),
    ("check", {}, 6),
    ("kmeans", {"clusters": 3}, 6),
    ("kmeans", {"clusters": 4}, 30),
    ("compare", {}, 6),
    ("compare", {"clusters": 3}, 30),
]
# The job, the variables of its 300 objects, and the options that it shares with `solve`.
AGAINST_SOLVE = [
    ("kmeans", 225, {"standardize": "columns", "clusters": 5}),
    ("compare", 4, {}),
    ("compare", 225, {"standardize": "columns"}),
]


def in_python(job: str, files: list[Path], options: dict) -> None:
    getattr(tracer, job)(*files, **options).html("ja")


def as_command(job: str, files: list[Path], options: dict) -> None:
    words = [f"--{name}={value}" for name, value in options.items()]
    command = [TRACER, job, *files, *words, "--lang=ja"]
    done = subprocess.run(command, cwd=files[0].parent, capture_output=True)
    assert done.returncode == (job == "check"), done.stderr


def inputs(job: str, objects: int, folder: Path, variables: int = 4) -> list[Path]:
    data, answer = folder / "data.csv", folder / "answer.csv"
    table = np.random.default_rng(objects).normal(50, 10, (objects, variables))
    np.savetxt(data, table, "%.1f", ",")
    if job != "check":
        return [data]
    wrong = tracer.solve(data, method="complete").as_dict()["cophenetic"]
    np.savetxt(answer, wrong, "%.2f", ",")
    return [data, answer]


def seconds(job: str, files: list[Path], options: dict) -> list[float]:
    return [fastest(partial(door, job, files, options), 2) for door in (in_python, as_command)]


def typed(job: str, options: dict) -> str:
    return " ".join([job, *(f"--{name} {value}" for name, value in options.items())])


def rows() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        for job, options, usual in WORK:
            times = (
                seconds(job, inputs(job, n, Path(folder)), options) for n in (usual, 10 * usual)
            )
            yield (
                f"`{typed(job, options)}`: {usual:,} objects, then {10 * usual:,}",
                "",
                "; ".join("{:.2f} s in Python, {:.2f} s as a command".format(*t) for t in times),
            )
        for job, variables, options in AGAINST_SOLVE:
            files = inputs(job, 300, Path(folder), variables)
            ratios = np.divide(seconds(job, files, options), seconds("solve", files, options))
            yield (
                f"`{typed(job, options)}` on 300 × {variables}, against `solve`",
                "at most 2 times the time",
                "{:.1f} times in Python, {:.1f} as a command".format(*ratios),
            )
