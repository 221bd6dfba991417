"""From a path, an upload or pasted text to lines of cells."""

import codecs
import csv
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
    return not numbers or bool(re.search(r"\.[a-zA-Z]{2,4}$|/", text)) or os.path.exists(text)  # noqa: PTH110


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


def delimiters(text: str) -> list[str]:
    """What could separate the cells, likeliest first. Only commas and spaces can be mistaken."""
    if hint := re.match(r"\"?sep=(.)", text):
        return [hint[1]]
    lines = [line.strip() for line in text.splitlines()]
    numeric = [line for line in lines if re.match(r"""[\W_xX]*\d""", line)] or lines
    for mark in "|;\t":
        if 2 * sum(mark in line for line in numeric) >= len(numeric):
            return [mark]
    return [",", " "] if any("," in line for line in numeric) else [" ", "\t", ";", ","]


def split(text: str, delimiter: str) -> list[Line]:
    lines = re.split(r"\r\n|\r|\n", text)
    if delimiter == " ":
        return _split_at_spaces(lines)
    if delimiter == "|":
        lines = ["" if re.fullmatch(r"[\s|:+=-]*", line) else line for line in lines]
        lines = [re.sub(r"^\s*\||[*`]", "", line) for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    found, start = [], 1
    try:
        for cells in reader:
            if any(re.search(r"\n\W*\d", cell) for cell in cells):
                raise csv.Error("a quotation mark is not closed")
            found.append(Line(start, [cell.strip() for cell in cells]))
            start = reader.line_num + 1
    except csv.Error as error:
        raise OddsError(f"Line {start} cannot be split into cells: {error}. Correct it.") from error
    return found


def _split_at_spaces(lines: list[str]) -> list[Line]:
    """Columns set two or more spaces apart may have single spaces inside their cells."""
    aligned = sum(bool(re.search(r"\d\S* {2,}\S", line)) for line in lines) > len(lines) // 3
    word = r"\d+ (?:mines?|bombs?|picks?|gems?|diamonds?)\b|[^ \t]+(?: [x×X%](?= |$))?"
    if aligned and not any(re.search(r"[.,]\d+\S? \d+[.,]", line) for line in lines):
        word = r"[^ \t]+(?: [^ \t]+)*"
    spans = [list(re.finditer(word, line, re.IGNORECASE)) for line in lines]
    fullest = max(spans, key=lambda row: sum(is_number(cell[0]) for cell in row))
    for number, row in enumerate(spans, start=1):
        short = aligned and 1 < len(row) < len(fullest) and is_number(row[0][0])
        if short and row[-1].start() >= fullest[len(row)].start():
            raise OddsError(
                f"Line {number} seems to have an empty cell, and spaces cannot show which. "
                "Put - in each empty cell, or separate the cells with tabs."
            )
    return [Line(n, [cell[0].strip('"') for cell in row]) for n, row in enumerate(spans, start=1)]
