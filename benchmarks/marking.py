"""Marking 1,000 hand-ins from a zip, as a teacher runs it: a new process, pages included."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import at_most, seconds
from calc.course.key import HAND_IN_COLUMNS, KEY_FILE, Key, Sheet, read_key

STUDENTS = 1000


def command(folder: Path, words: str) -> None:
    line = [sys.executable, "-m", "calc.cli", *words.split()]
    subprocess.run(line, cwd=folder, check=True, capture_output=True)


def hand_in(folder: Path, key: Key, sheet: Sheet, number: int) -> tuple[str, str]:
    """Notebooks and CSV files in turn. Every third answer is a named mistake, if there is one."""
    typed = {
        label: each.written(each.mistakes[0][0])
        if each.mistakes and (number + place) % 3 == 0
        else each.answer_text
        for place, (label, each) in enumerate(sheet.exercises.items())
    }
    if number % 2:
        notebook = json.loads((folder / f"homework/students/{sheet.stem}.ipynb").read_bytes())
        boxes = (cell for cell in notebook["cells"] if cell["cell_type"] == "raw")
        for cell, answer in zip(boxes, typed.values(), strict=True):
            cell["source"] += answer
        return f"{sheet.stem}.ipynb", json.dumps(notebook)
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(HAND_IN_COLUMNS)
    for label, each in sheet.exercises.items():
        answer = [f"Exercise {label}", each.question, f"Answer: {typed[label]}", ""]
        writer.writerow([sheet.name, *answer, f"ID: {sheet.id}", key.id, sheet.code, 2])
    return f"{sheet.stem}-answers.csv", out.getvalue()


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        students = "".join(f"Learner {n},{n:05}\n" for n in range(STUDENTS))
        (folder / "class.csv").write_text(f"Name,ID\n{students}", encoding="utf-8")
        command(folder, "homework class.csv --seed benchmark --lessons 1 2 3 4 5 6 7 8")
        key = read_key(folder / "homework" / KEY_FILE)
        with zipfile.ZipFile(folder / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number, sheet in enumerate(key.sheets):
                archive.writestr(*hand_in(folder, key, sheet, number))
        taken = seconds(lambda: command(folder, "mark homework all.zip --gradebook class.csv"))
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            marked = sum(bool(row["score"]) for row in csv.DictReader(file))
    assert marked == STUDENTS
    exercises = len(key.sheets[0].exercises)
    at_most(f"Marking {marked:,} hand-ins of {exercises} exercises", taken, 10, " s")


if __name__ == "__main__":
    main()
