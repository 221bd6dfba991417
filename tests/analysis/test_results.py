import pickle
from collections import Counter
from fractions import Fraction
from numbers import Real

import pytest

import calc
from calc import policies
from calc.analysis import sessions, simulation
from tests import oracle

GAME = calc.Game.no_101(3)
CAPPED = calc.Game(calc.Rules(2, 4, 3, ["101", "11"]), calc.Pricing(cap=5, rounding="floor"))
UNCAPPED = calc.Game(CAPPED.rules, calc.Pricing(basis="ladder"))


def wavering(position):
    if position.picks and position.indexes[0] % 2:
        return {None: 1, position.eligible[-1]: 2}
    return position.eligible[:3]


@pytest.mark.parametrize("game", [CAPPED, UNCAPPED, calc.Game.classic(5, size=3)], ids=str)
@pytest.mark.parametrize("policy", [policies.random(), policies.safest(2), calc.Policy(wavering)])
def test_picks_survived_match_playing_every_board(game, policy):
    boards, expected = oracle.legal_boards(game.rules), Counter()

    def play(position, left, weight):
        for cell, share in policy.choice(position).items():
            safe = [] if cell is None else [board for board in left if cell not in board]
            expected[position.picks] += weight * share * (len(left) - len(safe))
            if safe:
                play(position.reveal(cell), safe, weight * share)

    play(game.after(), boards, Fraction(1, len(boards)))
    assert pickle.loads(pickle.dumps(calc.evaluate(game, policy))).picks_survived == dict(expected)


@pytest.mark.parametrize("game", [CAPPED, UNCAPPED], ids=str)
@pytest.mark.parametrize("policy", [policies.random(), policies.random(2), wavering])
def test_single_rounds_agree_with_the_exact_payouts(game, policy, monkeypatch):
    def refuse(*_):
        raise calc.TooLargeError

    monkeypatch.setattr(simulation, "walk", refuse)
    exact, counts = calc.evaluate(game, policy).payouts, calc.simulate(game, policy, 8000, 1).counts
    assert set(counts) <= set(exact)
    for pays, chance in exact.items():
        assert abs(counts.get(pays, 0) - 8000 * chance) <= 4 * (8000 * chance) ** 0.5


def test_a_policy_with_too_many_routes_is_simulated():
    game = calc.Game(calc.Rules(7, 7, 8, ["101"]))
    run = calc.simulate(game, policies.random(3), 2000, seed=1)
    assert abs(run.rtp - 0.96) < 3.5 * run.standard_error
    assert run == calc.simulate(game, policies.random(3), 2000, seed=1)
    unlucky = calc.simulate(game, policies.random(), 20, seed=1)
    assert unlucky.wins == 0
    assert unlucky.interval[1] > 0.96


@pytest.mark.parametrize("policy", [policies.safest(2), policies.random(1)], ids=str)
@pytest.mark.parametrize("percent", [5, 90, 100])
@pytest.mark.parametrize(("loss", "profit"), [(None, None), (5, 10)])
def test_a_percentage_stake_matches_every_sequence(policy, percent, loss, profit):
    payouts, ends, share = calc.evaluate(GAME, policy).payouts, Counter(), Fraction(percent, 100)

    def play(coins, chance, left):
        if not left or coins * share < 0.01 or (loss and not 50 - loss / 2 < coins < 55):
            ends[coins] += chance
            return
        for pays, p in payouts.items():
            play(coins * (1 + share * (pays - 1)), chance * p, left - 1)

    play(Fraction(50), 1, 5)
    limits = {"stop_loss": f"{loss}%", "take_profit": f"{profit} %"} if loss else {}
    run = calc.bankroll(GAME, policy, 50, f"{percent}%", 5, **limits)
    assert list(map(float, run.distribution)) == pytest.approx(list(map(float, sorted(ends))))
    assert list(run.distribution.values()) == pytest.approx([float(ends[e]) for e in sorted(ends)])
    assert run.ruined == pytest.approx(float(sum(ends[e] for e in ends if e * share < 0.01)))
    assert 50 - run.mean == pytest.approx(0.04 * run.staked)
    assert f"stake {percent}% of the balance" in repr(run)


def test_a_simulated_percentage_stake_allows_for_rare_luck(monkeypatch):
    arguments = GAME, policies.random(1), 100, "60%", 40
    exact = calc.bankroll(*arguments)
    monkeypatch.setattr(sessions, "_MOST_STEPS", 0)
    run = calc.bankroll(*arguments)
    assert (exact.simulated, run.simulated) == (False, True)
    assert (run.mean, run.ahead) == pytest.approx((exact.mean, exact.ahead), abs=0.005)


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ({"start": "500%"}, "in coins"),
        ({"stake": "101%"}, "at most 100%"),
        ({"stake": "0.0001%"}, "0.001 coins"),
        ({"stake": "5%", "staking": "double"}, "such as 50"),
    ],
)
def test_percentages_that_make_no_sense(arguments, remedy):
    with pytest.raises(calc.OddsError, match=remedy):
        calc.bankroll(GAME, policies.first(1), **arguments)


def test_every_record_is_a_number():
    one, run = calc.evaluate(GAME, policies.random(4)), calc.bankroll(GAME, policies.first(2))
    sample, few = calc.simulate(GAME, policies.first(2)), calc.evaluate(GAME, policies.first(1))
    charts = [*map(calc.charts.payouts, (one, few)), calc.charts.end_balances(run)]
    for result in (one, run, sample, calc.published_table(), calc.charts.fan(run), *charts):
        values = [value for row in result.table().records() for value in row.values()]
        assert {isinstance(value, Real) for value in values if value is not None} == {True}
    [row] = sample.records()
    assert (row["95% interval, from"], row["95% interval, to"]) == sample.interval


@pytest.mark.parametrize("chart", ["payouts", "fan", "end_balances"])
@pytest.mark.parametrize("value", [None, {}, [], GAME, {"A": 3}], ids=str)
def test_charts_of_the_wrong_thing(chart, value):
    with pytest.raises(calc.OddsError, match=r"\(game, policy\)"):
        getattr(calc.charts, chart)(value)


def test_names():
    assert dir(policies) == ["bank_at", "first", "last", "path", "random", "riskiest", "safest"]
    assert policies.bank_at(2).name == "safest cell, bank at 2×"
    assert policies.bank_at(2, policies.last(3)).name == "last cell, bank after 3, bank at 2×"
