"""A progress bar that appears only once the work has proved to be long."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer
from typing import Any

from tracer.progress import Progress

QUIET_SECONDS = 1.5


@contextmanager
def progress_bar(text: str, tell: Callable[[], None]) -> Iterator[Progress]:
    """`tell` says that work is going on, for a library call that leaves no room for a bar."""
    bars: list[Any] = []  # the one that is showing, if any
    figures: dict[str, Any] = {"total": None}  # it pulses until the first report

    def start() -> None:
        from rich import console, progress  # which takes longer to import than short work takes

        errors = console.Console(stderr=True)
        bar = progress.Progress(
            console=errors, transient=True, redirect_stdout=False, redirect_stderr=False
        )
        bar.add_task(text, **figures)
        bars.append(bar)
        bar.start()

    def stop() -> None:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        while bars:
            bars.pop().stop()

    def report(done: int, total: int) -> None:
        if total:
            figures.update(completed=done, total=total)
            for bar in bars:
                bar.update(*bar.task_ids, **figures)
            return
        # Python would hold Ctrl-C until the library call ends. Nothing is written yet, so let it
        # end the process, which must not leave the bar behind.
        stop()
        cleanup.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        tell()

    timer = Timer(QUIET_SECONDS, start)
    with ExitStack() as cleanup:
        if sys.stderr and sys.stderr.isatty():
            timer.start()
        cleanup.callback(stop)
        yield report
