"""A fresh problem, or one that a sheet poses, written as a problem file."""

import json
import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any

from tracer.exact import exact_text
from tracer.handouts.handout import Handout, stated_options
from tracer.reading.problem import VERSION, Problem
from tracer.wording import LANGUAGES, say


def problem_file(problem: Problem) -> str:
    options, setting = problem.options, problem.setting
    titles = {lang: say(lang, "worksheet.practice") for lang in LANGUAGES}
    tables = {
        "title": options.title or (titles if setting is None or setting.fresh else None),
        "statement": options.statement,
        "teaches": problem.teaches,
        "credit": problem.credit,
        "labels": problem.labels,
        "handout": setting.entries() if setting else None,
    }
    lines = (_value(line)[1:-1] + "\n" for line in problem.data.data.decode().split("\n")[:-1])
    blocks = [
        toml_entries({"version": VERSION} | stated_options(options)),
        f'data = """\n{"".join(lines)}"""\n',
        *(f"[{name}]\n{toml_entries(table)}" for name, table in tables.items() if table),
    ]
    return "\n".join(blocks)


def toml_entries(values: Mapping[str, Any]) -> str:
    return "".join(f"{_entry(key, value)}\n" for key, value in values.items())


def _entry(key: str, value: Any) -> str:
    return f"{key if re.fullmatch('[a-z_]+', key) else _value(key)} = {_value(value)}"


def _value(value: Any) -> str:
    """JSON's integers and strings are TOML's too, but for a bare DEL."""
    if isinstance(value, float | date | time):
        return str(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_entry(key, inner) for key, inner in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False, default=exact_text).replace("\x7f", r"\u007f")


def problem_files(handout: Handout) -> dict[str, str]:
    """The text of each problem, by file name."""
    exercises = (exercise for paper in handout.papers for exercise in paper.exercises)
    return {exercise.setting.file: problem_file(exercise.problem) for exercise in exercises}
