"""From files to at most one set of answers for each student, and a note on everything else."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from calc.course.key import Key, Sheet
from calc.course.marking.hand_ins import HandIn, Row, is_receipt, read_hand_in
from calc.course.marking.labels import by_label
from calc.course.marking.owners import Owners
from calc.course.marking.uploads import Unpacker, Upload
from calc.text.errors import OddsError, quoted
from calc.text.formats import listed
from calc.text.progress import tracked

Kind = Literal["duplicate", "unreadable", "unknown", "blank", "remark", "copy", "ignored"]


class Note(NamedTuple):
    """What became of a file, and whose it seems to be."""

    kind: Kind
    file: str
    student: Sheet | None
    text: str


class Work(NamedTuple):
    """A student's rows by label, and the file that they came in."""

    file: str
    rows: Mapping[str, Row]


@dataclass
class Collected:
    """The work to mark, by each student's stem, and the notes."""

    work: dict[str, Work] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def collect(
    key: Key,
    files: Sequence[tuple[str, Path]],
    ignore: Iterable[str] = (),
    assign: Iterable[Sequence[str]] = (),
) -> Collected:
    """Read the files. `ignore` and `assign` name some of them, by the ends of their names."""
    owners, result = Owners(key), Collected()
    read = _read_all(files)
    ignored = {_file_called(text, read) for text in ignore}
    assigned = {_file_called(text, read): owners.chosen(student) for text, student in assign}
    offered = defaultdict[str, list[Work]](list)
    for name, hand_in in read.items():
        if name in ignored or hand_in is None:
            why = "Left out with --ignore." if name in ignored else "A Blackboard receipt."
            result.notes.append(Note("ignored", name, owners.in_path(name), why))
        elif isinstance(hand_in, str):
            result.notes.append(Note("unreadable", name, owners.in_path(name), hand_in))
        elif placed := _place(name, hand_in, owners, assigned.get(name), result.notes):
            offered[placed[0].stem].append(placed[1])
    for sheet in key.sheets:
        if offers := offered[sheet.stem]:
            _settle(sheet, offers, result)
    return result


def _read_all(files: Sequence[tuple[str, Path]]) -> dict[str, HandIn | str | None]:
    """By a name of its own: each hand-in, why it is unreadable, or None for a receipt."""
    unpacker, read = Unpacker(), dict[str, HandIn | str | None]()
    repeats = defaultdict[str, int](lambda: 1)
    for outer in tracked(files, "Reading hand-ins"):
        for upload in unpacker.uploads(*outer):
            name = upload.name
            while name in read:
                repeats[upload.name] += 1
                name = f"{upload.name} #{repeats[upload.name]}"
            read[name] = _read(upload)
    return read


def _read(upload: Upload) -> HandIn | str | None:
    if upload.fault:
        return f"{upload.fault} Get the saved answers as a plain file, and add it to the hand-ins."
    if is_receipt(upload.name, upload.content):
        return None
    try:
        return read_hand_in(upload.content)
    except OddsError as refusal:
        return str(refusal)


def _file_called(text: str, names: Iterable[str]) -> str:
    wanted = "/" + text.replace("\\", "/")
    found = [name for name in names if f"/{name}".endswith(wanted) or wanted.endswith(f"/{name}")]
    if text in found or len(found) == 1:
        return text if text in found else found[0]
    cause = f"could be {len(found)} files" if found else "is not among the hand-ins"
    raise OddsError(f"{quoted(text)} {cause}. Give the file's name as mark lists it.")


def _place(
    name: str, hand_in: HandIn, owners: Owners, sheet: Sheet | None, notes: list[Note]
) -> tuple[Sheet, Work] | None:
    is_vouched_for = bool(sheet or hand_in.code)
    try:
        owners.check_homework(hand_in)
        sheet, remark = (sheet, "Placed with --assign.") if sheet else owners.of(hand_in, name)
        rows = by_label(hand_in.rows, sheet.exercises)
        if not is_vouched_for:
            _check_questions(rows, sheet)
    except OddsError as refusal:
        notes.append(Note("unknown", name, sheet or owners.in_path(name), str(refusal)))
        return None
    if not any(row.typed for row in rows.values()):
        why = "Every answer is empty. Ask the student to fill it in, save, and send it again."
        notes.append(Note("blank", name, sheet, why))
        return None
    if remark:
        notes.append(Note("remark", name, sheet, remark))
    if absent := [label for label in sheet.exercises if label not in rows]:
        why = f"It has lost the place for {listed(absent)}, which counts as not answered."
        notes.append(Note("remark", name, sheet, f"{why} Look in the file."))
    return sheet, Work(name, rows)


def _check_questions(rows: Mapping[str, Row], sheet: Sheet) -> None:
    """With no code, only its exercises can show that a file is for this homework."""
    if len(rows) < len(sheet.exercises) or any(
        row.question and _digits(row.question) != _digits(sheet.exercises[label].question)
        for label, row in rows.items()
    ):
        raise OddsError(
            "Its exercises differ from this homework's. "
            "Ask for the right file, or add --assign FILE STUDENT to mark it anyway."
        )


def _digits(question: str) -> list[str]:
    """They tell variants apart, and survive a change of encoding."""
    return [letter for letter in question if letter in "0123456789"]


def _settle(sheet: Sheet, offers: Sequence[Work], result: Collected) -> None:
    answers = [{k: row.typed for k, row in work.rows.items() if row.typed} for work in offers]
    if all(other == answers[0] for other in answers):
        result.work[sheet.stem] = offers[0]
        why = f"The same answers as {offers[0].file}."
        result.notes += [Note("copy", work.file, sheet, why) for work in offers[1:]]
        return
    differing = [k for k in sheet.exercises if len({found.get(k) for found in answers}) > 1]
    why = (
        f"This student's {len(offers)} files differ on {listed(differing)}. "
        "Add --ignore FILE for each that should not count."
    )
    result.notes += [Note("duplicate", work.file, sheet, why) for work in offers]
