"""The workbench over HTTP: two routes, and who may use them."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from tracer.wording import FALLBACK, LANGUAGES
from tracer.workbench import actions, limits
from tracer.workbench.actions import CONTENT_POLICY, Request, failure, first_page
from tracer.workbench.replies import Reply
from tracer.workbench.workers import Reports

HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(answer: Callable[[Request], Reports], fallback: str = FALLBACK) -> Flask:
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
        return first_page(language())

    @app.post("/<form>/<action>")
    def act(form: str, action: str) -> Response | tuple[Reply, int]:
        try:
            body = request.get_json()
        except RecursionError:
            abort(400)
        reports = answer(Request(form, action, language(), body))
        if isinstance(first := next(reports), actions.Response):
            return first
        return Response(_lines(reports), mimetype="application/x-ndjson")

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Reply, int]:
        return failure(error.code or 500, language())

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def _lines(reports: Reports) -> Iterator[str]:
    """Long work's progress, and then its reply. A write fails if the browser has hung up."""
    with closing(reports):
        for report in reports:
            line = report.reply if isinstance(report, actions.Response) else {"progress": report}
            yield json.dumps(line) + "\n"
