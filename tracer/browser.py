"""What a browser does for the static site, in place of resvg and pandoc.

A browser answers later, and our code cannot wait. So the code leaves an errand, and
`tracer.site.worker` runs it again once the errands are done.
"""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any


class Unfinished(Exception):
    """The work cannot go on until the errands are done."""


@dataclass
class Browser:
    # For each thing that is wanted: the name of the function that makes it, and its arguments.
    errands: dict[Hashable, tuple[Any, ...]] = field(default_factory=dict)
    results: dict[Hashable, bytes] = field(default_factory=dict)

    def png(self, svg: str, zoom: float) -> bytes:
        """Empty at first, so that one run asks for all its pictures."""
        if (svg, zoom) not in self.results:
            self.errands[svg, zoom] = ("draw", svg, zoom)
        return self.results.get((svg, zoom), b"")

    def pandoc(self, settings: Mapping[str, Any], html: str, files: Mapping[str, bytes]) -> bytes:
        if html in self.results:
            return self.results[html]
        if not self.errands:  # or else some of the files are empty pictures
            self.errands[html] = ("pandoc", settings, html, files)
        raise Unfinished

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = in_browser.set(self)
        try:
            yield
        finally:
            in_browser.reset(token)


in_browser: ContextVar[Browser | None] = ContextVar("in_browser", default=None)
