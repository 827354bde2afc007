"""What each option adds to `tracer solve` on a table the size of a real prefecture table."""

import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.timing import TRACER, fastest

OBJECTS, VARIABLES = 47, 225
STACKED = "stacked.csv --data-format stacked --object-id wafer --attribute-id x,y"
MEASURES = "attributes,angle,radius,streak-angle,streak-position,shot,shot-position"
COMMANDS = (
    "table.csv --standardize columns",
    "table.csv --standardize columns --method average",
    "table.csv --standardize rows",
    "table.csv --standardize both",
    "table.csv --robust",
    "holes.csv --missing impute",
    "levels.csv --ordinal size=S/M/L",
    "levels.csv --nominal size",
    "levels.csv --by size",
    "table.csv --order-by PC1",
    "table.csv --two-way",
    "table.csv -k 5",
    "table.csv --history history.csv",
    f"{STACKED} --spatial {MEASURES} --shot-size 3x3",
)


def write_inputs(folder: Path) -> None:
    """Yearly spending in yen: whole numbers, from hundreds to tens of thousands."""
    random = np.random.default_rng(0)
    regional = random.normal(size=(OBJECTS, 4)) @ random.normal(0, 0.1, (4, VARIABLES))
    levels = random.uniform(5.5, 10.5, VARIABLES)
    cells = np.exp(levels + regional + random.normal(0, 0.1, regional.shape)).astype(int)
    names = [f"item{j}" for j in range(VARIABLES)]

    def write(name: str, header: list[str], table: np.ndarray) -> None:
        lines = [["", *header], *([f"P{i}", *map(str, row)] for i, row in enumerate(table))]
        (folder / name).write_text("".join(",".join(line) + "\n" for line in lines))

    write("table.csv", names, cells)
    write("holes.csv", names, np.where(random.random(cells.shape) < 0.02, "NA", cells.astype(str)))
    sizes = random.choice(list("SML"), OBJECTS)
    write("levels.csv", [*names, "size"], np.column_stack([cells, sizes]))
    dies = [f"P{i},{j % 15},{j // 15},{cell}\n" for (i, j), cell in np.ndenumerate(cells)]
    (folder / "stacked.csv").write_text("wafer,x,y,value\n" + "".join(dies))


def rows() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def solve(words: str, output: str = "page.html") -> None:
            command = [TRACER, "solve", *words.split(), "--lang", "ja", "-o", output]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)

        write_inputs(folder)
        solve("table.csv --format csv --table history", "history.csv")
        plain = fastest(partial(solve, "table.csv"))
        for words in COMMANDS:
            ratio = fastest(partial(solve, words)) / plain
            megabytes = (folder / "page.html").stat().st_size / 1e6
            option = "--spatial" if "--spatial" in words else words.partition(" ")[2]
            yield (
                f"`{option}` on {OBJECTS} × {VARIABLES}, against none",
                "at most 3 times the time; under 2 MB",
                f"{ratio:.1f} times; {megabytes:.2f} MB",
            )
