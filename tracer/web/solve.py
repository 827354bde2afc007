"""Solve: how the data were read, the worked solution, and its tables."""

from tracer.analysis import analyse
from tracer.errors import Place
from tracer.exact import Precision
from tracer.render.document import analysis_document, by_group, json_text
from tracer.render.solution.working import solution_page
from tracer.render.tables import saved_table
from tracer.web.controls import TABLES
from tracer.web.form import Form
from tracer.web.limits import admitted, check_saved
from tracer.web.replies import Reply, download, parts, shown


def read(form: Form) -> Reply:
    if not form.has_source:
        return {"parts": {"reading": "", "method": ""}}
    problem = form.problem()
    with admitted(problem) as groups:
        context = {"problem": problem, "groups": groups, "precision": Precision()}
        return parts(form, "reading", "method", **context)


def solution(form: Form) -> Reply:
    problem = form.problem()
    with admitted(problem):
        return shown(form, problem.name, solution_page(analyse(problem), form.lang))


def save(form: Form) -> Reply:
    """The chosen table as CSV, or else everything as JSON."""
    problem, table = form.problem(), form.text("table")
    table = table and TABLES.option.kind.parse(table, Place("--table"))
    with admitted(problem) as groups:
        check_saved(groups, table)
        analyses = analyse(problem)
        if not table:
            return download(
                f"{problem.name}.json", json_text(by_group(analyses, analysis_document, form.lang))
            )
        return download(f"{problem.name}.{table}.csv", saved_table(analyses, table))
