"""Writing a site in place of an earlier one. Whatever else is in the folder stays."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from tracer.formats.files import Consent, write_files
from tracer.formats.seal import sealed

LIST = "files.json"  # the digest of each file that was written


@dataclass(frozen=True)
class _Replacing(Consent):
    earlier: frozenset[Path] = frozenset()

    def covers(self, path: Path) -> bool:
        return self.force or path in self.earlier


def write_site(
    files: Mapping[str, bytes], folder: Path, inputs: Iterable[Path], force: bool
) -> None:
    digests = {name: sha256(sealed(data)).hexdigest() for name, data in files.items()}
    whole = {folder / name: data for name, data in files.items()}
    whole[folder / LIST] = json.dumps({"dendrotrace": digests}, indent=1).encode()
    earlier = _earlier_site(folder)
    write_files(whole, inputs, _Replacing(force=force, earlier=earlier))
    for path in earlier - whole.keys():
        with suppress(OSError):  # as when its folder is not yet empty
            path.unlink()
            for parent in path.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()


def _earlier_site(folder: Path) -> frozenset[Path]:
    """Those of its files that nobody has edited."""
    try:
        digests = dict(json.loads((folder / LIST).read_bytes())["dendrotrace"])
        listed = (p for p in folder.rglob("*") if p.relative_to(folder).as_posix() in digests)
        unedited = (p for p in listed if sha256(p.read_bytes()).hexdigest() in digests.values())
        return frozenset({folder / LIST, *unedited})
    except (OSError, ValueError, KeyError, TypeError):
        return frozenset()
