import pytest

from calc import cli
from calc.course import shipped as shipped_notebooks
from calc.publish import workspace


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    folder.mkdir()
    for module in (workspace, shipped_notebooks):
        monkeypatch.setattr(module, "shipped_folder", lambda: folder)
    return folder


def test_an_upgrade_replaces_only_untouched_copies(shipped, tmp_path):
    for name in "abc":
        (shipped / name).write_text("old")
    mine = tmp_path / "mine"
    workspace.copy_notebooks(mine)
    (mine / "a").write_text("my edit")
    (mine / "c").unlink()
    for name in "abc":
        (shipped / name).write_text("new")
    assert [path.name for path in workspace.copy_notebooks(mine)] == ["a"]
    assert [(mine / name).read_text() for name in "abc"] == ["my edit", "new", "new"]


def test_a_damaged_record_loses_no_edit(shipped, tmp_path):
    (shipped / "a").write_text("ours")
    (tmp_path / "a").write_text("theirs")
    (tmp_path / ".mines-odds.json").write_text("[oops")
    workspace.copy_notebooks(tmp_path)
    assert (tmp_path / "a").read_text() == "theirs"


def test_the_command_copies_or_says_why_not(tmp_path, capsys):
    assert cli.main(["--copy-only", "--folder", str(tmp_path)]) == 0
    assert (tmp_path / "lessons" / "1-count-the-boards.ipynb").exists()
    assert cli.main(["--copy-only", "--folder", str(tmp_path / "explorer.ipynb")]) == 2
    assert "--folder" in capsys.readouterr().err
