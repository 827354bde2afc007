"""Formulas as LaTeX for amsmath and amssymb, each whole on one line. Labels stay text."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from tracer.formula import tree
from tracer.formula.tree import Binding, Formula
from tracer.wording import language, own_symbol

SYMBOLS = {
    "−": "-",
    "′": "'",
    "·": r"\cdot",
    "⋯": r"\cdots",
    "…": r"\ldots",
    "×": r"\times",
    "≈": r"\approx",
    "≒": r"\fallingdotseq",
    "≤": r"\le",
    "≥": r"\ge",
    "∈": r"\in",
    "∪": r"\cup",
    "∑": r"\sum",
    "‖": r"\|",
    "α": r"\alpha",
    "β": r"\beta",
    "γ": r"\gamma",
    "δ": r"\delta",
    "θ": r"\theta",
    "ρ": r"\rho",
    "μ": r"\mu",
    "σ": r"\sigma",
    "Δ": r"\Delta",
}
# A command, a word, a letter, or one of those signs.
_TOKEN = re.compile(rf"\\[a-z]+|[A-Za-z]{{3,}}|[A-Za-z{''.join(SYMBOLS)}]")
# A word processor must be told that these are pairs: bars, and brackets under a power.
_BARS = re.compile(r"(?<!\\)\|(.+?)(?<!\\)\|")
_RAISED = re.compile(r"\(([^()]*)\)(?=\^)")
_AS_TEXT = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def latex(formula: Formula) -> str:
    match formula:
        case tree.Number(text):
            return text
        case tree.Notation(text):
            return _notation(text, language.get())
        case tree.Label(text):
            return _label(text)
        case tree.Omitted():
            return r"\cdots"
        case tree.Sum([first, *rest]):
            return " ".join([latex(first), *map(_with_sign, rest)])
        case tree.Negative([operand]):
            return "-" + _held(operand, Binding.PRODUCT)
        case tree.Multiple([factor, root]):
            return latex(factor) + latex(root)
        case tree.Product([left, right]):
            times = r" \times " if formula.needs_sign else " "
            return _held(left, Binding.PRODUCT) + times + _held(right, Binding.PRODUCT)
        case tree.Slash([top, bottom]):
            return f"{_held(top, Binding.PRODUCT)}/{_held(bottom, Binding.STACK)}"
        case tree.Fraction([top, bottom]):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case tree.Power([base, exponent]):
            return f"{_held(base, Binding.ATOM)}^{{{latex(exponent)}}}"
        case tree.Root([square]):
            return rf"\sqrt{{{latex(square)}}}"
        case tree.Absolute([operand]):
            return rf"\left|{latex(operand)}\right|"
        case tree.Least(terms):
            return rf"\min\left\{{{_listed(terms)}\right\}}"
        case tree.Greatest(terms):
            return rf"\max\left\{{{_listed(terms)}\right\}}"
        case tree.Point(coordinates):
            return rf"\left({_listed(coordinates)}\right)"
        case tree.Matrix(rows):
            lines = r" \\ ".join(" & ".join(map(latex, row.parts)) for row in rows)
            return rf"\begin{{pmatrix}}{lines}\end{{pmatrix}}"
        case tree.QuadraticForm():
            return " ".join(map(latex, formula.factors))
        case tree.Members(members):
            return rf"\{{{_listed(members)}\}}"
        case tree.Applied([symbol, *arguments]):
            return f"{latex(symbol)}({_listed(arguments)})"
        case tree.Equation([first, *_]):
            sides = (f"{_symbol(sign)} {latex(side)}" for sign, side in formula.signs())
            return " ".join([latex(first), *sides])
        case tree.About([number]):
            return f"{_symbol('≈')} {latex(number)}"
    raise TypeError(f"no LaTeX for {formula!r}")


def _held(formula: Formula, binding: Binding) -> str:
    """In brackets, unless it already holds together that tightly."""
    return latex(formula) if formula.binding >= binding else rf"\left({latex(formula)}\right)"


def _with_sign(term: Formula) -> str:
    if isinstance(term, tree.Subtracted):
        return "- " + _held(term.parts[0], Binding.PRODUCT)
    return "+ " + _held(term, Binding.PRODUCT)


def _listed(terms: Sequence[Formula]) -> str:
    return ", ".join(map(latex, terms))


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    escaped = " ".join(text.split()).translate(_AS_TEXT)
    return rf"\text{{{re.sub('-(?=-)', '-{}', escaped)}}}"  # -- would be a dash


@cache
def _notation(text: str, lang: str) -> str:
    """`lang` is the page's, whose symbols are part of what is cached."""
    written = _BARS.sub(r"\\left|\1\\right|", _TOKEN.sub(_token, text))
    return _RAISED.sub(r"\\left(\1\\right)", written)


def _token(match: re.Match[str]) -> str:
    """A space keeps a command apart from a letter after it."""
    written, following = _symbol(match[0]), match.string[match.end() : match.end() + 1]
    runs_on = match[0] in SYMBOLS and written[-1].isalpha() and following.isalpha()
    return written + " " * runs_on


def _symbol(token: str) -> str:
    own = own_symbol(token)
    return rf"\mathrm{{{own}}}" if len(own) > 2 and own.isalpha() else SYMBOLS.get(own, own)
