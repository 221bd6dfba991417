"""XP by hand, the switch, the log, and the hash that the wallet records."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import calc
from tests.table.helpers import safe_cells, win

RELEASED = Path(__file__).parents[1] / "data/wallet-format-1.sqlite"


def test_xp_is_added_and_removed_and_the_level_stays(tmp_path):
    with calc.Table(tmp_path / "wallet.sqlite") as table:
        win(table)
        table.add_xp(100_000)
        assert (table.xp, table.level) == (104_000, 3)
        with pytest.raises(calc.OddsError, match="up to 104000"):
            table.remove_xp(104_001)
        table.remove_xp(104_000)
        with pytest.raises(calc.OddsError, match="holds 0 XP"):
            table.remove_xp(1)
        win(table)
    with calc.Table(tmp_path / "wallet.sqlite") as table:
        assert (table.xp, table.level) == (4000, 3)
        assert [entry.action for entry in table.log()] == ["add xp", "remove xp"]
        assert sum(table.check_books().values()) == 0


@pytest.mark.parametrize("bad", [0, -5, "many", None, 10**16])
def test_bad_xp_changes_nothing(bad):
    table = calc.Table()
    with pytest.raises(calc.OddsError, match="XP to add"):
        table.add_xp(bad)
    assert (table.xp, table.log()) == (0, [])


def test_the_hash_outlasts_a_restart(tmp_path):
    with calc.Table(tmp_path / "wallet.sqlite") as table:
        shown = table.commitment
        win(table)
    with calc.Table(tmp_path / "wallet.sqlite") as table:
        (done,), tool = table.history(), calc.play(table)
        tool.history._verify()
    assert done.recorded_hash == shown
    assert "matches the hash that the wallet recorded" in tool.history.verdict.value
    assert replace(done, server_seed="another").verify().commitment_holds is False


def test_released_rounds_have_no_hash_to_check(tmp_path):
    with calc.Table(shutil.copy(RELEASED, tmp_path)) as table:
        replay, xp = table.history()[0].verify(), table.xp
        table.add_xp(5)
        assert table.xp == xp + 5
    assert replay.commitment_holds is None
    assert "recorded no hash" in repr(replay)


def test_a_game_that_is_off_is_hidden_once_its_round_has_ended():
    table = calc.Table(seed=1)
    tool, panel = calc.play(table), calc.operator_panel(table)

    def hidden():
        return [part.layout.display == "none" for part in (tool._controls, tool.board)]

    panel.enabled.value = False
    assert hidden() == [True, True]
    assert "switched this game off" in tool.terms.value
    panel.enabled.value = True
    tool.start_button.click()
    panel.enabled.value = False
    assert hidden() == [False, False]
    tool.board.receive({"click": safe_cells(table)[0]})
    tool.bank_button.click()
    assert hidden() == [True, False]
    assert tool.board.view["headline"].startswith("Banked")


def test_the_stated_edge_is_that_of_the_round_on_show():
    table = calc.Table(seed=1)
    tool = calc.play(table)
    tool.start_button.click()
    calc.operator_panel(table).rtp.value = "90%"
    assert "keeps 4%" in tool.terms.value
    tool.board.receive({"click": safe_cells(table)[0]})
    tool.bank_button.click()
    assert "keeps 10%" in tool.terms.value


def test_the_panel_shows_the_whole_log_and_owns_up_to_a_practice_wallet():
    table = calc.Table()
    for number in range(30):
        table.adjust(1, f"gift {number}.")
    shown = calc.operator_panel(table).picture()
    assert all(f"1: gift {number}." in shown for number in range(30))
    assert table.log()[0].at[11:19] in shown
    assert "practice wallet" not in shown
    assert "practice wallet" in calc.operator_panel().picture()
