"""Work on all cores. numpy and SciPy release the interpreter's lock, so threads are enough."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tracer.engine.tree import Indices

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

_TILE = 1 << 18  # OpenBLAS starts no threads of its own for this many multiplications

Result = TypeVar("Result")


def in_parts(
    work: Callable[[Indices], Result], items: Indices, *, least: int, most: int
) -> list[Result]:
    """Do the work on runs of items: `least` are worth a thread, and Ctrl-C waits for `most`."""
    parts = max(-(-len(items) // most), min(len(items) // least, CORES), 1)
    if parts == 1:
        return [work(items)]
    return list(_threads(os.getpid()).map(work, np.array_split(items, parts)))


def product(
    tall: NDArray[Any], small: NDArray[Any], out: NDArray[Any] | None = None
) -> NDArray[Any]:
    """tall @ small, in tiles, so that BLAS's threads do not compete with ours."""
    height = max(_TILE // small.size // 8 * 8, 8)
    whole = len(tall) // height * height
    if out is None:
        out = np.empty((len(tall), small.shape[1]), dtype=tall.dtype)
    tiles = tall[:whole].reshape(-1, height, tall.shape[1])
    np.matmul(tiles, small, out=out[:whole].reshape(-1, height, small.shape[1]))
    np.matmul(tall[whole:], small, out=out[whole:])
    return out


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """Kept between rounds. Each process has its own, because threads do not survive a fork."""
    return ThreadPoolExecutor(CORES)
