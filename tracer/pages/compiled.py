"""Compiled templates, kept between runs: compiling them takes longer than solving a problem."""

import sys
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError

import jinja2
from jinja2.bccache import Bucket


class Compiled(jinja2.FileSystemBytecodeCache):
    """Jinja's cache, except that no fault in it fails a run, and that it may be moved."""

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        """Name the file after all that its code depends on. Jinja goes by the template's path."""
        settings = {k: v for k, v in vars(environment).items() if isinstance(v, str | bool)}
        compiler = sys.implementation.cache_tag, jinja2.__version__, sorted(environment.extensions)
        key = self.get_source_checksum(repr((compiler, settings, name)) + source)
        bucket = Bucket(environment, key, checksum=key)
        with suppress(OSError, EOFError, UnpicklingError):
            self.load_bytecode(bucket)
        return bucket

    def set_bucket(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self.dump_bytecode(bucket)


def cache_in(folder: Path | None = None) -> Compiled | None:
    """By default in Jinja's temporary folder, which it makes sure is this user's alone."""
    try:
        return Compiled(str(folder) if folder else None, pattern="dendrotrace-%s.cache")
    except (OSError, RuntimeError):  # there is no such folder to be had
        return None
