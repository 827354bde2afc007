r"""Symbolic formulas, from a small part of TeX's notation.

It knows `x_p`, `x^2`, `{…}` for grouping, `\frac{…}{…}`, `\sqrt{…}`, `\bar{…}`, `\sum`, `\min`,
`\max`, and `\{`, `\}` for braces. Other symbols are typed as they are: − ∪ ‖ α. Letters are italic,
except in a word of three or more. Only our own templates are read this way, never a user's text.
"""

import re
from collections import deque
from functools import cache

from markupsafe import escape

from tracer.render.maths.terms import Binding, Term, operator

_TOKEN = re.compile(r"\\[a-z]+|\\[{}]|[0-9]+(?:\.[0-9]+)?|[A-Za-z]{3,}|\S")
_LIMITS = {r"\sum": "∑", r"\min": "min", r"\max": "max"}
_FENCES = {"(": "(", ")": ")", "|": "|", "‖": "‖", r"\{": "{", r"\}": "}"}


@cache
def formula(text: str) -> Term:
    tokens = deque(_TOKEN.findall(text))
    pieces, depth, in_bars = [""], 0, False
    while tokens:
        token = tokens[0]
        depth += (token in ("(", r"\{")) - (token in (")", r"\}"))
        in_bars ^= token in "|‖"
        if token in "=≈+−" and pieces[-1] and not depth and not in_bars:
            pieces.append(operator(tokens.popleft()))
        else:
            pieces[-1] += _scripted(tokens)
    return Term(tuple(pieces), Binding.SUM if len(pieces) > 1 else Binding.ATOM)


def _scripted(tokens: deque[str]) -> str:
    has_limits = tokens[0] in _LIMITS
    base, scripts = _atom(tokens), {}
    while tokens and tokens[0] in "_^":
        mark = tokens.popleft()
        scripts[mark] = _atom(tokens)
    if not scripts:
        return base
    marks = "".join(sorted(scripts, reverse=True))
    tags = ("munder", "mover", "munderover") if has_limits else ("msub", "msup", "msubsup")
    tag = tags[["_", "^", "_^"].index(marks)]
    return f"<{tag}>{base}{''.join(scripts[mark] for mark in marks)}</{tag}>"


def _atom(tokens: deque[str]) -> str:
    match token := tokens.popleft():
        case "{":
            inside = ""
            while tokens[0] != "}":
                inside += _scripted(tokens)
            tokens.popleft()
            return f"<mrow>{inside}</mrow>"
        case r"\frac":
            return f"<mfrac>{_atom(tokens)}{_atom(tokens)}</mfrac>"
        case r"\sqrt":
            return f"<msqrt>{_atom(tokens)}</msqrt>"
        case r"\bar":
            return f'<mover accent="true">{_atom(tokens)}<mo stretchy="false">¯</mo></mover>'
        case _ if token in _LIMITS:
            return f'<mo movablelimits="false" lspace="0" rspace="0.17em">{_LIMITS[token]}</mo>'
        case _ if token in _FENCES or token == "/":
            return f'<mo stretchy="false" lspace="0" rspace="0">{_FENCES.get(token, token)}</mo>'
        case _ if token[0].isdigit():
            return f"<mn>{token}</mn>"
        case _ if token.isalpha():
            return f"<mi>{token}</mi>"
        case _:
            return f"<mo>{escape(token)}</mo>"
