"""Coloured squares as a PNG inside an SVG, for pictures with too many marks to list."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence


def bitmap(rows: Sequence[bytes | bytearray], colours: Sequence[str]) -> str:
    """An SVG element, one unit to a square. Each byte is an index into `colours`, as "#rrggbb"."""
    width, height = len(rows[0]), len(rows)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex("".join(colour[1:] for colour in colours)),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows), 9),
        b"IEND",
    ]
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    return (
        f'<image width="{width}" height="{height}" style="image-rendering:pixelated" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
    )
