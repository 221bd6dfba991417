"""The one source of each lesson's prediction and exercises, for notebooks and homework alike."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from calc.analysis import policies
from calc.analysis.bankroll import bankroll
from calc.analysis.evaluation import evaluate
from calc.analysis.search import best_policy
from calc.checks.audit import audit
from calc.course import exercises_house as house
from calc.course import exercises_odds as odds
from calc.course.answers import Exercise
from calc.game.game import Game
from calc.table.table import XP_PER_COIN_OF_EXPECTED_LOSS
from calc.text.formats import listed, percent
from calc.text.reading import read_whole


class Prediction(NamedTuple):
    question: str
    options: dict[str, bool]
    """Each option, and whether it is the true one."""
    reveal: str


def _corner() -> Prediction:
    a, b = (Game.no_101().after(cell).support for cell in ("A1", "B1"))
    return Prediction(
        "Is the corner A1 safer than its neighbour B1?",
        {"Safer": a > b, "Exactly as safe": a == b, "Riskier": a < b},
        f"A1 is safe on {a} boards and B1 on {b}.",
    )


def _neighbours() -> Prediction:
    position = Game.no_101(5).after("A1")
    chances = {cell: position[cell].safe_chance for cell in ("B1", "C1", "D4")}
    options = {cell: chance == min(chances.values()) for cell, chance in chances.items()}
    return Prediction(
        "A1 is safe. Which cell is now the riskiest?",
        options | {"They are all alike": all(options.values())},
        f"Their chances of being safe are {listed(map(percent, chances.values()))}.",
    )


def _highest_return(question: str, returns: dict[str, Fraction]) -> Prediction:
    alike = len(set(returns.values())) == 1
    options = {name: not alike and rtp == max(returns.values()) for name, rtp in returns.items()}
    reveal = f"They pay back {listed(map(percent, returns.values()))}."
    return Prediction(question, options | {"No difference": alike}, reveal)


def _best_deal() -> Prediction:
    games = {"5×5": Game.classic(), "4×4": Game.classic(size=4), "No-101": Game.no_101()}
    returns = {name: evaluate(game, policies.first(3)).rtp for name, game in games.items()}
    return _highest_return("Which game pays back the most of what you stake?", returns)


def _safest_or_riskiest() -> Prediction:
    players = {"Safest cells": policies.safest(4), "Riskiest cells": policies.riskiest(4)}
    returns = {name: evaluate(Game.no_101(5), policy).rtp for name, policy in players.items()}
    return _highest_return("Each player stops after four picks. Who gets more back?", returns)


def _nearest(question: str, percents: list[int], truth: Fraction | float) -> Prediction:
    nearest = min(percents, key=lambda guess: abs(guess - 100 * float(truth)))
    options = {f"About {guess}%": guess == nearest for guess in percents}
    return Prediction(question, options, f"It is {percent(truth)}.")


def _mispriced() -> Prediction:
    best = best_policy(Game.no_101(5).with_pricing(basis="ladder"))
    question = "With 5 mines and the best choice of cells, how much of the stakes comes back?"
    return _nearest(question, [96, 100, 120, 180], best.rtp)


def _ahead() -> Prediction:
    run = bankroll(Game.no_101(), policies.safest(4), start=100, stake=10, rounds=100)
    return _nearest("What share of such players end ahead?", [4, 30, 48, 96], run.ahead)


def _loyalty() -> Prediction:
    xp = 100 * (1 - Game.no_101().pricing.rtp) * XP_PER_COIN_OF_EXPECTED_LOSS
    options = {"Ana, who won": False, "Ben, who lost": False, "They earn the same": True}
    return Prediction("Who earns more XP?", options, f"Each earns {int(xp):,} XP.")


def _provably_fair() -> Prediction:
    kept = 1 - audit("1.02", mines=3).rungs[3, 1].rtp
    return Prediction(
        "A round verifies. What does that tell you about the house's share?",
        {"It is zero": False, "It is what the site states": False, "Nothing": True},
        f"The site below verifies, and keeps {percent(kept)} on its first rung.",
    )


class Lesson(NamedTuple):
    prediction: Callable[[], Prediction]
    exercises: list[Callable[[Random], Exercise]]
    """The last is the extension for fast readers."""


LESSONS = {
    1: Lesson(_corner, [odds.legal_rows, odds.first_cell, odds.stacked_rows]),
    2: Lesson(_neighbours, [odds.given_a_path, odds.whole_path, odds.at_least_one]),
    3: Lesson(_best_deal, [odds.the_quote, odds.a_classic_rung, odds.fewest_boards]),
    4: Lesson(_safest_or_riskiest, [odds.coins_back, odds.chance_from_price, odds.rounds_needed]),
    5: Lesson(_mispriced, [house.wrong_ladder, house.floored_rung, house.clipped_path]),
    6: Lesson(_ahead, [house.mean_end, house.losing_streak, house.lucky_predictor]),
    7: Lesson(_loyalty, [house.new_carry, house.xp_earned, house.cost_of_a_level]),
    8: Lesson(_provably_fair, [house.first_mine, house.audited_rung, house.match_by_luck]),
}


def read_lesson(lesson: object) -> int:
    return read_whole(lesson, "The lesson", 1, len(LESSONS))


def variant(lesson: int, seed: str = "") -> dict[str, Exercise]:
    """A lesson's exercises by label. The same seed always gives the same numbers."""
    makers = LESSONS[read_lesson(lesson)].exercises
    return {
        f"{lesson}.{place}{' (extension)' * (place == len(makers))}": make(
            Random(f"{seed}:{make.__name__}")
        )
        for place, make in enumerate(makers, start=1)
    }
