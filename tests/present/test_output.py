import csv
import io
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import calc
from calc.present import plot_pictures
from calc.present.plots import HeatMap, Plot, Series
from calc.present.sheets import Sheet, to_csv
from calc.text.formats import compact, fixed, percent, times


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (percent(Fraction(226, 456)), "49.6%"),
        (percent(Fraction(99999, 100000)), ">99.9%"),
        (percent(Fraction(1, 10**6)), "0.0001%"),
        (percent(1), "100%"),
        (fixed(Fraction(1125, 1000)), "1.13"),
        (fixed(Fraction(-1, 1000)), "0.00"),
        (times(Fraction(11136, 10)), "1,113.60×"),
        (times(10**400), "1.000e+400×"),
        (compact(15854390268265212052), "1.59e19"),
    ],
)
def test_formats(text, expected):
    assert text == expected


def test_text_stays_text_in_html():
    html = Sheet("<b>", ["<i>"], [["<script>alert(1)</script>"]]).html()
    assert not any(tag in html for tag in ("<b>", "<i>", "<script>"))
    assert "&lt;script&gt;" in html


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@a", " =a", "\t=a", "\r=a"])
def test_text_stays_text_in_a_spreadsheet(text):
    rows = list(csv.reader(io.StringIO(to_csv(["a", "b"], [[text, Fraction(-3, 25)]]), "")))
    assert rows[1] == ["'" + text, "-0.12"]


@pytest.mark.parametrize(
    "plot",
    [
        Plot("<t>", "x", "y", [Series("a&b", [1, 2], [3, 4])], log_y=True),
        Plot("<t>", "x", "y", [Series("empty", [], [])]),
        Plot("<t>", "x", "y", [Series("one", [1], [0], "bar")]),
        Plot("<t>", "x", "y", [Series("band", [1, 2], [3, 4], "band", low=[1, 2])]),
        HeatMap("<t>", "x", "y", "AB", [1], [[0, None]], str),
    ],
)
def test_static_pictures_are_well_formed(plot):
    assert "<t>" in "".join(ElementTree.fromstring(plot_pictures.draw(plot)).itertext())


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), -float("inf"), "1", None])
@pytest.mark.parametrize(
    "show",
    [
        calc.percent,
        calc.times,
        lambda bad: calc.charts.bars("t", "x", "y", {"a": bad}),
        lambda bad: calc.charts.lines("t", "x", "y", {"a": {1: bad}}),
        lambda bad: calc.charts.lines("t", "x", "y", {"a": {bad: 1}}),
    ],
)
def test_what_is_not_a_finite_number_is_refused(show, bad):
    with pytest.raises(calc.OddsError, match="finite"):
        show(bad)


@pytest.mark.parametrize("show", [calc.gallery, calc.charts.quotes, calc.charts.deviations])
def test_a_game_stands_for_its_start(show):
    game = calc.Game.no_101()
    assert show(game) == show(game.after()) or show(game).table() == show(game.after()).table()
    with pytest.raises(calc.OddsError, match="not a Position"):
        show(7)


def test_a_flat_line_of_huge_numbers_is_drawn():
    assert "<img" in calc.charts.lines("t", "x", "y", {"a": {1: 1e20, 2: 1e20}}).picture()


def test_records_are_numbers():
    ladder = calc.Ladder(25, 3)
    assert ladder.table().rows[0][1] == "88.00%"
    assert ladder.records()[0]["Chance"] == 0.88
    assert ladder.records(exact=True)[0]["Offered"] == Fraction(12, 11)
    assert ladder.table(calc.Ladder.minefield(3)).records()[-1]["Other"] is None
    assert Sheet("", ["a", "a"], [[1, ""]]).records() == [{"a": 1, "a (again)": None}]
