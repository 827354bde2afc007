"""Where results go. Files are written whole or not at all, and never over an input."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from tracer.cli.terminal import Terminal
from tracer.errors import InputError, Place
from tracer.options import Options
from tracer.render.document import json_text
from tracer.wording import Message

STANDARD_OUTPUT = Path("-")
Documents = Mapping[Path, str | bytes]


def formatted(
    name: str,
    options: Options,
    page: Callable[[str], str],
    json: Callable[[], Any],
    csv: Callable[[], str] | None = None,
) -> Documents:
    """A result in the `--format` that was asked for. The other forms are never made."""
    if options.format == "json":
        return text_document(name, json_text(json()), options)
    if options.format == "csv" and csv:
        return text_document(name, csv(), options)
    return page_documents(name, page, options)


def page_documents(
    name: str, page: Callable[[str], str], options: Options, part: str = ""
) -> dict[Path, str | bytes]:
    """The page in each language, as HTML or PDF, by where it goes: `NAME.PART.LANG.html`."""
    languages = options.page_languages
    if options.output == "-":
        if len(options.lang) > 1:
            raise InputError("cli.error.one-language", Place("-o -"))
        languages = languages[:1]
    documents: dict[Path, str | bytes] = {}
    for lang in languages:
        named = options.output and not _is_folder(options.output) and len(languages) == 1
        path = destination(name, options, options.format, part, "" if named else lang)
        documents[path] = _printed(page(lang)) if options.format == "pdf" else page(lang)
    return documents


def destination(name: str, options: Options, suffix: str, *parts: str) -> Path:
    """`NAME.PARTS.SUFFIX`, here or in the folder that `-o` names; or the file that it names."""
    output, middle = options.output, [part for part in parts if part]
    if output == "-":
        return STANDARD_OUTPUT
    if output is None or _is_folder(output):
        return Path(output or "", ".".join([name, *middle, suffix]))
    path = Path(output)
    if not middle:
        return path
    return path.with_name(".".join([path.stem, *middle]) + (path.suffix or f".{suffix}"))


def text_document(name: str, text: str, options: Options, suffix: str = "") -> Documents:
    """JSON, CSV or a problem file, which go to standard output unless `-o` is given."""
    path = destination(name, options, suffix or options.format)
    return {path if options.output else STANDARD_OUTPUT: text}


def deliver(documents: Documents, inputs: Iterable[Path], terminal: Terminal) -> None:
    """Write the documents, and say where they are."""
    files = {path: _encoded(text) for path, text in documents.items() if path != STANDARD_OUTPUT}
    _write(files, list(inputs))
    if STANDARD_OUTPUT in documents:
        sys.stdout.flush()
        sys.stdout.buffer.write(_encoded(documents[STANDARD_OUTPUT]))
        sys.stdout.buffer.flush()
    if files:
        terminal.aside(Message("cli.wrote", files=[str(path) for path in files]))


def _write(files: Mapping[Path, bytes], inputs: list[Path]) -> None:
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if path.exists() and any(i.exists() and path.samefile(i) for i in inputs):
                raise InputError("cli.error.over-input", Place(str(path)))
            if path.exists() and not path.is_file():  # /dev/null or a pipe must stay what it is
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            staged[target] = target.with_name(f".tracer-{os.getpid()}-{len(staged)}.part")
            staged[target].write_bytes(data)
        for path, draft in staged.items():
            draft.replace(path)
    except OSError as error:
        raise InputError("cli.error.write", Place(str(path)), reason=error.strerror) from None
    finally:
        for draft in staged.values():
            draft.unlink(missing_ok=True)


def _is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def _encoded(document: str | bytes) -> bytes:
    return document if isinstance(document, bytes) else document.encode(errors="replace")


def _printed(html: str) -> bytes:
    from tracer.render.pdf import to_pdf

    return to_pdf(html)
