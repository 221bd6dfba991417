import calc
from tests import oracle


def click(tool, *cells):
    for cell in cells:
        tool.board.receive({"click": cell})


def test_clicks_undo_and_mine_count():
    tool = calc.explore()
    click(tool, "A1", "B1", "C1")
    facts = dict(tool.board.view["facts"])
    assert (facts["Same 3 picks on 5×5"], facts["Same 3 picks on a plain 4×4"]) == (
        "1.43×",
        "1.88×",
    )
    tool.mines.value = 5
    assert tool.board.view["headline"] == "2,320 of 2,320 boards still fit"
    tool.undo()
    assert (tool.mines.value, tool.position.support) == (3, 226)


def test_a_refusal_changes_nothing():
    tool = calc.explore(calc.Game(calc.Rules(3, 3, 2, ["11"], ["11"])))
    click(tool, "A1", "Z9")
    assert "no cell 'Z9'" in tool.notice.text
    tool.mines.value = 6
    assert "No board is legal" in tool.notice.text
    assert (tool.mines.value, tool.position.path) == (2, ("A1",))


def test_a_stale_redraw_is_dropped():
    tool = calc.explore()
    click(tool, "A1")
    stale = tool.board.view["revision"]
    click(tool, "B1")
    tool.board.receive({"settled": stale})
    assert tool.chart.chart.plot.series[0].x == []
    tool.board.receive({"settled": stale + 1})
    assert tool.chart.chart.figure().data[0].y == (1.17995, 1.46899)


def test_close_chances_get_clearly_different_shades():
    cells = calc.explore(calc.Game.no_101(5)).board.view["cells"]
    assert [(cell["main"], cell["shade"]) for cell in cells[:2]] == [("70.0%", 1), ("67.5%", 0)]


def test_the_gallery_filters():
    game = calc.Game.no_101(5)
    before, after = calc.gallery(game.after()), calc.gallery(game.after("A1"))
    assert "sample" in before.caption
    assert {board for board in before.boards if 0 not in board} <= set(after.boards)
    few = calc.gallery(game.after(*range(9)))
    assert set(map(frozenset, few.boards)) == set(oracle.fitting(game.rules, range(9)))
    large = calc.gallery(calc.Game.classic(10, size=7).after(0, 1))
    assert len({board for board in large.boards if len(board) == 10 and min(board) > 1}) == 10
