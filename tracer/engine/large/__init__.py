"""Clustering in floating point, for more objects than the exact engine takes."""

from tracer.engine.large.fast import fast_ward
from tracer.engine.large.hybrid import Cycle, Hybrid, hybrid_ward
from tracer.engine.large.matrix import matrix_linkage
from tracer.engine.large.single import single_linkage

__all__ = ["Cycle", "Hybrid", "fast_ward", "hybrid_ward", "matrix_linkage", "single_linkage"]
