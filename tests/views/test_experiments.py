from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

import calc
from calc.analysis.experiments import Detector, MontyHall
from tests import oracle


def exact_column(tool):
    return [row["Exact"] for row in tool.table().records(exact=True)]


def assert_tally_fits(experiment, rounds):
    assert experiment.tally.total() == rounds
    for outcome, chance in experiment.chances().items():
        allowed = 4 * sqrt(rounds * chance * (1 - chance))
        assert abs(experiment.tally[outcome] - rounds * chance) <= allowed


@pytest.mark.parametrize("mines", range(1, 8))
@pytest.mark.parametrize("right", [5, 9, 10])
def test_the_detector_against_listed_boards(mines, right):
    tool = calc.detector(Fraction(right, 10), mines, seed=1)
    tool.click("B1")
    tool.run(3000)
    boards = oracle.legal_boards(calc.Game.no_101(mines).rules)
    beeps = Counter(1 in b for b in boards for face in range(10) if (face < right) == (1 in b))
    assert exact_column(tool) == [
        Fraction(beeps[True], beeps.total()),
        Fraction(right, 10),
        Fraction(10 - right, 10),
        Fraction(sum(1 in b for b in boards), len(boards)),
    ]
    assert_tally_fits(tool.experiment, 3000)


@pytest.mark.parametrize(("host", "exact"), [("knows", "2/3 1/3 0"), ("lucky", "1/2 1/2 1/3")])
def test_monty_hall_in_the_long_run(host, exact):
    tool = calc.monty_hall(host, rounds=6000, seed=2)
    assert exact_column(tool) == list(map(Fraction, exact.split()))
    assert_tally_fits(tool.experiment, 6000)
    for row in tool.table().records():
        assert row["Tally so far"] == pytest.approx(row["Exact"], abs=0.03)


@pytest.mark.parametrize("host", ["knows", "lucky"])
def test_switching_by_hand_wins_the_rounds_that_the_tally_says(host):
    game, wins = MontyHall(host, seed=3), 0
    for _ in range(2000):
        game.click("B1")
        if not game.opened:
            game.click(({"A1", "C1"} - {game.shown}).pop())
            wins += game.opened not in game.board
    assert wins == game.tally["switch"]
    assert_tally_fits(game, 2000)


def test_single_tests_are_tallied_by_cell():
    detector = Detector(seed=4)
    for cell in ["A1", "A1", "B2", "B2"] * 2000:
        detector.click(cell)
    assert_tally_fits(detector, 2000)


@pytest.mark.parametrize("make", [calc.detector, calc.monty_hall])
def test_the_page_learns_nothing_but_the_clue(make):
    before, after = set(), set()
    for seed in range(25):
        tool = make(seed=seed)
        before.add(repr(tool.board.view) + tool.picture())
        tool.board.receive({"click": "A1"})
        after.add(repr(tool.board.view) + tool.picture())
    assert (len(before), len(after)) == (1, 2)


def test_settings_start_a_new_tally_and_a_refusal_keeps_the_old():
    tool = calc.detector(seed=5)
    tool.run_button.click()
    for text in ("", "90", "nan", "10%", "<u>"):
        tool.accuracy.value = text
        assert tool.notice.is_error
        assert "1,000 rounds at A1, with 3 mines and accuracy 90%" in tool.picture()
    tool.accuracy.value = "100%"
    assert (tool.experiment.tally.total(), exact_column(tool)[0]) == (0, 1)
    monty = calc.monty_hall(rounds=5)
    monty.host.value = "lucky"
    assert (monty.experiment.tally.total(), exact_column(monty)[0]) == (0, Fraction(1, 2))


def test_only_a_cell_that_is_on_offer_opens():
    detector, monty = calc.detector(), calc.monty_hall()
    for tool in (detector, monty):
        tool.click("A1")
    for tool, cell in ((detector, "B1"), (monty, monty.experiment.shown)):
        tool.board.receive({"click": cell})
        assert (tool.notice.is_error, tool.experiment.opened) == (True, None)
    with pytest.raises(calc.OddsError, match="'knows', 'lucky'"):
        calc.monty_hall("kind")


def test_prior_and_posterior_bars():
    update = calc.bayes({"ill": 1, "well": 99}, {"ill": "90%", "well": "10%"})
    assert calc.charts.posterior(update).table().rows == [
        ["ill", "1.0%", "8.3%"],
        ["well", "99.0%", "91.7%"],
    ]
    with pytest.raises(calc.OddsError, match="calc.bayes"):
        calc.charts.posterior({"ill": 1})
