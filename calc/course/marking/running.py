"""One run of `mines-odds mark`: read, mark, write, and say what happened."""

import argparse
from hashlib import sha256
from pathlib import Path

from calc.course.gradebook import with_scores
from calc.course.key import KEY_FILE, read_key
from calc.course.marking import reports
from calc.course.marking.collecting import collect
from calc.course.marking.marks import Marking, mark_all
from calc.course.marking.outputs import Outputs
from calc.course.marking.owners import called
from calc.course.marking.rounded_key import ROUNDED_KEY_FILE, read_rounded_key
from calc.course.marking.uploads import files_in
from calc.course.roster import Student, roster_options
from calc.text.errors import OddsError
from calc.text.formats import counted
from calc.text.paths import read_path
from calc.text.progress import tracked


def run(options: argparse.Namespace) -> None:
    key_path = _find_key(read_path(options.homework))
    key = read_key(key_path) if key_path.suffix == ".json" else read_rounded_key(key_path)
    outputs = Outputs(read_path(options.out), key.id or sha256(key_path.read_bytes()).hexdigest())
    gradebook = [read_path(options.gradebook)] if options.gradebook else []
    key_files = [key_path.with_name(Path(name).name) for name in (KEY_FILE, ROUNDED_KEY_FILE)]
    places = [read_path(place) for place in options.hand_ins]
    not_hand_ins = {path.resolve() for path in (key_path.parent, *key_files, *gradebook)}
    found = files_in(places, not_hand_ins | outputs.earlier())
    if not found:
        raise OddsError(f"{places[0]} holds no file. Give the folder or zip of the hand-ins.")
    collected = collect(key, found, [name for (name,) in options.ignore], options.assign)
    marking = mark_all(key, collected, options.accept)

    files: dict[str, str | bytes] = {outputs.grades: reports.grades_csv(marking)}
    lines = reports.screen_lines(marking)
    if lost := [sheet for sheet in marking.missing() if sheet.stem in outputs.marked_before]:
        advice = "Give the earlier hand-ins as well as the late ones, and settle any duplicates."
        lines += ["", f"Marked last time, but blank now: {'; '.join(map(called, lost))}. {advice}"]
    if not key.id:
        lines += ["", "This key holds rounded answers, so they were marked to the digits it has."]
    written = {"Grades": outputs.grades}
    for path in gradebook:
        written["Gradebook to import"] = name = outputs.gradebook(path.suffix)
        files[name], remarks = _gradebook(path, marking, options)
        lines += remarks
    written |= {"Summary, for you": outputs.summary, "Feedback, to hand back": outputs.feedback}
    files[outputs.summary] = reports.summary_page(marking, outputs.feedback)
    for result in tracked(marking.results, "Writing feedback"):
        name = f"{outputs.feedback}/{reports.feedback_name(result.sheet)}"
        files[name] = reports.feedback_page(marking.title, result)
    inputs = [*key_files, *gradebook, *(path for _, path in found)]
    outputs.write(files, list(collected.work), inputs, options.overwrite)
    if left_over := outputs.left_over(files):
        lines += ["", "Out of date, from an earlier run:", *(f"  {path}" for path in left_over)]
    lines += ["", *(f"{what}: {outputs.folder / name}" for what, name in written.items())]
    print("\n".join(lines))


def _find_key(place: Path) -> Path:
    """In the homework's folder or its key folder. Exact answers win over the rounded ones."""
    folder = place.parent if place.is_file() and place.suffix in (".csv", ".json") else place
    names = [Path(KEY_FILE), Path(ROUNDED_KEY_FILE)]
    for path in (*(folder / name for name in names), *(folder / name.name for name in names)):
        if path.is_file():
            return path
    raise OddsError(
        f"{place} holds no {KEY_FILE}. "
        "Give first the folder that mines-odds homework wrote, and then the hand-ins."
    )


def _gradebook(
    path: Path, marking: Marking, options: argparse.Namespace
) -> tuple[bytes, list[str]]:
    scores = {
        Student(result.sheet.name, result.sheet.id, result.sheet.email, place): result.score
        for place, result in enumerate(marking.results)
    }
    title = options.column or marking.title
    copy, unmatched = with_scores(
        path, title, len(marking.labels), scores, **roster_options(options)
    )
    if not unmatched:
        return copy, []
    heading = f"{path} has no one row for {counted(len(unmatched), 'student')}. Enter by hand:"
    scored = ((s, "no score" if scores[s] is None else scores[s]) for s in unmatched)
    return copy, ["", heading, *(f"  {student.name}: {score}" for student, score in scored)]
