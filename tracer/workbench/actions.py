"""All that the workbench does, as one function from a request to a response."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from tracer.errors import InputError, Place
from tracer.pages.page import page
from tracer.progress import Progress
from tracer.reading.problem import Content, load
from tracer.wording import LANGUAGES, say
from tracer.workbench import classes, handout, limits, links, practise, solve, tutor
from tracer.workbench.bundled import Course, course
from tracer.workbench.controls import FORMS
from tracer.workbench.form import Form
from tracer.workbench.layout import LayoutView
from tracer.workbench.refusals import refusal
from tracer.workbench.replies import Reply, parts
from tracer.workbench.screen import narrowed, screen
from tracer.workbench.voice import speaking_of

ACTIONS: dict[tuple[str, str], Callable[[Form], Reply]] = {
    ("solve", "read"): solve.read,
    ("solve", "solution"): solve.solution,
    ("practise", "read"): practise.read,
    ("practise", "paste"): practise.paste,
    ("practise", "check"): practise.check,
    ("practise", "hint"): practise.hint,
    ("practise", "diagnosis"): practise.diagnosis,
    ("practise", "solution"): practise.solution,
    ("handout", "read"): handout.read,
    ("handout", "sheets"): handout.sheets,
    ("handout", "keys"): handout.keys,
    ("handout", "save"): handout.save,
    ("handout", "mark"): classes.mark,
    ("handout", "marked"): classes.marked,
    ("handout", "save-marked"): classes.save,
    **{(job, "link"): links.make for job in ("solve", "practise")},
    **{(job, "follow"): links.follow for job in ("solve", "practise")},
    **tutor.ACTIONS,
}

# Our pages are single files, so their styles and scripts are inline.
CONTENT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:; "
    "img-src data:; connect-src 'self'; frame-src blob:; form-action 'none'; base-uri 'none'"
)
_FAILURES = {413: "workbench.error.too-large", 500: "workbench.error.fault"}


class Request(NamedTuple):
    form: str
    action: str
    lang: str
    body: Any  # as `Form.from_json` describes it


class Response(NamedTuple):
    reply: Reply
    status: int = 200  # as in HTTP


def respond(request: Request, progress: Progress | None = None) -> Response:
    if (action := ACTIONS.get((request.form, request.action))) is None:
        return failure(404, request.lang)
    try:
        form = Form.from_json(FORMS[request.form], request.lang, request.body, progress)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return failure(400, request.lang)
    with limits.applied(), speaking_of((form := narrowed(form)).offered):
        try:
            reply, place = action(form), None
        except InputError as error:
            reply, place = refusal(error, form), error.place
        if request.action == "read" or place:
            _add_layout(reply, form, place)
        return Response(reply | {"controls": screen(form)}, 422 if "error" in reply else 200)


def failure(status: int, lang: str) -> Response:
    """For a request that could not be acted on at all."""
    key = _FAILURES.get(status, "workbench.error.refused")
    return Response({"failure": say(lang, key, most=limits.MOST_MEGABYTES)}, status)


def first_page(lang: str, own_course: Course | None = None, release: Any = None) -> str:
    """With a `release`, the page of a static site that has those files."""
    blank = {name: screen(narrowed(Form(own, lang, {}, {}))) for name, own in FORMS.items()}
    return page(
        "site/page.html" if release else "workbench/workbench.html",
        lang,
        forms=FORMS,
        blank=blank,
        course=own_course or course(),
        limits=limits,
        languages=language_names(),
        release=release,
        policy=CONTENT_POLICY,
    )


def language_names() -> dict[str, str]:
    return {own: say(own, "common.language") for own in LANGUAGES}


def _add_layout(reply: Reply, form: Form, place: Place | None) -> None:
    """The grid of the user's own data, and where the error is in what was pasted."""
    shown = reply.setdefault("parts", {})
    shown["layout"] = ""
    with suppress(InputError):  # there is no grid to show
        sources = form.sources()
        if len(sources) != 1 or not isinstance(sources[0], Content):
            return
        problem = load(sources[0], form.reading_values())
        if isinstance(problem.data, Content):
            view = LayoutView(problem, place)
            shown |= parts(form, "layout", view=view)["parts"]
            if place and form.text("source") == "paste":
                reply["error"]["span"] = view.span(form.text("paste"))
