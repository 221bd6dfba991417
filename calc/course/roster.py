"""A class list: one name a line, or a table with a name column."""

import re
import unicodedata
from pathlib import Path

from calc.text.errors import OddsError, TooLargeError, quoted
from calc.text.paths import read_path
from calc.text.reading import read_text
from calc.text.tabular import files
from calc.text.tabular.delimited import split
from calc.text.tabular.files import Line
from calc.text.tabular.workbooks import workbook_lines

MOST_STUDENTS = 1000
_WHOLE = re.compile(r"((student|full|pupil|learner|display) ?)?names?|students?|pupils?|learners?")
_PART = re.compile(r"(first|given|last|family|sur|fore) ?name")


def read_roster(path: Path) -> list[str]:
    """The names in a text, CSV or xlsx file, in its order."""
    content = files.load(read_path(path, "class.csv"))
    if isinstance(content, bytes):
        readings = [workbook_lines(content, None)]
    else:
        readings = [split(content, mark) for mark in "\t;," if mark in content]
        readings.append(
            [Line(n, [t.strip().strip('"')]) for n, t in enumerate(content.splitlines(), 1)]
        )
    entries = next(filter(None, map(_under_header, readings)), None)
    if entries is None:
        entries = _plain(readings[-1])
    if len(entries) > MOST_STUDENTS:
        raise TooLargeError(f"The list has over {MOST_STUDENTS:,} names. Split it into classes.")
    seen: dict[str, tuple[int, str]] = {}
    for number, typed in entries:
        name = unicodedata.normalize(
            "NFC", " ".join(read_text(typed, f"The name on line {number}").split())
        )
        if (first := seen.setdefault(name.casefold(), (number, name)))[0] != number:
            raise OddsError(
                f"Line {number}: {quoted(name)} is also on line {first[0]}. "
                "Add an initial or a number to tell them apart."
            )
    if not seen:
        raise OddsError(f"{path} holds no name. Put one name on each line.")
    return [name for _, name in seen.values()]


def _name_columns(line: Line) -> list[int]:
    titles = [re.sub(r"[\W_]+", " ", cell).strip().lower() for cell in line.cells]
    whole = [i for i, title in enumerate(titles) if _WHOLE.fullmatch(title)]
    return whole[:1] or [i for i, title in enumerate(titles) if _PART.fullmatch(title)]


def _under_header(lines: list[Line]) -> list[tuple[int, str]] | None:
    for at, header in enumerate(lines[:10]):
        if columns := _name_columns(header):
            body = [
                line for line in lines[at + 1 :] if any(line.cells) and line.cells != header.cells
            ]
            if len(header.cells) == 1 and any(any(line.cells[1:]) for line in body):
                return None  # The mark that split these lines is part of the names.
            for line in body:
                if any(line.cells[len(header.cells) :]):
                    raise OddsError(
                        f"Line {line.number} has more cells than the header. "
                        "Put a name that holds a comma in quotation marks."
                    )
            return [
                (line.number, " ".join(cell for i, cell in enumerate(line.cells) if i in columns))
                for line in body
            ]
    return None


def _plain(lines: list[Line]) -> list[tuple[int, str]]:
    """A comma may be part of a name; anything more like a table needs a header."""
    entries = [(line.number, "\t".join(filter(None, line.cells)).strip(",; \t")) for line in lines]
    for number, text in entries:
        if re.search(r"[\t;]|,.*[,@]|^\d+,|,\s*\d", text):
            raise OddsError(
                f"Line {number} has several columns. Add a header that calls one of them name."
            )
    return [(n, text) for n, text in entries if text and not _name_columns(Line(n, [text]))]
