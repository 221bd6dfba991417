"""Deals a homework to a class, and writes its folder."""

import json
import unicodedata
from collections.abc import Collection, Sequence
from hashlib import sha256
from pathlib import Path

from calc.course.bank import Chosen, deal
from calc.course.homework.names import distinct, stems
from calc.course.homework.notebook import key_notebook, student_notebook
from calc.course.homework.page import key_page, student_page
from calc.course.key import KEY_FILE, Key, Sheet, read_key
from calc.course.pages import write_all
from calc.course.roster import Student
from calc.present.sheets import to_csv
from calc.text.errors import OddsError
from calc.text.progress import tracked


def earlier_key(folder: Path) -> Key | None:
    try:
        return read_key(folder / KEY_FILE)
    except OddsError:
        return None


def make_key(
    title: str,
    students: Sequence[Student],
    chosen: Sequence[Chosen],
    seed: str,
    earlier: Key | None = None,
) -> Key:
    """Whoever is in an `earlier` key of this homework keeps their sheet, wherever now listed."""
    homework = f"hw-{_digest(title, seed, [found.id for found in chosen])[:8]}"
    people = [_digest(identity)[:16] for identity in distinct(map(_identity, students))]
    before = earlier.dealt if earlier and earlier.id == homework else ()
    dealt = list(dict.fromkeys([*before, *people])) if set(before) & set(people) else people
    hands = dict(zip(dealt, deal(chosen, seed, dealt), strict=True))
    sheets = []
    for student, person, stem in zip(students, people, stems(title, students), strict=True):
        # Not of the answers: a teacher may correct one after the sheets have gone out.
        asked = [(label, each.question, each.statements) for label, each in hands[person].items()]
        code = f"sheet-{_digest(homework, person, asked)[:12]}"
        sheets.append(Sheet(student.name, student.id, student.email, stem, code, hands[person]))
    return Key(title, homework, sheets, dealt)


def write_homework(key: Key, folder: Path, overwrite: bool = False) -> list[Path]:
    """Returns the files in students/ and key/ that are no part of this homework."""
    files = {KEY_FILE: key.to_json(), "key/answers.csv": _answers(key)}
    for sheet in tracked(key.sheets, "Writing homework"):
        files |= {
            f"students/{sheet.stem}.html": student_page(key, sheet),
            f"students/{sheet.stem}.ipynb": student_notebook(key, sheet),
            f"key/key-{sheet.stem}.html": key_page(key, sheet),
            f"key/key-{sheet.stem}.ipynb": key_notebook(key, sheet),
        }
    write_all(folder, files, overwrite)
    return _left_over(folder, files)


def _identity(student: Student | Sheet) -> str:
    return student.id or student.email or student.name


def _digest(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()


def _answers(key: Key) -> str:
    headers = ["name", "file", "exercise", "question", "answer", "working", "id"]
    rows = (
        [
            sheet.name,
            sheet.stem,
            label,
            " ".join([each.question, *each.statements]),
            each.answer_text,
            each.working,
            sheet.id or "",
        ]
        for sheet in key.sheets
        for label, each in sheet.exercises.items()
    )
    return "\ufeff" + to_csv(headers, rows)


def changed_sheets(key: Key, earlier: Key | None) -> list[Sheet]:
    """Those that replace another for the same student, whose hand-in would no longer match."""
    before = earlier.sheets if earlier else ()
    codes, known = {sheet.code for sheet in before}, set(map(_identity, before))
    return [sheet for sheet in key.sheets if _identity(sheet) in known and sheet.code not in codes]


def _left_over(folder: Path, files: Collection[str]) -> list[Path]:
    return sorted(
        path
        for part in ("students", "key")
        for path in (folder / part).glob("[!.]*")
        # Some file systems give a name back with its marks apart.
        if f"{part}/{unicodedata.normalize('NFC', path.name)}" not in files
    )
