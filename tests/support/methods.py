"""A linkage that is not in the table, as a contributor would add it."""

from tracer.engine.methods import Method
from tracer.exact import ZERO, Rational

FLEXIBLE = Method("flexible", lambda *_: (Rational(5, 8), Rational(5, 8), Rational(-1, 4), ZERO))
