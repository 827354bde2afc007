"""Solve: how the data were read, and the result of a task as a page or a download."""

from tracer.errors import Place
from tracer.exact import Precision
from tracer.formats import made_from
from tracer.options import DECLARED
from tracer.workbench.form import Form
from tracer.workbench.limits import admitted, check_saved
from tracer.workbench.replies import Reply, parts, presented
from tracer.workbench.tasks import TASKS, Plan


def read(form: Form) -> Reply:
    if not form.has_source:
        return {"parts": {"reading": ""}}
    plan = _plan(form)
    groups = admitted(plan.problem, plan.times)
    context = {"problem": plan.problem, "groups": groups, "precision": Precision()}
    return parts(form, "reading", is_bundled=form.text("source") == "bundled", **context)


def solution(form: Form) -> Reply:
    task, plan, (format, table) = TASKS[form.task], _plan(form), form.download
    groups = admitted(plan.problem, plan.times)
    table = table and DECLARED["table"].kind.parse(table, Place("--table"))
    if format in made_from("json", "csv", "xlsx") and task.has_matrices:
        check_saved(groups, table)
    results = plan.work(plan.problem, form.progress)
    forms = task.forms(results, table or None) if task.tables else task.forms(results)
    layout = f".{plan.problem.options.layout}" if "layout" in form.values() else ""
    return presented(form, plan.problem.name + task.suffix + layout, forms, task.tables)


def _plan(form: Form) -> Plan:
    return TASKS[form.task].plan(form.sources()[0], form.values())
