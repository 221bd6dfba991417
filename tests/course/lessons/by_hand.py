"""Slow, plain counting for the exercises of lessons 1 to 3."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random


def numbers(text):
    """Those that stand alone, so not the 1 of A1."""
    found = re.findall(r"(?<![A-Z\d])\d+(?:,\d{3})*(?:\.\d+)?", text)
    values = [Fraction(number.replace(",", "")) for number in found]
    return [int(value) if value.denominator == 1 else value for value in values]


def cells(text):
    return re.findall(r"\b[A-D]\d\b", text)


def boards(rows, columns, mines):
    legal = [row for row in map("".join, product("01", repeat=columns)) if "101" not in row]
    stacks = [""]
    for _ in range(rows):
        stacks = [top + row for top in stacks for row in legal if (top + row).count("1") <= mines]
    return [stack for stack in stacks if stack.count("1") == mines]


def place(cell):
    return 4 * (int(cell[1]) - 1) + "ABCD".index(cell[0])


def share(outcomes, is_true):
    return Fraction(sum(map(is_true, outcomes)), len(outcomes))


def check(make, derive, seeds=20):
    """`derive` gives the answer, or for a choice the list of true statements."""
    for seed in range(seeds):
        exercise = make(Random(seed))
        if exercise.kind == "choice":
            assert derive(exercise) == [exercise.options[exercise.answer - 1]]
        else:
            assert derive(exercise) == exercise.answer
            assert all(not exercise.mark(str(wrong)).right for wrong, _ in exercise.mistakes)
        assert exercise.mark(exercise.answer_text).right
    drawn = [make(Random(seed)) for seed in range(1000)]
    counts = Counter(each.question if each.kind == "choice" else each.answer for each in drawn)
    assert len(counts) >= 15
    assert max(counts.values()) <= len(drawn) / 8
