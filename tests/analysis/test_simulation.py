from fractions import Fraction

import numpy as np
import pytest

import calc
from calc import policies
from calc.analysis import simulation

GAME = calc.Game.no_101(3)


@pytest.mark.parametrize(
    ("game", "policy"),
    [
        (GAME, policies.safest(4)),
        (calc.Game.no_101(5).with_pricing(basis="ladder"), policies.random(5)),
        (calc.Game.classic(12), policies.last(2)),
        (calc.Game(calc.Rules(5, 6, 8, ["11"], ["101"])), policies.random(2)),
        (calc.Game(calc.Rules(10, 10, 20, ["101"])), policies.riskiest(3)),
    ],
    ids=str,
)
def test_simulation_agrees_with_the_exact_value(game, policy):
    exact, run = calc.evaluate(game, policy), calc.simulate(game, policy, 40_000, seed=1)
    assert abs(run.rtp - exact.rtp) < 3.5 * run.standard_error
    assert run.standard_error == pytest.approx(exact.spread / 200, rel=0.05)
    assert sum(run.counts.values()) == 40_000


def test_it_is_seeded():
    first, again, other = (calc.simulate(GAME, policies.random(3), 5000, s) for s in (1, 1, 2))
    assert first == again != other


def test_it_looks_at_the_boards(monkeypatch):
    monkeypatch.setattr(simulation, "board_masks", lambda rules: np.full(456, 0b111))
    assert calc.simulate(GAME, policies.path("A1"), 100).wins == 0
    assert calc.simulate(GAME, policies.path("D1"), 100).wins == 100


@pytest.mark.parametrize(
    ("wins", "rounds", "low", "high"),
    [(0, 100, 0, 1 - 0.025**0.01), (100, 100, 0.025**0.01, 1), (5, 10, 0.187086, 0.812914)],
)
def test_one_payout_gives_the_clopper_pearson_interval(wins, rounds, low, high):
    run = calc.Simulation("", rounds, {Fraction(0): rounds - wins, Fraction(2): wins})
    assert run.interval == pytest.approx((2 * low, 2 * high), abs=1e-5)
    assert run.standard_error > 0


@pytest.mark.parametrize("policy", [policies.safest(), policies.random(9)], ids=str)
@pytest.mark.parametrize("rounds", [50, 1000])
def test_the_interval_covers_rare_wins(policy, rounds):
    payouts, draw = calc.evaluate(calc.Game.no_101(5), policy).payouts, np.random.default_rng(1)
    samples = draw.multinomial(rounds, list(map(float, payouts.values())), size=300).tolist()
    runs = [calc.Simulation("", rounds, dict(zip(payouts, s, strict=True))) for s in samples]
    assert sum(low <= 0.96 <= high for low, high in (run.interval for run in runs)) >= 0.94 * 300


@pytest.mark.parametrize("rounds", [0, -1, 10**15, 1.5, float("nan")])
def test_absurd_round_counts(rounds):
    for function in (calc.simulate, calc.bankroll):
        with pytest.raises(calc.OddsError, match="number of rounds"):
            function(GAME, policies.first(1), rounds=rounds)
