"""Which options each job offers, and the control that stands for an option."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from tracer.engine.methods import METHODS
from tracer.kinds import Choice, Count, File, Flag, Pairs, Prose, Several
from tracer.options import DECLARED, Declaration, declared, flag
from tracer.wording import Message, lookup, say


@dataclass(frozen=True)
class Control:
    option: Declaration
    exact_only: bool  # leave out the floating-point methods

    @property
    def name(self) -> str:
        return self.option.name

    @property
    def flags(self) -> list[str]:
        """What messages call it."""
        return [flag(self.name), *([f"-{self.option.short}"] if self.option.short else [])]

    @property
    def widget(self) -> str:
        match self.option.kind:
            case Flag():
                return "checkbox"
            case Choice():
                return "select"
            case Several(item=Choice()):
                return "checkboxes"
            case Prose() | Pairs() if self.name != "title":
                return "lines"
            case Count():
                return "count"
        return "text"

    def label(self, lang: str) -> Message:
        """The option's help, unless that speaks of the command line or a name is enough."""
        own = self.name in lookup(lang, "web.label")
        return Message(f"web.label.{self.name}" if own else f"options.help.{self.name}")

    def choices(self, lang: str) -> dict[str, str]:
        """Each value's wording, with the value itself, which is how messages name it."""
        kind: Any = self.option.kind
        names = getattr(kind, "item", kind).names
        if self.name in ("method", "methods"):
            names = [name for name in names if name in METHODS or not self.exact_only]
            words = {n: say(lang, f"methods.{n.replace('.', '-')}.name") for n in names}
        elif self.name == "metric":
            words = lookup(lang, "methods.metric")
        else:
            words = lookup(lang, "web.choice").get(self.name, {})
        return {
            n: f"{words[n]} · {n}" if n not in words.get(n, n) else words.get(n, n) for n in names
        }

    def value(self, texts: list[str]) -> Any:
        """What the option's kind parses, from what the control sent."""
        if self.widget == "checkbox":
            return True
        if isinstance(self.option.kind, Pairs):
            return [line for line in texts[0].splitlines() if line.strip()]
        return texts if self.widget == "checkboxes" else texts[0]


class Job:
    """One form. Options are named singly or by stage; one that names a file is never offered."""

    def __init__(self, name: str, shown: str, folded: str, exact_only: bool = False) -> None:
        self.name, self._shown = name, shown.split()
        self.controls = {
            option.name: Control(option, exact_only)
            for option in declared(*self._shown, *folded.split())
            if not isinstance(option.kind, File) and option.name != "hybrid_log"  # for terminals
        }

    def folds(self) -> list[tuple[str, list[Control]]]:
        """The further options, by stage."""
        folded = (c for c in self.controls.values() if c.name not in self._shown)
        return [(stage, list(group)) for stage, group in groupby(folded, lambda c: c.option.stage)]


TABLES = Control(DECLARED["table"], exact_only=False)
JOBS = {
    job.name: job
    for job in (
        Job("solve", "method clusters", "read prepare cluster hybrid show"),
        Job(
            "practise",
            "method size variables feature seed",
            "read prepare metric scale digits tolerance",
            exact_only=True,
        ),
        Job(
            "handout",
            "method size variables feature questions variants seed title statement",
            "read prepare metric prefer scale clusters cut digits tolerance hint start methods",
            exact_only=True,
        ),
    )
}
