"""Replaying a round of the play-money table from its seeds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from calc.chance.board import Board
from calc.chance.cells import CellLike, cell_list
from calc.game import draws
from calc.game.game import Game, read_game
from calc.present import pictures
from calc.present import positions as describe
from calc.present.sheets import paragraphs
from calc.text.errors import OddsError
from calc.text.formats import listed, trimmed
from calc.text.reading import Number, read_hash, read_nonce, read_positive, read_text


@dataclass(frozen=True, repr=False)
class Replay:
    board: Board
    path: tuple[str, ...]
    payout: Fraction
    commitment_holds: bool | None
    """None when no hash was given."""

    def _sentences(self) -> list[str]:
        hashed = {
            None: "No hash was given, so the commitment is not checked.",
            True: "The server seed matches the hash shown before the round.",
            False: "The server seed does NOT match the hash shown before the round.",
        }
        return [
            hashed[self.commitment_holds],
            f"The seeds put the mines at {listed(self.board)}.",
            f"The path ({' '.join(self.path) or 'no pick'}) pays {trimmed(self.payout, 4)}.",
        ]

    def __repr__(self) -> str:
        return "\n".join(self._sentences())

    def _repr_html_(self) -> str:
        picture = pictures.board(describe.open_tiles(self.board, self.path), self.board.columns)
        return paragraphs(*self._sentences()) + pictures.image(picture, "The whole board")


def verify_round(
    server_seed: str,
    client_seed: str,
    nonce: int,
    game: Game,
    path: Iterable[CellLike],
    stake: Number,
    rtp: Number | None = None,
    *,
    commitment: str | None = None,
    forfeited: bool = False,
) -> Replay:
    """The board and payout that these inputs give. A path that meets no mine is banked."""
    server_seed = read_text(server_seed, "The server seed").strip()
    client_seed = read_text(client_seed, "The client seed").strip()
    game = read_game(game) if rtp is None else read_game(game).with_pricing(rtp=rtp)
    stake = read_positive(stake, "The stake")
    board = draws.draw_board(game.rules, server_seed, client_seed, read_nonce(nonce))
    position, hit = game.after(), None
    for cell in cell_list(path):
        if hit:
            raise OddsError(f"The path goes on after the mine at {hit}. End it there.")
        position = position.reveal(cell)
        hit = position.path[-1] if cell in board else None
    if not position.can_bank and not forfeited:
        raise OddsError("The path is empty. List the picked cells, or pass forfeited=True.")
    payout = Fraction(0) if hit or forfeited else stake * position.quote
    holds = None if commitment is None else read_hash(commitment) == draws.commitment(server_seed)
    return Replay(board, position.path, payout, holds)
