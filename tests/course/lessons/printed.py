"""Checks of a lesson's exercises against answers derived from their printed text."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from calc.text.formats import significant


def numbers(text):
    found = re.findall(r"(?<![\w-])\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [Fraction(number.replace(",", "")) for number in found]


@cache
def boards(mines):
    """Each legal board of the no-101 game, as the set of its mines' names."""
    names = [column + row for row in "1234" for column in "ABCD"]
    return [
        {names[c] for c in cells}
        for cells in combinations(range(16), mines)
        if not any(c % 4 < 2 and c + 1 not in cells and c + 2 in cells for c in cells)
    ]


def check_answers(make, derive):
    """For a choice, `derive` gives words that only the true statement has."""
    for seed in range(20):
        exercise = make(Random(seed))
        derived = derive(exercise.question, *numbers(exercise.question))
        if exercise.options:
            having = [n for n, text in enumerate(exercise.options, 1) if derived in text]
            assert having == [exercise.answer]
        else:
            assert derived == exercise.answer


def check_variety(make):
    drawn = [make(Random(seed)) for seed in range(300)]
    seen = Counter(each.question if each.options else each.answer for each in drawn)
    assert len(seen) >= 15
    assert max(seen.values()) <= len(drawn) / 8
    for each in drawn:
        assert each.mark(each.answer_text).right
        for value, mistake in each.mistakes:
            assert significant(value, 3) != significant(each.answer, 3)
            assert (
                each.mark("ABCD"[value - 1] if each.options else str(value)).mistake == mistake.name
            )
