"""The course's widgets, as lessons and homework call them."""

from collections.abc import Iterable
from contextlib import suppress

from calc.course.answers import Exercise, read_answer
from calc.course.syllabus import lesson_of, read_lesson, variant
from calc.text.errors import OddsError
from calc.views.quiz import PredictionBox, Question, QuestionSheet


def predict(lesson: int) -> PredictionBox:
    """A lesson's opening question. The answer shows once a guess is made."""
    return PredictionBox(*lesson_of(lesson).prediction())


def exercises(lesson: int, seed: str | int = "") -> QuestionSheet:
    """A lesson's self-checking exercises. Another seed gives other numbers."""
    lesson = read_lesson(lesson)
    questions = {label: _question(found) for label, found in variant(lesson, str(seed)).items()}
    return QuestionSheet(questions, "", f"lesson-{lesson}-answers.csv")


def answer_sheet(name: str, labels: Iterable[str]) -> QuestionSheet:
    """Boxes for homework. It knows no answers, and checks only that each one is a number."""
    questions = dict.fromkeys(labels, Question("", _acknowledge))
    return QuestionSheet(questions, name, "homework-answers.csv")


def _question(exercise: Exercise) -> Question:
    def check(typed: str) -> str:
        return exercise.mark(typed).feedback

    return Question(exercise.question, check, exercise.hint, exercise.solution)


def _acknowledge(typed: str) -> str:
    with suppress(OddsError):
        read_answer(typed, "count")
        return "Noted."
    read_answer(typed)
    return "Noted."
