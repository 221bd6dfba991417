from fractions import Fraction
from math import comb

import pytest

from calc.course.lessons.independence import LESSON
from tests.course.lessons.printed import check_answers, check_variety


def two_deals(text, cells, mines, other_cells, other_mines):
    return mines * (other_cells - other_mines) / (cells * other_cells)


def far_corners(text, rows, columns, mines):
    cells, mines = int(rows * columns), int(mines)
    return Fraction(comb(cells - 2, mines - 2), comb(cells, mines))


def one_prize(text, tickets, ana, ben):
    return "are dependent" if ana * ben else "are independent"


def read_the_survey(text, both, cat_only, tea_only, neither):
    lean = both * neither - cat_only * tea_only
    return "more likely" if lean > 0 else "less likely" if lean < 0 else "equally likely"


def missing_count(text, late, punctual, south_punctual):
    return late * south_punctual / punctual


def two_alarms(text, nights, stormy, in_storm, in_calm):
    storm = stormy * in_storm / (stormy * in_storm + (nights - stormy) * in_calm)
    return (storm * in_storm + (1 - storm) * in_calm) / 100


@pytest.mark.parametrize("name", LESSON.exercises)
def test_the_answer_follows_from_the_question(name):
    check_answers(LESSON.exercises[name], globals()[name.replace("-", "_")])


@pytest.mark.parametrize("name", LESSON.exercises)
def test_variants_differ_and_mistakes_are_named(name):
    check_variety(LESSON.exercises[name])


def test_the_prediction():
    prediction = LESSON.prediction()
    assert [text for text, is_true in prediction.options.items() if is_true] == ["It goes down"]
    assert "30.0% to 26.8%" in prediction.reveal
