"""Checking a site's round, and naming the slip when it does not match."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from math import comb
from typing import Literal

from calc.chance.cells import cell_list
from calc.checks.schemes import SCHEMES, Draw, check_commitment, draw, read_scheme
from calc.game.ladder import MOST_TILES
from calc.text.display import Pictured, Tabular
from calc.text.errors import OddsError
from calc.text.reading import read_hash, read_nonce, read_whole

SlipKind = Literal["hash as seed", "seed and hash swapped", "other hash", "other inputs", "unknown"]


@dataclass(frozen=True)
class Slip:
    """A likely cause of a mismatch.

    Attributes:
        kind: "hash as seed", "seed and hash swapped", "other hash" if the hash fits another
            scheme, "other inputs" if the board fits after the changes below, or "unknown".
        scheme: The other scheme that fits, or None.
        nonce: The other nonce that fits, or None.
        counted_from_one: Whether the tiles seen were counted from 1.
        seeds_swapped: Whether the server and client seeds had changed places.
        luck: The chance that one of the changes tried would fit by luck alone.
    """

    kind: SlipKind
    scheme: str | None = None
    nonce: int | None = None
    counted_from_one: bool = False
    seeds_swapped: bool = False
    luck: Fraction = field(default=Fraction(0), repr=False)  # It can be too long to print.


@dataclass(frozen=True, repr=False)
class Verification(Tabular, Pictured):
    """What `calc.verify_draw` found. Its `table()` has each draw's arithmetic.

    Attributes:
        tiles: The size of the board.
        drawn: The `Draw`: its mines and its steps.
        matches: Whether those are the mines seen, or None if none were given.
        commitment_holds: Whether the hash is the server seed's, or None if no hash was given.
        causes: A `Slip` for each likely cause of a mismatch.
    """

    _present = "draws"

    tiles: int
    drawn: Draw
    matches: bool | None
    commitment_holds: bool | None
    causes: list[Slip]

    @property
    def mines(self) -> list[int]:
        """The mined tiles, counted from 0, in draw order."""
        return self.drawn.mines

    @property
    def slips(self) -> list[str]:
        """A sentence for each of the `causes`."""
        return list(self._as("slips"))

    def sentences(self) -> list[str]:
        """The verdicts on the board and the hash, then the slips, in plain English."""
        return list(self._as("sentences"))


def verify_draw(
    scheme: str,
    server_seed: str,
    client_seed: str,
    nonce: int,
    mines: int | None = None,
    tiles: int = 25,
    *,
    seen: Iterable[int] | str | None = None,
    published_hash: str | None = None,
) -> Verification:
    """Replay a site's round, and compare it with the tiles `seen` to be mines and with the hash.

    Gives a `Verification`, which names the likely slip if they differ.

    >>> mines = calc.draw_mines("stake", "def", "abc", nonce=1)
    >>> result = calc.verify_draw("stake", "def", "abc", nonce=2, seen=mines)
    >>> result.matches, result.slips
    (False, ['The board matches with nonce 1.'])
    """
    scheme, tiles = read_scheme(scheme), read_whole(tiles, "The number of tiles", 2, MOST_TILES)
    seen = seen.strip("[]() ") if isinstance(seen, str) else seen
    shown = {
        read_whole(tile, "A mine's tile", 0, tiles)
        for tile in cell_list(() if seen is None else seen)
    }
    if mines is None and not shown:
        raise OddsError("The mine count is missing. Give it, or list the mines that you saw.")
    drawn = draw(
        scheme, server_seed, client_seed, nonce, len(shown) if mines is None else mines, tiles
    )
    if shown and len(shown) != len(drawn.mines):
        raise OddsError(
            f"{len(shown)} different mines are listed for a round with {mines}. "
            "List them all and no others, or correct the mine count."
        )
    matches = shown == set(drawn.mines) if shown else None
    holds = None
    causes: list[Slip] = []
    if published_hash is not None:
        holds = check_commitment(scheme, server_seed, published_hash)
        if not holds:
            causes += islice(_hash_slips(server_seed, published_hash), 1)
    seed_is_a_hash = any(slip.kind in ("hash as seed", "seed and hash swapped") for slip in causes)
    if matches is False and not seed_is_a_hash:
        causes.append(
            _board_slip(scheme, server_seed, client_seed, read_nonce(nonce), shown, tiles)
        )
    return Verification(tiles, drawn, matches, holds, causes)


def _hash_slips(server_seed: str, published_hash: str) -> Iterator[Slip]:
    with suppress(OddsError):
        if read_hash(server_seed) == read_hash(published_hash):
            yield Slip("hash as seed")
    for scheme in SCHEMES:
        with suppress(OddsError):
            if check_commitment(scheme, server_seed, published_hash):
                yield Slip("other hash", scheme)
        with suppress(OddsError):
            if check_commitment(scheme, published_hash, server_seed):
                yield Slip("seed and hash swapped")


def _board_slip(
    scheme: str, server: str, client: str, nonce: int, shown: set[int], tiles: int
) -> Slip:
    """The fewest changes that make the board match."""
    fitting, tries = [], 0
    for other, step, swapped in product(SCHEMES, (0, 1, -1), (False, True)):
        with suppress(OddsError):
            seeds = (client, server) if swapped else (server, client)
            mines = draw(other, *seeds, nonce + step, len(shown), tiles).mines
            for first in (0, 1):
                tries += 1
                if {mine + first for mine in mines} == shown:
                    slip = Slip(
                        "other inputs",
                        scheme=None if other == scheme else other,
                        nonce=nonce + step if step else None,
                        counted_from_one=first == 1,
                        seeds_swapped=swapped,
                    )
                    fitting.append(slip)
    if not fitting:
        return Slip("unknown")
    luck = 1 - (1 - Fraction(1, comb(tiles, len(shown)))) ** tries
    return replace(min(fitting, key=_changes), luck=luck)


def _changes(slip: Slip) -> int:
    others = (slip.scheme is not None, slip.nonce is not None)
    return [*others, slip.counted_from_one, slip.seeds_swapped].count(True)
