"""What the marks of any class have, and those of a class that gave one answer to a problem."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

from tracer.errors import InputError
from tracer.marking.assignments import Assignment, assignment_for
from tracer.marking.submissions import Submissions
from tracer.marking.verdicts import VERDICTS, Marking
from tracer.options import Options
from tracer.progress import Progress
from tracer.reading.names import file_names, natural
from tracer.reading.problem import varied
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

UNKNOWN = "unknown"  # the cause of a mistake that nothing explains


@dataclass(frozen=True, eq=False, kw_only=True)
class Work(ABC):
    """What one student handed in."""

    file: str
    name: str  # fit for a file, and unlike any other in the class
    error: InputError | None = None  # why it could not be marked

    @property
    @abstractmethod
    def verdict(self) -> str:
        """One of VERDICTS, or `unreadable`."""

    @property
    @abstractmethod
    def causes(self) -> Sequence[str]:
        """Those that it adds to the class's count, each once."""

    @property
    def whose(self) -> str:
        """The student, as a page names them."""
        return self.name


OwnWork = TypeVar("OwnWork", bound=Work, covariant=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Marks(Generic[OwnWork]):
    name: str  # files are named after it
    options: Options
    results: Sequence[OwnWork]  # in the order that they were given
    notes: Sequence[Message] = ()  # for the teacher

    @cached_property
    def roster(self) -> list[OwnWork]:
        return sorted(self.results, key=lambda work: natural(work.whose))

    @property
    def marked(self) -> list[OwnWork]:
        return [work for work in self.roster if not work.error]

    def commonest(self) -> list[tuple[str, int]]:
        """Each cause, with the number of students who made that mistake."""
        counts = Counter(cause for work in self.marked for cause in work.causes)
        return sorted(counts.items(), key=lambda item: (item[0] == UNKNOWN, -item[1]))


@dataclass(frozen=True, eq=False, kw_only=True)
class Result(Work):
    marking: Marking | None = None

    @property
    def verdict(self) -> str:
        return self.marking.verdict if self.marking else "unreadable"

    @property
    def causes(self) -> list[str]:
        """The best one, by its table in check.toml, which has the name that the student is told."""
        if not self.marking or not self.marking.wrong:
            return []
        return [next((own.subject for own in self.marking.explanations), UNKNOWN)]


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassResults(Marks[Result]):
    hierarchy: Hierarchy

    def verdicts(self) -> list[tuple[Message, int]]:
        counts = Counter(result.verdict for result in self.results)
        every = (*VERDICTS, "unreadable")
        return [(Message(f"check.verdict.{v}"), counts[v]) for v in every if counts[v]]

    def first_wrong_steps(self) -> list[tuple[int, int]]:
        steps = (result.marking.first_wrong for result in self.results if result.marking)
        return sorted(Counter(step + 1 for step in steps if step is not None).items())


def mark_class(
    assignments: Sequence[Assignment], handed: Submissions, progress: Progress | None = None
) -> ClassResults:
    """Mark every answer against its own problem.

    One that cannot be read or names another problem is recorded, and does not stop the rest.
    """
    results = []
    names = file_names(handed.names)
    for source, path, name in zip(handed.files, handed.paths, names, strict=True):
        try:
            marking = assignment_for(path, assignments, handed.folders).mark(source)
            results.append(Result(file=str(path), name=name, marking=marking))
        except InputError as error:
            results.append(Result(file=str(path), name=name, error=error))
        if progress:
            progress(len(results), len(handed.files))
    notes = [note for own in assignments for tree in own.hierarchies for note in tree.notes]
    first = _heading(assignments)
    return ClassResults(
        name=first.problem.name,
        options=first.options,
        results=results,
        notes=[*handed.notes, *notes],
        hierarchy=first,
    )


def _heading(assignments: Sequence[Assignment]) -> Hierarchy:
    """With several problems the summary is of their handout: `quiz-7` for `quiz-7-01` and so on."""
    first = assignments[0].hierarchies[0]
    if len(assignments) == 1:
        return first
    names = [own.setting.name if own.setting else own.name for own in assignments]
    columns = zip(*(name.split("-") for name in names), strict=False)
    name = "-".join(words[0] for words in columns if len(set(words)) == 1) or "worksheet"
    title = first.problem.setting.title if first.problem.setting else None
    return replace(first, problem=replace(varied(first.problem, title=title), name=name))
