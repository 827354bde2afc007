r"""Worked lines for Word, which must not pass the margin: LibreOffice never breaks an equation.

>>> print(*fitted(["a = 1 + 2", "b = 3"], room=60))
a = 1 + 2 \text{　　} b = 3
>>> print(*fitted([r"a = \frac{1 + 2}{3} = 1"], room=18))
\begin{array}{l} a = \frac{1 + 2}{3} \\ \text{　} = 1 \end{array}
>>> print(*fitted([r"2 \left(1000 + 2000\right)"], room=18))
\begin{array}{l} 2 \text{(}1000 \\ \text{　} + 2000\text{)} \end{array}
"""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from tracer.formats.runs import formula

_TOKEN = re.compile(r"\\[a-z]+|\\.|.")
_DEPTH = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_BRACKETED = re.compile(r"(.*?)\\left\((.+)\\right\)")
_SIGNS = {"+", "-"}
_RELATIONS = {"=", r"\approx", r"\fallingdotseq"}
# LibreOffice drops any space but text, and wants something before a sign that starts a row.
_GAP, _NEXT_ROW = " \\text{\u3000\u3000} ", " \\\\ \\text{\u3000} "


def fitted(equations: Iterable[str], room: float) -> list[str]:
    """Short equations share a paragraph. A long one stays one equation, of several rows."""
    return _filled((_in_rows(equation, room) for equation in equations), _GAP, room)


def narrowest(equation: str) -> float:
    """The width that it needs if it breaks only at = and ≈."""
    return max(formula(side).width for side in _cut(equation, _RELATIONS))


def _in_rows(equation: str, room: float) -> str:
    if formula(equation).width <= room:
        return equation
    sides = _cut(equation, _RELATIONS)
    rows = _filled((part for side in sides for part in _short_parts(side, room)), " ", room)
    return rf"\begin{{array}}{{l}} {_NEXT_ROW.join(rows)} \end{{array}}" if rows[1:] else equation


def _short_parts(latex: str, room: float) -> Iterator[str]:
    """Whole if it fits; or else its terms, and those of a long sum in brackets."""
    if formula(latex).width <= room:
        yield latex
        return
    for term in _cut(latex, _SIGNS):
        bracketed = formula(term).width > room and _BRACKETED.fullmatch(term)
        if bracketed and _is_balanced(bracketed[2]):
            # Brackets that grow must stand in one row.
            yield from _cut(rf"{bracketed[1]}\text{{(}}{bracketed[2]}\text{{)}}", _SIGNS)
        else:
            yield term


def _is_balanced(latex: str) -> bool:
    return min(accumulate(_DEPTH.get(token, 0) for token in _TOKEN.findall(latex))) >= 0


def _filled(parts: Iterable[str], between: str, room: float) -> list[str]:
    rows: list[str] = []
    for part in parts:
        if rows and formula(both := rows[-1] + between + part).width <= room:
            rows[-1] = both
        else:
            rows.append(part)
    return rows


def _cut(latex: str, signs: set[str]) -> Iterator[str]:
    """Before each of these signs that stands outside all groups."""
    depth = start = 0
    for token in _TOKEN.finditer(latex):
        if token[0] in signs and not depth and token.start() > start:
            yield latex[start : token.start()].strip()
            start = token.start()
        depth += _DEPTH.get(token[0], 0)
    yield latex[start:].strip()
