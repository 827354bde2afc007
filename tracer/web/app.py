"""The routes, and who may use them."""

from collections.abc import Callable

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from tracer.errors import InputError
from tracer.render.page import page
from tracer.web import handout, limits, marking, practise, solve
from tracer.web.controls import JOBS, TABLES
from tracer.web.form import Form
from tracer.web.replies import Reply, refusal
from tracer.web.shelf import shelf
from tracer.wording import FALLBACK, LANGUAGES, say

ACTIONS: dict[tuple[str, str], Callable[[Form], Reply]] = {
    ("solve", "read"): solve.read,
    ("solve", "solution"): solve.solution,
    ("solve", "save"): solve.save,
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
    ("handout", "mark"): marking.mark,
    ("handout", "marked"): marking.marked,
    ("handout", "save-marked"): marking.save,
}
HEADERS = {
    # Our pages are single files, so their styles and scripts are inline.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; font-src data:; img-src data:; connect-src 'self'; "
    "frame-src blob:; form-action 'none'; base-uri 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(fallback: str = FALLBACK) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config.update(
        DEBUG=False,  # whatever FLASK_DEBUG says
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],  # so that no site can point its own name here
        MAX_CONTENT_LENGTH=limits.MOST_REQUEST_BYTES,
    )

    def language() -> str:
        asked = [request.args.get("lang", ""), *request.accept_languages.values()]
        codes = (name.split("-")[0].lower() for name in asked)
        return next((code for code in codes if code in LANGUAGES), fallback)

    @app.before_request
    def refuse_other_sites() -> None:
        if request.origin not in (None, f"http://{request.host}"):
            abort(403)

    @app.get("/")
    def workbench() -> str:
        names = {lang: say(lang, "common.language") for lang in LANGUAGES}
        context = {"jobs": JOBS, "shelf": shelf(), "limits": limits, "languages": names}
        return page("web/workbench.html", language(), **context, tables=TABLES)

    @app.post("/<job>/<action>")
    def act(job: str, action: str) -> tuple[Reply, int]:
        if (job, action) not in ACTIONS:
            abort(404)
        try:
            form = Form.from_json(JOBS[job], language(), request.get_json())
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            abort(400)
        try:
            with limits.applied():
                return ACTIONS[job, action](form), 200
        except InputError as error:
            return refusal(error, form), 422

    @app.errorhandler(HTTPException)
    def failure(error: HTTPException) -> tuple[Reply, int]:
        status = error.code or 500
        key = {413: "web.error.too-large", 500: "web.error.fault"}.get(status, "web.error.refused")
        return {"failure": say(language(), key, most=limits.MOST_MEGABYTES)}, status

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app
