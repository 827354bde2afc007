"""Which options each form offers, and the control that stands for an option."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from tracer.browser import in_browser
from tracer.engine.linkages import EXACT_METHODS
from tracer.options import DECLARED, Declaration, declared
from tracer.options.commands import options_of
from tracer.options.values import Count, File, Flag, OneOf, Pairs, Points, Prose, Several
from tracer.wording import Message, catalogue, lookup, say
from tracer.workbench.tasks import TASKS

# Two controls stand for no option: the command itself, and `distance` with several metrics.
TASK = Declaration("task", "cluster", OneOf(tuple(TASKS)), None, None)
METRICS = Declaration("metrics", "distance", Several(DECLARED["metric"].kind), None, ())

_OF_THE_PROBLEM = declared(
    *("read", "prepare", "cluster", "kmeans", "distance"),
    *("scale", "clusters", "cut", "order_by", "steps"),
)


@dataclass(frozen=True)
class Control:
    option: Declaration
    exact_only: bool = False  # leave out the floating-point methods

    @property
    def name(self) -> str:
        return self.option.name

    @property
    def is_of_the_problem(self) -> bool:
        """Whether its value is kept for each problem apart. The layout, say, goes with them all."""
        return self.option in (TASK, METRICS, *_OF_THE_PROBLEM)

    @property
    def widget(self) -> str:
        match self.option.kind:
            case Flag():
                return "checkbox"
            case OneOf():
                return "select"
            case Several(item=OneOf()):
                return "checkboxes"
            case Prose() | Pairs() | Points() if self.name != "title":
                return "lines"
            case Count():
                return "count"
        return "text"

    @property
    def label(self) -> Message:
        return Message(f"controls.label.{self.name}")

    def help(self, lang: str) -> Message | None:
        """For a box whose label does not say what to write in it."""
        if self.name in lookup(lang, "controls.help"):
            return Message(f"controls.help.{self.name}")
        is_plain = self.widget != "text" or isinstance(self.option.kind, Prose)
        return None if is_plain else Message(f"options.help.{self.name}")

    def choices(self, lang: str) -> dict[str, str]:
        """Each value's wording; nothing for a box that takes any text."""
        kind: Any = self.option.kind
        names = getattr(getattr(kind, "item", kind), "names", ())
        if self.name in ("method", "methods"):
            if self.exact_only or in_browser.get():
                names = [name for name in names if name in EXACT_METHODS]
            return {n: say(lang, f"methods.{n.replace('.', '-')}.name") for n in names}
        if self.name in ("metric", "metrics", "questions"):
            entries = catalogue(lang, "questions" if self.name == "questions" else "metrics")
            return {name: entries.get(name, {"name": name})["name"] for name in names}
        return {name: lookup(lang, "controls.choice")[self.name][name] for name in names}

    def value(self, texts: list[str]) -> Any:
        """What the option's kind parses, from what the control sent."""
        if self.widget == "checkbox":
            return True
        if self.widget == "lines" and self.option.kind.repeats:
            return self.option.kind.gathered([x for x in texts[0].splitlines() if x.strip()])
        return texts if self.widget == "checkboxes" else texts[0]


@dataclass(frozen=True)
class Controls:
    """Those of one form."""

    name: str
    controls: Mapping[str, Control]

    def without(self, names: Collection[str]) -> "Controls":
        return replace(self, controls={n: c for n, c in self.controls.items() if n not in names})

    def by_stage(self) -> list[tuple[str, list[Control]]]:
        stages = groupby(self.controls.values(), lambda control: control.option.stage)
        return [(stage, list(group)) for stage, group in stages]


def _of_commands(name: str, commands: str, without: str, *extra: Declaration) -> Controls:
    taken = {option.name for command in commands.split() for option in options_of(command)}
    # Buttons choose what is written, and a form may never name a file.
    offered = taken - {option.name for option in declared("write", *without.split())}
    options = [o for o in DECLARED.values() if o.name in offered and not isinstance(o.kind, File)]
    by_hand = name != "solve"
    return Controls(name, {option.name: Control(option, by_hand) for option in (*options, *extra)})


FORMS = {
    form.name: form
    for form in (
        _of_commands("solve", " ".join(TASKS), "hybrid_log", TASK, METRICS),
        _of_commands("practise", "check generate", "prefer two_way title statement hint variants"),
        _of_commands("handout", "worksheet check", "two_way order_by"),
    )
}
