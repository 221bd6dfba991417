"""From a path, an upload or pasted text to text, or to a workbook's bytes."""

import codecs
import os
import re
from pathlib import Path
from typing import NamedTuple

from calc.checks.reader.numbers import is_number
from calc.text.errors import OddsError, TooLargeError, quoted

MOST_BYTES = 1_000_000

Source = str | bytes | bytearray | memoryview | os.PathLike[str]


class Line(NamedTuple):
    number: int
    cells: list[str]


def load(source: Source) -> str | bytes:
    """The text, or the bytes of a workbook."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        try:
            with Path(source).expanduser().open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise OddsError(f"{source!s} cannot be read: {cause}. Check the path.") from error
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise OddsError(f"{quoted(source)} is not a ladder. Pass a path, or the table as text.")
    if len(source) > MOST_BYTES:
        raise TooLargeError(
            f"The input is over the limit of {MOST_BYTES:,} bytes. Keep only the table itself."
        )
    if not isinstance(source, str) and bytes(source[:4]) == b"PK\x03\x04":
        return bytes(source)
    text = source if isinstance(source, str) else _decoded(bytes(source))
    if "\0" in text:
        raise OddsError("The file is not text or an xlsx workbook. Save it as CSV or xlsx.")
    return re.sub("[\ufeff\u200b\u200e\u200f\x1a]", "", text)


def _is_path(text: str) -> bool:
    if "\n" in text or "\r" in text or len(text) > 4000 or not text.strip():
        return False
    numbers = sum(map(is_number, re.split(r"[\s,;|]+", text)))
    return not numbers or bool(re.search(r"\.[a-zA-Z]{2,4}$|\w/", text)) or os.path.exists(text)  # noqa: PTH110


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.count(0) > len(data) // 3:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise OddsError("The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx.")
