"""Checking a site's round, and naming the slip when it does not match."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb, isqrt

from calc.chance.cells import cell_list
from calc.checks.schemes import SCHEMES, Draw, check_commitment, draw, read_scheme
from calc.present import pictures
from calc.present.sheets import Sheet, paragraphs
from calc.text.errors import OddsError
from calc.text.formats import listed, percent
from calc.text.reading import read_hash, read_nonce, read_whole

MEANING = (
    "A matching hash and board prove that the mines were fixed before you played, provided that "
    "you saw the hash first. If you chose the client seed after seeing it, the site could not "
    "choose the board either.",
    "They do not prove that the payouts are fair or that the site will pay. Nothing here can find "
    "mines before the server seed is shown.",
)


@dataclass(frozen=True, repr=False)
class Verification:
    """`matches` and `commitment_holds` are None when there was nothing to compare with."""

    tiles: int
    drawn: Draw
    matches: bool | None
    commitment_holds: bool | None
    slips: list[str]

    @property
    def mines(self) -> list[int]:
        return self.drawn.mines

    def sentences(self) -> list[str]:
        board = {
            None: "Give the mines that you saw to compare them.",
            True: "That matches the mines that you saw.",
            False: "That does NOT match the mines that you saw.",
        }
        hashed = {
            None: "No hash was given, so the commitment is not checked.",
            True: "The commitment holds: the hash is that of this server seed.",
            False: "The commitment does NOT hold: the hash is not that of this server seed.",
        }
        mines = f"The seeds put the mines at {listed(self.mines)}, counting tiles from 0."
        return [f"{mines} {board[self.matches]}", hashed[self.commitment_holds], *self.slips]

    def table(self) -> Sheet:
        rows = [[i, s.word, s.arithmetic, s.effect] for i, s in enumerate(self.drawn.steps)]
        return Sheet("Each draw", ["Draw", "32-bit word", "Arithmetic", "Effect"], rows)

    def __repr__(self) -> str:
        return "\n".join([*self.sentences(), *MEANING])

    def _repr_html_(self) -> str:
        side = isqrt(self.tiles)
        columns = next(
            (c for c in range(side, 21) if self.tiles % c == 0 and c * c >= self.tiles), side
        )
        tiles = [
            pictures.Tile("✸", str(i), "mine")
            if i in self.mines
            else pictures.Tile("", str(i), "blank")
            for i in range(self.tiles)
        ]
        picture = pictures.image(pictures.board(tiles, columns), "The board that the seeds give")
        return paragraphs(*self.sentences()) + picture + self.table().html() + paragraphs(*MEANING)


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
    """Replay a round, and compare it with the tiles `seen` to be mines and with the hash."""
    scheme, tiles = read_scheme(scheme), read_whole(tiles, "The number of tiles", 2, 400)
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
            f"{len(shown)} different mines are listed for a round with {mines}. List them all."
        )
    matches = shown == set(drawn.mines) if shown else None
    holds, slips = None, []
    if published_hash is not None:
        holds = check_commitment(scheme, server_seed, published_hash)
        slips += [] if holds else list(_hash_slips(server_seed, published_hash))[:1]
    if matches is False and not any("in place" in slip for slip in slips):
        slips.append(_board_slip(scheme, server_seed, client_seed, read_nonce(nonce), shown, tiles))
    return Verification(tiles, drawn, matches, holds, slips)


def _hash_slips(server_seed: str, published_hash: str) -> Iterator[str]:
    with suppress(OddsError):
        if read_hash(server_seed) == read_hash(published_hash):
            yield (
                "You gave the hash in place of the server seed. A site shows the seed itself "
                "only after you change to a new one."
            )
    for scheme in SCHEMES:
        with suppress(OddsError):
            if check_commitment(scheme, server_seed, published_hash):
                yield f"The hash fits the way that the {scheme} scheme commits to a seed."
        with suppress(OddsError):
            if check_commitment(scheme, published_hash, server_seed):
                yield "You gave the hash in place of the server seed, and the seed as the hash."


def _board_slip(
    scheme: str, server: str, client: str, nonce: int, shown: set[int], tiles: int
) -> str:
    """The fewest changes that make the board match."""
    fitting, tries = [], 0
    for other, step, swapped in product(SCHEMES, (0, 1, -1), (False, True)):
        with suppress(OddsError):
            seeds = (client, server) if swapped else (server, client)
            mines = draw(other, *seeds, nonce + step, len(shown), tiles).mines
            for first in (0, 1):
                tries += 1
                changes = {
                    "tiles counted from 1": first,
                    f"nonce {nonce + step}": step,
                    f"the {other} scheme": other != scheme,
                    "the two seeds swapped": swapped,
                }
                if {mine + first for mine in mines} == shown:
                    fitting.append([name for name, changed in changes.items() if changed])
    if not fitting:
        return (
            "No usual slip explains it: not a nonce off by one, tiles counted from 1, swapped "
            "seeds or another scheme. Check that you gave the revealed seed and not its hash."
        )
    luck = 1 - (1 - Fraction(1, comb(tiles, len(shown)))) ** tries
    doubt = f" One of the tries would fit by luck {percent(luck, 0)} of the time." * (luck > 0.01)
    fewest = min(fitting, key=len)
    return f"The board matches with {listed(fewest)}.{doubt}"
