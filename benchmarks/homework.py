"""Homework for a class, against release 0.1.0 on the same lessons.

The release comes from this clone's history, or from the folder given as an argument.
"""

import io
import os
import statistics
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import at_least, seconds

ROOT = Path(__file__).parents[1]
RELEASE, STUDENTS, LESSONS, REPEATS = "633db30", 100, range(1, 9), 3


def unpack_release(folder: Path) -> Path:
    words = ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(words, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def homework_seconds(source: Path, roster: Path) -> float:
    """The whole command, start-up included. Python takes `calc` from the working folder."""
    with TemporaryDirectory() as out:
        words = [sys.executable, "-m", "calc.cli", "homework", str(roster), "--out", out]
        words += ["--seed", "benchmark", "--lessons", *map(str, LESSONS)]
        quiet = os.environ | {"MINES_ODDS_PROGRESS": "0"}
        return seconds(
            lambda: subprocess.run(
                words, cwd=source, env=quiet, stdout=subprocess.DEVNULL, check=True
            )
        )


def main() -> None:
    with TemporaryDirectory() as scratch:
        release = Path(sys.argv[1]) if sys.argv[1:] else unpack_release(Path(scratch, "release"))
        roster = Path(scratch, "class.txt")
        roster.write_text("".join(f"Learner {number}\n" for number in range(STUDENTS)))
        before = homework_seconds(release, roster)
        now = statistics.median(homework_seconds(ROOT, roster) for _ in range(REPEATS))
    print(f"Homework for {STUDENTS} students: {now:.1f} s, and {before:.1f} s with the release")
    at_least("Speed against the release", before / now, 3)


if __name__ == "__main__":
    main()
