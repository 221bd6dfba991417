"""Delimited text with each field as it was written, so that a copy can differ in one column."""

import re
from typing import NamedTuple

from calc.text.errors import OddsError
from calc.text.tabular.files import Line, visible

_QUOTED = r'"(?:[^"]|"")*+"'
_LINE_END = re.compile(r"\r\n|\r|\n")


class Record(NamedTuple):
    """The `fields` of the row that begins on line `number`, and the line `end` after them."""

    number: int
    fields: list[str]
    end: str

    def line(self) -> Line:
        return Line(self.number, [_value(field) for field in self.fields])

    def check_closed(self) -> None:
        for field in self.fields:
            if visible(field).lstrip().startswith('"') and field.count('"') % 2:
                raise OddsError(
                    f"Line {self.number} has a quotation mark that is not closed. Correct it."
                )


def records(text: str, delimiter: str) -> list[Record]:
    """Joined again, the records are the text. With no delimiter, each line is one field."""
    plain = rf"[^{re.escape(delimiter)}\r\n]"
    field = re.compile(rf"[\ufeff ]*{_QUOTED} *(?!{plain})|{plain}*" if delimiter else f"{plain}*")
    token = re.compile(rf"({field.pattern})(\r\n|.|\Z)", re.DOTALL)
    found: list[Record] = []
    fields: list[str] = []
    number = 1
    for match in token.finditer(text):
        if match[0] or fields:
            fields.append(match[1])
        if fields and (not delimiter or match[2] != delimiter):
            found.append(Record(number, fields, match[2]))
            number += 1 + sum(len(_LINE_END.findall(written)) for written in fields)
            fields = []
    return found


def as_field(value: str, delimiter: str, always_quoted: bool = False) -> str:
    if always_quoted or any(mark in value for mark in (delimiter, '"', "\r", "\n")):
        return '"' + value.replace('"', '""') + '"'
    return value


def _value(field: str) -> str:
    text = visible(field).strip()
    return text[1:-1].replace('""', '"').strip() if re.fullmatch(_QUOTED, text) else text
