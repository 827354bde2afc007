"""A handout: problems with their questions, on one paper or on a different one for each student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from tracer.errors import InputError, Place
from tracer.handouts import generation
from tracer.handouts.exercises import SHAPE, fresh_exercises, own_exercise, shape_of
from tracer.handouts.paper import Exercise, Paper, share_points
from tracer.options import Options, flag
from tracer.pipeline.datasets import datasets
from tracer.pipeline.hierarchical import cluster
from tracer.pipeline.kmeans import load_kmeans
from tracer.pipeline.printed import refuse_unfit
from tracer.progress import Progress
from tracer.questions import compatible_groups, kinds_for
from tracer.questions.chance import new_seed
from tracer.reading.archives import archives_among, unpacked
from tracer.reading.codes import first_half, half_code
from tracer.reading.problem import Problem
from tracer.reading.setting import Setting
from tracer.results.hierarchy import Hierarchy
from tracer.wording import Message

MOST_PROBLEMS = 20  # on one paper
HEADINGS = ("title", "statement")  # these head the handout, and leave each problem its own
# What a problem file holds.
STATED = (*generation.KEPT, "prefer", "covariance", "label", "columns", "keep", "points")


@dataclass(frozen=True, eq=False)
class Handout:
    name: str
    options: Options
    papers: Sequence[Paper]
    fresh: bool = False  # its problems have just been generated, from `options.seed`
    notes: tuple[Message, ...] = ()  # for the teacher
    files: tuple[Path, ...] = ()  # that were read


def make_handout(
    sources: Sequence[Any], values: Mapping[str, Any], progress: Progress | None = None
) -> Handout:
    """Set questions on the sources, which are whatever `load` takes, or else on fresh problems.

    With `variants` every paper needs numbers of its own, so the sources only lend their shape.
    The problem files of one handout, or its ZIP, give that handout again.
    """
    options = Options().with_values(values)
    overrides = {key: value for key, value in values.items() if key not in HEADINGS}
    if not sources:
        return _fresh_handout(options, [Options().with_values(overrides)], progress)
    problems = [load_kmeans(source, overrides) for source in unpacked(sources)]
    files = (*archives_among(sources), *(file for problem in problems for file in problem.files))
    if options.variants:
        shapes = [shape_of(hierarchy) for hierarchy in _clustered(problems)]
        if not options.points and all(problem.options.points for problem in problems):
            options = replace(options, points=sum((own.options.points for own in problems), ()))
        note = Message("worksheet.note.modelled", names=[problem.name for problem in problems])
        return replace(_fresh_handout(options, shapes, progress), notes=(note,), files=files)
    if misplaced := options.given.intersection(SHAPE):
        raise InputError("worksheet.error.needs-fresh", Place(flag(min(misplaced))))
    settings = [problem.setting for problem in problems if problem.setting]
    if len(settings) == len(problems) and not options.by and _of_one_handout(settings):
        return replace(_made_again(problems, settings, options), files=files)
    return replace(_own_handout(problems, options), files=files)


def named(handout: Handout, name: str) -> Handout:
    """A fresh handout whose problems are `NAME-07`, or `NAME-07-1`, … if a paper has several."""
    papers, options = [], handout.options
    stems = generation.variant_names(name, options.variants)
    for paper, stem in zip(handout.papers, stems, strict=True):
        count, settings = len(paper.exercises), []
        for part in range(1, count + 1):
            own = f"{stem}-{part}" if count > 1 else stem
            settings.append(Setting(name, own, fresh=True, variant=paper.variant, part=part))
        papers.append(_paper(paper.exercises, settings, options))
    return replace(handout, name=name, papers=papers)


def stated_options(options: Options) -> dict[str, Any]:
    """The options that a problem file holds."""
    values = {name: getattr(options, name) for name in STATED if name in options.given | {"method"}}
    return {name: value for name, value in values.items() if value not in (None, ())}


def _own_handout(problems: Sequence[Problem], options: Options) -> Handout:
    if len(problems) == 1:  # its file may say how to write it
        options = replace(problems[0].options, title=options.title, statement=options.statement)
    name = "-".join(map(_printed_name, problems)) if len(problems) <= 3 else "worksheet"
    hierarchies = _clustered(problems)
    settings = [
        Setting(name, _printed_name(own.problem), part=part)
        for part, own in enumerate(hierarchies, start=1)
    ]
    paper = _paper(list(map(own_exercise, hierarchies)), settings, options)
    notes = tuple(note for hierarchy in hierarchies for note in hierarchy.notes)
    return Handout(name, options, [paper], notes=notes)


def _printed_name(problem: Problem) -> str:
    return problem.setting.problem if problem.setting else problem.name


def _of_one_handout(settings: Sequence[Setting]) -> bool:
    heads = [(s.name, s.fresh, s.title, s.statement, s.variant is None) for s in settings]
    places = {(setting.variant, setting.part) for setting in settings}
    return heads.count(heads[0]) == len(places) == len(settings)


def _made_again(
    problems: Sequence[Problem], settings: Sequence[Setting], options: Options
) -> Handout:
    first, papers = settings[0], []
    headings = {name: getattr(first, name) for name in HEADINGS if name not in options.given}
    options = replace(options, **headings)
    places = sorted(zip(settings, problems, strict=True), key=lambda p: (p[0].variant, p[0].part))
    for _, paper in groupby(places, key=lambda place: place[0].variant):
        own_settings, own_problems = zip(*paper, strict=True)
        exercises = list(map(own_exercise, _clustered(own_problems)))
        papers.append(_paper(exercises, own_settings, options))
    return Handout(first.name, options, papers)


def _paper(exercises: Sequence[Exercise], settings: Sequence[Setting], options: Options) -> Paper:
    placed = zip(exercises, settings, share_points(exercises, options.points), strict=True)
    return Paper(settings[0].variant, [_placed(*own, options) for own in placed])


def _placed(
    exercise: Exercise, setting: Setting, points: Sequence[int], headings: Options
) -> Exercise:
    """The exercise, with its questions, points, place and code recorded in its problem."""
    problem, printed = exercise.problem, exercise.printed
    asked = {"questions": [question.kind for question in exercise.questions], "points": points}
    options = problem.options.with_values(asked)
    setting = replace(
        setting, code="", title=headings.title, statement=headings.statement, origin=printed.origin
    )
    title = None if setting.fresh else options.title  # a sheet prints only a fresh problem's name
    words = (title, options.statement, problem.teaches, problem.credit)
    halves = (
        first_half(problem.data.data, options),
        half_code(problem.data.data.decode(), stated_options(options), setting.entries(), words),
    )
    setting = replace(setting, code="-".join(halves))
    problem = replace(problem, name=setting.problem, options=options, setting=setting)
    hierarchy = replace(printed.hierarchy, problem=problem)
    return replace(exercise, printed=replace(printed, hierarchy=hierarchy))


def _clustered(problems: Sequence[Problem]) -> list[Hierarchy]:
    """Each group of `--by` is a problem. What is too large is refused before it is clustered."""
    groups = [(problem, dataset) for problem in problems for dataset in datasets(problem)]
    if len(groups) > MOST_PROBLEMS:
        raise InputError("worksheet.error.too-many", count=len(groups), most=MOST_PROBLEMS)
    for problem, dataset in groups:
        refuse_unfit(problem, dataset)
    return [cluster(problem, dataset) for problem, dataset in groups]


def _fresh_handout(
    options: Options, shapes: Sequence[Options], progress: Progress | None
) -> Handout:
    if options.seed is None:
        options = options.with_values({"seed": new_seed()})
    # Questions that would give each other away get separate data.
    slots = [
        generation.settled(_asking(shape, kinds).with_values({"seed": options.seed}))
        for shape in shapes
        for kinds in compatible_groups(kinds_for(shape))
    ]
    streams = [fresh_exercises(slot, stream) for stream, slot in enumerate(slots)]
    papers, count = [], options.variants or 1
    for number in range(1, count + 1):
        papers.append(Paper(number if options.variants else None, list(map(next, streams))))
        if progress:
            progress(number, count)
    return named(Handout("", options, papers, fresh=True), generation.name_for(options))


def _asking(shape: Options, kinds: Sequence[str]) -> Options:
    return shape.with_values({"questions": kinds}) if shape.questions else shape
