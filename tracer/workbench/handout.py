"""Make a handout: what it will hold, its sheets and keys, and all of them as one ZIP."""

from dataclasses import replace

from tracer.formats.bundles import handout_bundle
from tracer.formats.results import key_forms, sheet_forms
from tracer.handouts.handout import Handout, make_handout
from tracer.options import Options
from tracer.pipeline.kmeans import load_kmeans, study_kmeans
from tracer.reading.archives import unpacked
from tracer.reading.grid import IN_MEMORY
from tracer.reading.problem import Problem
from tracer.workbench import limits
from tracer.workbench.form import Form
from tracer.workbench.replies import Reply, parts, presented, zipped


def read(form: Form) -> Reply:
    if not form.has_source:
        return {"parts": {"handout": ""}}
    handout, reply = _handout(form, first_only=True)
    count = Options().with_values(form.values()).variants or len(handout.papers)
    return reply | parts(form, "handout", handout=handout, count=count)


def sheets(form: Form) -> Reply:
    handout, reply = _handout(form)
    return reply | presented(form, f"{handout.name}.sheet", sheet_forms(handout))


def keys(form: Form) -> Reply:
    handout, reply = _handout(form)
    return reply | presented(form, f"{handout.name}.key", key_forms(handout))


def save(form: Form) -> Reply:
    handout, reply = _handout(form)
    bundle = handout_bundle(handout, handout.name, [form.lang])
    return reply | zipped(handout.name, bundle.files(form.lang))


def _handout(form: Form, first_only: bool = False) -> tuple[Handout, Reply]:
    """The handout, and a reply that puts its seed in the form, so that sheets and keys agree."""
    values, sources = form.values(), unpacked(form.sources())
    if sources and "variants" not in values:
        values.pop("seed", None)  # the form keeps that of the last fresh problem
    options = Options().with_values(values)
    limits.check_sources(len(sources))
    problems = [load_kmeans(source, values) for source in sources]
    limits.check_handout(options.variants or 1, list(map(_size, problems)) or [options.size])
    if len(problems) == 1 and "start" not in values:
        values |= _first_start(problems[0])
    if form.text("source") == "paste":  # whose name in messages depends on the language
        sources = [replace(source, name=IN_MEMORY) for source in sources]
    if first_only and options.variants:
        values["variants"] = 1
    handout = make_handout(sources, values, form.progress)
    return handout, {"values": {"seed": str(handout.options.seed)}} if handout.fresh else {}


def _first_start(problem: Problem) -> dict[str, list[str]]:
    """A k-means question is worked from one start, and a problem may compare several."""
    if not problem.options.start or problem.options.restarts:
        return {}
    first, *others = study_kmeans(problem)[0].runs
    labels = [first.data.labels[row] for row in first.start.objects]
    return {"start": labels} if others and labels else {}


def _size(problem: Problem) -> int:
    asked = problem.options.size if "size" in problem.options.given else 0  # for variants
    return max(len(limits.hand_sized(problem).labels), asked)
