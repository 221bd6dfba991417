"""Masks, board numbers and balances past 32 bits. tests/wasm runs these where indexes have 32."""

from fractions import Fraction

import pytest

import calc
from calc import Rules, policies


@pytest.mark.parametrize(
    ("rules", "wins"),
    [
        (Rules(4, 8, 2, ["101"]), 901),  # a mask that needs the 32nd bit
        (Rules(7, 9, 2, ["101"]), 933),  # the widest mask
        (Rules(8, 8, 2, ["101"]), 945),  # too wide for a mask
        (Rules(6, 6, 16, ["1111"]), 304),  # just over 2^32 boards
        (Rules(10, 10, 20, ["101"]), 610),  # over 2^64
    ],
    ids=str,
)
def test_a_seed_gives_the_same_rounds_on_every_machine(rules, wins):
    run = calc.simulate(calc.Game(rules), policies.last(2), 1000, seed=1)
    assert run.wins == wins
    assert abs(run.rtp - 0.96) < 3.5 * run.standard_error


@pytest.mark.parametrize("staking", ["flat", "double"])
def test_large_balances_are_small_ones_scaled(staking):
    game, scale = calc.Game.classic(12), 10**9
    small, large = (
        calc.bankroll(game, policies.first(1), 100 * coin, coin, 20, staking=staking).distribution
        for coin in (1, scale)
    )
    assert {Fraction(end, scale): chance for end, chance in large.items()} == pytest.approx(small)


def test_the_search_of_the_largest_board_is_the_same_on_every_machine():
    game = calc.Game(Rules(4, 5, 10, ["1111"])).with_pricing(basis="ladder")
    assert calc.best_policy(game, 3).rtp == Fraction(1916112, 1675375)
