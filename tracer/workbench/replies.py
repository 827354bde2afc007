"""What the page is told to do. A reply is JSON with any of these keys:

parts     HTML for the elements with these `data-part` names
values    text for the controls with these names
marks     a class for the controls with these names
controls  those to show, as `screen.screen` gives them
page      a whole page to read or print, and the downloads that it comes in
file      a download
linked    the fields and files that a link holds
error     HTML to stand beside a field, as `refusals.refusal` gives it
failure   a sentence, where the request could not be acted on at all
"""

import io
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from tracer.browser import in_browser
from tracer.formats import FORMATS, Forms
from tracer.pages.page import page
from tracer.wording import say
from tracer.workbench.form import Form

Reply = dict[str, Any]


def parts(form: Form, *names: str, **context: Any) -> Reply:
    """Render `templates/workbench/parts/NAME.html` for each name."""
    return {"parts": {n: page(f"workbench/parts/{n}.html", form.lang, **context) for n in names}}


def shown(form: Form, name: str, html: str) -> Reply:
    """A page that comes only as itself."""
    downloads = [("html", say(form.lang, "workbench.format.html"))]
    return {"page": {"name": f"{name}.{form.lang}.html", "html": html, "downloads": downloads}}


def presented(form: Form, name: str, forms: Forms, tables: Sequence[str] = ()) -> Reply:
    """A result's page or, if the form asks for one of its downloads, that.

    A download is the name of a format or, where a result has several `tables`, `FORMAT TABLE`.
    """
    format, table = form.download
    if not format:
        reply = shown(form, name, forms.page(form.lang))
        reply["page"]["downloads"] = list(_downloads(forms, tables, form.lang).items())
        return reply
    lang = form.lang if forms.format(format).by_language else ""
    stem = ".".join(filter(None, (name, table, lang)))
    files = forms.files(format, stem, form.lang)
    return zipped(stem, files) if len(files) > 1 else download(*files.popitem())


def download(name: str, content: str | bytes) -> Reply:
    data = content.encode() if isinstance(content, str) else content
    return {"file": {"name": name, "data": b64encode(data).decode()}}


def zipped(name: str, files: Mapping[str, str | bytes]) -> Reply:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, text in files.items():
            archive.writestr(f"{name}/{path}", text)
    return download(f"{name}.zip", buffer.getvalue())


def _downloads(forms: Forms, tables: Sequence[str], lang: str) -> dict[str, str]:
    """The documents first, and the files of numbers after them."""
    labels = {}
    for name in sorted(forms.offered(), key=lambda name: not FORMATS[name].by_language):
        format, label = FORMATS[name], say(lang, f"workbench.format.{name}")
        if tables and format.source in ("csv", "xlsx"):
            for table in tables:
                labels[f"{name} {table}"] = say(lang, f"workbench.table.{table}", format=label)
        elif not (format.is_for_editing and forms.is_slides):
            labels[name] = label
    if in_browser.get():  # which prints its own
        del labels["pdf"]
    return labels
