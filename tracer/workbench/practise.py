"""Practise: a problem, a grid for its cophenetic matrix, and help one rung at a time.

Only `diagnosis` and `solution` send a right value to the browser.
"""

import re
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import combinations

from tracer.errors import InputError, Place
from tracer.formats import Forms
from tracer.formats.results import kmeans_forms
from tracer.handouts.paper import Exercise
from tracer.marking.divisive import marker_for
from tracer.marking.marker import Marking, labels_of, mark
from tracer.pages.feedback.answer import Feedback, feedback_page
from tracer.pages.kmeans.page import StudyView
from tracer.pages.labels import relabelled
from tracer.pages.solution.page import solution_page
from tracer.pages.worksheet.exercise import ExerciseView
from tracer.pipeline.hierarchical import cluster_problem
from tracer.pipeline.kmeans import study_kmeans
from tracer.pipeline.printed import Printed, as_printed
from tracer.questions.cophenetic import FillCophenetic
from tracer.reading.answers import Answer, Written, read_answer, written
from tracer.reading.problem import Content, Problem
from tracer.reading.results import contradicts_itself
from tracer.wording import say
from tracer.workbench.form import FieldError, Form
from tracer.workbench.limits import MOST_CHARACTERS, hand_sized
from tracer.workbench.replies import Reply, parts, presented, shown


class AnswerMatrix:
    """The cells below the diagonal. They are named after the data's numbers, so that the browser
    keeps each problem's answer apart, and keeps it when a label is corrected."""

    def __init__(self, printed: Printed) -> None:
        self.printed, self.hierarchy, self.labels = (
            printed,
            printed.hierarchy,
            printed.hierarchy.labels,
        )
        self.problem = printed.hierarchy.problem
        data = repr(printed.original.given.cells.tolist())
        key = sha256(data.encode()).hexdigest()[:8]
        pairs = combinations(range(len(self.labels)), 2)
        self.names = {(a, b): f"cell-{key}-{b}-{a}" for a, b in pairs}

    def answer(self, form: Form) -> Answer:
        def entry(row: int, column: int) -> Written | None:
            name = self.names.get((column, row))
            if name is None or not (text := form.text(name)):
                return None
            with suppress(InputError):  # nor is `x` or `NA` a blank here, as it is in a file
                if len(text) <= MOST_CHARACTERS and (number := written(text)):
                    return number
            pair = f"({self.labels[row]}, {self.labels[column]})"
            key = (
                "check.error.sides-disagree" if contradicts_itself(text) else "workbench.error.cell"
            )
            raise FieldError(name, InputError(key, Place(pair), text=text[:40]))

        rows = range(len(self.labels))
        cells = tuple(tuple(entry(i, j) for j in rows) for i in rows)
        return Answer(say(form.lang, "workbench.practise.yours"), self.labels, cells)

    def marking(self, form: Form, hint: bool) -> Marking:
        marker = marker_for(self.hierarchy.with_options(hint=hint))
        if content := _written(form):
            try:
                return mark([marker], content)
            except InputError as error:
                raise FieldError("written", error) from None
        if not form.fields.keys() & self.names.values():
            raise FieldError("grid", InputError("workbench.error.empty-grid"))
        return marker.mark(self.answer(form))


def _written(form: Form) -> Content | None:
    """An answer in any form, pasted or uploaded. It is marked in place of the grid."""
    if text := form.text("written"):
        return Content(say(form.lang, "workbench.practise.yours"), text.encode(), "utf-8")
    return next(iter(form.files.get("written-file", ())), None)


def _grid(problem: Problem) -> AnswerMatrix:
    hand_sized(problem)
    return AnswerMatrix(as_printed(cluster_problem(problem)[0]))


def read(form: Form) -> Reply:
    blank = {"question": "", "grid": "", "verdict": ""}
    if not form.has_source:
        return {"parts": blank}
    if (problem := form.problem()).options.starts_kmeans:  # which has no matrix to fill in
        hand_sized(problem)
        view = StudyView(relabelled(study_kmeans(problem)[0], problem, form.lang))
        return {"parts": blank | {"question": parts(form, "points", w=view)["parts"]["points"]}}
    grid = _grid(problem)
    exercise = ExerciseView(Exercise(grid.printed, [FillCophenetic(grid.hierarchy)]))
    reply = parts(form, "question", "grid", "verdict", w=exercise, cells=grid, f=None)
    return reply | ({"values": {"seed": str(problem.options.seed)}} if form.is_fresh else {})


def paste(form: Form) -> Reply:
    """A whole matrix in any form that `check` reads; or else a block, from the chosen cell on."""
    text = form.text("clipboard")
    grid = _grid(form.problem())
    try:
        cells = read_answer(
            Content(say(form.lang, "workbench.source.pasted"), text.encode(), "utf-8"),
            labels_of(grid.hierarchy),
        ).cells
    except InputError as error:
        if block := _block(grid, text, form.text("at")):
            return {"values": block}
        raise FieldError("grid", error) from None
    found = {name: cells[b][a] or cells[a][b] for (a, b), name in grid.names.items()}
    return {"values": {name: cell.text if cell else "" for name, cell in found.items()}}


def check(form: Form) -> Reply:
    grid = _grid(form.problem())
    marking, in_grid = grid.marking(form, hint=True), not _written(form)
    marks = {
        name: "following" if cell in marking.following else "wrong"
        for cell, name in grid.names.items()
        if in_grid and cell in marking.wrong
    }
    return parts(form, "verdict", f=Feedback(marking), in_grid=in_grid) | {"marks": marks}


def hint(form: Form) -> Reply:
    return _feedback(form, "hint")


def diagnosis(form: Form) -> Reply:
    return _feedback(form, "feedback")


def solution(form: Form) -> Reply:
    """With the student's own choices at ties, if the grid shows them."""
    if (problem := form.problem()).options.starts_kmeans:
        hand_sized(problem)
        return presented(form, f"{problem.name}.kmeans", kmeans_forms(study_kmeans(problem)))
    grid = _grid(problem)
    try:
        hierarchy = grid.marking(form, hint=False).solution
    except FieldError:
        hierarchy = grid.hierarchy
    return presented(form, problem.name, Forms(partial(solution_page, [hierarchy])))


def _feedback(form: Form, kind: str) -> Reply:
    grid = _grid(form.problem())
    html = feedback_page(grid.marking(form, hint=kind == "hint"), form.lang)
    return shown(form, f"{grid.problem.name}.{kind}", html)


def _block(grid: AnswerMatrix, text: str, at: str) -> dict[str, str]:
    """The pasted cells by name; none if one of them would fall outside the grid."""
    left, top = next((cell for cell, name in grid.names.items() if name == at), (0, 1))
    rows = (
        line.split("\t") if "\t" in text else re.split(r"\s+", line.strip())
        for line in text.splitlines()
    )
    cells = {
        (left + j, top + i): x.strip()
        for i, row in enumerate(rows)
        for j, x in enumerate(row)
        if x.strip()
    }
    fits = cells.keys() <= grid.names.keys()
    return {grid.names[cell]: x for cell, x in cells.items()} if fits else {}
