"""A link to a problem and its options. All of it is in the fragment, which no server is sent.

    #JOB/link/VERSION/PAYLOAD

The payload is the URL-safe base64 of the zlib of JSON, in the shape that `Form.from_json` takes.
"""

import json
import zlib
from base64 import b64encode, urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from tracer.errors import InputError
from tracer.export.problem_file import problem_file, toml_entries
from tracer.options import declared
from tracer.reading.grid import is_workbook
from tracer.reading.problem import Content, is_problem_file, keys_in
from tracer.workbench import limits
from tracer.workbench.bundled import paths
from tracer.workbench.form import FieldError, Form
from tracer.workbench.replies import Reply, parts

VERSION = 1
MOST_CHARACTERS = 30_000


def make(form: Form) -> Reply:
    try:
        limits.admitted(form.problem())  # a link to an error is of no use to a class
        packed = zlib.compress(json.dumps(_shared(form), ensure_ascii=False).encode(), 9)
        payload = urlsafe_b64encode(packed).decode().rstrip("=")
        if len(payload) > MOST_CHARACTERS:
            raise InputError("site.link.too-long")
    except InputError as error:
        raise FieldError("link", error) from None
    fragment = f"#{form.offered.name}/link/{VERSION}/{payload}"
    return parts(form, "link", fragment=fragment, is_bundled=form.text("source") == "bundled")


def follow(form: Form) -> Reply:
    """What the form is to hold. It is then read like anything that was typed there."""
    version, _, payload = form.text("link").partition("/")
    if version.isascii() and version.isdecimal() and version != str(VERSION):
        raise InputError("site.link.version")
    try:
        linked = Form.from_json(form.offered, form.lang, _unpacked(payload))
        if version != str(VERSION) or linked.text("source") not in ("bundled", "paste", "file"):
            raise ValueError
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, zlib.error):
        raise InputError("site.link.broken") from None
    if linked.text("source") == "bundled" and linked.text("bundled") not in paths():
        raise InputError("site.link.unknown", name=linked.text("bundled")[:40])
    return {"linked": _shared(linked)}


def _shared(form: Form) -> dict[str, Any]:
    """The problem and its options: never an answer, nor what the other tabs hold."""
    names = {*form.offered.controls, "source", form.text("source")}
    fields = {name: texts for name, texts in form.fields.items() if name in names}
    files = form.files.get("file", [])[:1] if "file" in names else []
    if form.is_fresh:  # by its numbers, since another release may draw others from the seed
        problem = form.problem()
        files = [Content(f"{problem.name}.toml", problem_file(problem).encode())]
        drawn_by = {option.name for option in declared("generate", "seed")}
        fields = {name: fields[name] for name in fields.keys() - drawn_by} | {"source": ["file"]}
    if "paste" in fields:
        pasted = Content("", form.text("paste").encode())
        fields["paste"] = [_without_notes(pasted).decode()]
    sent = [{"name": f.name, "data": b64encode(_without_notes(f)).decode()} for f in files]
    return {"fields": dict(sorted(fields.items())), "files": {"file": sent}}


def _without_notes(content: Content) -> bytes:
    """A problem file's comments, and what it teaches, may give its answer away."""
    if is_workbook(content):
        raise InputError("site.link.workbook")
    if not is_problem_file(content):
        return content.data
    return toml_entries({k: v for k, v in keys_in(content).items() if k != "teaches"}).encode()


def _unpacked(payload: str) -> Any:
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(urlsafe_b64decode(payload + "=="), limits.MOST_MEGABYTES * 2**20)
    if len(payload) > MOST_CHARACTERS or not unpacker.eof:  # cut short, or holding too much
        raise ValueError
    return json.loads(text)
