"""A problem: unread data, with the options and the words that go with it."""

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tracer.errors import InputError, Place
from tracer.options import DECLARED, Options, unknown_option
from tracer.options.values import Count, File, OneOf, Prose, Text
from tracer.reading.codes import first_half
from tracer.reading.grid import IN_MEMORY
from tracer.reading.limits import MOST_PROBLEM_BYTES, check_bytes
from tracer.reading.setting import Setting, setting_in
from tracer.reading.sources import Content, content_of, is_utf8, standard_input, text_of
from tracer.resources import PROBLEMS
from tracer.wording import LANGUAGES

__all__ = ["VERSION", "Content", "Problem", "bundled", "load"]

VERSION = 2  # of the problem file's format
_OWN_KEYS = ("version", "data", "data_file", "level", "teaches", "credit", "labels", "handout")
_DATA_LINE = r"""(?m)^[ \t]*data(?:[-_]file)?[ \t]*=[ \t]*["'\[]"""
_PLAIN_OUTPUT = re.compile(r"\w[\w .-]*\.(html|json|pdf|csv)")


@dataclass(frozen=True, eq=False)
class Problem:
    name: str  # output files are named after it
    options: Options
    data: Any  # a Content, or data from Python
    teaches: Mapping[str, str] = field(default_factory=dict)
    credit: Mapping[str, str] = field(default_factory=dict)
    files: tuple[Path, ...] = ()  # the inputs, which output must never overwrite
    level: int | None = None  # its place in a course
    setting: Setting | None = None  # its place in a handout
    kept_from_version_1: tuple[str, ...] = ()  # rows and columns that today's rules leave out
    # For each language, what its pages call the data's objects, variables and levels.
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def bundled() -> list[str]:
    """The names of the bundled problems, in the order of the course."""

    def place(path: Path) -> tuple[float, str]:
        return tomllib.loads(path.read_text("utf-8")).get("level", float("inf")), path.stem

    return [path.stem for path in sorted(PROBLEMS.glob("*.toml"), key=place)]


def load(source: Any, overrides: Mapping[str, Any] | None = None) -> Problem:
    """The problem in a file, a bundled name, `-`, a Content, or data from Python."""
    overrides = overrides or {}
    asked = Options().with_values(overrides)
    path = None
    if isinstance(source, str | os.PathLike):
        path = None if source == "-" else _path_of(source)
        source = content_of(path) if path else standard_input()
    if not isinstance(source, Content):
        once = iter(source) is source if isinstance(source, Iterable) else False
        problem = Problem(IN_MEMORY, asked, list(source) if once else source)
    elif is_problem_file(source):
        problem = _problem_in(source, path.parent if path else None, asked.encoding)
        problem = replace(problem, options=problem.options.with_values(overrides))
    else:
        problem = Problem(_stem(source), asked, source)
    history = problem.options.checked().history
    files = (path, *problem.files, Path(history) if history else None)
    return replace(problem, files=tuple(filter(None, files)))


def _path_of(source: str | os.PathLike[str]) -> Path:
    """The user's own file if there is one, or else the bundled problem of that name."""
    name = os.fspath(source)
    if "\n" in name or "\0" in name:
        raise InputError("read.file.not-a-name")
    if not re.fullmatch(r"[\w-]{1,100}", name) or Path(name).is_file():
        return Path(name)
    if (path := PROBLEMS / f"{name}.toml").is_file():
        return path
    raise InputError("read.file.unknown", Place(name), names=bundled())


def _stem(content: Content) -> str:
    return Path(content.name.replace("\\", "/")).stem.lstrip(".") or IN_MEMORY


def is_problem_file(content: Content) -> bool:
    start = content.data[:20_000].decode("utf-8-sig", errors="replace")
    return content.name.lower().endswith(".toml") or bool(re.search(_DATA_LINE, start))


def keys_in(content: Content) -> dict[str, Any]:
    """Those of a problem file, with `_` for `-`."""
    return _keys(_problem_text(content), content.name)


def _problem_text(content: Content, encoding: str | None = None) -> str:
    check_bytes(len(content.data), MOST_PROBLEM_BYTES, content.name, "read.limit.problem")
    # --encoding may be meant for the `data-file`.
    return text_of(content, "utf-8" if is_utf8(content.data) else encoding)[0]


