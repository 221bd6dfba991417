"""From a path, an upload or pasted text to text, or to a workbook's bytes."""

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


def load(source: Source, most: int = MOST_BYTES) -> str | bytes:
    """The text, or the bytes of a workbook. A `str` is the text itself, never a file's name."""
    if isinstance(source, str):
        _check_size(len(source), most)
        return visible(only_text(source))
    data = load_bytes(source, most)
    return data if is_workbook(data) else visible(only_text(_decoded(data)))


def load_bytes(
    source: bytes | bytearray | memoryview | os.PathLike[str], most: int = MOST_BYTES
) -> bytes:
    if isinstance(source, os.PathLike):
        try:
            with read_path(source).open("rb") as file:
                _check_size(os.fstat(file.fileno()).st_size, most)
                source = file.read(most + 1)
        except OSError as error:
            raise OddsError(
                f"{source!s} cannot be read: {error.strerror}. Check the path."
            ) from error
    _check_size(len(source), most)
    return bytes(source)


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(
            f"The input is over the limit of {most:,} bytes. Keep only the table itself."
        )


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def only_text(text: str) -> str:
    if "\0" in text:
        raise OddsError("The file is not text or an xlsx workbook. Save it as CSV or xlsx.")
    return text


def visible(text: str) -> str:
    """Without byte order marks, direction marks and a terminal's colour codes."""
    return re.sub(r"[\ufeff\u200b\u200e\u200f\x1a]|\x1b\[[0-9;]*[A-Za-z]", "", text)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 with its byte order, if the data is in one of them."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if data.startswith("\ufeff".encode(encoding)):
            return encoding
    if data.count(0) > len(data) // 3:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return None


def _decoded(data: bytes) -> str:
    wide = wide_encoding(data)
    for encoding in [wide] if wide else ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise OddsError("The file is not text in a known encoding. Save it as UTF-8 CSV or as xlsx.")
