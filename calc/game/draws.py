"""Provably fair draws: from two seeds and a nonce to a board. docs/fair-draws.md is the spec."""

import hmac
from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from calc.chance.board import Board
from calc.chance.rules import Rules


def digest(key: bytes, client_seed: str, nonce: int, block: int) -> bytes:
    return hmac.digest(key, f"{client_seed}:{nonce}:{block}".encode(), "sha256")


def stream(key: bytes, client_seed: str, nonce: int) -> Iterator[int]:
    """The bytes of blocks 0, 1, 2, ... end to end."""
    for block in count():
        yield from digest(key, client_seed, nonce, block)


def commitment(server_seed: str) -> str:
    return sha256(server_seed.encode()).hexdigest()


def draw_below(limit: int, source: Iterator[int]) -> int:
    """Rejection sampling: taking a remainder instead would favour the low numbers."""
    bits = (limit - 1).bit_length()
    while True:
        number = int.from_bytes(islice(source, (bits + 7) // 8)) & (1 << bits) - 1
        if number < limit:
            return number


def draw_board(rules: Rules, server_seed: str, client_seed: str, nonce: int) -> Board:
    return rules.board(draw_below(rules.count(), stream(server_seed.encode(), client_seed, nonce)))
