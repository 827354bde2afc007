"""Sheets and keys, read from their HTML as a student and a teacher read them."""

import re
from html import unescape

from tests.support.answers import lettered


def text(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def numbers(html):
    return [float(x) for x in re.findall(r"\d+(?:\.\d+)?", text(html))]


def papers(html):
    return re.findall(r"<article.*?</article>", html, re.S)


def items(paper):
    """Each question, with any working that follows it."""
    further = r'\s*</div>\s*<div class="question">.*?(?=<section|</section>)'
    return re.findall(rf'<section class="question .*?</section>(?:{further})?', paper, re.S)


def codes(html):
    return re.findall(r'class="code">[^<]* (\w{4}-\w{4})<', html)


def decimals(html):
    """Those of the first table, row by row, as they are printed."""
    body = html.split("<tbody>")[1].split("</tbody>")[0]
    body = re.sub(r'<(th|math)\b.*?</\1>|<span class="badge">\d+', "", body)
    return [re.findall(r">[≈≒]?([\d.]+)<", row) for row in body.split("</tr>")[:-1]]


def cells(html):
    return [[float(x) for x in row] for row in decimals(html)]


def keys_answer(key):
    """The first cophenetic matrix of a key on A, B, C, …, as a student would hand it in."""
    item = re.search('cophenetic-answer".*?</section>', key, re.S)[0]
    rows = decimals(item)
    for block in item.split("</table>")[1:-1]:  # a wide table goes on below, with its last rows
        for row, rest in zip(rows[::-1], decimals(block)[::-1], strict=False):
            row += rest
    return lettered(*map(" ".join, rows))
