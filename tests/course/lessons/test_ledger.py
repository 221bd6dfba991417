import pytest

from calc.course.lessons.ledger import LESSON
from tests.course.lessons.printed import check_answers, check_variety


def after_bonus(_, scale, edge, bonus, xp):
    staked = xp / (scale * edge)
    return staked * edge / 100 - bonus


def refund(_, big, high, small, low):
    return 1 - (big * high + small * low) / 100 / (big + small)


DERIVED = {
    "balance-from-ledger": lambda _, start, carry, a, b, paid: (start + carry - a - b + paid) // 1,
    "xp-earned": lambda _, scale, rtp, first, won, second: (first + second) * scale * (100 - rtp),
    "what-points-say": lambda _, scale, xp: f"on her stakes was {xp / scale / 100} coins",
    "coffee-card": lambda _, dear, cups, cheap, total: (dear - cheap) * cups - cheap,
    "cost-of-a-level": after_bonus,
    "break-even-reward": refund,
}


@pytest.mark.parametrize("name", LESSON.exercises)
def test_each_answer_follows_from_its_question(name):
    check_answers(LESSON.exercises[name], DERIVED[name])


@pytest.mark.parametrize("name", LESSON.exercises)
def test_variants_differ_and_mistakes_are_recognised(name):
    check_variety(LESSON.exercises[name])


def test_the_prediction():
    options = LESSON.prediction().options
    assert [text for text, true in options.items() if true] == ["They earn the same"]
