"""A copy of the teacher's own gradebook export, with one homework's scores in a column."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Any

from calc.course.class_lists.columns import Layout, cell
from calc.course.class_lists.grid import SheetGrid, TextGrid
from calc.course.roster import Roster, Student, read_roster
from calc.present.sheets import to_csv
from calc.text.errors import OddsError, quoted
from calc.text.reading import read_text
from calc.text.tabular.files import Source
from calc.text.tabular.records import as_field

Cells = dict[int, str | int | None]  # The new column, by line number.

# Canvas, Moodle and Blackboard export a column that they know with more than its title.
_EXPORTED = r"(\w+: )?{}( \(\d+\)| \(Real\)| \[Total Pts: [^]]*\] ?\|\d+)"
_IGNORED_BY_CANVAS = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")


def with_scores(
    source: Source, title: str, out_of: int, scores: Mapping[Student, int | None], **options: Any
) -> tuple[bytes, list[Student]]:
    """The export with `scores` under `title`, and the students for whom it has no sure row.

    `options` are those of `read_roster`. A score of None is blank. A column that already has the
    title is filled in again. The copy is xlsx if the export is, and otherwise text in its form.
    """
    title = " ".join(read_text(title, "The column's title").split())
    if not title.isprintable():
        raise OddsError(f"The column's title cannot be {quoted(title)}. Write some plain text.")
    roster = read_roster(source, **options)
    layout, grid = roster.layout, roster.layout.grid
    if isinstance(grid, TextGrid):  # A CSV file cannot mark a cell as text, as a workbook can.
        title = next(csv.reader([to_csv([title], [])]))[0]
    column, written_title = _column(layout, title)
    lines = _lines(roster, list(scores))
    # What the course system holds already, such as an excused student, is not ours to blank.
    cells: Cells = {
        line: scores[student]
        for student, line in lines.items()
        if scores[student] is not None or written_title == title
    }
    if written_title != title:
        _check_nothing_replaced(layout, column, cells)
    students = {student.line for student in roster}
    for line in layout.body:
        if line.number not in students and {"Points Possible", "Points"} & {*line.cells}:
            cells[line.number] = out_of
    cells[layout.header.number if layout.header else 0] = written_title
    if isinstance(grid, SheetGrid):
        content = _workbook(layout, grid, column, cells)
    else:
        content = _text(layout, grid, column, cells)
    return content, [student for student in scores if student not in lines]


def _column(layout: Layout, title: str) -> tuple[int, str]:
    """The index and the title of the column to fill."""
    titles = layout.header.cells if layout.header else []
    exported = re.compile(_EXPORTED.format(re.escape(title)))
    known = [i for i, text in enumerate(titles) if text == title] or [
        i for i, text in enumerate(titles) if exported.fullmatch(text)
    ]
    reserved = {*layout.names, *layout.ids, layout.email, layout.role}
    if layout.is_canvas:
        reserved |= set(range(titles.index("Section") + 1))
    if (
        len(known) > 1
        or reserved & {*known}
        or (layout.is_canvas and _IGNORED_BY_CANVAS.search(title))
    ):
        raise OddsError(
            f"The title {quoted(title)} has another use in this gradebook. "
            "Give the scores another title."
        )
    if known:
        return known[0], titles[known[0]]
    rows = [titles, *(line.cells for line in layout.body)]
    if isinstance(layout.grid, SheetGrid):
        used = [i for cells in rows for i, text in enumerate(cells) if text]
        return max(used + [column for _, column in layout.grid.sheet.unsaved]) + 1, title
    return len(titles) or max(map(len, rows)), title


def _check_nothing_replaced(layout: Layout, column: int, cells: Cells) -> None:
    """The course system's column of the same title may be last week's homework."""
    for line in layout.body:
        held, score = cell(line, column), cells.get(line.number)
        if held and score is not None and not re.fullmatch(rf"{score}([.,]0*)?", held):
            raise OddsError(
                f"Line {line.number} of the gradebook already has {quoted(held)} under "
                f"{layout.title(column)}, where the new score is {score}. "
                "Give the scores another title, or clear that column in the export."
            )


def _name_key(name: str) -> str:
    """The same for "Marsh, Ines" and "Ines Marsh"."""
    family, _, given = name.casefold().partition(",")
    return " ".join(f"{given} {family}".split())


def _index(
    rows: Iterable[Student], keys: Callable[[Student], list[str | None]]
) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for row in rows:
        for key in filter(None, keys(row)):
            found.setdefault(key.casefold(), set()).add(row.line)
    return found


def _lines(roster: Roster, students: list[Student]) -> dict[Student, int]:
    """Each student's line: by ID, then e-mail address, then a name that is unique on both sides."""
    rows = {row.line: row for row in roster}
    lines = {line.number: line for line in roster.layout.body}
    any_id = _index(roster, lambda row: [cell(lines[row.line], c) for c in roster.layout.ids])
    by_id = any_id | _index(roster, lambda row: [row.id])
    by_email = _index(roster, lambda row: [row.email])
    by_name = _index(roster, lambda row: [_name_key(row.name)])
    # IDs from another system say nothing; from the same one, a different ID is someone else.
    share_ids = any((student.id or "").casefold() in by_id for student in students)
    namesakes = Counter(_name_key(student.name) for student in students)

    def line_of(student: Student) -> set[int]:
        named = by_name.get(_name_key(student.name), set())
        mailed = by_email.get((student.email or "").casefold(), set())
        if found := by_id.get((student.id or "").casefold()):
            # Two lists that each count from 1 have the same IDs for different people.
            return found & (mailed | named or found)
        if mailed:
            return mailed if len(mailed) == 1 else mailed & named
        if len(named) != 1 or namesakes[_name_key(student.name)] > 1:
            return set()
        row = rows[min(named)]
        differs = (share_ids and student.id and row.id) or (student.email and row.email)
        return set() if differs else named

    sure = {student: min(found) for student in students if len(found := line_of(student)) == 1}
    claims = Counter(sure.values())
    return {student: line for student, line in sure.items() if claims[line] == 1}


