"""The course's widgets, as lessons and homework call them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from calc.course.answers import Exercise, read_answer
from calc.course.saved_answers import default_answers
from calc.course.syllabus import lesson_of, read_lesson, variant
from calc.text.errors import OddsError
from calc.views.prediction import PredictionBox
from calc.views.quiz import Question, QuestionSheet


def predict(lesson: int) -> PredictionBox:
    """A lesson's opening question. The rest of the lesson shows after a guess, or Skip."""
    name = f"{read_lesson(lesson)}/prediction"
    return PredictionBox(*lesson_of(lesson).prediction(), name, default_answers())


def exercises(lesson: int, seed: str | int = "") -> QuestionSheet:
    """A lesson's self-checking exercises. Another seed gives other numbers.

    Answers are kept in mines-odds-answers.json, beside the notebook.
    """
    lesson = read_lesson(lesson)
    drawn = zip(lesson_of(lesson).exercises, variant(lesson, str(seed)).items(), strict=True)
    questions = {label: _question(found, f"{lesson}/{name}") for name, (label, found) in drawn}
    return QuestionSheet(questions, "", f"lesson-{lesson}-answers.csv", default_answers())


def answer_sheet(name: str, labels: Iterable[str]) -> QuestionSheet:
    """Boxes for homework. It knows no answers, and checks only for a number or a letter."""
    questions = dict.fromkeys(labels, Question("", _acknowledge))
    return QuestionSheet(questions, name, "homework-answers.csv")


def _question(exercise: Exercise, name: str) -> Question:
    def check(typed: str) -> str:
        return exercise.mark(typed).feedback

    return Question(
        exercise.question, check, exercise.hint, exercise.solution, exercise.statements, name
    )


def _acknowledge(typed: str) -> str:
    if re.fullmatch("[A-Ha-h]", typed.strip(" .()")):
        return "Noted."
    with suppress(OddsError):
        read_answer(typed, "count")
        return "Noted."
    read_answer(typed)
    return "Noted."
