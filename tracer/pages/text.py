"""How wide text is. CJK characters take two columns."""

from collections.abc import Callable
from unicodedata import combining, east_asian_width


def width(text: str) -> int:
    """In columns of half an em, erring on the wide side."""
    if text.isascii():
        return len(text) + sum(map(text.count, "MW@%mw"))
    return sum(
        0 if combining(char) else 2 if east_asian_width(char) in "WFA" or char in "MW@%mw" else 1
        for char in text
    )


def wrapped(text: str, columns: int, measure: Callable[[str], int] = width) -> list[str]:
    """The text in lines of at most so many columns, broken at a space where there is one."""
    lines = [""]
    for char in text:
        if measure(lines[-1] + char) > columns:
            head, _, tail = lines[-1].rpartition(" ")
            lines[-1:] = [head, tail] if head else [lines[-1], ""]
        lines[-1] += char
    return lines


def clipped(label: str, columns: int) -> str:
    """For a figure that has one line for each label."""
    return label if width(label) <= columns else wrapped(label, columns - 2)[0] + "…"
