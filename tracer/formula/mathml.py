"""Formulas as MathML for a web page.

Browsers do not break a line inside <math>. So a formula is printed in pieces, each a <math> of its
own, and the line may break between them. A name that stands alone, or first in an equation, stays
HTML text, which can wrap.
"""

from collections import deque
from collections.abc import Sequence
from functools import cache, lru_cache

from markupsafe import Markup, escape

from tracer.formula import tree
from tracer.formula.notation import phrases
from tracer.formula.tree import Binding, Formula
from tracer.wording import language, own_symbol

Pieces = Sequence[str]  # of MathML

MOST_TOGETHER = 8  # numbers and symbols between two brackets that no line may part
_LIMITS = {r"\sum": "∑", r"\min": "min", r"\max": "max"}
_SINGLE = {tree.Number, tree.Fraction, tree.Power, tree.Root}  # print as one element


def mathml(formula: Formula) -> Markup:
    return Markup("<wbr>".join(elements(formula)))


def elements(formula: Formula) -> Sequence[str]:
    """The HTML of each piece. That of a name is Markup."""
    if not isinstance(formula, tree.Equation):
        return _side(formula, language.get())
    sides = (_after(_sign(own_symbol(sign)), _pieces(side)) for sign, side in formula.signs())
    rest = [f"<math>{piece}</math>" for side in sides for piece in side]
    return [*elements(formula.parts[0]), *rest]


@lru_cache(maxsize=2048)  # a name or a matrix's entry stands at many steps
def _side(formula: Formula, lang: str) -> Sequence[str]:
    match formula:
        case tree.Label(text):
            return [Markup(f"<bdi>{escape(text)}</bdi>")]
        case tree.Members(members):
            return [Markup("{" + _names(members, "}"))]
        case tree.Applied([symbol, *arguments]):
            return [Markup(f'<span class="name">{mathml(symbol)}({_names(arguments, ")")}</span>')]
    return [f"<math>{piece}</math>" for piece in _pieces(formula)]


def unbroken(html: str) -> str:
    """Keeps punctuation on the line of the formula before it."""
    return f'<span class="tight">{html}</span>'


def _pieces(formula: Formula, breaks: bool = True) -> Pieces:
    """Inside a fraction, a root or a power no line `breaks`, and the pieces will be joined."""
    match formula:
        case tree.Number():
            return [f"<mn>{formula.text}</mn>"]
        case tree.Sum():
            pieces = list(_pieces(formula.parts[0], breaks))
            for term in formula.parts[1:]:
                minus = isinstance(term, tree.Subtracted)
                held = _held(term.parts[0] if minus else term, Binding.PRODUCT, breaks)
                pieces += _after(_sign("−" if minus else "+", breaks), held)
            return pieces
        case tree.Power([base, exponent]):
            held = _held(base, Binding.ATOM, breaks=False)
            below = held[0] if type(base) is tree.Number else f"<mrow>{''.join(held)}</mrow>"
            return [f"<msup>{below}{_element(exponent)}</msup>"]
        case tree.Root([square]):
            return [f"<msqrt>{_row(square)}</msqrt>"]
        case tree.Slash([top, bottom]):
            sides = _held(top, Binding.PRODUCT, False), _held(bottom, Binding.STACK, False)
            return [_glyph("/").join(map("".join, sides))]
        case tree.Fraction([top, bottom]):
            return [f"<mfrac>{_element(top)}{_element(bottom)}</mfrac>"]
        case tree.Multiple([factor, root]):
            return [_row(factor) + _row(root)]
        case tree.Product([left, right]):
            *before, last = _held(left, Binding.PRODUCT, breaks)
            times = "<mo>×</mo>" if formula.needs_sign else ""
            return [*before, *_after(last + times, _held(right, Binding.PRODUCT, breaks))]
        case tree.Notation(text):
            return _notation(text, language.get())
        case tree.Label(text):
            return [f"<mtext>{escape(text)}</mtext>"]
        case tree.Members(members):
            return ["".join(_fenced(formula, _listed(members), "{}"))]
        case tree.Applied([symbol, *arguments]):
            return [_row(symbol) + "".join(_fenced(formula, _listed(arguments)))]
        case tree.Negative([operand]):
            return _after('<mo form="prefix">−</mo>', _held(operand, Binding.PRODUCT, breaks))
        case tree.Absolute([operand]):
            return _fenced(formula, _pieces(operand, breaks), "||")
        case tree.Least(terms) | tree.Greatest(terms):
            name = "min" if isinstance(formula, tree.Least) else "max"
            return _after(f"<mi>{name}</mi>", _fenced(formula, _listed(terms), "{}"))
        case tree.Point(coordinates):  # spaced, so that the commas stand out among decimal points
            return _fenced(formula, _listed(coordinates, '<mo rspace="0.45em">,</mo>'))
        case tree.Matrix(rows):
            cells = ("".join(f"<mtd>{_row(x)}</mtd>" for x in row.parts) for row in rows)
            table = "".join(f"<mtr>{row}</mtr>" for row in cells)
            return [f"<mrow><mo>(</mo><mtable>{table}</mtable><mo>)</mo></mrow>"]
        case tree.QuadraticForm():
            return list(map(_row, formula.factors))
        case tree.Omitted():
            return ["<mi>⋯</mi>"]
        case tree.About([number]):
            return _after(_sign(own_symbol("≈")), _pieces(number))
    raise TypeError(f"no MathML for {formula!r}")


