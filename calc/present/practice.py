"""What a practice round shows and says. It names no price and no chance."""

from collections.abc import Sequence

from calc.chance.board import Board
from calc.chance.cells import cell_names
from calc.present import pictures
from calc.present.pictures import Tile
from calc.present.positions import open_tiles
from calc.present.sheets import paragraphs
from calc.text.formats import counted

_COVERED = Tile("?", shade=0.5)


def tiles(board: Board, path: Sequence[str], is_over: bool) -> list[Tile]:
    """Until the round is over, only the opened cells say anything of the board."""
    named = zip(cell_names(board.rows, board.columns), open_tiles(board, path), strict=True)
    return [tile if is_over or name in path else _COVERED for name, tile in named]


def labels(board: Board, path: Sequence[str], is_over: bool) -> list[str]:
    def label(name: str) -> str:
        if not is_over and name not in path:
            return f"{name}: covered."
        return (
            f"{name}: {'a mine' if name in board else 'safe'}{', opened' if name in path else ''}."
        )

    return [label(name) for name in cell_names(board.rows, board.columns)]


def lines(board: Board, path: Sequence[str], is_over: bool) -> dict[str, str]:
    """The headline, hint and remark around the board."""
    found = counted(sum(name not in board for name in path), "safe cell")
    if not is_over:
        return {
            "headline": f"{found} so far" if path else _hidden(len(board.mines)),
            "hint": "Click a cell to open it.",
            "remark": "The round ends when you open a mine.",
        }
    return {
        "headline": f"{path[-1]} was a mine" if path[-1] in board else "You found every safe cell",
        "hint": "The whole board.",
        "remark": f"You opened {found}. Press New round to hide the mines again.",
    }


def share_found(board: Board, path: Sequence[str]) -> float:
    """The bar under the headline fills as the safe cells are found."""
    return sum(name not in board for name in path) / (board.rows * board.columns - len(board.mines))


def _hidden(mines: int) -> str:
    return f"{counted(mines, 'mine')} {'is' if mines == 1 else 'are'} hidden"


def round_html(board: Board, path: Sequence[str], is_over: bool) -> str:
    picture = pictures.board(tiles(board, path, is_over), board.columns)
    headline = lines(board, path, is_over)["headline"]
    return pictures.image(picture, "The board of a practice round") + paragraphs(f"{headline}.")
