import hashlib
import json
from fractions import Fraction

import pytest

import calc
from tests import oracle
from tests.table.helpers import win

SEED = "ab" * 32
HASH = hashlib.sha256(SEED.encode()).hexdigest()
MINES = calc.draw_mines("stake", SEED, "me", 5, mines=6)


def test_every_published_round():
    cases = json.loads(oracle.outside_file("fair-draws.json").read_bytes())
    assert {case["scheme"] for case in cases} == {"stake", "giftclub", "duel", "liqd"}
    for case in cases:
        names = ("scheme", "server_seed", "client_seed", "nonce", "mines", "tiles")
        mines = calc.draw_mines(*map(case.get, names))
        assert (mines if case["in_draw_order"] else sorted(mines)) == case["mines_at"]
        if "published_hash" in case:
            assert calc.check_commitment(
                case["scheme"], case["server_seed"], case["published_hash"]
            )


def test_the_known_first_word():
    step = calc.verify_draw("stake", "def", "abc", 1, mines=1).drawn.steps[0]
    assert step.arithmetic == "floor(0.4305396 × 25) = 10"


@pytest.mark.parametrize("scheme", ["stake", "giftclub", "duel", "liqd"])
@pytest.mark.parametrize("tiles", [2, 7, 40, 397])
def test_any_tile_count(scheme, tiles):
    result = calc.verify_draw(scheme, SEED, "", 0, tiles - 1, tiles)
    assert len(set(result.mines) & set(range(tiles))) == tiles - 1
    assert "<img" in result._repr_html_()


def test_pasted_with_spaces_and_capitals():
    result = calc.verify_draw(
        " Stake", f" {SEED}\n", "me ", "5", seen=MINES, published_hash=f" {HASH.upper()} "
    )
    assert (result.matches, result.commitment_holds, result.slips) == (True, True, [])


