"""A handout, from the record that `worksheet` wrote beside its sheets.

The record holds every problem file, and the answers that the sheets had when they were printed.
Nothing is drawn from a seed again, and a handout that no longer gives those answers is refused.
"""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import Any

from tracer.errors import InputError, Place
from tracer.handouts.handout import Handout, make_handout
from tracer.handouts.paper import Paper
from tracer.options import Options, flag, option_name
from tracer.reading.archives import is_archive, members
from tracer.reading.sources import Content, content_of

VERSION = 1
ENDING = ".handout.json"
# Any other option would set other questions than were printed.
MARKING_OPTIONS = ("tolerance", "hint", "title", "sheet", "encoding", "lang", "format", "output")

# Its kind and points, and each part's id, answer and points.
_Question = tuple[str, int, list[tuple[str, str, float]]]


@dataclass(frozen=True)
class Record:
    source: str
    problems: Sequence[Content]
    sheets: Mapping[str, Sequence[_Question]]

    @property
    def ids(self) -> list[str]:
        """Of the parts, which are the same on every sheet."""
        questions = next(iter(self.sheets.values()))
        return [name for _, _, parts in questions for name, _, _ in parts]

    def handout(self, values: Mapping[str, Any]) -> Handout:
        if others := [key for key in values if option_name(key) not in MARKING_OPTIONS]:
            raise InputError("class.error.as-printed", Place(flag(option_name(others[0]))))
        asked, place = Options().with_values(values), Place(self.source)
        try:
            handout = make_handout(self.problems, {"tolerance": values.get("tolerance")})
        except InputError as error:
            raise InputError("class.error.not-remade", place, reason=error.cause) from None
        now = {paper.id: _questions(paper) for paper in handout.papers}
        for sheet in [*self.sheets, *now]:
            pairs = zip_longest(self.sheets.get(sheet, ()), now.get(sheet, ()))
            for number, (stored, remade) in enumerate(pairs, start=1):
                if stored != remade:
                    raise InputError("class.error.changed", place, sheet=sheet, number=number)
        return replace(handout, options=replace(asked, title=asked.title or handout.options.title))


def may_be_handout(source: Any) -> bool:
    """Whether it is a folder, a ZIP or a record, and so neither data nor one problem."""
    name = source.name if isinstance(source, Content) else source
    if not isinstance(name, str | os.PathLike):
        return False
    return is_archive(source) or os.fspath(name).endswith(".json") or _is_handout_folder(source)


def files_of(source: Any, ending: str) -> list[Any]:
    """Those in a handout's folder or ZIP whose names end so."""
    if is_archive(source):
        return members(source, ending)
    return sorted(Path(source).glob(f"[!.]*{ending}")) if _is_handout_folder(source) else []


def record_in(source: Any) -> Record | None:
    """None for a handout from before there were records."""
    is_collection = is_archive(source) or _is_handout_folder(source)
    found = files_of(source, ENDING) if is_collection else [source]
    files = [file if isinstance(file, Content) else content_of(Path(file)) for file in found]
    if len(files) > 1:
        names = [PurePath(file.name).name for file in files]
        raise InputError("class.error.several-handouts", files=names)
    return _read(files[0]) if files else None


def _is_handout_folder(source: Any) -> bool:
    """A folder of the user's that holds no problem does not hide the bundled one of its name."""
    is_folder = not isinstance(source, Content) and os.path.isdir(source)  # noqa: PTH112
    return is_folder and any(p.name.endswith((".toml", ENDING)) for p in Path(source).glob("*"))


def _read(file: Content) -> Record:
    place = Place(file.name)
    try:
        stored = json.loads(file.data)
        version = stored["record"]
        if version <= VERSION:
            texts = stored["problem_files"].items()
            sheets = {own["id"]: list(map(_stored, own["questions"])) for own in stored["sheets"]}
            record = Record(file.name, [Content(n, text.encode()) for n, text in texts], sheets)
            if record.problems and sheets and all(map(str.isalnum, record.ids)):
                return record
            raise ValueError("it has no question")
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError("class.error.damaged", place) from None
    raise InputError("class.error.later", place)


def _stored(question: Any) -> _Question:
    parts = [(part["id"], part["answer"], part["points"]) for part in question["parts"]]
    return question["kind"], question["points"], parts


def _questions(paper: Paper) -> list[_Question]:
    return [
        (item.question.kind, item.points, [(p.id, p.answer, float(p.points)) for p in item.parts])
        for item in paper.items
    ]
