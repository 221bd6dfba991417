"""Each student's marks, and the class's on each exercise."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from calc.course.answers import Exercise
from calc.course.key import Key, Sheet
from calc.course.marking.collecting import Collected, Note
from calc.course.marking.hand_ins import Row
from calc.course.marking.labels import bare
from calc.course.marking.owners import Owners
from calc.text.errors import OddsError, quoted
from calc.text.formats import listed
from calc.text.progress import tracked

Verdict = Literal["right", "wrong", "blank", "check"]
_NO_ANSWER = re.compile(r"[-?.\u2013\u2014 ]+|idk|n/a|no idea|(i )?don['\u2019]?t know\.?", re.I)


class Mark(NamedTuple):
    """One answer's verdict. "check" is an answer that only the teacher can read."""

    verdict: Verdict
    typed: str = ""
    feedback: str = ""
    mistake: str | None = None


@dataclass(frozen=True)
class Result:
    """A student's marks by label, which are empty if no hand-in was marked."""

    sheet: Sheet
    marks: Mapping[str, Mark]

    @property
    def score(self) -> int | None:
        return sum(mark.verdict == "right" for mark in self.marks.values()) if self.marks else None


class Tally(NamedTuple):
    """How the class did on one exercise, with one student's `question` as an example."""

    label: str
    question: str
    verdicts: Counter[Verdict]
    mistakes: Counter[str]


@dataclass(frozen=True)
class Marking:
    """A marked homework: a result for every student in the key, and the notes on files."""

    title: str
    results: Sequence[Result]
    notes: Sequence[Note]

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(k for result in self.results for k in result.sheet.exercises))

    @property
    def marked(self) -> list[Result]:
        return [result for result in self.results if result.marks]

    def missing(self) -> list[Sheet]:
        """The students with no score, whether or not a file of theirs has a note."""
        return [result.sheet for result in self.results if not result.marks]

    def to_check(self) -> list[tuple[Sheet, str, Mark]]:
        return [
            (result.sheet, label, mark)
            for result in self.results
            for label, mark in result.marks.items()
            if mark.verdict == "check"
        ]

    def tallies(self) -> list[Tally]:
        """In the homework's order, over the hand-ins that were marked."""
        found: dict[str, Tally] = {}
        for result in self.results:
            for label, mark in result.marks.items():
                if label not in found:
                    question = result.sheet.exercises[label].question
                    found[label] = Tally(label, question, Counter(), Counter())
                found[label].verdicts[mark.verdict] += 1
                if mark.mistake:
                    found[label].mistakes[mark.mistake] += 1
        return list(found.values())


def mark_all(key: Key, collected: Collected, accept: Iterable[Sequence[str]] = ()) -> Marking:
    """`accept` holds pairs of a student and an exercise that the teacher counts as right."""
    marks: dict[str, dict[str, Mark]] = {}
    for sheet in tracked(key.sheets, "Marking"):
        if work := collected.work.get(sheet.stem):
            marks[sheet.stem] = {k: _mark(v, work.rows.get(k)) for k, v in sheet.exercises.items()}
    if accept := list(accept):
        owners = Owners(key)
        for student, exercise in accept:
            sheet = owners.chosen(student)
            _accept(marks.get(sheet.stem, {}), student, exercise)
    results = [Result(sheet, marks.get(sheet.stem, {})) for sheet in key.sheets]
    return Marking(key.title, results, collected.notes)


def _accept(marks: dict[str, Mark], student: str, exercise: str) -> None:
    if not marks:
        raise OddsError(f"{quoted(student)} has no marked hand-in. Leave out that --accept.")
    labels = {bare(label): label for label in marks}
    if (label := labels.get(bare(exercise))) is None:
        raise OddsError(f"There is no exercise {quoted(exercise)}. Use {listed(labels, 'or')}.")
    marks[label] = Mark("right", marks[label].typed, "Your teacher accepted this answer.")


def _mark(exercise: Exercise, row: Row | None) -> Mark:
    if row is None or not row.typed:
        return Mark("blank")
    if row.altered:
        return Mark("check", row.typed, "A spreadsheet seems to have turned it into a date.")
    return _judged(exercise, row.typed)


@lru_cache(maxsize=50_000)  # In a large class, many share a variant and type the same.
def _judged(exercise: Exercise, typed: str) -> Mark:
    try:
        marked = exercise.mark(typed)
    except OddsError as refusal:
        if _NO_ANSWER.fullmatch(typed):
            return Mark("blank", typed)
        return Mark("check", typed, str(refusal))
    return Mark("right" if marked.right else "wrong", typed, marked.feedback, marked.mistake)
