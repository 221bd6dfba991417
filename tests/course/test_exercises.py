import csv
import io
import re
from fractions import Fraction
from math import prod
from random import Random

import pytest

import calc
from calc.course import exercises_odds
from calc.course.answers import Exercise
from calc.course.shipped import shipped_files, shipped_notebook
from calc.course.syllabus import LESSONS, variant

PATH = Exercise("", "chance", Fraction(226, 456), "", "", [(Fraction(286, 560), "No rule.")])


@pytest.mark.parametrize(
    "typed", ["226/456", "113 / 228", "226 of 456", "0.496", ".4956", "0,496", "49.6%", "49,6 %"]
)
def test_ways_to_write_the_right_answer(typed):
    assert PATH.mark(typed).right


@pytest.mark.parametrize(
    ("typed", "feedback"),
    [
        ("0.5", "Close"),
        ("49.5%", "Close"),
        ("49.6", "add the % sign"),
        ("51.1%", "No rule"),
        ("227/456", "Try the hint"),
        ("0.4960", "Try the hint"),
    ],
)
def test_wrong_answers(typed, feedback):
    assert not PATH.mark(typed).right
    assert feedback in PATH.mark(typed).feedback


@pytest.mark.parametrize("typed", ["", "__import__('os').getcwd()", "1/0", "2**9", "nan"])
def test_text_is_never_run(typed):
    with pytest.raises(calc.OddsError):
        PATH.mark(typed)


def numbers(text):
    """Those in a question, apart from cell names, board sizes and the game's name."""
    text = re.sub(r"no[- ]101|[A-E][1-5]|5×5|32-bit|2³²", "", text)
    return [Fraction(n.replace(",", "")) for n in re.findall(r"\d(?:[\d,]*\d)?(?:\.\d+)?", text)]


def rows_without_101(rows, length, mines):
    boards = (f"{bits:0{rows * length}b}" for bits in range(2 ** (rows * length)))
    starts = range(0, rows * length, length)
    return sum(
        b.count("1") == mines and all("101" not in b[s:][:length] for s in starts) for b in boards
    )


def survives(mines, picks):
    return prod((25 - mines - k) / (25 - k) for k in range(int(picks)))


# Each answer worked out again, from nothing but the numbers printed in its question.
FROM_THE_QUESTION = {
    "legal_rows": lambda n, m: rows_without_101(1, int(n), m),
    "first_cell": lambda m, boards, mined: 1 - mined / boards,
    "stacked_rows": lambda r, n, m: rows_without_101(int(r), int(n), m),
    "given_a_path": lambda m, before, boards, after: after / before,
    "whole_path": lambda m, a, b, c, d: d / a,
    "at_least_one": lambda m, boards, a, b, both: (a + b - both) / boards,
    "the_quote": lambda m, left, boards, edge: (1 - edge / 100) * boards / left,
    "a_classic_rung": lambda m, edge, k: (1 - edge / 100) / survives(m, k),
    "fewest_boards": lambda boards, edge, cap: -(-(1 - edge / 100) * boards // cap),
    "coins_back": lambda stake, *_: stake * 96 / 100,
    "chance_from_price": lambda edge, quote: (1 - edge / 100) / quote,
    "rounds_needed": lambda spread, points: (100 * spread / points) ** 2,
    "wrong_ladder": lambda m, wins, boards, rtp, top, bottom: rtp * top / bottom * wins / boards,
    "floored_rung": lambda m, rtp: rtp * 25 // (25 - m) * (25 - m) / 2500,
    "clipped_path": lambda m, cap, wins, boards: min(cap * wins / boards, Fraction("0.96")),
    "mean_end": lambda start, stake, rounds, edge: stake * rounds * edge / 100,
    "losing_streak": lambda coins, stake, w, b: (1 - w / b) ** int(coins / stake).bit_length(),
    "lucky_predictor": lambda m, k, rounds: survives(m, k) ** rounds,
    "new_carry": lambda carry, payout: (carry + payout) % 1,
    "xp_earned": lambda stake, rtp: stake * 100 * (100 - rtp),
    "cost_of_a_level": lambda xp, edge: xp / (100 * edge) * edge / 100,
    "first_mine": lambda word, tiles, zero: word * tiles // 2**32,
    "audited_rung": lambda pays, m: pays * survives(m, 2),
    "match_by_luck": lambda m, tries: 1 - (1 - Fraction(1, 25 if m == 1 else 300)) ** tries,
}


@pytest.mark.parametrize(
    "make",
    [make for lesson in LESSONS.values() for make in lesson.exercises],
    ids=lambda f: f.__name__,
)
def test_every_variant_follows_from_its_question(make):
    variants = [make(Random(seed)) for seed in range(25)]
    assert len({exercise.question for exercise in variants}) > 3
    for exercise in variants:
        assert exercise.answer == FROM_THE_QUESTION[make.__name__](*numbers(exercise.question))
        assert exercise.mark(exercise.answer_text).right
        for wrong, feedback in exercise.mistakes:
            if [value for value, _ in exercise.mistakes].count(
                wrong
            ) == 1 and wrong != exercise.answer:
                assert feedback in exercise.mark(str(wrong)).feedback


def test_the_four_named_mistakes_get_feedback():
    found = {text for n in LESSONS for e in variant(n).values() for _, text in e.mistakes}
    assert {
        getattr(exercises_odds, n) for n in ("NO_RULE", "NO_EDGE", "WHOLE_SUPPORT", "ADDED")
    } <= found


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_lesson_predicts_first_and_ends_with_exercises(lesson):
    [name] = [path for path in shipped_files() if path.name.startswith(f"{lesson}-")]
    code = [c.source for c in shipped_notebook(name.with_suffix("")).cells if c.cell_type == "code"]
    assert (code[1], code[-1]) == (f"calc.predict({lesson})", f"calc.exercises({lesson})")
    assert sum(LESSONS[lesson].prediction().options.values()) == 1


def test_downloaded_answers_stay_text():
    sheet = calc.exercises(1)
    sheet.name.value = "=HYPERLINK()"
    sheet.boxes["1.2"].answer.value = "909/1220"
    row = list(csv.DictReader(io.StringIO(sheet.to_csv())))[1]
    assert (row["name"], row["answer"]) == ("'=HYPERLINK()", "Answer: 909/1220")
    assert row["feedback"].startswith("Right")
