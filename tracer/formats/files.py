"""Writing files: whole or not at all, and never over an input or someone's work."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tracer.errors import InputError, Place
from tracer.formats import FORMATS
from tracer.formats.seal import is_sealed, is_vouched_for, sealed


@dataclass(frozen=True)
class Consent:
    """What the user has agreed to replace. A problem file can never give it."""

    output: str | None = None
    force: bool = False
    piped: tuple[bytes, ...] = ()  # a pipe names no file, so one that holds the same is its source

    def covers(self, path: Path) -> bool:
        """Naming a file is not enough for one of the kinds that people go on working in."""
        is_named = self.output is not None and path == Path(self.output)
        format = FORMATS.get(path.suffix[1:].lower())
        return self.force or (is_named and not (format and format.is_for_editing))


def write_files(files: Mapping[Path, bytes], inputs: Iterable[Path], consent: Consent) -> None:
    """Write all the files, once it is certain that none of them destroys anything."""
    read, wanted, in_the_way = _statuses(inputs), dict(files), []
    for path, data in files.items():
        with _writing(path):
            if not path.is_file():
                continue
            is_read = any(os.path.samestat(path.stat(), status) for status in read)
            if is_read or (consent.piped and path.read_bytes() in consent.piped):
                if path.read_bytes() != data:
                    raise InputError("cli.error.over-input", Place(str(path)))
                del wanted[path]  # it already is what it should be
            elif not consent.covers(path):
                present = path.read_bytes()
                pages = (own.read_bytes() for own in files if own.is_file())
                if not (present == data or is_sealed(present) or is_vouched_for(present, pages)):
                    in_the_way.append(str(path))
    if in_the_way:
        raise InputError("cli.error.in-the-way", files=in_the_way)
    _write_all({path: sealed(data) for path, data in wanted.items()})


def _statuses(inputs: Iterable[Path]) -> list[os.stat_result]:
    """Of the inputs that exist, and of standard input, which may be redirected from a file."""
    statuses = []
    for path in inputs:
        with suppress(OSError):
            statuses.append(path.stat())
    if sys.stdin:
        with suppress(OSError):
            statuses.append(os.fstat(sys.stdin.fileno()))
    return statuses


def _write_all(files: Mapping[Path, bytes]) -> None:
    """Each file is drafted beside its place, and none is moved there until all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _writing(path):
                if path.exists() and not path.is_file():  # a device or a pipe must stay what it is
                    path.write_bytes(data)
                    continue
                target = Path(os.path.realpath(path))
                target.parent.mkdir(parents=True, exist_ok=True)
                drafts[target] = target.with_name(f".tracer-{os.getpid()}-{len(drafts)}.part")
                with drafts[target].open("wb") as draft:
                    if target.exists():
                        _copy_permissions(target.stat(), drafts[target])
                    draft.write(data)
        for target, path in drafts.items():
            with _writing(target):
                path.replace(target)
    finally:
        for path in drafts.values():
            with suppress(OSError):
                path.unlink()


def _copy_permissions(status: os.stat_result, draft: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root may give a file to another user
            os.chown(draft, -1, status.st_gid)
            os.chown(draft, status.st_uid, -1)
    draft.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("cli.error.write", Place(str(path)), reason=error.strerror) from None
