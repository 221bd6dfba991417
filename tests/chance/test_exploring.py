"""What someone exploring the game tries first."""

import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import calc
from calc import OddsError, mine, mines_in, safe
from calc.chance.clashes import smallest_clash
from tests import oracle

GAME = calc.Game.no_101(5)
BOARDS = GAME.space


@pytest.mark.parametrize(
    "question",
    [
        "is C1 a mine if A1 is a mine?",
        "C1 mine assuming A1 mine",
        "assuming A1 is a mine, is C1 a mine?",
        "C1 is a mine supposing that A1 is a mine",
        "P(C1 mine | A1 mine) =",
    ],
)
def test_questions_as_students_write_them(question):
    assert BOARDS.P(question) == Fraction(72, 695)


def test_a_typed_count_takes_a_given():
    typed = BOARDS.distribution("mines in row 1 given A1 is a mine", given=safe("B1"))
    assert typed == BOARDS.given(mine("A1"), safe("B1")).distribution(mines_in("row 1"))
    assert typed.name == "Mines in row 1"
    assert BOARDS.distribution(calc.mines_around("B2")).name == "Mines around B2"


def test_a_board_is_in_the_spaces_that_it_fits():
    known = calc.Space(calc.Rules(3, 3, 2, "101")).given(mines_in("row 1") >= 1)
    fitting = set(known.boards())
    for mines in (1, 2, 3):
        assert all((b in known) == (b in fitting) for b in calc.Rules(3, 3, mines).boards())
    assert calc.Board(3, 4, (0, 1)) not in known
    with pytest.raises(OddsError, match="not a Board"):
        _ = "A1" in known


def test_a_cell_of_a_space_or_position_stands_for_its_name():
    position = GAME.after("A1")
    for cell in (position["B1"], position.space["B1"]):
        assert position[cell] == position["B1"]
        assert BOARDS[cell] == BOARDS["B1"]
        assert mine(cell) == mine([cell]) == mine("B1")
        assert cell.mine_chance == Fraction(517, 1625)
        assert pickle.loads(pickle.dumps(cell)) == cell
        with pytest.raises(AttributeError):
            cell.safe_boards = 0


def test_a_position_gives_its_cells_as_records():
    position = calc.Game.no_101(3).after("A1", "B1", "C1")
    for record, cell in zip(position.records(exact=True), position, strict=True):
        assert (record["Cell"], record["Safe chance"]) == (cell.name, cell.safe_chance)
        assert (record["Status"], record["Quote"]) == (cell.status, cell.quote)
    stuck = calc.Game.classic(3, size=2).after("A1")
    assert stuck.records()[1]["Quote"] is None


def test_adding_counts_says_how_to_count_together():
    with pytest.raises(OddsError, match="Count together"):
        mines_in("row 1") + mines_in("row 2")


def test_the_search_for_a_clash_is_bounded_by_work():
    def can_hold(some):
        return not ({0, 1, 2} <= set(some) or {3, 4} <= set(some))

    assert smallest_clash((0, 1, 2, 3, 4), can_hold, cells=16) == (3, 4)
    assert smallest_clash((0, 1, 2, 3, 4), can_hold, cells=400) == (0, 1, 2)


def test_known_cells_and_testing_a_board_need_no_numpy():
    code = (
        "import sys, calc; known = calc.Game.no_101().space.given(calc.mine('A1')); list(known); "
        "assert all((calc.mines_in('row 1') > 0).holds_on(known.boards())); "
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=oracle.ROOT, check=True)


def test_a_board_of_numpy_indexes_is_tested_past_64_cells():
    assert mine("T20").holds(calc.Board(20, 20, (np.int64(399),)))
