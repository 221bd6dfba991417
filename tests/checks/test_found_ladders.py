"""Ladders as people find them. All are made up; the programs imitate common styles."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

import calc
from tests import oracle
from tests.checks.test_audit import audited, made_up
from tests.checks.test_reader import LONG, read, workbook

AWKWARD = json.loads((Path(__file__).parents[1] / "data/awkward-ladders.json").read_text("utf-8"))
TWO, THREE = "1.04, 1.14, 1.25, 1.37", "1.09, 1.25, 1.43, 1.66"


def rungs(**lists):
    counts = {"one": 1, "two": 2, "three": 3}
    return {
        (counts[name], picks): Fraction(text)
        for name, values in lists.items()
        for picks, text in enumerate(values.split(", "), start=1)
    }


def each(form, values, between=", "):
    return between.join(form.format(k=k, v=v) for k, v in enumerate(values.split(", "), start=1))


@pytest.mark.parametrize("case", AWKWARD, ids=lambda case: case["form"])
def test_awkward_forms(case):
    assert read(case["text"], **case["options"]) == {
        (mines, picks): Fraction(value) for mines, picks, value in case["rungs"]
    }


KEYED, RECORD = "{k}: {v}", "{k}: {{ multiplier: {v}, odds: 0.5 }}"
SORTED = '{{"mines": M, "multiplier": {v}, "picks": {k}}}'
PROGRAMS = [
    f"export const T: Record<number, number[]> = {{\n // 2 mines (23 gems max)\n 2: [{TWO}],\n"
    f" 3: [\n{THREE},\n ],\n}};",
    f"import os\nSIZE = 25\nBETS = [1, 5, 10]\nrates = {{\n '2': [{TWO}],\n '3': ({THREE}),\n}}\n"
    "def pay(mines, k):\n    return round(rates[mines][k - 1] * 0.5, 2)\n",
    f"local c = {{\n minMines = 2,\n -- by mines\n win = {{\n [2] = {{{TWO}}},\n"
    f" [3] = {{{THREE}}},\n }},\n}}",
    f"<?php $pays = array(2 => array({TWO}), 3 => [{THREE}]);",
    f"const t = {{2: {{{each(KEYED, TWO)}}}, 3: {{{each(KEYED, THREE)}}}}}",
    f"const t = {{2: {{{each(RECORD, TWO)}}}, 3: {{{each(RECORD, THREE)}}}}}",
    f'[{{"multipliers": [{TWO}], "mines": 2}}, {{"multipliers": [{THREE}], "mines": 3}}]',
    f"[{each(SORTED.replace('M', '2'), TWO)}, {each(SORTED.replace('M', '3'), THREE)}]",
    f"double[][] t = {{\n {{{each('{v}f', TWO)}}}, // 2 mines\n {{{THREE}}} // 3 mines\n}};",
    f"function app() {{\n let n = 0;\n return {{ fade: [0.1, 0.5, 0.9], k: {{2: [{TWO}],\n"
    f"3: [{THREE}]}}, go() {{ wait(1.5, 2); }} }};\n}}",
    f"pays = {{2: [1, {TWO}], 3: [1.00, {THREE}]}}",
    f"m.put(2, new double[]{{{TWO}}});\nm.put(3, new double[]{{{THREE}}});",
    f"2: {TWO}\n3: {THREE}",
    f"2: [{TWO}]\n3: [{THREE}]",
    f"2 mines: {TWO}\n3 mines: {THREE}\nMax win 10000x",
    f"5x5 board, RTP 96.0%\n2 bombs\n{each('{v}x for {k} gems', TWO, chr(10))}\n"
    f"3 bombs\n{each('{v}x for {k} gems', THREE, chr(10))}",
    f"<table><tr><th>Mines</th>{each('<th>{k}</th>', TWO, '')}</tr>\n"
    f"<tr><td>2</td>{each('<td><b>{v}&times;</b></td>', TWO, chr(10))}</tr>"
    f"<tr><td>3</td>{each('<td>{v}x</td>', THREE, '')}</tr></table>",
]


@pytest.mark.parametrize("text", PROGRAMS, ids=range(len(PROGRAMS)))
def test_programs_and_pages(text):
    assert read(text) == rungs(two=TWO, three=THREE)


def test_an_assumed_reading_is_stated():
    one = "1.00, 1.04, 1.09, 1.14"
    text = f"[[{one}], [{TWO}], [{THREE}]]"
    assert read(text) == rungs(one=one, two=TWO, three=THREE)
    assert "each mine count in turn" in calc.audit(text).sentences()[-1]
    assert read(f"{{2: [{TWO}]}}", rows="picks")[4, 2] == Fraction("1.37")


def test_several_literals_are_chosen_by_name():
    text = f"easy = [{TWO}]\nhard = [{THREE}]"
    with pytest.raises(calc.OddsError, match="'easy' or 'hard'.*column option"):
        read(text, mines=3)
    assert read(text, mines=3, column="'hard'") == rungs(three=THREE)


def test_a_program_is_never_run(tmp_path):
    text = f"open({str(tmp_path / 'ran')!r}, 'w')\npays = [{THREE}]"
    assert read(text, mines=3) == rungs(three=THREE)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "values", ["2, 3, 5, 8, 13, 21", "1.09, 12.5, 1.43, 1.66", "9, 7, 5, 3", "1.1, 0.5, 1.4"]
)
@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_a_bad_ladder_is_read_as_it_stands(values, form):
    assert read(form.format(values), mines=3) == rungs(three=values)


@pytest.mark.parametrize(
    "text",
    [
        "1.09,,1.43",
        "1.09\n-\n1.43",
        "1.09 - 1.43",
        "[1.09, null, 1.43]",
        "1\t3\n1.09\t1.43",
        '{"picks": [1, 3], "pays": [1.09, 1.43]}',
    ],
)
def test_a_gap_keeps_its_place(text):
    assert list(read(text, mines=3)) == [(3, 1), (3, 3)]


@pytest.mark.parametrize("typo", ["1.2g", "l.25", "1..25", "-1.25"])
@pytest.mark.parametrize("form", ["1.09 {} 1.43", "[1.09, {}, 1.43]"])
def test_a_spoiled_number_is_named(typo, form):
    with pytest.raises(calc.OddsError, match=f"'{typo}' is not a multiplier"):
        read(form.format(typo), mines=3)


def test_a_word_in_a_list_does_not_move_the_rungs():
    assert list(read('["n/a", 1.25, 1.43]', mines=3)) == [(3, 2), (3, 3)]
    with pytest.raises(calc.OddsError, match="'Infinity' is not a multiplier"):
        read("pays = [Infinity, 1.25, 1.43]", mines=3)


def test_an_implausible_reading_is_stated_before_any_finding():
    first = calc.audit("2 3 5 8 13 21", mines=3).sentences()[0]
    assert "no plausible ladder" in first
    assert "3.00× for 3 mines and 2 picks" in first
    assert not calc.audit(THREE, mines=3).is_doubtful


def test_impossible_rungs_do_not_stop_the_audit():
    report = calc.audit("1.5 2.5 6 15 160 180 200", tiles=9, mines=4)
    assert (report.impossible, list(report.over_100)) == ([(4, 6), (4, 7)], [(4, 5)])
    report = audited(made_up(mines=[3]) | {(3, 23): 5000, (30, 1): 5, (0, 1): 1, (3, 900): 2})
    assert (report.rtp, len(report.impossible)) == (Fraction("0.97"), 4)


@pytest.mark.parametrize("mines", [[1], [1, 3, 5]])
def test_an_extra_digit_is_named_and_keeps_the_rounding(mines):
    table = made_up(mines=mines)
    for key, value in table.items():
        typo = value + Fraction(7, 1000)
        report = audited(table | {key: typo}, lambda v, t=typo: f"{float(v):.{2 + (v == t)}f}")
        assert (report.rtp, report.rounding) == (Fraction("0.97"), "floor")
        assert report.due == {key: value}
        assert f"{key} prints {float(typo):,.3f}× for {float(value):,.2f}×" in str(report)
    assert json.loads(report.to_json())["due"] == [[*key, float(value)]]


def test_lost_thousands_are_not_a_bent_tail():
    table = made_up("0.96", "half_up", mines=[4, 6])
    ours = audited({key: v / 1000 if v >= 1000 else v for key, v in table.items()})
    assert (ours.rtp, ours.bent_tail, len(ours.lost_thousands)) == (Fraction("0.96"), [], 6)
    report = calc.audit(oracle.outside_file("ladders/lost-thousands.csv"))
    assert (report.bent_tail, list(report.lost_thousands)) == ([], list(ours.lost_thousands))


def test_float_noise_is_not_over_100():
    report = audited(made_up("1", None), lambda value: repr(float(value)))
    assert (report.rtp, report.over_100) == (1, {})
    assert "Every place to stop returns 100%." in report.sentences()


HISTORY = "nonce,mines,picks,multiplier,stake\n" + "1,3,1,1.13,10\n2,3,2,0,10\n"


@pytest.mark.parametrize(
    "source",
    [HISTORY, HISTORY.encode() * 20_000, workbook(*(line.split(",") for line in HISTORY.split()))],
    ids=["text", "large", "workbook"],
)
def test_a_history_is_sent_to_the_verifier(source):
    with pytest.raises(calc.OddsError, match="mines-odds verify.*check_history"):
        calc.audit(source)


def answer(text, **options):
    try:
        return str(calc.audit(text, **options))
    except calc.OddsError as refusal:
        message = str(refusal)
    assert len(message) < 600
    return message


@pytest.mark.parametrize(
    "text", ["1.1\n" * 25_000, "1" * 100_000, "picks," + "odds," * 5000 + "\n1,2"], ids=range(3)
)
def test_long_input_gets_a_short_answer(text):
    assert len(answer(text, mines=3)) < 2000


def test_fuzz():
    draw = random.Random(16)
    seeds = [LONG, *PROGRAMS, *(case["text"] for case in AWKWARD)]
    pieces = [*"0159.,;:|\t\n []{}()\"'%x-#=²٣", "mines", "3 gems", "1e999", "//", "null", "\r", ""]
    for _ in range(400):
        text = draw.choice(seeds)
        for _ in range(draw.randint(1, 5)):
            at = draw.randrange(len(text) + 1)
            text = text[:at] + draw.choice(pieces) + text[at + draw.choice([0, 1, 9]) :]
        assert len(answer(text + "\n", mines=draw.choice([None, 3]))) < 4000


def test_a_ladder_too_long_for_the_board_names_the_tiles_option():
    text = " ".join(f"{1 + picks / 10:.2f}" for picks in range(1, 37))
    assert "They need 40 tiles or more" in str(calc.audit(text, mines=4))
    assert "tiles option" not in str(calc.audit(text, tiles=40, mines=4))


def test_a_typo_is_set_against_cents_when_the_rounding_is_unknown():
    report = calc.audit("1.01 1.05 1.10 1.15 1.21 1.72 1.34 1.42 1.51 1.61 1.73", mines=1)
    assert (report.rounding, report.due) == (None, {(1, 6): Fraction("1.28")})


@pytest.mark.parametrize("count", [8, 30])
def test_one_value_repeated_fits_no_other_board(count):
    report = calc.audit("1.1 " * count, mines=3)
    assert (report.better_tiles, report.is_doubtful) == (None, True)
