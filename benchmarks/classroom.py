"""A class's sheets, keys and marks against one worked solution, and a hopeless request."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import tracer
from benchmarks.timing import TRACER, fastest
from tracer.export.spreadsheet import csv_text


def class_files(right: float) -> dict[str, str]:
    """A handout's record, and 200 responses. A wrong answer is that of another sheet."""
    record, rng = tracer.worksheet(variants=40, seed=1).as_dict(), Random(1)
    sheets = [
        {part["id"]: part["answer"] for q in sheet["questions"] for part in q["parts"]}
        for sheet in record["sheets"]
    ]
    rows = [["name", "sheet", *sheets[0]]]
    for student in range(200):
        own = sheets[student % 40]
        answers = ((own if rng.random() < right else rng.choice(sheets))[part] for part in own)
        rows.append([f"s{student}", student % 40 + 1, *answers])
    return {"quiz.handout.json": json.dumps(record), "responses.csv": csv_text(rows)}


def seconds(command: str, status: int = 0, files: dict[str, str] | None = None) -> float:
    """Of the whole process."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (files or {}).items():
            Path(folder, name).write_bytes(text.encode())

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
    for options in ("--standardize columns", "--size 7", "--questions read,match,leaves"):
        taken = seconds(command := f"worksheet --variants 40 --seed 1 --format moodle {options}")
        yield (
            f"`tracer {command}`",
            "at most 10 × `tracer solve sake`",
            f"{taken:.2f} s, {taken / solve:.1f} ×",
        )
    for right in (0.7, 0.0):
        taken = seconds("check . responses.csv --format json", 1, class_files(right))
        yield (
            f"`tracer check`: 200 responses to 40 variants as JSON, {1 - right:.0%} of parts wrong",
            "at most 5 × `tracer solve sake`",
            f"{taken:.2f} s, {taken / solve:.1f} ×",
        )
