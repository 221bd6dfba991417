import csv

import nbformat

from calc import cli

NAMES = ["Student A", "Étudiante, B"]


def homework(tmp_path, names, out, *options):
    (tmp_path / "class.txt").write_text("\n".join(names), encoding="utf-8")
    words = [
        "homework",
        str(tmp_path / "class.txt"),
        "--out",
        str(tmp_path / out),
        "--lessons",
        "2",
        "3",
    ]
    return cli.main([*words, *options])


def key(folder):
    return list(csv.DictReader((folder / "key/answers.csv").read_text("utf-8-sig").splitlines()))


def test_students_get_their_own_questions_and_no_solutions(tmp_path):
    assert homework(tmp_path, NAMES, "out") == 0
    rows = key(tmp_path / "out")
    assert len(rows) == 12
    assert [row["question"] for row in rows[:6]] != [row["question"] for row in rows[6:]]
    for row in rows:
        for suffix in (".html", ".ipynb"):
            theirs, ours = (
                (tmp_path / "out" / folder / (row["file"] + suffix)).read_text("utf-8")
                for folder in ("students", "key")
            )
            assert row["question"] in theirs
            assert row["working"] in ours
            assert row["working"] not in theirs
            assert "Solution" not in theirs


def test_a_variant_depends_only_on_the_seed_and_the_name(tmp_path):
    homework(tmp_path, NAMES, "first")
    homework(tmp_path, ["Student C", *NAMES], "second")
    assert key(tmp_path / "second")[6:] == key(tmp_path / "first")
    assert homework(tmp_path, NAMES, "first") == 0
    assert homework(tmp_path, NAMES, "first", "--seed", "2") == 2
    assert key(tmp_path / "second")[6:] == key(tmp_path / "first")
    assert homework(tmp_path, NAMES, "first", "--seed", "2", "--overwrite") == 0
    assert key(tmp_path / "second")[6:] != key(tmp_path / "first")


def test_names_stay_text(tmp_path):
    names = ["../../x", "=<b>$a$</b> *'\"\\ z", "x", "***"]
    homework(tmp_path, names, "out")
    assert len(list((tmp_path / "out/students").glob("*.html"))) == 4
    row = key(tmp_path / "out")[6]
    assert row["name"] == "'" + names[1]
    html = (tmp_path / "out/students" / f"{row['file']}.html").read_text("utf-8")
    assert not any(tag in html for tag in ("<b>", "<math", "<em>"))
    code = nbformat.read(tmp_path / "out/students" / f"{row['file']}.ipynb", 4).cells[-1].source
    scope = {}
    exec(code.replace("calc.answer_sheet", "sheet = calc.answer_sheet"), scope)
    assert (scope["sheet"].name.value, len(scope["sheet"].boxes)) == (names[1], 6)
