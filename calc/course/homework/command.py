"""The `mines-odds homework` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from calc.course.bank import choose, too_alike
from calc.course.homework.wording import who
from calc.course.key import Sheet
from calc.course.roster import add_roster_options, read_roster, roster_options
from calc.course.syllabus import LESSONS, read_lesson
from calc.text.formats import counted, listed
from calc.text.paths import read_path
from calc.text.reading import read_text

_DEFAULT_SEED = "1"


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "homework",
        help="write homework and a key for a class",
        epilog="With none of --lessons, --exercises and --own, every lesson is set.",
    )
    add = parser.add_argument
    add("students", type=Path, help="one name a line, or a CSV or xlsx from a course system")
    add("--lessons", nargs="+", action="extend", metavar="N", help="whole lessons")
    add("--exercises", nargs="+", action="extend", metavar="LABEL", help="single ones, such as 2.3")
    add("--own", type=Path, metavar="FILE", help="a file of your own exercises")
    add("--title", help="for headings and file names (default: from what is set)")
    add("--seed", default=_DEFAULT_SEED, help="a secret text; another gives other numbers")
    add("--out", type=Path, default=Path("homework"), help="default: homework")
    add("--overwrite", action="store_true", help="replace files that differ")
    add_roster_options(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from calc.course.homework import writing  # Only this command needs to load it.

    picks, own = options.exercises or [], options.own
    lessons = sorted(set(map(read_lesson, options.lessons or ([] if picks or own else LESSONS))))
    title = _default_title(lessons, picks, own) if options.title is None else options.title
    title = " ".join(read_text(title, "The title").split())
    chosen, folder = choose(lessons, picks, own), read_path(options.out)
    roster = read_roster(options.students, **roster_options(options))
    print(roster.understood())
    earlier = writing.earlier_key(folder)
    key = writing.make_key(title, roster, chosen, options.seed, earlier)
    left_over = writing.write_homework(key, folder, options.overwrite)
    print(f"Homework for {counted(len(roster), 'student')}: {'; '.join(map(who, key.sheets))}")
    print(f'"{title}" has {counted(len(chosen), "exercise")}.')
    print(f"Hand out {folder / 'students'}, and keep {folder / 'key'}.", flush=True)
    alike, changed = too_alike(chosen, options.seed), writing.changed_sheets(key, earlier)
    for warning in _warnings(options.seed, alike, changed, left_over):
        print(f"Warning: {warning}", file=sys.stderr)


def _default_title(lessons: Sequence[int], picks: Sequence[str], own: Path | None) -> str:
    """Says what is set, so that two homeworks do not share their file names."""
    parts = []
    if len(lessons) == len(LESSONS):
        parts.append("all lessons")
    elif len(lessons) > 2 and lessons[-1] - lessons[0] == len(lessons) - 1:
        parts.append(f"lessons {lessons[0]} to {lessons[-1]}")
    elif lessons:
        parts.append(f"{'lessons' if len(lessons) > 1 else 'lesson'} {listed(lessons)}")
    if picks:
        parts.append(listed(picks if len(picks) <= 4 else [*picks[:3], "others"]))
    if own:
        parts.append(own.stem)
    return f"Homework: {', '.join(parts)}"


def _warnings(
    seed: str, alike: Sequence[str], changed: Sequence[Sheet], left_over: Sequence[Path]
) -> list[str]:
    warnings = []
    if seed == _DEFAULT_SEED:
        warnings.append(
            "The seed is the default, so a student could make the key. Before you hand out, "
            "run this again with --overwrite and --seed followed by a few secret words."
        )
    if alike:
        warnings.append(
            f"Over a fifth of the class may share an answer to {listed(alike)}. Add more variants."
        )
    if changed:
        warnings.append(
            f"The sheet has changed for {counted(len(changed), 'student')}: "
            f"{'; '.join(map(who, changed))}. If their earlier sheets have gone out, hand "
            "out the new ones, or run the earlier command again to get its key back."
        )
    if left_over:
        warnings.append(
            "These files are no part of this homework, and were left as they are. They may be a "
            "removed student's, or an earlier homework's. Delete or move them before you hand out:"
            + "".join(f"\n  {path}" for path in left_over)
        )
    return warnings
