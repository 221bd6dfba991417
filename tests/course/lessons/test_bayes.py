import re
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

import calc
from calc.course.lessons.bayes import LESSON


def numbers(text):
    found = re.findall(r"\b(\d+(?:,\d{3})*)(%?)", text)
    return [
        Fraction(int(n.replace(",", "")), 100) if p else int(n.replace(",", "")) for n, p in found
    ]


def posterior(prior, if_true, if_false):
    return calc.bayes({1: prior, 0: 1 - prior}, {1: if_true, 0: if_false}).posterior[1]


def which_game(faces, sides, few, cells, many):
    def both_safe(mines):
        pairs = list(combinations(range(cells), 2))
        return Fraction(sum(min(pair) >= mines for pair in pairs), len(pairs))

    return posterior(1 - Fraction(faces, sides), both_safe(many), both_safe(few))


def a_positive_test(ill, people, right):
    share = calc.percent(posterior(Fraction(ill, people), right, 1 - right))
    return f"About {share} of the people who test positive are ill."


SECOND_WAYS = {
    "count-the-beeps": lambda n, mines, right: n - mines * (1 - right) - (n - mines) * right,
    "after-a-beep": lambda n, mines, right: posterior(Fraction(mines, n), right, 1 - right),
    "a-positive-test": a_positive_test,
    "no-alarm": lambda faulty, caught, false: posterior(faulty, 1 - caught, 1 - false),
    "which-game": which_game,
    "two-detectors": lambda n, mines, first, second: posterior(
        posterior(Fraction(mines, n), first, 1 - first), 1 - second, second
    ),
}


@pytest.mark.parametrize("name", LESSON.exercises)
def test_answers_follow_from_the_question(name):
    for seed in range(20):
        made = LESSON.exercises[name](Random(seed))
        answer = made.options[made.answer - 1] if made.options else made.answer
        assert answer == SECOND_WAYS[name](*numbers(made.question))


@pytest.mark.parametrize("name", LESSON.exercises)
def test_variants_differ_and_no_mistake_passes(name):
    drawn = [LESSON.exercises[name](Random(seed)) for seed in range(1000)]
    answers = Counter(made.question if made.options else made.answer for made in drawn)
    assert len(answers) >= 15
    assert max(answers.values()) <= len(drawn) / 8
    for made in drawn:
        assert all(abs(wrong - made.answer) > made.answer / 100 for wrong, _ in made.mistakes)


def test_the_prediction():
    made = LESSON.prediction()
    assert (made.options["About 70%"], made.reveal) == (True, "It is 67.3%.")
