"""The other results that a tie allows, for `templates/parts/alternatives.html`."""

import re
import shlex
from collections.abc import Sequence

from tracer.analysis import Analysis
from tracer.render.heights import tree_picture
from tracer.render.solution.working import OPEN
from tracer.teach.ties import Preferences, alternatives


class TieView:
    def __init__(self, analysis: Analysis) -> None:
        self.found = alternatives(analysis)
        self.folded = len(analysis.labels) > OPEN
        self.others = [
            (
                prefer_words(analysis.labels, other.prefer),
                other.analysis and tree_picture(other.analysis, length=120),
            )
            for other in self.found.others
        ]


def prefer_words(labels: Sequence[str], prefer: Preferences) -> str:
    """`--prefer A,B`, quoted as far as the option's list and a shell need."""

    def item(label: str) -> str:
        return '"' + label.replace('"', '""') + '"' if re.search('[,"]', label) else label

    pairs = (f"{item(labels[a])},{item(labels[b])}" for a, b in prefer)
    words = (pair if re.fullmatch(r"[\w.,-]+", pair) else shlex.quote(pair) for pair in pairs)
    return " ".join(f"--prefer {word}" for word in words)
