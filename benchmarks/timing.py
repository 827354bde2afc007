"""What the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

TRACER = str(Path(sys.executable).with_name("tracer"))


def fastest(work: Callable[[], object], runs: int = 3) -> float:
    """The best of a few runs, in seconds: the one that was least disturbed."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a fresh Python that runs the code (Linux)."""
    report = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run(
        [sys.executable, "-"], input=code + report, check=True, capture_output=True, text=True
    )
    return int(done.stdout.split()[-1]) / 1024