@pytest.mark.parametrize(
    ("change", "slip"),
    [
        ({"server_seed": HASH}, "hash in place of the server seed"),
        ({"server_seed": HASH, "published_hash": SEED}, "and the seed as the hash"),
        ({"nonce": 6}, "matches with nonce 5."),
        ({"seen": [mine + 1 for mine in MINES]}, "matches with tiles counted from 1."),
        ({"scheme": "duel"}, "matches with the stake scheme."),
        ({"scheme": "liqd", "nonce": 4}, "nonce 5 and the stake scheme."),
        ({"client_seed": "you"}, "No usual slip"),
    ],
)
def test_slips_are_named(change, slip):
    right = {"scheme": "stake", "server_seed": SEED, "client_seed": "me", "nonce": 5}
    result = calc.verify_draw(**right | {"seen": MINES, "published_hash": HASH} | change)
    assert result.matches is False
    assert slip in result.slips[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("roulette", SEED, "me", 1), "Use one of 'stake'"),
        (("duel", "xyz", "me", 1), "not hex"),
        (("stake", "", "me", 1), "server seed"),
        (("stake", SEED, "me", -1), "nonce"),
        (("stake", SEED, "me", 1, 25), "from 1 to 24"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(calc.OddsError, match=message):
        calc.draw_mines(*arguments)


def test_slips_and_draws_are_data():
    result = calc.verify_draw("liqd", SEED, "me", 4, seen=MINES)
    (slip,) = result.causes
    assert (slip.kind, slip.scheme, slip.nonce) == ("other inputs", "stake", 5)
    assert result.records()[0]["32-bit word"] == result.drawn.steps[0].word


def test_a_slip_to_nonce_zero_is_named():
    seen = calc.draw_mines("stake", SEED, "me", 0, mines=6)
    result = calc.verify_draw("stake", SEED, "me", 1, seen=seen)
    assert result.slips == ["The board matches with nonce 0."]


def test_the_published_bcgame_round():
    result = calc.verify_draw(
        "bcgame",
        "seed3",
        "c3",
        3,
        seen="6 22 4 12 3",
        published_hash=hashlib.sha256(b"seed3").hexdigest(),
    )
    assert result.mines == [5, 21, 3, 11, 2]
    assert (result.matches, result.commitment_holds, result.first_tile) == (True, True, 1)
    with pytest.raises(calc.OddsError, match="Use 25"):
        calc.draw_mines("bcgame", "seed3", "c3", 3, tiles=16)


@pytest.mark.parametrize("scheme", ["liqd", "bcgame"])
def test_either_numbering_of_a_whole_board_matches_and_is_named(scheme):
    mines = calc.draw_mines(scheme, SEED, "me", 5, mines=6)
    from_one = calc.verify_draw(scheme, SEED, "me", 5, seen=[tile + 1 for tile in mines])
    assert (from_one.matches, from_one.slips) == (True, [])
    assert f"counting tiles from 1, as {scheme} does" in repr(from_one)
    from_zero = calc.verify_draw(scheme, SEED, "me", 5, seen=mines)
    assert (from_zero.matches, from_zero.first_tile) == (True, 0)
    assert "each one tile off" in repr(from_zero)


@pytest.mark.parametrize(("scheme", "first"), [("stake", 0), ("liqd", 1), ("bcgame", 1)])
def test_one_tile_passes_only_if_it_is_a_mine(scheme, first):
    results = [calc.verify_draw(scheme, SEED, "me", 5, 3, seen=[t + first]) for t in range(25)]
    mines = calc.draw_mines(scheme, SEED, "me", 5)
    assert [tile for tile, result in enumerate(results) if result.matches] == sorted(mines)
    assert results[mines[0]].luck == Fraction(3, 25)
    assert "A wrong board would pass this check 12.0%" in repr(results[mines[0]])
    assert not any("board matches with" in repr(result) for result in results)


def test_the_mine_that_was_hit_with_no_count_is_not_an_accusation():
    result = calc.verify_draw("stake", SEED, "me", 5, seen=[MINES[3]])
    assert (result.matches, result.causes[0].mines) == (None, 4)
    assert "NOT" not in repr(result)
    assert "if the round had only 2" in repr(
        calc.verify_draw("stake", SEED, "me", 5, seen=MINES[2:4])
    )


@pytest.mark.parametrize("scheme", ["stake", "liqd"])
def test_names_need_no_numbering(scheme):
    mines = calc.draw_mines(scheme, SEED, "me", 5)
    names = [f"{'abcde'[tile % 5]}{tile // 5 + 1}" for tile in mines]
    assert calc.verify_draw(scheme, SEED, "me", 5, seen=", ".join(names)).matches
    with pytest.raises(calc.OddsError, match="A1 to E5"):
        calc.verify_draw(scheme, SEED, "me", 5, seen="F1")


def test_more_tiles_than_mines_are_refused():
    with pytest.raises(calc.OddsError, match="correct the mine count"):
        calc.verify_draw("stake", SEED, "me", 5, 3, seen=MINES)


def test_our_own_scheme():
    seeds = "def", "abc", 1
    assert calc.verify_draw("mines-odds", *seeds, seen="A1 B1 D2 A3 B3").matches
    assert calc.verify_draw("mines-odds", *seeds, 3, seen="A3").luck == Fraction(85, 456)
    assert calc.verify_draw("mines-odds", *seeds, 3, seen="A1").matches is False
    assert calc.verify_draw("stake", *seeds, seen="D2 A3 C4").causes[0].scheme == "mines-odds"
    table = calc.Table(game=calc.Game.classic(7), seed=1)
    done = win(table)
    seeds = done.server_seed, done.client_seed, done.nonce
    assert calc.verify_draw("mines-odds", *seeds, seen=list(done.board), game=done.game).matches


def test_the_form_replays_a_round_of_our_table_at_its_rtp():
    table = calc.Table(seed=4)
    table.set_rtp("90%")
    done, tool = win(table, stake=100, picks=2, mines=5), calc.verifier()
    tool.scheme.value, tool.nonce.value, tool.mines.value = "mines-odds", "1", "5"
    tool.server_seed.value, tool.client_seed.value = done.server_seed, done.client_seed
    tool.hash.value, tool.seen.value = done.commitment, " ".join(done.board)
    tool.path.value, tool.stake.value, tool.rtp.value = " ".join(done.path), "100", "90%"
    result, replay = tool.form.result
    assert (result.matches, result.commitment_holds, replay.payout) == (True, True, done.payout)
    assert "pays" in tool.result.value
