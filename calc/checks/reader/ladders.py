"""A ladder's rungs, read exactly or refused with the line and the remedy."""

import os
import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from calc.checks.reader import numbers, splitting
from calc.checks.reader.layouts import Found, Layout
from calc.text.errors import OddsError, quoted
from calc.text.paths import read_path
from calc.text.tabular import files
from calc.text.tabular.files import Line, Source
from calc.text.tabular.workbooks import workbook_lines

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}


class Printed(NamedTuple):
    mines: int
    picks: int
    value: Fraction
    unit: Fraction
    line: int


class Options(NamedTuple):
    mines: int | None = None
    rows: str | None = None
    decimal: str | None = None
    delimiter: str | None = None
    column: str | None = None
    sheet: str | None = None


class Reading(NamedTuple):
    rungs: list[Printed]
    skipped: list[Line]


def read_ladder(source: Source, options: Options) -> Reading:
    if not isinstance(source, str | bytes | bytearray | memoryview | os.PathLike):
        raise OddsError(f"{quoted(source)} is not a ladder. Pass a path, or the table as text.")
    is_named = isinstance(source, str) and _is_path(source)
    content = files.load(read_path(source, "ladder.csv") if is_named else source)
    if isinstance(content, bytes):
        layout = Layout(options.mines, options.rows, options.column)
        lines = workbook_lines(content, options.sheet, numbers.is_number)
        return _read(lines, layout, options, None)
    readings, refusals = [], []
    for delimiter in [options.delimiter] if options.delimiter else splitting.delimiters(content):
        layout = Layout(options.mines, options.rows, options.column)
        try:
            readings.append(_read(splitting.split(content, delimiter), layout, options, delimiter))
        except OddsError as refusal:
            if layout.has_header:  # A header shows the delimiter, even over faulty lines.
                raise
            refusals.append(refusal)
        if layout.has_header:
            return readings[-1]
    if not readings:
        raise refusals[0]
    if any(reading.rungs != readings[0].rungs for reading in readings):
        raise OddsError(
            f"Line {readings[0].rungs[0].line}: a comma here could separate cells or be part of a "
            'number. Set the delimiter option to "comma" or "space".'
        )
    return readings[0]


def _is_path(text: str) -> bool:
    if "\n" in text or "\r" in text or len(text) > 4000 or not text.strip():
        return False
    figures = sum(map(numbers.is_number, re.split(r"[\s,;|]+", text)))
    return not figures or bool(re.search(r"\.[a-zA-Z]{2,4}$|\w/", text)) or os.path.exists(text)  # noqa: PTH110


def _read(lines: list[Line], layout: Layout, options: Options, delimiter: str | None) -> Reading:
    layout.read(lines)
    for found in layout.found:
        if not numbers.is_number(found.text):
            raise OddsError(
                f"Line {found.line}: {quoted(found.text)} is not a multiplier. "
                "Write a number such as 1.25, 1,25x or 125%."
            )
    mark = options.decimal or _decimal_mark(layout.found, delimiter)
    rungs: dict[tuple[int, int], Printed] = {}
    skipped = layout.skipped
    for found in layout.found:
        rung = Printed(found.mines, found.picks, *_value(found, mark, options), found.line)
        if options.mines not in (None, rung.mines):
            raise OddsError(
                f"Line {rung.line} is for {rung.mines} mines, not {options.mines}. "
                "Leave the mines option out: this table has its own counts."
            )
        if rung.picks == 0 or rung.value == 0:  # Nothing can be banked there.
            skipped.append(Line(rung.line, [found.text]))
        elif (first := rungs.setdefault(rung[:2], rung)).value != rung.value:
            raise OddsError(
                f"Line {rung.line} gives {rung.mines} mines and {rung.picks} picks a different "
                f"multiplier from line {first.line}. Remove one of them."
            )
    if not rungs:
        raise OddsError("Every multiplier is 0 or is for 0 picks. Give the rungs that pay.")
    if delimiter in (",", " "):
        _check_split_numbers(layout.found)
    return Reading(sorted(rungs.values()), sorted(skipped))


def _decimal_mark(found: list[Found], delimiter: str | None) -> str | None:
    if mark := numbers.file_mark(rung.text for rung in found):
        return mark
    for rung in filter(lambda rung: numbers.is_ambiguous(rung.text), found):
        written = "." if "." in rung.text else ","
        # One pick never pays thousands, and a file split by commas has decimal points.
        if (rung.picks == 1 and "%" not in rung.text) or (delimiter, written) == (",", "."):
            return written
    return None


def _value(found: Found, mark: str | None, options: Options) -> tuple[Fraction, Fraction]:
    possible = numbers.marks(found.text)
    if mark in possible:
        return numbers.value_of(found.text, mark)
    if options.decimal or numbers.is_ambiguous(found.text):
        problem = (
            f"has no decimal mark {mark!r}" if mark else "could have a decimal or a thousands mark"
        )
        raise OddsError(
            f"Line {found.line}: {quoted(found.text)} {problem}. "
            'Set the decimal option to "." or ",", whichever the file uses.'
        )
    return numbers.value_of(found.text, min(possible))


def _check_split_numbers(found: list[Found]) -> None:
    """An unquoted 2,277.00 arrives as a fall to 2, and then 277.00."""
    for (before, head), (_, tail) in pairwise(pairwise(found)):
        if (
            head.line == tail.line
            and re.fullmatch(r"\d{1,3}", head.text)
            and re.fullmatch(r"\d{3}([.,]\d+)?\D?", tail.text)
            and before.line == head.line
            and numbers.value_of(before.text, min(numbers.marks(before.text)))[0] > int(head.text)
        ):
            raise OddsError(
                f"Line {head.line}: {head.text} and {tail.text} look like one number cut in two. "
                "Put it in quotation marks, or separate the cells with semicolons."
            )