def _row(formula: Formula) -> str:
    return "".join(_pieces(formula, breaks=False))


def _element(formula: Formula) -> str:
    """As one element, which is what a fraction takes above and below."""
    return _row(formula) if type(formula) in _SINGLE else f"<mrow>{_row(formula)}</mrow>"


def _held(formula: Formula, binding: Binding, breaks: bool) -> Pieces:
    """In brackets, unless it already holds together that tightly."""
    pieces = _pieces(formula, breaks)
    return pieces if formula.binding >= binding else _fenced(formula, pieces)


def _fenced(formula: Formula, pieces: Pieces, brackets: str = "()") -> Pieces:
    """Brackets round its pieces. A few stay on one line, and the brackets grow with them."""
    opening, closing = brackets[0], brackets[1]
    if len(pieces) > 1 and (len(pieces) > 3 or len([*formula.leaves()]) > MOST_TOGETHER):
        return [_glyph(opening) + pieces[0], *pieces[1:-1], pieces[-1] + _glyph(closing)]
    if _is_tall(formula):
        return [f"<mrow><mo>{opening}</mo>{''.join(pieces)}<mo>{closing}</mo></mrow>"]
    return [_glyph(opening) + "".join(pieces) + _glyph(closing)]


def _is_tall(formula: Formula) -> bool:
    """Whether a fraction is stacked in it."""
    if isinstance(formula, tree.Notation):
        return r"\frac" in formula.text
    return type(formula) is tree.Fraction or any(map(_is_tall, formula.parts))


def _listed(terms: Sequence[Formula], comma: str = "<mo>,</mo>") -> Pieces:
    return [*(_row(term) + comma for term in terms[:-1]), _row(terms[-1])]


def _names(names: Sequence[Formula], closing: str) -> str:
    """Labels, sets and symbols in HTML, between commas."""
    items = []
    for name, after in zip(names, [*"," * (len(names) - 1), closing], strict=True):
        item = f"{'…' if isinstance(name, tree.Omitted) else mathml(name)}{after}"
        items.append(unbroken(item) if isinstance(name, tree.Notation) else item)
    return " ".join(items)


def _after(prefix: str, pieces: Pieces) -> Pieces:
    return [prefix + pieces[0], *pieces[1:]]


def _sign(sign: str, is_first: bool = True) -> str:
    """First in a piece, it must be told that it stands between two terms."""
    return f'<mo form="infix">{sign}</mo>' if is_first else f"<mo>{sign}</mo>"


def _glyph(sign: str) -> str:
    """A bracket or a slash that neither grows nor takes space, as an <mo> would."""
    return f"<mi>{sign}</mi>"


@cache
def _notation(text: str, lang: str) -> Pieces:
    """`lang` is the page's, whose symbols are part of what is cached."""
    pieces: list[str] = []
    for tokens in map(deque, phrases(text)):
        piece = _sign(own_symbol(tokens.popleft())) if pieces else ""
        while tokens:
            piece += _scripted(tokens)
        pieces.append(piece)
    return tuple(pieces)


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
            inside = []
            while tokens[0] != "}":
                inside.append(_scripted(tokens))
            tokens.popleft()
            return inside[0] if len(inside) == 1 else f"<mrow>{''.join(inside)}</mrow>"
        case r"\frac":
            return f"<mfrac>{_atom(tokens)}{_atom(tokens)}</mfrac>"
        case r"\sqrt":
            return f"<msqrt>{_atom(tokens)}</msqrt>"
        case r"\bar":
            return f'<mover accent="true">{_atom(tokens)}<mo stretchy="false">¯</mo></mover>'
        case _ if token in _LIMITS:
            return f'<mo movablelimits="false" lspace="0" rspace="0.17em">{_LIMITS[token]}</mo>'
        case "(" | ")" | "|" | "‖" | "/" | r"\{" | r"\}":
            return _glyph(token[-1])
        case _ if token[0].isdigit():
            return f"<mn>{token}</mn>"
        case _ if token.isalpha():
            return f"<mi>{own_symbol(token)}</mi>"
        case _:
            return f"<mo>{escape(token)}</mo>"
