"""A result as a student writes it in a cell: `√5 = 2.24`, `約2.24`, `66 1/4`, `루트5`, `모름`."""

import re
import unicodedata
from itertools import pairwise

from tracer.exact import Rational, parse_number, round_to
from tracer.exact.parsing import ELLIPSIS, ascii_form, decimals_written
from tracer.reading.texts import approximate, is_number

_LONGEST = 200
_UNKNOWN = re.compile(r"\?+|(?:わか|分か)(?:らない|りません)|모름|모르겠(?:음|어요|습니다)")
_ABOUT = re.compile(r"^(?:[=≈≒~]|約|약) ?")
_REMARK = re.compile(rf"(?<=[\d)]) ?\([=≈≒]? ?([\d.]+{ELLIPSIS}?)\)$")  # the 2.24 of √5 (2.24)
_ONE_SIGN_FRACTION = re.compile("[¼-¾⅐-⅞]")
_MIXED = re.compile(r"(\d+)(?: ?[+と과와] ?| )(\d+)/(\d+)")
# Other spellings of what `parse_number` reads, in the order in which they are replaced.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\$(.+)\$$", r"\1"),
        (r"(?i:ル[ー-]ト|루트|\\?sqrt) ?(?=[\d({])", "√"),
        (r"\\d?frac\{(\d+)\}\{(\d+)\}", r" \1/\2"),
        (r"(\d+) ?(?:分の|ぶんの|분의) ?(\d+)", r"\2/\1"),
        (r"\{", "("),
        (r"\}", ")"),
        (r"([\d.]+|\([^()]+\)) ?(?:\^|\*\*) ?(?:0?\.5(?!\d)|\((?:0?\.5|1 ?/ ?2)\))", r"√\1"),
        (r"(\.\d+) ?(?:[…‥⋯]+|[.・･]{2,}|\*\*\*)(?!\d)", rf"\1{ELLIPSIS}"),
    )
]
_ENDING = re.compile(r" ?(?:です|である|だ|입니다|이다|이에요|예요|임)?[。.]?$")
_COUNT_WORDS = (
    "一 ひとつ 하나 한",
    "二 ふたつ 둘 두",
    "三 みっつ 셋 세",
    "四 よっつ 넷 네",
    "五 다섯",
    "六 여섯",
)
# The spaces inside `√5 = 2.24`, `약 2.24` and `√ 2`, each of which is one cell.
_LOOSE_SIGN = re.compile(
    r"(?<=[\d)]) [=≈≒] (?=[\d√])|(?<= )[約약] (?=\d+\.\d)|(?:√|\bsqrt) (?=[\d(])"
    r"|(?<=[\d)]) \^ (?=[\d(.])"
)
_LOOSE_MIXED = re.compile(r"(?<=\s)(\d+) (\d+)/(\d+)(?!\S)")


def result_in(cell: str) -> str:
    """The number that the cell means, `?` if it gives up, or else the cell as it is."""
    if len(cell) > _LONGEST or approximate(cell) is not None:
        return cell
    if _UNKNOWN.fullmatch(ascii_form(cell)):
        return "?"
    return _finest(_forms_in(cell)) or cell


def stated_in(answer: str) -> str:
    """The result of a whole answer, without its name, its arithmetic and the end of its sentence.

    >>> [stated_in(text) for text in ("d(A, B) = 7。07です。", "(5 + 6)/2 = 5.5", "세 개")]
    ['7.07', '5.5', '3']
    """
    # A Japanese keyboard gives 。 for a decimal point.
    text = re.sub(r"(?<=\d)。(?=\d)", ".", ascii_form(answer))
    if len(text) > _LONGEST or is_number(result_in(text)):
        return text
    sides = re.split("(?<=[=≈≒])", _ENDING.sub("", text, count=1))
    while len(sides) > 1 and not is_number(result_in(sides[0][:-1].strip())):
        del sides[0]
    word = re.sub(" ?[つ個개]$", "", text := "".join(sides).strip())
    counts = (n for n, words in enumerate(_COUNT_WORDS, 1) if {word, text} & {*words.split()})
    return str(next(counts, text))


def contradicts_itself(cell: str) -> bool:
    """Whether the cell gives forms of one number that disagree, as `√2=1.5` does."""
    forms = _forms_in(cell) if len(cell) <= _LONGEST else []
    return len(forms) > 1 and all(map(is_number, forms)) and _finest(forms) is None


def _forms_in(cell: str) -> list[str]:
    """The sides of the cell's equation, or its one side, spelled as `parse_number` reads them."""
    text = ascii_form(cell)
    text = _ONE_SIGN_FRACTION.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text)
    for spelling, replacement in _SPELLINGS:
        text = spelling.sub(replacement, text)
    text = _ABOUT.sub("", ascii_form(text))
    if is_number(text):
        return [text]
    return [_improper(side.strip()) for side in re.split("[=≈≒]", _REMARK.sub(r"=\1", text))]


def _finest(forms: list[str]) -> str | None:
    """A formula says more than its rounding does. If the two disagree, neither is the answer."""
    if len(forms) == 1:
        return forms[0] if is_number(forms[0]) else None
    try:
        finest = max(forms, key=_fineness)
        return finest if all(_agrees(form, finest) for form in forms) else None
    except ValueError:
        return None


def closed_up(lines: list[str]) -> list[str]:
    """The lines of a table that is set apart by spaces, without the spaces inside its cells.

    `66 1/4` may as well be two cells. It is one only if that is what makes the rows regular.
    """
    lines = [_LOOSE_SIGN.sub(lambda match: match[0].strip(), line) for line in lines]
    joined = [_LOOSE_MIXED.sub(r"\1+\2/\3", line) for line in lines]
    return joined if joined != lines and _are_regular(joined) and not _are_regular(lines) else lines


def _are_regular(lines: list[str]) -> bool:
    """Whether the rows below the first line make a rectangle or a triangle of numbers."""
    first, *rows = [line.split() for line in lines if line.strip()]
    counts = [n for row in rows if (n := sum(is_number(result_in(word)) for word in row))]
    steps = {after - before for before, after in pairwise(counts)}
    return counts[0] <= len(first) if steps == {0} else steps in ({1}, {-1})


def _improper(side: str) -> str:
    """`265/4` for `66 1/4`."""
    if not (match := _MIXED.fullmatch(side)):
        return side
    whole, top, bottom = map(int, match.groups())
    return f"{whole * bottom + top}/{bottom}" if top < bottom else side


def _fineness(side: str) -> float:
    decimals = decimals_written(side)
    return float("inf") if decimals is None else decimals


def _agrees(side: str, finest: str) -> bool:
    """Whether a side is the finest one: exactly, rounded, or with its further digits dropped."""
    value, true, decimals = parse_number(side), parse_number(finest), decimals_written(side)
    if decimals is None:
        return bool(value == true)
    dropped = value - true if true < 0 else true - value
    return bool(value == round_to(true, decimals) or 0 <= dropped < Rational(10) ** -decimals)
