"""A problem with its questions: on the teacher's data, or on fresh numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from tracer.dataset import Distances
from tracer.errors import InputError, Place
from tracer.handouts import generation
from tracer.handouts.fairness import fairest
from tracer.handouts.paper import Exercise
from tracer.options import Options
from tracer.pipeline.kmeans import sheet_run
from tracer.pipeline.printed import as_printed
from tracer.questions import QUESTION_KINDS, compatible_groups, kinds_for, set_question
from tracer.questions.question import Question, Unlucky, Unsuited
from tracer.results.hierarchy import Hierarchy
from tracer.results.kmeans import value_names
from tracer.wording import LANGUAGES

MOST_TRIES = 60  # fresh problems, to find one on which every question can be set, or has no flaw
SHAPE = ("size", "variables", "feature")


def own_exercise(hierarchy: Hierarchy) -> Exercise:
    kinds = kinds_for(hierarchy.options)
    if value_names(hierarchy.dataset) and hierarchy.options.starts_kmeans:
        sheet_run(hierarchy.problem)  # refuses a doubtful start, which labels would hide
    if value_names(hierarchy.dataset) and any(QUESTION_KINDS[kind].shows_means for kind in kinds):
        hierarchy = _lettered(hierarchy)
    printed = as_printed(hierarchy)
    if len(groups := compatible_groups(kinds)) > 1:
        one = next(kind for kind in kinds if QUESTION_KINDS[kind].shows_tree)
        other = next(group[0] for group in groups if one not in group)
        place = Place(hierarchy.problem.name)
        raise InputError("worksheet.error.gives-away", place, one=one, other=other)
    return Exercise(printed, _questions(printed.hierarchy, kinds))


def _lettered(hierarchy: Hierarchy) -> Hierarchy:
    """Rows 1, 2, 3 are printed as A, B, C, so that no one takes a cluster's members for values."""
    letters = dict(zip(hierarchy.labels, ascii_uppercase, strict=False))
    labels = dict.fromkeys(LANGUAGES, letters) | dict(hierarchy.problem.labels)
    return replace(hierarchy, problem=replace(hierarchy.problem, labels=labels))


def _questions(
    hierarchy: Hierarchy, kinds: Sequence[str], all_alike: bool = False
) -> list[Question]:
    """A kind that does not apply is skipped, unless it was asked for or is the only one."""
    questions = []
    for kind in kinds:
        try:
            questions.append(set_question(kind, hierarchy))
        except Unsuited as reason:
            unfair = all_alike and isinstance(reason, Unlucky)
            if unfair or hierarchy.options.questions or len(kinds) == 1:
                raise
    return questions


def fresh_exercises(options: Options, stream: int) -> Iterator[Exercise]:
    def flaws(exercise: Exercise) -> Iterator[str]:
        return (f"{own.kind}: {flaw}" for own in exercise.questions for flaw in own.flaws())

    return fairest(_with_every_question(options, stream), flaws, MOST_TRIES)


def _with_every_question(options: Options, stream: int) -> Iterator[Exercise]:
    """Every student gets the same questions, so numbers on which one fails are passed over."""
    kinds, failures = kinds_for(options), 0
    for printed in map(as_printed, generation.fresh(options, stream, _rivals(options))):
        try:
            yield Exercise(printed, _questions(printed.hierarchy, kinds, all_alike=True))
            failures = 0
        except Unlucky:
            if (failures := failures + 1) == MOST_TRIES:
                raise


def _rivals(options: Options) -> Sequence[str]:
    """The other methods that the student has to tell apart."""
    kinds = (QUESTION_KINDS[kind] for kind in kinds_for(options))
    return [name for kind in kinds for name in kind.other_methods(options)]


def shape_of(hierarchy: Hierarchy) -> Options:
    """The options for fresh problems like this one."""
    own, data = hierarchy.options, as_printed(hierarchy).hierarchy.dataset.objects
    # A height, starting centres or rounding that suited the problem's numbers may not suit others.
    unlike = {"data_format", "standardize", "ddof", "cut", "start", "start_clusters", "seed"}
    kept = own.given.intersection((*generation.KEPT, *SHAPE)) - unlike
    values: dict[str, Any] = {"size": len(data.labels), "method": hierarchy.method.name}
    if isinstance(data, Distances):
        values["data_format"] = "distances"
        kept -= {"metric", "power"}
    else:
        values["variables"] = min(len(data.variables), len(generation.VARIABLES))
        if own.standardize == "columns":
            kept |= own.given & {"standardize", "ddof"}
        if own.own_metric.uses_covariance:
            kept |= own.given & {"ddof"}
    if own.starts_kmeans:
        values |= {"questions": kinds_for(own), "clusters": own.clusters}
    return Options().with_values(values | {name: getattr(own, name) for name in sorted(kept)})
