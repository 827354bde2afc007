"""A figure as PNG, drawn with the fonts of this machine: by resvg, or by the site's browser."""

import struct
import zlib

from tracer.browser import in_browser

_HEADER = 33  # bytes: the signature and the IHDR chunk


def to_png(svg: str, zoom: float) -> bytes:
    """On white. It states its resolution, so that a word processor inserts it at its own size."""
    if browser := in_browser.get():
        png = browser.png(svg, zoom)
    else:
        from resvg_py import svg_to_bytes

        png = svg_to_bytes(svg_string=svg, zoom=zoom, background="white")
    per_metre = round(zoom * 96 / 0.0254)
    resolution = chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    return png[:_HEADER] + resolution + png[_HEADER:]


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
