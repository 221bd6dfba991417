from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import calc
from tests import oracle

pricings = st.builds(
    calc.Pricing,
    rtp=st.sampled_from(["96%", "97.5%", Fraction(36, 37)]),
    cap=st.sampled_from([None, 1000, "2500.5"]),
    rounding=st.sampled_from([None, "floor", "half_even"]),
    basis=st.sampled_from(["support", "ladder"]),
    over_cap=st.sampled_from(["disable", "clip"]),
    decimals=st.integers(1, 3),
)


@given(oracle.small_rules().filter(oracle.playable), pricings)
def test_any_position_comes_back_from_its_code(rules, pricing):
    position = calc.follow(calc.Game(rules, pricing), calc.policies.random(3))
    assert calc.from_code(position.code) == position


@pytest.mark.parametrize("typed", ["3-A1-B1-C1", " 3 a1 b1 c1 ", "3, A1, B1, C1", "3–A1–B1–C1"])
def test_the_usual_game_has_a_short_code(typed):
    position = calc.from_code(typed)
    assert (position.support, position.code) == (226, "3-A1-B1-C1")


@pytest.mark.parametrize("bad", ["", "A1-B1", "3-Z9", "3-A1-A1", "99", "5X5-3-ROW2", "5X5-3-RTP"])
def test_bad_codes(bad):
    with pytest.raises(calc.OddsError):
        calc.from_code(bad)
