"""The forms of marked work."""

from functools import cache, partial
from pathlib import Path

from tracer.export.gradebook import class_csv, class_document, class_xlsx
from tracer.export.marks import marking_document
from tracer.formats import Forms
from tracer.formats.bundles import Bundle
from tracer.handouts.checking import AnyMarks
from tracer.marking.marker import Marking
from tracer.pages.feedback.answer import feedback_page
from tracer.pages.feedback.classes import ClassPages


def feedback_forms(marking: Marking) -> Forms:
    inputs = [*marking.hierarchy.problem.files, Path(marking.answer.name)]
    page = partial(feedback_page, marking)
    return Forms(page, lambda _: marking_document(marking), inputs=inputs)


def class_forms(marks: AnyMarks) -> Forms:
    """The page is the summary, followed by every student's feedback."""
    return Forms(
        lambda lang: ClassPages(marks, lang).whole(),
        json=partial(class_document, marks),
        csv=partial(class_csv, marks),
        xlsx=partial(class_xlsx, marks),
        inputs=[Path(result.file) for result in marks.results],
    )


def class_bundle(marks: AnyMarks, lang: str) -> Bundle:
    """The class's page first, then each student's feedback; and the marks as tables in `lang`."""
    pages, name = cache(partial(ClassPages, marks)), marks.name

    def feedback(student: str) -> Forms:
        return Forms(lambda own: pages(own).student(student))

    return Bundle(
        {(name, "class"): Forms(lambda own: pages(own).whole())}
        | {(work.name, "feedback"): feedback(work.name) for work in marks.marked},
        {
            f"{name}.class.csv": class_csv(marks, lang),
            f"{name}.class.xlsx": class_xlsx(marks, lang),
        },
    )
