"""The forms of each kind of result. A list of results holds the groups of `--by`.

A run needs one form of one kind, so what makes each is imported when it is called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from tracer.formats import Forms
from tracer.options.layouts import LAYOUTS

if TYPE_CHECKING:
    from tracer.handouts.handout import Handout
    from tracer.reading.problem import Problem
    from tracer.results.comparison import Comparison
    from tracer.results.hierarchy import Hierarchy
    from tracer.results.kmeans import Study
    from tracer.results.measurement import Measurement


def solution_forms(hierarchies: Sequence[Hierarchy], table: str | None = None) -> Forms:
    options, problem = hierarchies[0].options, hierarchies[0].problem
    page, document = "pages.solution.page:solution_page", "export.documents:hierarchy_document"
    rows = _later("export.tables:saved_rows", hierarchies, table or options.table)
    return replace(
        _with_table(_reported(hierarchies, page, document, problem), rows),
        dendrograms=_later("pages.solution.dendrograms:dendrograms_alone", hierarchies),
        is_slides=LAYOUTS[options.layout].is_projected,
    )


def kmeans_forms(studies: Sequence[Study]) -> Forms:
    page, document = "pages.kmeans.page:kmeans_page", "export.kmeans:study_document"
    forms = _reported(studies, page, document, studies[0].best.problem)
    return _with_table(forms, _later("export.kmeans:assignments", studies))


def measurement_forms(measurements: Sequence[Measurement]) -> Forms:
    page = "pages.distances.page:measurement_page"
    document = "export.measurement:measurement_document"
    forms = _reported(measurements, page, document, measurements[0].problem)
    return _with_table(forms, _later("export.measurement:measurement_table", measurements))


def comparison_forms(comparisons: Sequence[Comparison]) -> Forms:
    page = "pages.comparison.side_by_side:comparison_page"
    document = "export.comparison:comparison_document"
    return _reported(comparisons, page, document, comparisons[0].problem)


def sheet_forms(handout: Handout) -> Forms:
    return Forms(
        _later("pages.worksheet.exercise:sheet_page", handout),
        json=lambda _: _later("export.handout:record_document")(handout),
        quiz=_later("pages.moodle.quiz:moodle_quiz", handout),
        inputs=handout.files,
    )


def key_forms(handout: Handout) -> Forms:
    return Forms(_later("pages.worksheet.exercise:key_page", handout), inputs=handout.files)


def _reported(results: Sequence[Any], page: str, document: str, problem: Problem) -> Forms:
    json = _later("export.documents:by_group", results, _later(document))
    return Forms(_later(page, results), json, inputs=problem.files)


def _with_table(forms: Forms, rows: Callable[[], Iterable[Sequence[object]]]) -> Forms:
    csv, xlsx = _later("export.spreadsheet:csv_text"), _later("export.spreadsheet:table_xlsx")
    return replace(forms, csv=lambda _: csv(rows()), xlsx=lambda _: xlsx(rows()))


def _later(function: str, *first: object) -> Callable[..., Any]:
    """As `functools.partial`, for `MODULE:NAME` in this package."""
    return lambda *rest: resolve_name(f"tracer.{function}")(*first, *rest)
