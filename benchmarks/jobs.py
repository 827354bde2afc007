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


def in_python(job: str, files: list[Path], options: dict) -> None:
    getattr(tracer, job)(*files, **options).html("ja")


def as_command(job: str, files: list[Path], options: dict) -> None:
    words = [f"--{name}={value}" for name, value in options.items()]
    command = [TRACER, job, *files, *words, "--lang=ja"]
    done = subprocess.run(command, cwd=files[0].parent, capture_output=True)
    assert done.returncode == (job == "check"), done.stderr


def inputs(job: str, objects: int, folder: Path) -> list[Path]:
    data, answer = folder / "data.csv", folder / "answer.csv"
    np.savetxt(data, np.random.default_rng(objects).normal(50, 10, (objects, 4)), "%.1f", ",")
    if job != "check":
        return [data]
    wrong = tracer.solve(data, method="complete").as_dict()["cophenetic"]
    np.savetxt(answer, wrong, "%.2f", ",")
    return [data, answer]


def rows() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        for job, options, usual in WORK:
            times = []
            for objects in (usual, 10 * usual):
                files = inputs(job, objects, Path(folder))
                doors = (partial(door, job, files, options) for door in (in_python, as_command))
                times.append(
                    "{:.2f} s in Python, {:.2f} s as a command".format(
                        *(fastest(d, 2) for d in doors)
                    )
                )
            words = " ".join([job, *(f"--{name} {value}" for name, value in options.items())])
            yield f"`{words}`: {usual:,} objects, then {10 * usual:,}", "", "; ".join(times)
