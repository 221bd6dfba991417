from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import calc
from tests import oracle


def test_the_headline_position():
    position = calc.Game.no_101(mines=3).after("A1", "B1", "C1")
    assert (position.support, position.chance) == (226, Fraction(113, 228))
    assert position.quote == Fraction(5472, 2825)
    cell = position["D1"]
    assert (cell.safe_boards, cell.safe_chance, cell.status) == (166, Fraction(83, 113), "eligible")
    assert cell.quote == position.reveal("D1").quote
    assert position.eligible[:2] == ("D1", "A2")


@pytest.mark.parametrize(
    ("mines", "boards", "outer", "inner"),
    [(3, 456, 371, 370), (4, 1220, 921, 909), (5, 2320, 1625, 1565)],
)
def test_published_modes(mines, boards, outer, inner):
    start = calc.Game.no_101(mines).after()
    assert start.support == boards
    assert [cell.safe_boards for cell in start] == [outer, inner, inner, outer] * 4


@given(oracle.small_rules().filter(oracle.playable), st.sampled_from([None, 2, 10]), st.data())
def test_every_step_of_a_round_matches_brute_force(rules, cap, data):
    position, path = calc.Game(rules, calc.Pricing("96%", cap)).after(), []
    total = len(oracle.legal_boards(rules))
    while True:
        assert position.support == len(oracle.fitting(rules, path))
        assert position.chance * position.quote == Fraction(96, 100)
        for cell, count in zip(position, oracle.safe_counts(rules, path), strict=True):
            over = count and cap and Fraction(96 * total, 100 * count) > cap
            expected = "certain_mine" if not count else "over_cap" if over else "eligible"
            assert cell.status == ("revealed" if cell.index in path else expected)
            assert cell.safe_boards == count
        if not position.eligible:
            break
        path.append(rules.index(data.draw(st.sampled_from(position.eligible))))
        position = position.reveal(path[-1])
    assert position.banks_itself == bool(path)


def test_disabled_cells_say_why():
    game = calc.Game.no_101(5)
    cornered = game.after("A1", "C1", "A2", "C2", "A3", "C3", "A4")
    assert (cornered.support, cornered["C4"].quote) == (28, None)
    with pytest.raises(calc.OddsError, match="C4 is a certain mine.*such as B1"):
        cornered.reveal("C4")
    near_cap = game.after(*range(9))
    assert [cell.name for cell in near_cap if cell.status == "over_cap"] == ["C3", "B4", "C4"]
    with pytest.raises(calc.OddsError, match="1,113.60×, over the cap of 1,000×"):
        near_cap.reveal("C3")
    assert near_cap.support == 11


def test_a_quote_equal_to_the_cap_is_allowed():
    assert "C3" in calc.Game.no_101(5, cap="1113.6").after(*range(9)).eligible


@pytest.mark.parametrize("cell", ["B3", "b3", " B3 ", 9, np.int8(9), (2, 1), [2, 1]])
def test_ways_to_name_a_cell(cell):
    assert calc.Game.no_101().after(cell).path == ("B3",)


@pytest.mark.parametrize("cell", ["E1", "A5", "", 16, -1, (4, 0), (0, -1), 1.5, True, None])
def test_unknown_cells(cell):
    with pytest.raises(calc.OddsError, match="A1 to D4"):
        calc.Game.no_101().after(cell)


def test_repeating_and_taking_back():
    position = calc.Game.no_101().after("A1", "B1", "C1")
    with pytest.raises(calc.OddsError, match="B1 is already revealed"):
        position.reveal("b1")
    assert position.without("B1") == position.game.after("A1", "C1")
    with pytest.raises(AttributeError):
        position.support = 1


@pytest.mark.parametrize("mines", [0, 16, 17, -1, 2.5, float("nan"), "many"])
def test_impossible_mine_counts(mines):
    with pytest.raises(calc.OddsError, match="from 1 to 15"):
        calc.Game.no_101(mines)


def test_a_game_needs_something_to_play():
    with pytest.raises(calc.OddsError, match="nothing is at risk"):
        calc.Game(calc.Rules(4, 4, 0))
    with pytest.raises(calc.OddsError, match="No board is legal"):
        calc.Game(calc.Rules(3, 3, 6, ["11"], ["11"]))


def test_values_show_in_a_notebook():
    game = calc.Game.no_101()
    position = game.after("A1", "B1", "C1")
    assert "226 of 456 boards" in position._repr_html_()
    assert "0.96 × 456 / 226 = 1.94×" in position._repr_html_()
    for value in (game, game.rules, game.pricing, position["D1"], next(position.boards())):
        assert "<svg" not in value._repr_html_()
        assert " at 0x" not in repr(value)
