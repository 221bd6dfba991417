"""Keeps an exercise's wrong values clear of its answer, so that feedback fits what was done."""

from functools import wraps
from itertools import combinations
from random import Random

from calc.course.answers import Exercise
from calc.course.lessons.common import Maker


def kept_apart(make: Maker) -> Maker:
    """Draws again until the answer and the mistakes all differ by more than 2%."""

    @wraps(make)
    def make_apart(draw: Random) -> Exercise:
        while True:
            exercise = make(draw)
            values = [float(exercise.answer), *(float(value) for value, _ in exercise.mistakes)]
            if all(50 * abs(a - b) > max(a, b) for a, b in combinations(values, 2)):
                return exercise

    return make_apart
