"""Choosing which of the boards that still fit to show."""

import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from calc.chance.rules import Rules
from calc.game.game import Game, Position, read_position
from calc.text.display import Shown
from calc.text.reading import read_whole

_MOST_SHUFFLED = 15_000


@dataclass(frozen=True, repr=False)
class Gallery(Shown):
    """Boards that fit a position, which show as small pictures.

    Attributes:
        position: What they fit.
        boards: The indexes of each board's mines.
    """

    _present = "gallery"

    position: Position
    boards: list[tuple[int, ...]]

    @property
    def caption(self) -> str:
        """Says whether these are all the boards or a sample."""
        return str(self._as("caption"))


def gallery(position: Position | Game | str, most: int | None = None) -> Gallery:
    """All the boards that fit if there are at most `most`, and otherwise a seeded sample.

    >>> len(calc.gallery(calc.Game.no_101().after("A1", "B1", "C1"), most=500).boards)
    226
    """
    position = read_position(position)
    rules, safe = position.game.rules, frozenset(position.indexes)
    if most is None:
        most = 30 if rules.cells <= 36 else 10
    most = read_whole(most, "The number of boards to show", 1, 2500)
    if rules.count() <= _MOST_SHUFFLED:
        # One fixed order, filtered: a board stays on show until a reveal strikes it out.
        return Gallery(position, list(islice(filter(safe.isdisjoint, _shuffled(rules)), most)))
    if position.support <= _MOST_SHUFFLED:
        fitting = [board.mines for board in position.space.boards()]
        return Gallery(position, random.Random(0).sample(fitting, min(most, len(fitting))))
    drawn = position.space.sample(2 * most, seed=0)  # Twice over, since a draw can repeat.
    return Gallery(position, list(dict.fromkeys(board.mines for board in drawn))[:most])


@lru_cache(maxsize=4)
def _shuffled(rules: Rules) -> list[tuple[int, ...]]:
    boards = [board.mines for board in rules.boards()]
    random.Random(0).shuffle(boards)
    return boards
