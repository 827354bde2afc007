"""The feedback on one answer, as a few lines for a terminal."""

from collections.abc import Iterable, Iterator

from tracer.engine.tree import Cluster
from tracer.marking.claims import Position
from tracer.marking.verdicts import Marking
from tracer.options import flag
from tracer.reading.answers import Answer
from tracer.reading.merges import MergeList
from tracer.ties.alternatives import prefer_words
from tracer.wording import Message


def short_form(marking: Marking) -> list[Message]:
    labels = marking.hierarchy.labels
    lines = [_verdict(marking)]
    if marking.rounded:
        lines.append(Message("check.short.rounded"))
    if prefer := marking.shown_preferences:
        lines.append(Message("check.short.ties", prefer=prefer_words(labels, prefer)))
    lines += _faults(marking)
    for best in marking.explanations[:1]:
        lines.append(Message("check.short.cause", cause=best.name))
        lines += (Message("check.short.besides", cause=other.name) for other in best.besides)
    if marking.triple and not marking.explanations:
        objects = [labels[row] for row in marking.triple.objects]
        lines.append(Message("check.short.triple", objects=objects))
    if isinstance(answer := marking.answer, MergeList) and answer.program and marking.entries:
        words = " ".join(
            f"{flag(name)} {_quoted(value)}" for name, value in (marking.settings or {}).items()
        )
        key = "answer.short.settings" if words else "answer.short.no-settings"
        lines.append(Message(key, program=answer.program, options=words))
    return lines


def _quoted(value: str) -> str:
    """For any shell, which would end the command at a covariance's semicolon."""
    return f'"{value}"' if ";" in value else value


def _verdict(marking: Marking) -> Message:
    verdict, method = Message(f"check.verdict.{marking.verdict}"), marking.hierarchy.method.title
    if marking.entries or isinstance(marking.answer, Answer):
        return Message("check.short.verdict", verdict=verdict, method=method, scale=marking.scale)
    form = "kmeans" if marking.by_kmeans else marking.answer.form
    return Message(f"answer.short.verdict.{form}", verdict=verdict, method=method)


def _faults(marking: Marking) -> Iterator[Message]:
    labels, answer = marking.hierarchy.labels, marking.answer

    def named(cells: Iterable[Position]) -> list[str]:
        return [f"({labels[a]}, {labels[b]})" for a, b in sorted(cells)]

    def braced(cluster: Cluster) -> str:
        return "{" + ", ".join(labels[row] for row in cluster) + "}"

    if marking.verdict == "incomplete":
        key = (
            "check.short.blank"
            if isinstance(answer, Answer)
            else f"answer.unfinished.{answer.form}"
        )
        yield Message(key, cells=named(marking.blank))
    if step := marking.merges_before_matrix:
        yield Message("answer.short.matrix", step=step)
    elif marking.first_wrong is not None:
        yield Message("check.short.step", step=marking.first_wrong + 1)
    for left, right in marking.wrong_entries[:1]:
        yield Message("answer.short.entry", one=braced(left), other=braced(right))
    if marking.wrong and marking.clusters and not marking.hierarchy.options.hint:
        yield Message("answer.short.clusters", clusters=list(map(braced, marking.clusters)))
    if marking.wrong and isinstance(answer, Answer):
        yield Message("check.short.wrong", cells=named(marking.wrong - marking.following))
        if marking.following:
            yield Message("check.short.following", count=len(marking.following))
