"""The bundled problems, as the page lists them. A site has its own course in their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tracer.reading.problem import Problem, bundled, load
from tracer.reading.reading import read
from tracer.resources import PROBLEMS
from tracer.workbench.limits import MOST_BY_HAND


@dataclass(frozen=True)
class Course:
    problems: list[Problem]
    by_hand: list[Problem]  # small enough to practise on, and for a sheet

    @classmethod
    def of(cls, problems: Sequence[Problem]) -> "Course":
        return cls(list(problems), list(filter(_is_by_hand, problems)))


def _is_by_hand(problem: Problem) -> bool:
    group, *others = read(problem)
    return not others and max(group.objects.cells.shape) <= MOST_BY_HAND


@cache
def paths() -> dict[str, Path]:
    """By full path, because a bare name would first be looked for in the working folder."""
    return {name: PROBLEMS / f"{name}.toml" for name in bundled()}


@cache
def course() -> Course:
    return Course.of([load(path) for path in paths().values()])
