import hashlib
import hmac

import pytest

import calc
from tests import oracle

GAME = calc.Game.no_101(3)


def as_the_manual_says(rules, server_seed, client_seed, nonce):
    """docs/fair-draws.md, with none of calc's counting or drawing."""
    order = range(rules.cells)
    if rules.not_in_columns and (not rules.not_in_rows or rules.columns > rules.rows):
        order = sorted(order, key=lambda cell: cell % rules.columns)
    boards = sorted(oracle.legal_boards(rules), key=lambda mines: [cell in mines for cell in order])
    texts = (f"{client_seed}:{nonce}:{block}".encode() for block in range(4))
    data = b"".join(hmac.new(server_seed.encode(), t, hashlib.sha256).digest() for t in texts)
    bits = (len(boards) - 1).bit_length()
    size = -(-bits // 8)
    numbers = (int(data[at : at + size].hex(), 16) % 2**bits for at in range(0, 128, size))
    return boards[next(number for number in numbers if number < len(boards))]


@pytest.mark.parametrize(
    "rules",
    [
        calc.Game.no_101(5).rules,
        calc.Rules(3, 4, 3, ["11"], ["101"]),
        calc.Rules(4, 3, 3, ["11"], ["101"]),
        calc.Rules(4, 3, 3, [], ["110"]),
    ],
    ids=str,
)
def test_an_outsider_gets_the_same_boards(rules):
    for nonce in range(15):
        replay = calc.verify_round(
            "sérver", "client", nonce, calc.Game(rules), [], 1, forfeited=True
        )
        assert set(replay.board.mines) == as_the_manual_says(rules, "sérver", "client", nonce)


def test_paths_that_no_round_could_have():
    mine = next(iter(calc.verify_round("s", "c", 1, GAME, ["A1"], 10).board))
    assert calc.verify_round("s", "c", 1, GAME, [mine], 10, commitment="A" * 64).payout == 0
    with pytest.raises(calc.OddsError, match="goes on after the mine"):
        calc.verify_round("s", "c", 1, GAME, [mine, "D4"], 10)
    with pytest.raises(calc.OddsError, match="empty"):
        calc.verify_round("s", "c", 1, GAME, [], 10)


def test_a_wrong_seed_breaks_the_commitment():
    hashed = hashlib.sha256(b"s").hexdigest()
    holds = [calc.verify_round(s, "c", 1, GAME, "A1", 1, commitment=hashed) for s in ("s", "t")]
    assert [replay.commitment_holds for replay in holds] == [True, False]
