"""From a path, an upload or pasted text to text, or to a workbook's bytes."""

import codecs
import os
import re
from typing import NamedTuple

from calc.text.errors import OddsError, TooLargeError
from calc.text.paths import read_path

MOST_BYTES = 1_000_000

Source = str | bytes | bytearray | memoryview | os.PathLike[str]


class Line(NamedTuple):
    """The cells of one line of a file, whose `number` is counted from 1."""

    number: int
    cells: list[str]


def load(source: Source) -> str | bytes:
    """The text, or the bytes of a workbook. A `str` is the text itself, never a file's name."""
    if isinstance(source, os.PathLike):
        try:
            with read_path(source).open("rb") as file:
                source = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise OddsError(
                f"{source!s} cannot be read: {error.strerror}. Check the path."
            ) from error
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
