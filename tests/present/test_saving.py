"""Pictures saved from Python, and the kernel's side of the save buttons."""

import struct
import sys
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py

import calc
from calc.present import saving
from calc.views.parts.saving import SaveButtons

GAME = calc.Game.no_101()
POSITION = GAME.after("A1", "B1", "C1")
REPLAY = calc.verify_round("server", "client", 1, GAME, ["A1"], 10)
PICTURED = {
    "game": GAME,
    "position": POSITION,
    "space": GAME.space.given(calc.mine("A1")),
    "board": REPLAY.board,
    "replay": REPLAY,
    "verification": calc.verify_draw("stake", "server", "client", 1, 3),
    "audit": calc.audit("mines,picks,multiplier\n3,1,1.12\n3,2,1.28\n3,3,1.47"),
    "chart": calc.charts.quotes(POSITION),
}


def words(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("kind", PICTURED)
def test_each_kind_saves_both_files(kind, tmp_path):
    result = PICTURED[kind]
    root = ElementTree.parse(result.save(tmp_path / "a.svg")).getroot()
    png = result.save(str(tmp_path / "a.PNG")).read_bytes()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == tuple(
        3 * int(root.get(side)) for side in ("width", "height")
    )
    assert not {"✓", "✸"} & set(result.svg())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.PNG", "a.svg"]


def test_a_position_says_what_it_shows():
    assert f"{POSITION.support} of 456 boards" in words(POSITION.svg())
    assert "1.94×" in words(POSITION.svg())


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("a.pdf", "picture.svg"),
        ("a", "picture.png"),
        ("missing/a.svg", "Make it first"),
        ("folder.svg", "Choose another name"),
        ("a" * 300 + ".svg", "Choose another"),
        ("a\0.svg", "is not a path"),
    ],
    ids=["pdf", "no suffix", "no folder", "a folder", "too long", "null"],
)
def test_a_bad_path_is_refused_and_leaves_nothing(name, remedy, tmp_path):
    (tmp_path / "folder.svg").mkdir()
    with pytest.raises(calc.OddsError, match=remedy):
        GAME.save(f"{tmp_path}/{name}")
    assert [path.name for path in tmp_path.iterdir()] == ["folder.svg"]


@pytest.mark.parametrize("scale", [0, -1, 21, float("nan"), "3", None, True])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(calc.OddsError, match="from 0.1 to 20"):
        GAME.png(scale)


def test_too_many_pixels_are_refused():
    with pytest.raises(calc.OddsError, match=r"scale=\d"):
        PICTURED["chart"].png(20)


def test_without_the_rasteriser_an_earlier_file_stays(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    (tmp_path / "a.png").write_text("earlier")
    with pytest.raises(calc.OddsError, match="pip install resvg-py"):
        GAME.save(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_text() == "earlier"
    assert GAME.save(tmp_path / "a.svg").exists()


def test_without_fonts_a_png_is_refused_and_not_left_wordless(monkeypatch):
    fontless = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    with pytest.raises(calc.OddsError, match="Install Liberation Sans"):
        GAME.png()


def test_a_title_stays_text():
    chart = PICTURED["chart"]
    chart = replace(chart, plot=replace(chart.plot, title="<b>A\x0c& B"))
    assert "<b>A & B" in words(chart.svg())
    assert chart.png(1).startswith(b"\x89PNG")


def test_a_png_has_its_text():
    svg = POSITION.svg()
    assert saving.png(svg, 1) != saving.png(svg.replace("456", "789"), 1)


def test_buttons_pass_on_a_refusal(monkeypatch):
    buttons, sent = SaveButtons("the board", lambda: calc.Game.no_101(16).svg()), []
    monkeypatch.setattr(buttons.link, "send", sent.append)
    buttons.receive({"picture": 7})
    assert sent[0]["picture"] == 7
    assert "cannot be 16" in sent[0]["failure"]


def test_the_play_board_shows_its_mines_only_after_the_round():
    tool = calc.play(calc.Table())
    tool.start_button.click()
    assert tool._board_svg() == tool.table.game().svg()
    tool._clicked("A1")
    if tool.table.active:
        tool.bank_button.click()
    assert "Round 1 is over" in words(tool._board_svg())
