"""How a formula is printed: in pieces of MathML for a screen, or whole as LaTeX for paper."""

from collections.abc import Sequence
from contextvars import ContextVar

from markupsafe import Markup, escape

from tracer.formula import Formula, tree
from tracer.formula.latex import latex
from tracer.formula.mathml import elements

is_paper = ContextVar("is_paper", default=False)  # of the page that is being rendered


def pieces(formula: Formula) -> Sequence[str]:
    """The HTML between which a line may break. A piece that is text is Markup."""
    return _whole(formula) if is_paper.get() else elements(formula)


def _whole(formula: Formula) -> Sequence[str]:
    """Names and bare numbers stay text, which can wrap and is simpler to edit."""
    match formula:
        case tree.Equation([only]):
            return _whole(only)
        case tree.Number(text):
            return [escape(text)]
        case tree.Label() | tree.Members() if not _has_symbols(formula):
            return elements(formula)
    return [Markup(r'<span class="math">\({}\)</span>').format(latex(formula))]


def _has_symbols(formula: Formula) -> bool:
    return any(isinstance(leaf, tree.Notation) for leaf in formula.leaves())
