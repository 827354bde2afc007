"""The site's problems: the bundled course, or a teacher's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracer.errors import InputError, Place
from tracer.export.problem_file import toml_entries
from tracer.reading.grid import is_workbook
from tracer.reading.problem import VERSION, Problem, keys_in, load
from tracer.reading.sources import content_of
from tracer.workbench import limits
from tracer.workbench.controls import FORMS
from tracer.workbench.tasks import TASKS, own_task
from tracer.workbench.voice import speaking_of


def checked(sources: Sequence[Any]) -> list[Problem]:
    """The problems, in the order of their levels and then as they were given."""
    limits.check_sources(len(sources))
    problems: dict[str, Problem] = {}
    for source in sources:
        problem = load(source)
        if not problem.files:
            raise InputError("site.build.not-a-file")
        if problems.setdefault(problem.name.casefold(), problem) is not problem:
            raise InputError("site.build.same-name", Place(str(source)), name=problem.name)
        for path in problem.files:
            if is_workbook(content_of(path)):
                raise InputError("site.build.workbook", Place(str(path)))
    return sorted(problems.values(), key=lambda p: (p.level is None, p.level))


def solution_page(problem: Problem, lang: str) -> str:
    """As the workbench shows it when no option is set."""
    task = TASKS[own_task(problem.options)]
    try:
        with limits.applied(), speaking_of(FORMS["solve"]):
            plan = task.plan(problem.files[0], {"lang": lang})
            limits.admitted(plan.problem)
            return task.forms(plan.work(plan.problem, None)).page(lang)
    except InputError as error:
        facts = {"name": problem.name, "reason": error.cause}
        raise InputError("site.build.problem", error.place, **facts) from None


def problem_files(problems: Sequence[Problem]) -> dict[str, bytes]:
    """What stands in the site in place of the bundled problems."""
    return dict(file for level, own in enumerate(problems) for file in _files(own, level))


def _files(problem: Problem, level: int) -> Iterator[tuple[str, bytes]]:
    """Its file without the comments, and the files that it names."""
    path, *named = problem.files
    content = content_of(path)
    keys: dict[str, Any] = {"version": VERSION, "data_file": path.name}
    if problem.data == content:  # plain data
        named = [path]
    else:
        keys = keys_in(content)
    for key, file in zip([k for k in ("data_file", "history") if k in keys], named, strict=True):
        keys[key] = f"{key}/{level}/{file.name}"
        yield keys[key], content_of(file).data
    yield f"{problem.name}.toml", toml_entries(keys | {"level": level}).encode()
