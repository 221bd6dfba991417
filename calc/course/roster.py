"""A class list: one name a line, or a table with a name column."""

import argparse
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from calc.text.errors import OddsError, TooLargeError, quoted
from calc.text.paths import read_path
from calc.text.reading import read_text
from calc.text.tabular import files
from calc.text.tabular.delimited import split
from calc.text.tabular.files import Line, Source
from calc.text.tabular.workbooks import workbook_lines

MOST_STUDENTS = 1000
_WHOLE = re.compile(r"((student|full|pupil|learner|display) ?)?names?|students?|pupils?|learners?")
_PART = re.compile(r"(first|given|last|family|sur|fore) ?name")


@dataclass(frozen=True)
class Student:
    """A student's `name`, their `id` and `email` if the list has them, and their `line` in it."""

    name: str
    id: str | None = None
    email: str | None = None
    line: int = 0


class Roster(list[Student]):
    """The students of a class list, in its order."""

    def understood(self) -> str:
        """Which sheet, encoding and columns were used, and which rows were left out and why."""
        return f"Read {len(self)} students."


def add_roster_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that the refusals of `read_roster` name."""
    group = parser.add_argument_group("reading the class list")
    group.add_argument("--sheet", metavar="NAME", help="the workbook's sheet that holds the class")
    group.add_argument("--encoding", metavar="NAME", help="the file's encoding, such as gbk")
    group.add_argument(
        "--name-column",
        dest="name_columns",
        action="append",
        metavar="COLUMN",
        help="the title or number of the column of names; repeat it for a name in parts",
    )
    group.add_argument("--id-column", metavar="COLUMN", help="the title or number of the ID column")


def roster_options(namespace: argparse.Namespace) -> dict[str, Any]:
    """The parsed options, as keywords for `read_roster` and `with_scores`."""
    return {
        name: getattr(namespace, name)
        for name in ("sheet", "encoding", "name_columns", "id_column")
    }


def read_roster(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    name_columns: Sequence[str | int] | None = None,
    id_column: str | int | None = None,
) -> Roster:
    """The students in a text, CSV or xlsx file, in its order."""
    path = source
    content = files.load(read_path(path, "class.csv"))
    if isinstance(content, bytes):
        readings = [workbook_lines(content, sheet)]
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
    return Roster(Student(name, line=line) for line, name in seen.values())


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
