"""Numbers as people write them."""

import re
from decimal import Decimal

from tracer.exact.values import Rational, Value


def parse_number(text: str) -> Value:
    """The exact value of a written number. Raises ValueError if it is none."""
    if not re.fullmatch(r"[-+]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][-+]?\d\d?)?", text):
        raise ValueError(text)
    return Rational(*Decimal(text).as_integer_ratio())
