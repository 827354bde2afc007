"""Each kind of part as fields that Moodle can mark one by one.

Free text becomes drop-down lists, whose entries say nothing of the answer.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from weakref import WeakKeyDictionary

from tracer.engine.tree import Cluster
from tracer.export.moodle.cloze import Answer, Field
from tracer.export.moodle.numbers import number_answers
from tracer.handouts.paper import Item
from tracer.marking.claims import block, filling_steps
from tracer.questions.chance import Chance
from tracer.questions.choices import WRONG_CHOICES
from tracer.questions.cophenetic import MatrixPart
from tracer.questions.heights import Heights
from tracer.questions.members import ClustersPart, MergePart, ObjectPart, OrderPart
from tracer.questions.merges import MergeOrder
from tracer.questions.parts import (
    CHOICE_MARKS,
    ChoicePart,
    CountPart,
    NumberPart,
    NumbersPart,
    Part,
)
from tracer.questions.question import Question
from tracer.results.hierarchy import Hierarchy

MOST_SHUFFLES = 50  # in search of orders whose branches cross
_MADE = WeakKeyDictionary[Question, list[list[Field]]]()  # once, for every language


def fields_of(item: Item) -> Iterator[tuple[Part, list[Field]]]:
    """Each of a question's parts, with the fields that share its points."""
    question = item.question
    if question not in _MADE:
        wrong = _wrong_heights(question) if isinstance(question, MergeOrder) else {}
        _MADE[question] = [_fields(wrong.get(part, part)) for part in question.parts]
    for part, fields in zip(item.parts, _MADE[question], strict=True):
        yield part, [replace(field, points=part.points / len(fields)) for field in fields]


def _fields(part: Part) -> list[Field]:
    match part:
        case NumberPart():
            return [_number(part)]
        case NumbersPart():
            return [replace(_number(own), label=own.prompt) for own in part.numbers]
        case MatrixPart():
            return list(map(_number, _cells(part)))
        case CountPart():
            return [Field("NUMERICAL", [Answer(part.answer, True, "0")])]
        case ChoicePart():
            return [_list([_judged(part, mark) for mark in CHOICE_MARKS[: len(part.causes)]])]
        case ObjectPart():
            labels = enumerate(part.objects.stored)
            return [_list([Answer(label, row == part.expected) for row, label in labels])]
        case MergePart():
            pairs, right = combinations(range(len(part.objects)), 2), block(*part.expected)
            return [_list([Answer(part.names(pair), pair in right) for pair in pairs])]
        case ClustersPart():
            return [_first_member(part, row) for row in range(1, len(part.objects))]
        case OrderPart():
            return [_list(_orders(part))]
    raise TypeError(f"no Moodle field for {part!r}")


def _number(part: NumberPart) -> Field:
    return Field("NUMERICAL", number_answers(part))


def _list(answers: Sequence[Answer]) -> Field:
    return Field("MULTICHOICE", answers)


def _judged(part: Part, text: str) -> Answer:
    mark = part.mark(text)
    return Answer(text, mark.verdict == "correct", cause=mark.cause)


def _wrong_heights(question: MergeOrder) -> dict[Part, Part]:
    """Each height, and the same with what the known mistakes give at its step."""
    tables = list(question.wrong_tables())
    return {
        part: replace(part, wrong=[(own.heights[step], own.cause) for own in tables])
        for step, (_, part) in enumerate(question.steps)
    }


def _cells(part: MatrixPart) -> Iterable[NumberPart]:
    """Those below the diagonal, row by row."""
    if part.hierarchy.has_trace:
        return _cells_of_merges(part.hierarchy)
    heights = (x for i, row in enumerate(part.heights) for x in row[:i])
    return (NumberPart.of(part.id, part.prompt, x, part.hierarchy.options) for x in heights)


def _cells_of_merges(hierarchy: Hierarchy) -> Iterator[NumberPart]:
    """Each is marked as the height of its merge, whose mistakes and rounding are known."""
    merges, scale = MergeOrder(hierarchy), Heights(hierarchy, hierarchy.options.scale)
    steps = filling_steps(hierarchy.unions)
    tables = [(own.cause, filling_steps(own.unions), own.heights) for own in merges.wrong_tables()]
    for cell in sorted(steps, key=lambda cell: cell[::-1]):
        _, height = merges.steps[steps[cell]]
        raw = scale.height(hierarchy.trace.start[cell[1]][cell[0]])
        wrong = [] if raw is None else [(raw, "raw-distance")]
        wrong += [(heights[joining[cell]], cause) for cause, joining, heights in tables]
        yield replace(height, wrong=wrong)


def _first_member(part: ClustersPart, row: int) -> Field:
    """A cluster goes by its first object, so that a partition can be given in only one way."""

    def first(clusters: Sequence[Cluster]) -> int:
        return next(min(cluster) for cluster in clusters if row in cluster)

    labels, right = part.objects.stored, first(part.expected)
    causes = {first(clusters): cause for clusters, cause in part.wrong if first(clusters) != right}
    answers = [Answer(labels[own], own == right, cause=causes.get(own)) for own in range(row + 1)]
    return replace(_list(answers), label=labels[row])


def _orders(part: OrderPart) -> list[Answer]:
    """The key's order among random ones whose branches cross."""
    chance = Chance(*part.unions)
    shuffles = (tuple(chance.shuffled(part.expected)) for _ in range(MOST_SHUFFLES))
    wrong = [rows for rows in dict.fromkeys(shuffles) if part.crosses(rows)][:WRONG_CHOICES]
    answers = [Answer(part.names(rows), False, cause="crossing") for rows in wrong]
    return chance.shuffled([Answer(part.answer, True), *answers])
