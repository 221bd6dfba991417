import csv
import decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import calc
from calc.game.pricing import round_to


def test_the_minefield_rung():
    rung = calc.Ladder(tiles=25, mines=3, rtp="95%", rounding="floor")[5]
    assert (rung.chance, rung.fair) == (Fraction(57, 115), Fraction(115, 57))
    assert (rung.multiplier, rung.next_mine_chance) == (Fraction("1.91"), Fraction(3, 20))
    assert rung.rtp == Fraction(57, 115) * Fraction("1.91")
    assert calc.Ladder.minefield(3)[5] == rung
    assert [len(calc.Ladder.minefield(mines)) for mines in (3, 5, 10)] == [15, 12, 7]


@pytest.mark.parametrize(
    ("mines", "picks", "pays"), [(1, 6, "1.25"), (2, 19, "19"), (20, 1, "4.75"), (5, 14, "109.25")]
)
def test_flooring_leaves_exact_values_alone(mines, picks, pays):
    assert calc.Ladder(25, mines, 0.95, "floor")[picks].multiplier == Fraction(pays)


@given(st.integers(0, 10**6), st.sampled_from(["floor", "half_up", "half_down", "half_even"]))
def test_rounding_matches_the_decimal_module(steps, rounding):
    value = decimal.Decimal(steps) / 400
    expected = value.quantize(
        decimal.Decimal("0.01"), getattr(decimal, f"ROUND_{rounding.upper()}")
    )
    assert round_to(Fraction(value), rounding) == Fraction(expected)


@given(st.integers(3, 7), st.data())
def test_the_ladder_is_the_classic_game(size, data):
    mines = data.draw(st.integers(1, size * size - 1))
    position, survived = calc.Game.classic(mines, size, "99%").after(), Fraction(1)
    for rung in calc.Ladder(size * size, mines, edge="1%"):
        survived *= 1 - Fraction(mines, size * size - position.picks)
        position = position.reveal(position.eligible[-1])
        assert (rung.chance, rung.multiplier) == (survived, position.quote)
    assert position.banks_itself


@pytest.mark.parametrize("picks", [0, -1, 23, 1.5])
def test_rungs_that_do_not_exist(picks):
    with pytest.raises(calc.OddsError, match="from 1 to 22"):
        calc.Ladder()[picks]


def test_csv():
    rows = list(csv.DictReader(calc.Ladder().to_csv(calc.Ladder.minefield(3)).splitlines()))
    assert len(rows) == 22
    assert Fraction(int(rows[4]["safe_paths"]), int(rows[4]["all_paths"])) == Fraction(57, 115)
    assert (rows[4]["rtp"], rows[4]["other_offer"], rows[15]["other_offer"]) == ("0.96", "1.91", "")
