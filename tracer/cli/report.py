"""What `solve`, `distance`, `kmeans` and `compare` do alike: work a problem, say so, write it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tracer.cli.output import STANDARD_OUTPUT, deliver, formatted
from tracer.cli.terminal import Terminal
from tracer.formats import Forms
from tracer.progress import Progress
from tracer.reading.problem import Problem

Result = TypeVar("Result", bound=Any)  # of one group: it has a `dataset`, `options` and `notes`


@dataclass(frozen=True)
class Report(Generic[Result]):
    work: Callable[[Problem, Progress], Sequence[Result]]
    forms: Callable[[Sequence[Result]], Forms]
    summary: Callable[[Result, Terminal], None]  # left out if the result goes to standard output
    log: Callable[[Result, Terminal], None] | None = None  # on standard error

    def run(self, problem: Problem, name: str, terminal: Terminal) -> int:
        terminal.lang = problem.options.message_language
        with terminal.progress() as progress:
            results = self.work(problem, progress)
            documents = formatted(name, problem.options, self.forms(results), terminal.lang)
        terminal.aside(results[0].dataset.reading)
        terminal.notes(note for result in results for note in result.notes)
        for result in results:
            if self.log:
                self.log(result, terminal)
            if STANDARD_OUTPUT not in documents:
                if result.dataset.by:
                    terminal.line(result.dataset.group_name)
                self.summary(result, terminal)
        deliver(documents, problem.files, terminal)
        return 0
