"""Where the `tracer` command starts."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    # Importing and reading make many objects and little garbage. Searching them often, and again
    # on the way out, would be a fifth of a short run.
    gc.set_threshold(200_000)
    from tracer.cli import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
