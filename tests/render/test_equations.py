import pytest

from tests.support.equations import check_equations, visible_text
from tracer.exact import Precision, Rational, sqrt
from tracer.render.maths.equations import numeral, stated, worked
from tracer.render.maths.terms import total


def text(term):
    markup = str(term.__html__()).replace("<msqrt>", "√").replace("<mfrac>", "frac")
    return " ".join(visible_text(markup).split())


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Rational(4489, 100), "44.89"),
        (Rational(73259, 600), "frac 73259 600 ≈ 122.10"),
        (sqrt(Rational(9922, 100)), "√ 99.22 ≈ 9.96"),
        (sqrt(Rational(8)), "2 √ 2 ≈ 2.83"),
        ((sqrt(Rational(2)) + sqrt(Rational(18))) / 2, "2 √ 2 ≈ 2.83"),
        ((sqrt(Rational(5)) - sqrt(Rational(2))) / 3, "frac √ 5 − √ 2 3 ≈ 0.274"),
    ],
)
def test_numbers_are_written_as_on_the_board(value, written):
    assert text(stated(value, Precision())) == written


def test_rounded_operands_get_the_digits_that_a_calculator_needs():
    roots = [sqrt(Rational(n)) for n in (2, 3, 5, 6, 7, 10)]
    line = worked(None, lambda show: total(map(show, roots)), sum(roots), Precision())
    assert text(line) == "1.41 + 1.73 + 2.24 + 2.45 + 2.65 + 3.16 ≈ 13.64"
    line = worked(
        None, lambda show: numeral(90) * total(map(show, roots)), 90 * sum(roots), Precision()
    )
    assert text(line).endswith("3.16228 ) ≈ 1227.59")
    assert check_equations(line.__html__()) == 1


@pytest.mark.parametrize("wrong", ["<mo>=</mo><mn>0.67</mn>", "<mo>≈</mo><mn>0.66</mn>"])
def test_the_equation_checker_can_fail(wrong):
    with pytest.raises(AssertionError, match="false"):
        check_equations(f"<math><mfrac><mn>2</mn><mn>3</mn></mfrac>{wrong}</math>")
