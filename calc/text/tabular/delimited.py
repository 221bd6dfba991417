"""From CSV, TSV or Markdown text to lines of cells."""

import csv
import re

from calc.text.errors import OddsError
from calc.text.tabular.files import Line


def text_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this numbers the lines as an editor does."""
    return re.split(r"\r\n|\r|\n", text)


def split(text: str, delimiter: str) -> list[Line]:
    """Every line's cells, stripped. A cell in quotation marks may hold the delimiter."""
    lines = text_lines(text)
    if delimiter == ",":  # A list as a program prints it.
        lines = [re.sub(r"^\s*\[(.*)\],?\s*$", r"\1", line) for line in lines]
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
