import hashlib
import json

import pytest

import calc
from tests import oracle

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
