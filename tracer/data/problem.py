"""A problem: unread data, with the options and words that go with it."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tracer.data.sources import Content, content_of
from tracer.options import Options
from tracer.resources import PROBLEMS

__all__ = ["Content", "Problem", "bundled", "load"]


@dataclass(frozen=True, eq=False)
class Problem:
    name: str
    options: Options
    data: Any
    teaches: Mapping[str, str] = field(default_factory=dict)
    credit: Mapping[str, str] = field(default_factory=dict)
    files: tuple[Path, ...] = ()


def bundled() -> list[str]:
    return sorted(path.stem for path in PROBLEMS.glob("*.toml"))


def load(source: Any, overrides: Mapping[str, Any] | None = None) -> Problem:
    files: tuple[Path, ...] = ()
    if isinstance(source, str | os.PathLike):
        path = PROBLEMS / f"{source}.toml" if source in bundled() else Path(source)
        source, files = content_of(path), (path,)
    name = Path(source.name).stem if isinstance(source, Content) else "data"
    if not (isinstance(source, Content) and source.name.endswith(".toml")):
        return Problem(name, Options().with_values(overrides or {}).checked(), source, files=files)
    keys = tomllib.loads(source.data.decode())
    keys.pop("version", 1)
    data, teaches, credit = keys.pop("data"), keys.pop("teaches", {}), keys.pop("credit", {})
    data = Content(source.name, data.encode()) if isinstance(data, str) else data
    options = Options().with_values(keys, source.name).with_values(overrides or {}).checked()
    return Problem(name, options, data, teaches, credit, files)
