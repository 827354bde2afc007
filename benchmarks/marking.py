"""How fairly `tracer check` marks simulated answers, how often it names the cause, and how fast.

`python -m benchmarks.marking [SEED]` prints the accuracy, cause by cause.
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from benchmarks.judge import is_right
from benchmarks.students import METHODS, Cells, Student, habits, mistaken, scales, write
from benchmarks.timing import TRACER, fastest
from tracer.marking.marker import Marker
from tracer.pipeline.hierarchical import cluster_problem
from tracer.reading.answers import read_answer
from tracer.reading.problem import Content, load

PROBLEMS = 600
SEED = 2024
NO_CAUSE = ("rounded", "last-digit")  # what may make an answer wrong without a cause to name


class Outcome(NamedTuple):
    injected: str  # a cause, or "none", "rounded" or "last-digit"
    right: bool  # by the independent judge
    verdict: str
    causes: list[str]


def problem(number: int, rng: random.Random) -> Student:
    """The methods take turns. A third of the problems lie on a small grid, and are full of ties."""
    n, p = rng.randint(4, 10), rng.randint(2, 3)
    most, unit = ((3, 1), (12, 1), (500, 10))[number % 3]
    rows = tuple(tuple(Decimal(rng.randint(0, most)) / unit for _ in range(p)) for _ in range(n))
    if any(len(set(column)) == 1 for column in zip(*rows, strict=True)):
        return problem(number, rng)
    metric = rng.choice(("euclidean",) * 3 + ("manhattan",))
    standardized = metric == "euclidean" and rng.random() < 0.15
    return Student(rows, METHODS[number % len(METHODS)], metric, standardized)


def answers(right: Student, rng: random.Random) -> Iterator[tuple[str, Cells]]:
    def on_some_scale() -> Student:
        return replace(right, scale=rng.choice(("distance", rng.choice(scales(right.method)))))

    def written(student: Student) -> Cells:
        places = rng.choice(([1], [2], [2], [3], [6], [1, 2, 3]))
        habit, cells = student.habit, {}
        for cell, value in student.work(rng).items():
            cells[cell] = write(
                value, habit.decimals(value) if habit and value else rng.choice(places), rng
            )
        if rng.random() < 0.25:  # saved from a spreadsheet, which drops trailing zeros
            return {cell: f"{Decimal(text).normalize():f}" for cell, text in cells.items()}
        return cells

    for _ in range(4):
        yield "none", written(on_some_scale())
    for digits in (
        (rng.choice((1, 2, 3)), False),
        (2, False),
        rng.choice(((3, True), (4, True), (3, True, 2))),
    ):
        habit = rng.choice(habits(right, *digits))
        yield "rounded", written(replace(on_some_scale(), habit=habit))
    for whole_merge in (False, True):
        cells = written(on_some_scale())
        cell, text = rng.choice(list(cells.items()))
        unit = Decimal(10) ** -len(text.partition(".")[2])
        off = f"{abs(Decimal(text) + rng.choice((unit, -unit))):f}"
        spoilt = [c for c in cells if cells[c] == text] if whole_merge else [cell]
        yield "last-digit", cells | dict.fromkeys(spoilt, off)
    for cause, student in mistaken(on_some_scale(), rng):
        yield cause, written(student)
    cells = written(right)
    cell = rng.choice(list(cells))
    yield "raw-distance", cells | {cell: write(right.distance(*cell), 2, rng)}
    # One cell of a merge that fills several is miscopied.
    heights = on_some_scale().work(rng)
    cells = {c: write(height, 2, rng) for c, height in heights.items()}
    cell = max(cells, key=lambda c: list(heights.values()).count(heights[c]))
    yield "slip", cells | {cell: write(heights[cell] * Decimal(rng.choice(("0.7", "1.2"))), 2, rng)}


def data_text(student: Student) -> str:
    header = ",".join(["name", *"xyz"[: len(student.rows[0])]])
    rows = (",".join([f"P{i}", *map(str, row)]) for i, row in enumerate(student.rows))
    return "\n".join([header, *rows])


def answer_text(cells: Cells, n: int) -> str:
    header = ",".join(["", *(f"P{i}" for i in range(n))])
    rows = (
        ",".join([f"P{i}", *(cells[j, i] for j in range(i)), "0", *[""] * (n - i - 1)])
        for i in range(n)
    )
    return "\n".join([header, *rows])


def options_of(student: Student) -> dict[str, str]:
    standardize = "columns" if student.standardized else "none"
    return {"method": student.method, "metric": student.metric, "standardize": standardize}


def outcomes(problems: int = PROBLEMS, seed: int = SEED) -> Iterator[Outcome]:
    for number in range(problems):
        rng = random.Random(f"{seed} {number}")
        right = problem(number, rng)
        hierarchy = cluster_problem(
            load(Content("data.csv", data_text(right).encode()), options_of(right))
        )
        marker = Marker(hierarchy[0])
        for injected, cells in answers(right, rng):
            text = answer_text(cells, len(right.rows))
            marking = marker.mark(read_answer(Content("a.csv", text.encode()), hierarchy[0].labels))
            yield Outcome(injected, is_right(cells, right), marking.verdict, marking.causes)


def accuracy(every: list[Outcome]) -> Iterator[tuple[str, str, str]]:
    right, wrong = ([o for o in every if o.right is side] for side in (True, False))
    rejected = sum(o.verdict != "correct" for o in right)
    accepted = sum(o.verdict == "correct" for o in wrong)
    undecided = sum(o.verdict == "undecided" for o in every)
    changed = [o for o in wrong if o.injected not in NO_CAUSE]
    named = sum(o.injected in o.causes for o in changed) / len(changed)
    first = sum([o.injected] == o.causes[:1] for o in changed) / len(changed)
    yield "Correct answers not accepted", "0", f"{rejected} of {len(right):,}"
    yield "Wrong answers accepted", "0", f"{accepted} of {len(wrong):,}"
    yield "Answers left undecided", "", f"{undecided} of {len(every):,}"
    yield "The injected mistake is named", "≥ 99%", f"{named:.1%} of {len(changed):,}"
    yield "The injected mistake is named first", "≥ 95%", f"{first:.1%} of {len(changed):,}"


def class_ratio(number: int, size: int) -> str:
    """200 answers against one wrong answer, as whole processes. Most of the 200 are wrong."""
    rng = random.Random(SEED)
    right = next(p for p in iter(lambda: problem(number, rng), None) if len(p.rows) == size)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data.csv").write_text(data_text(right))
        sheets = [cells for _ in range(20) for _, cells in answers(right, rng)][:200]
        sheets.sort(key=lambda cells: is_right(cells, right))
        names = [f"{i}.csv" for i in range(len(sheets))]
        for name, cells in zip(names, sheets, strict=True):
            Path(folder, name).write_text(answer_text(cells, size))
        options = [f"--{name}={value}" for name, value in options_of(right).items()]

        def run(files: list[str]) -> None:
            command = [TRACER, "check", "data.csv", *files, *options, "--format=json"]
            done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
            assert done.returncode == 1, done.stderr

        one, many = fastest(lambda: run(names[:1])), fastest(lambda: run(names))
    return f"{many / one:.1f} × ({many:.2f} s against {one:.2f} s)"


def rows() -> Iterator[tuple[str, str, str]]:
    yield "Marking 200 answers against one: Ward, 6 objects", "≤ 3 ×", class_ratio(26, 6)
    yield "The same: average linkage, 10 objects with many ties", "≤ 3 ×", class_ratio(12, 10)


def main() -> None:
    every = list(outcomes(seed=int(sys.argv[1]) if sys.argv[1:] else SEED))
    for row in accuracy(every):
        print(*row, sep="\t")
    changed = [o for o in every if not o.right and o.injected not in NO_CAUSE]
    for cause, count in sorted(Counter(o.injected for o in changed).items()):
        own = [o.causes for o in changed if o.injected == cause]
        named, first = sum(cause in c for c in own), sum([cause] == c[:1] for c in own)
        print(cause, count, f"named {named / count:.1%}", f"first {first / count:.1%}", sep="\t")


if __name__ == "__main__":
    main()
