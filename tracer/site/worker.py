"""The workbench in a browser's worker, as `templates/scripts/site/worker.js` calls it."""

import json
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress

from tracer.browser import Browser, Unfinished
from tracer.pages.page import keep_compiled_in
from tracer.progress import Progress
from tracer.resources import TEMPLATES
from tracer.wording import say
from tracer.workbench.actions import Request, respond
from tracer.workbench.replies import Reply

COMPILED = TEMPLATES / "compiled"
MOST_RUNS = 3  # one asks for the pictures, one for pandoc, and the last has both

# Does an errand, given the name of a function of worker.js and its arguments. None if it fails.
Errand = Callable[..., Awaitable[memoryview | None]]


async def answer(request: str, progress: Progress, do: Errand) -> str:
    """From a request to its reply, both as JSON."""
    keep_compiled_in(COMPILED)
    asked = Request(*json.loads(request))
    try:
        return json.dumps(await _reply(asked, progress, do))
    except Exception:
        traceback.print_exc()
        return json.dumps({"failure": say(asked.lang, "site.error.fault")})


async def _reply(request: Request, progress: Progress, do: Errand) -> Reply:
    browser = Browser()
    for _ in range(MOST_RUNS):
        with browser.in_use(), suppress(Unfinished):
            reply = respond(request, progress).reply
        if not browser.errands:
            return reply
        for wanted, errand in browser.errands.items():
            if not (result := await do(*errand)):
                return {"failure": say(request.lang, f"site.error.{errand[0]}")}
            browser.results[wanted] = bytes(result)
        browser.errands.clear()
    raise RuntimeError("Each run asked for something else")
