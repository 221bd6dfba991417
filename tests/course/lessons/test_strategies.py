from fractions import Fraction
from math import sqrt
from statistics import pvariance

import pytest

from calc.course.lessons.strategies import LESSON
from tests.course.lessons.printed import check_answers, check_variety


def raffle(_, tickets, winners, prize):
    return Fraction(sqrt(pvariance([prize] * int(winners) + [0] * int(tickets - winners))))


def ordinary(_, edge, measured, error):
    assert abs(measured - (100 - edge)) < error
    return "ordinary"


def rounds_needed(_, edge, quote, points):
    mean = 1 - edge / 100
    win = mean / quote
    return (win * (quote - mean) ** 2 + (1 - win) * mean**2) * (100 / points) ** 2


DERIVED = {
    "coins-back": lambda _, boards, edge, stake, wins: stake - stake * edge / 100,
    "one-more-pick": lambda _, quote, left, mined: quote / (1 - mined / left),
    "raffle-deviation": raffle,
    "what-a-test-shows": ordinary,
    "errors-away": lambda _, rtp, sigma, rounds, seen: (
        (seen - rtp) / 100 * int(sqrt(rounds)) / sigma
    ),
    "rounds-needed": rounds_needed,
}


@pytest.mark.parametrize("name", LESSON.exercises)
def test_each_answer_follows_from_its_question(name):
    check_answers(LESSON.exercises[name], DERIVED[name])


@pytest.mark.parametrize("name", LESSON.exercises)
def test_variants_differ_and_mistakes_are_recognised(name):
    check_variety(LESSON.exercises[name])


def test_the_prediction():
    options = LESSON.prediction().options
    assert [text for text, true in options.items() if true] == ["No difference"]
