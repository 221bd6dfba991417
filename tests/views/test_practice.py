import pytest

import calc


def shown(tool):
    return {key: value for key, value in tool.board.view.items() if key != "revision"}


def test_nothing_sent_or_saved_depends_on_the_hidden_board():
    tool, boards, seen = calc.practice_round(), set(), set()
    while len(boards) < 10:
        tool.new_button.click()
        before = shown(tool), tool.picture()
        tool.click("A1")
        if not tool.is_over:
            boards.add(tool._hidden)
            seen.add(repr((before, shown(tool), tool.picture())))
    assert len(seen) == 1
    assert "×" not in repr(shown(tool))


def test_a_mine_ends_the_round_and_shows_the_board():
    tool = calc.practice_round()
    mines = list(tool._hidden)
    safe = next(name for name in calc.Game.no_101().rules.names if name not in mines)
    for name in (safe, safe, mines[0]):
        tool.board.receive({"click": name})
    view = shown(tool)
    assert (tool.path, view["headline"]) == ((safe, mines[0]), f"{mines[0]} was a mine")
    assert [cell["name"] for cell in view["cells"] if "a mine" in cell["label"]] == mines
    with pytest.raises(calc.OddsError, match="New round"):
        tool.click(mines[1])
    tool.new_button.click()
    assert (tool.path, tool.is_over) == ((), False)


def test_the_cap_does_not_stop_a_board_from_being_cleared():
    game = calc.Game.no_101(5)
    tool = calc.practice_round(game)
    for name in game.rules.names:
        if name not in tool._hidden:
            tool.click(name)
    assert tool.is_over
    assert shown(tool)["headline"] == "You found every safe cell"


def test_what_is_not_a_game_is_refused():
    with pytest.raises(calc.OddsError, match="no_101"):
        calc.practice_round(3)
