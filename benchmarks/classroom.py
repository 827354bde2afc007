"""A class's sheets and keys against one worked solution, and how soon a hopeless request ends."""

import subprocess
import tempfile
from collections.abc import Iterator

from benchmarks.timing import TRACER, fastest


def seconds(command: str, status: int = 0) -> float:
    """Of the whole process."""
    with tempfile.TemporaryDirectory() as folder:

        def run() -> None:
            done = subprocess.run([TRACER, *command.split()], cwd=folder, capture_output=True)
            assert done.returncode == status, done.stderr

        return fastest(run)


def rows() -> Iterator[tuple[str, str, str]]:
    solve = seconds("solve sake")
    for command, target, status in (
        ("worksheet --variants 40 --seed 1", "at most 5 × `tracer solve sake`", 0),
        ("worksheet --variants 40 --seed 1 --feature inversion", "", 0),
        ("worksheet --variants 40 --seed 1 --size 12", "", 0),
        ("generate --size 3 --variables 1 --standardize columns --seed 1", "is refused", 2),
    ):
        taken = seconds(command, status)
        yield f"`tracer {command}`", target, f"{taken:.2f} s, {taken / solve:.1f} ×"
