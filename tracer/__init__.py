"""Exact, step-by-step worked solutions of hierarchical clustering, in Japanese and Korean.

>>> import tracer
>>> tracer.solve("sake").merges[-1].ward
23277/100
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tracer.errors import InputError

if TYPE_CHECKING:
    from tracer.api.solve import solve

__all__ = ["InputError", "solve"]
_JOBS = ("solve", "check", "kmeans", "compare", "worksheet", "generate")


def __getattr__(name: str) -> object:
    """Import a job when it is first asked for, so that nobody waits for the others."""
    if name not in _JOBS:
        raise AttributeError(f"module 'tracer' has no attribute {name!r}")
    return getattr(import_module(f"tracer.api.{name}"), name)