def _problem_in(content: Content, folder: Path | None, encoding: str | None) -> Problem:
    """`folder` is where the file is. One that came without a folder may name no other file."""
    source = content.name
    text = _problem_text(content, encoding)
    keys = _keys(text, source)

    def place(key: str) -> Place:
        return Place(f"{source}: {key.replace('_', '-')}")

    def beside(key: str) -> Path:
        if folder is None:
            raise InputError("read.problem.no-files", place(key))
        return folder / File().parse(keys[key], place(key))

    if ("data" in keys) == ("data_file" in keys):
        raise InputError("read.problem.one-data", Place(source))
    files = (beside("data_file"),) if "data_file" in keys else ()
    data = content_of(files[0]) if files else _inline(keys["data"], text, source)
    values = {key: value for key, value in keys.items() if key not in _OWN_KEYS}
    if "history" in values:
        values["history"] = beside("history")
    if "force" in values:
        raise InputError("read.problem.force", place("force"))
    if "output" in values and not _PLAIN_OUTPUT.fullmatch(str(values["output"])):
        raise InputError("read.problem.output", place("output"))
    if folder is None:
        values.pop("output", None)
    if "output" in values:
        values.setdefault("format", Path(values["output"]).suffix[1:])
    teaches, credit = (Prose().parse(keys.get(k, {}), place(k)) for k in ("teaches", "credit"))
    level = Count(0).parse(keys["level"], place("level")) if "level" in keys else None
    options = written = Options().with_values(values, source)
    if keys["version"] == 1:
        from tracer.reading.version_1 import migrated

        options = migrated(data, written)
    kept = () if written.keep else options.keep
    setting = setting_in(keys["handout"], place("handout")) if "handout" in keys else None
    if setting and not _is_as_set(keys.get("data"), options, setting):
        setting = None
    labels = _labels(keys.get("labels", {}), place("labels"))
    name = _stem(content)
    return Problem(name, options, data, teaches, credit, files, level, setting, kept, labels)


def _labels(tables: Any, place: Place) -> dict[str, dict[str, str]]:
    if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
        raise InputError("labels.not-tables", place)
    labels = {}
    for lang, table in tables.items():
        names = {Text().parse(a, place): Text().parse(b, place) for a, b in table.items()}
        # An answer may use either name, so each must stand for one thing.
        for stored, shown in names.items():
            others = (name for pair in names.items() if pair[0] != stored for name in pair)
            if not shown or shown in others:
                raise InputError("labels.doubtful", place, name=shown, stored=stored)
        labels[OneOf(LANGUAGES).parse(lang, place)] = names
    return labels


def _is_as_set(data: Any, options: Options, setting: Setting) -> bool:
    """With other numbers or another method, the file no longer holds the sheet's problem."""
    return isinstance(data, str) and setting.code.startswith(first_half(data.encode(), options))


def _keys(text: str, source: str) -> dict[str, Any]:
    """The keys of a problem file, once its version and their names are known to be good."""
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"line (\d+)", str(error))
        place = Place(source, int(line[1]) if line else None)
        raise InputError("read.problem.syntax", place, reason=str(error)[:100]) from None
    version = Count(1).parse(written.get("version", 1), Place(f"{source}: version"))
    if version > VERSION:
        raise InputError("read.problem.version", Place(source), version=version, known=VERSION)
    keys = {key.replace("-", "_"): value for key, value in written.items()}
    for key in written:
        if key.replace("-", "_") not in (*DECLARED, *_OWN_KEYS, "k"):
            raise unknown_option(key, [*DECLARED, *_OWN_KEYS], Place(source))
        if "-" in key and key.replace("-", "_") in written:
            raise InputError(
                "options.error.either", Place(source), one=key, other=key.replace("-", "_")
            )
    return keys | {"version": version}


def _inline(data: Any, text: str, source: str) -> Any:
    if isinstance(data, list):
        return data
    if not isinstance(data, str):
        raise InputError("read.problem.one-data", Place(source))
    # Empty lines in front make the line numbers in messages those of the problem file.
    opening = re.search(_DATA_LINE + r"""["']*\n?""", text)
    above = text.count("\n", 0, opening.end()) if opening else 0
    return Content(source, ("\n" * above + data).encode(), "utf-8")


def varied(problem: Problem, **changes: Any) -> Problem:
    """The problem with other options, which the code chose and nobody asked for."""
    return replace(problem, options=problem.options.changed(**changes))