def _text(layout: Layout, grid: TextGrid, column: int, cells: Cells) -> bytes:
    if grid.delimiter == "|":
        raise OddsError("A table drawn with | cannot be imported. Save the gradebook as CSV.")
    delimiter = grid.delimiter or ","
    start = layout.header.number if layout.header else 0
    mark = "\ufeff" if grid.records[0].fields[0].startswith("\ufeff") else ""
    written = [mark]
    if not layout.header:
        titles = ["name" if i in (layout.names or (0,)) else "" for i in range(column)]
        if len(layout.names) < 2:  # A header cannot say which part of a name a column is.
            end = grid.records[0].end or "\n"
            written += [delimiter.join([*titles, as_field(str(cells[0]), delimiter)]), end]
    for record, line in zip(grid.records, grid.lines, strict=True):
        fields = [record.fields[0].removeprefix("\ufeff"), *record.fields[1:]]
        is_quoted = all(field.startswith('"') for field in fields)
        if not grid.delimiter and not is_quoted:
            fields = [as_field(fields[0], delimiter)]
        is_row = any(line.cells) and not line.cells[0].startswith(("```", "~~~"))
        # Canvas tells the delimiter by the first rows all having one width, blank rows too.
        if record.number >= start and (is_row or len(fields) > 1):
            fields += ['""' if is_quoted else ""] * (column + 1 - len(fields))
        if record.number in cells:
            value = cells[record.number]
            fields[column] = as_field("" if value is None else str(value), delimiter, is_quoted)
        written += [delimiter.join(fields), record.end]
    try:
        return "".join(written).encode(grid.encoding)
    except UnicodeError as error:
        raise OddsError(
            f"The title {quoted(cells[start])} cannot be written in the gradebook's encoding, "
            f"{grid.encoding}. Use a plainer title, or save the gradebook as CSV UTF-8."
        ) from error


def _workbook(layout: Layout, grid: SheetGrid, column: int, cells: Cells) -> bytes:
    from openpyxl import load_workbook  # Slow to load, and only workbooks need it.

    if not layout.header:
        raise OddsError(
            f"The sheet {quoted(grid.name)} has no header for the scores' title. "
            "Add a first row that calls the column of names name."
        )
    out = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(grid.workbook), rich_text=True)
        sheet = book[grid.name]
        for number, value in cells.items():
            sheet.cell(number, column + 1).value = value
        heading = sheet.cell(layout.header.number, column + 1)
        heading.data_type = "s"  # A title that begins with = is no formula.
        heading.font = copy(sheet.cell(layout.header.number, layout.names[0] + 1).font)  # type: ignore[assignment]
        book.save(out)
    except Exception as error:  # openpyxl has no error family of its own.
        raise OddsError(
            f"Column {column + 1} of the sheet {quoted(grid.name)} cannot be written. "
            "Unmerge its cells, or save the gradebook as CSV."
        ) from error
    return out.getvalue()
