"""What each option adds to `tracer solve` on a real prefecture table's size, and on wider ones."""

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
# Wide tables: the objects, the variables, what both runs have, and what the second adds.
WIDE = (
    (60, 1000, "", "--standardize columns"),
    (60, 1000, "--method average", "--standardize columns"),
    (60, 1000, "--metric manhattan", "--standardize columns"),
    (60, 1000, "", "--standardize columns --robust"),
    (40, 1000, "", "--standardize range"),
    (40, 1000, "--method average", "--metric gower"),
    (64, 6830, "", "--standardize columns"),
)


def spending(objects: int, variables: int) -> np.ndarray:
    """Yearly spending in yen: whole numbers, from hundreds to tens of thousands."""
    random = np.random.default_rng(0)
    regional = random.normal(size=(objects, 4)) @ random.normal(0, 0.1, (4, variables))
    levels = random.uniform(5.5, 10.5, variables)
    return np.exp(levels + regional + random.normal(0, 0.1, regional.shape)).astype(int)


def write_inputs(folder: Path) -> None:
    random, cells = np.random.default_rng(1), spending(OBJECTS, VARIABLES)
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
        for objects, variables, common, added in WIDE:
            np.savetxt(folder / "wide.csv", spending(objects, variables), "%d", ",")
            without, with_it = (
                fastest(partial(solve, f"wide.csv {common} {words}"), 2) for words in ("", added)
            )
            yield (
                f"`{f'{common} {added}'.strip()}` on {objects} × {variables:,}, "
                f"against {f'`{common}`' if common else 'none'}",
                "at most 2 times the time",
                f"{with_it / without:.1f} times ({with_it:.2f} s)",
            )
