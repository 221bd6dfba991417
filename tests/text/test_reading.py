from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from calc import OddsError
from calc.text.reading import read_edge, read_number, read_rtp, read_whole


@pytest.mark.parametrize(
    "typed",
    ["96.5%", "96,5 %", " 96,5\xa0% ", 0.965, "0,965", "193/200", Decimal("0.965")]
    + [Fraction(193, 200), np.float64(0.965), np.float32(0.965)],
)
def test_an_rtp_is_the_decimal_that_was_typed(typed):
    assert read_rtp(typed) == Fraction(193, 200)


@pytest.mark.parametrize("bare", [96, "96", 96.0])
def test_a_bare_percentage_gets_a_hint(bare):
    with pytest.raises(OddsError, match='write "96%" or 0.96'):
        read_rtp(bare)


@pytest.mark.parametrize(
    "bad",
    [float("nan"), float("inf"), "nan", Decimal("NaN"), None, True, "", "%", "1/0", [1], 1j]
    + [
        "1e999999999",
        "9" * 5000,
        "__import__('os')",
        "1.2.3",
        "0%",
        "1e-200",
        "1e400",
        "-5%",
        "101%",
    ],
)
def test_nonsense_is_refused(bad):
    with pytest.raises(OddsError, match="The RTP cannot be"):
        read_rtp(bad)


def test_a_comma_that_could_mean_two_things_is_not_guessed():
    with pytest.raises(OddsError, match="Write 1000 or 1.000"):
        read_number("1,000")
    assert read_number("1,000,000") == 10**6
    assert read_number("1,625/2,320") == Fraction(1625, 2320)


@pytest.mark.parametrize("bad", [2.5, "three", -1, 16, True, float("nan"), 10**5000], ids=type)
def test_whole_numbers_name_their_range(bad):
    with pytest.raises(OddsError, match="from 1 to 15"):
        read_whole(bad, "Mines", 1, 15)


def test_an_edge_may_be_zero():
    assert read_edge("0%") == 0
    with pytest.raises(OddsError, match='"4%"'):
        read_edge(4)
