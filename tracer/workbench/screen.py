"""Which controls have any effect as a form stands, and what a blank one means."""

from contextlib import suppress
from dataclasses import replace

from tracer.engine.linkages import EXACT_METHODS
from tracer.errors import InputError
from tracer.metrics import METRICS
from tracer.options import DECLARED, Options, declared
from tracer.options.commands import options_of
from tracer.reading.archives import is_archive
from tracer.reading.problem import Content, load
from tracer.wording import say
from tracer.workbench.form import Form
from tracer.workbench.tasks import TASKS, own_task

_UNSET = {"scale", "like"}  # blank, these name no value


def narrowed(form: Form) -> Form:
    """The form without its idle controls. What they hold is ignored, and no message names them."""
    own, idle = _problem_options(form), set[str]()
    defaults = {name: getattr(own, name) for name in DECLARED.keys() - _UNSET} if own else {}
    defaults["task"] = own_task(own or Options())
    task = form.text("task") if form.text("task") in TASKS else defaults["task"]
    if "task" in form.offered.controls:
        taken = {"task", *(option.name for option in options_of(task))}
        idle = form.offered.controls.keys() - taken - ({"metrics"} if task == "distance" else set())

    def chosen(one: str, several: str = "") -> list[str]:
        first = [form.text(one) or defaults.get(one, "")] if one not in idle else []
        return [*first, *(form.fields.get(several, ()) if several not in idle else ())]

    methods = (EXACT_METHODS[n] for n in chosen("method", "methods") if n in EXACT_METHODS)
    if all(method.beta is None for method in methods):
        idle.add("beta")
    metrics = [METRICS[name] for name in chosen("metric", "metrics") if name in METRICS]
    if not any(metric.takes_power for metric in metrics):
        idle.add("power")
    if not any(metric.uses_covariance for metric in metrics):
        idle.add("covariance")
    if chosen("method") != ["hybrid-ward"]:
        idle.update(option.name for option in declared("hybrid"))
    return replace(form, offered=form.offered.without(idle), task=task, defaults=defaults)


def screen(form: Form) -> dict[str, str]:
    """The controls to show. For a list, what its blank choice is to say."""
    blanks = dict.fromkeys(form.offered.controls, "")
    for name, control in form.offered.controls.items():
        if control.widget == "select":
            words = control.choices(form.lang).get(form.defaults.get(name, ""))
            key = "controls.mention.own" if words else "controls.mention.unset"
            blanks[name] = say(form.lang, key, value=words)
    return blanks


def _problem_options(form: Form) -> Options | None:
    """Those of the one problem, before the form changes them. Several problems may differ."""
    like = {"like": form.text("like") or None}
    with suppress(InputError):  # the action will meet it again, and report it
        sources = form.sources() if form.has_source else []
        if not sources:
            return Options().with_values(like)
        if len(sources) == 1 and not (isinstance(sources[0], Content) and is_archive(sources[0])):
            return load(sources[0], like).options
    return None
