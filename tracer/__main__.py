"""Where the `tracer` command starts."""

import gc
import signal
import sys
from collections.abc import Callable
from typing import NoReturn


def main() -> NoReturn:
    release_ctrl_c = _hold_ctrl_c()
    # Importing and reading make many objects and little garbage. Searching them often, and again
    # on the way out, would be a fifth of a short run.
    gc.set_threshold(200_000)
    from tracer.cli import run

    def started() -> None:
        gc.freeze()  # no later search need go through what was imported
        release_ctrl_c()

    status = run(sys.argv[1:], started)
    gc.freeze()
    sys.exit(status)


def _hold_ctrl_c() -> Callable[[], None]:
    """Put off Ctrl-C until the returned function is called.

    In the middle of an import, a library may swallow the interrupt or turn it into another error.
    """
    held: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))

    def release() -> None:
        signal.signal(signal.SIGINT, usual)
        if held:
            signal.raise_signal(signal.SIGINT)

    return release


if __name__ == "__main__":
    main()
