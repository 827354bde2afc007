"""Reads the equations of a page as a student would, and works them out again.

It shares no code with the renderer: it sees only the MathML, and computes in 60-digit decimals.
"""

import html
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import pairwise
from xml.etree import ElementTree

# Pieces of one equation are <math> elements with nothing but <wbr> between them.
_RUN = re.compile(r"<math[^>]*>.*?</math>(?:<wbr>(?:<span[^>]*>)?<math[^>]*>.*?</math>)*", re.S)
_CELL = re.compile(r"(<math>(?:(?!<math>).)*?</math>)<small>≈([−\d.]+)</small>", re.S)
_SIGNS = {
    "−": "-",
    "+": "+",
    "×": "*",
    "/": "/",
    "(": "(",
    ")": ")",
    "{": "([",
    "}": "])",
    ",": ",",
}


class Symbolic(Exception):
    """The side holds a symbol, so it has no value."""


def check_equations(page):
    """Assert that every `=` between numbers is true and every `≈` rightly rounded; count them."""
    checked, page = 0, page.replace("≒", "≈")
    cells = [
        f"{exact}<wbr><math><mo>≈</mo>{_numeral(text)}</math>"
        for exact, text in _CELL.findall(page)
    ]
    with localcontext(prec=60):
        for run in _RUN.findall(page) + cells:
            chain = _chain(run)
            for (_, left), (sign, right) in pairwise(chain):
                if left is not None and right is not None:
                    assert _holds(left, sign, right), f"false: {visible_text(run)}"
                    checked += 1
    return checked


def visible_text(page):
    return html.unescape(re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]+>", " ", page))


def _numeral(text):
    return f"<mo>−</mo><mn>{text[1:]}</mn>" if text[0] == "−" else f"<mn>{text}</mn>"


def _holds(left, sign, right):
    (a, _), (b, places) = left, right
    if sign == "=":
        return abs(a - b) <= Decimal("1e-45") * max(1, abs(a))
    if places is None:  # rounded operands, which have no last place to be right to
        return abs(a - b) <= Decimal("0.02") * max(1, abs(a))
    nudged = a * (1 + Decimal("1e-50"))  # an exact half may have come out a hair short
    return nudged.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) == b


def _chain(run):
    """[(the sign before a side, its value and its decimals if it is a plain number)]."""
    row = ElementTree.fromstring(
        "<row>" + re.sub(r"</?math[^>]*>|<wbr>|<span[^>]*>", "", run) + "</row>"
    )
    sides = [(None, [])]
    for element in row:
        if element.tag == "mo" and element.text in ("=", "≈"):
            sides.append((element.text, []))
        else:
            sides[-1][1].append(element)
    return [(sign, _value(elements)) for sign, elements in sides]


def _value(elements):
    try:
        code = _python(elements)
    except Symbolic:
        return None
    if not code or ("," in code and "min" not in code and "max" not in code):
        return None
    # The code is made of our own tokens and digits alone.
    value = eval(code, {"D": Decimal, "root": lambda x: x.sqrt()})
    plain = re.fullmatch(r"[(-]*D\('\d+(?:\.(\d+))?'\)\)*", code)
    return (value, len(plain[1] or "") if plain else None) if isinstance(value, Decimal) else None


def _python(elements):
    code, inside_bars = "", False
    for element in elements:
        if element.text == "|":
            inside_bars = not code.endswith(")")
            token = "abs(" if inside_bars else ")"
        else:
            token = _token(element)
        juxtaposed = code.endswith(")") and token.lstrip("(").startswith(("root", "D("))
        code += "*" + token if juxtaposed else token
    return code


def _token(element):
    match element.tag:
        case "mn" if re.fullmatch(r"[\d.]+", element.text):
            return f"D('{element.text}')"
        case "mn" if "/" in element.text:  # an exponent
            return "(D('{}')/D('{}'))".format(*element.text.split("/"))
        case "mo" | "mi" if element.text in _SIGNS:
            return _SIGNS[element.text]
        case "mi" if element.text in ("min", "max"):
            return element.text
        case "mrow":
            return f"({_python(element)})"
        case "mfrac":
            return f"(({_python([element[0]])})/({_python([element[1]])}))"
        case "msup":
            return f"(({_python([element[0]])})**{_python([element[1]])})"
        case "msqrt":
            return f"root({_python(element)})"
    raise Symbolic
