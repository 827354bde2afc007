"""What a Word document has besides its text: styles, fonts, language, paper and page numbers."""

import io
import re
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from markupsafe import escape

from tracer.resources import TEMPLATES
from tracer.wording import lookup

INK, SOFT, ACCENT, TINT = "1D2329", "56606B", "17548F", "EEF4FA"
_VARIANT = (  # the latest paragraph in that style, after the page's number
    '<w:r><w:t xml:space="preserve">\u3000</w:t></w:r>'
    '<w:fldSimple w:instr="STYLEREF Variant"><w:r><w:t/></w:r></w:fldSimple></w:p>'
).encode()


def twips(millimetres: float) -> int:
    return round(millimetres * 1440 / 25.4)


def reference(lang: str) -> bytes:
    """The document that pandoc takes its styles from. It has its own for the parts left out."""
    return _zipped(_reference_parts(lang))


def finished(docx: bytes, title: str, lang: str) -> bytes:
    """With equations at the left, its title, and no date: the same page gives the same bytes."""
    with ZipFile(io.BytesIO(docx)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    text, facts, settings = "word/document.xml", "docProps/core.xml", "word/settings.xml"
    parts[settings] = _reference_parts(lang)[settings]  # pandoc drops or reorders some
    parts[text] = parts[text].replace(b'<m:jc m:val="center"', b'<m:jc m:val="left"')
    # LibreOffice draws any accent but the combining overline as an acute.
    parts[text] = parts[text].replace('<m:chr m:val="‾"'.encode(), '<m:chr m:val="\u0305"'.encode())
    if b'<w:pStyle w:val="Variant"' in parts[text]:  # without one, Word would print an error
        parts["word/footer1.xml"] = parts["word/footer1.xml"].replace(b"</w:p>", _VARIANT)
    undated = re.sub(rb"<dcterms:(\w+) .*?</dcterms:\1>", b"", parts[facts])
    named = f"<dc:title>{escape(title)}</dc:title>".encode()
    parts[facts] = re.sub(rb"<dc:title ?/>|<dc:title></dc:title>", lambda _: named, undated)
    return _zipped(parts)


def _reference_parts(lang: str) -> dict[str, bytes]:
    folder, facts = TEMPLATES / "paper" / "reference", lookup(lang, "formats.word")
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8").format(**facts).encode()
        for path in sorted(folder.rglob("*.xml*"))
    }


def _zipped(parts: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in parts.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return file.getvalue()
