"""The strategies tool and the ladder calculator, without a browser."""

import csv

import pytest

import calc


def test_the_table_names_the_return_and_the_session():
    tool = calc.compare_strategies()
    for name, value in (("Return", "96.00%"), ("Start", "100"), ("Stake", "10"), ("Rounds", "100")):
        assert f">{value}<" in tool.summary.value.split(f">{name}<")[1].split("</tr>")[0]


def test_the_balance_charts_share_a_scale_that_holds_both():
    a, b = (side.fan.chart.plot for side in calc.compare_strategies().sides)
    assert a.y_ends() == b.y_ends()
    low, high = a.y_ends()
    assert all(low < y < high for s in (*a.series, *b.series) for y in (*s.y, *s.low))


def test_a_tiny_chance_of_ruin_is_in_words():
    run = calc.bankroll(calc.Game.no_101(), calc.policies.safest(1), start=900, rounds=100)
    assert run.figures()["Ruined"] == "less than 1 in a trillion"
    assert run.records()[0]["Ruined"] == run.ruined


def test_both_paths_can_be_emptied_and_started_again():
    tool = calc.compare_strategies()
    for side in tool.sides:
        for cell in side.result.end.path:
            side.board.receive({"click": cell})
        tool.background.wait()
        assert (side.result.end.path, side.fan.chart, tool.notice.text) == ((), None, "")
    assert "nothing to compare" in tool.picture()
    tool.sides[1].board.receive({"click": "C2"})
    tool.background.wait()
    assert "path C2" in tool.summary.value


@pytest.mark.parametrize(("name", "mines"), [("Easy", 3), ("medium", 5), (" HARD ", 10)])
def test_minefield_boards_by_name(name, mines):
    assert calc.Ladder.minefield(name) == calc.Ladder.minefield(mines)


def test_an_unknown_minefield_board():
    with pytest.raises(calc.OddsError, match="'Expert'. Use one of 'Easy', 'Medium', 'Hard', 3"):
        calc.Ladder.minefield("Expert")


def test_two_edges_and_minefield_side_by_side():
    tool = calc.ladder_calculator()
    tool.second_edge.value, tool.size.value = "1%", "Medium"
    first = next(csv.DictReader(tool._csv().splitlines()))
    offers = [first[name] for name in ("multiplier", "second_edge_offer", "minefield_offer")]
    assert offers == ["1.2", "1.2375", "1.18"]
    tool.mines.value = "4"
    assert (tool.size.value, tool.ladder.mines) == (25, 4)
    assert "5 (Medium)" in tool.notice.text
