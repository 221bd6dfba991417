"""The boards that still fit, as small pictures."""

import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from calc.chance.rules import Rules
from calc.game.game import Position
from calc.present import pictures
from calc.present.sheets import paragraphs
from calc.text.formats import counted
from calc.text.reading import read_whole

_MOST_SHUFFLED = 15_000


@dataclass(frozen=True, repr=False)
class Gallery:
    position: Position
    boards: list[tuple[int, ...]]

    @property
    def caption(self) -> str:
        shown, support = len(self.boards), self.position.support
        if shown < support:
            return f"A random sample: {shown} of the {support:,} boards that fit. A dot is a mine."
        which = (
            f"All {counted(shown, 'board')} that fit" if shown > 1 else "The one board that fits"
        )
        return f"{which}. A dot is a mine."

    def __repr__(self) -> str:
        return f"<Gallery: {self.caption}>"

    def _repr_html_(self) -> str:
        rules = self.position.game.rules
        picture = pictures.gallery(self.boards, rules.rows, rules.columns, self.position.indexes)
        return paragraphs(self.caption) + pictures.image(picture, self.caption)


def gallery(position: Position, most: int | None = None) -> Gallery:
    """All the boards that fit if there are at most `most`, and otherwise a seeded sample."""
    rules, safe = position.game.rules, frozenset(position.indexes)
    if most is None:
        most = 30 if rules.cells <= 36 else 10
    most = read_whole(most, "The number of boards to show", 1, 2500)
    if rules.count() <= _MOST_SHUFFLED:
        # One fixed order, filtered: a board stays on show until a reveal strikes it out.
        return Gallery(position, list(islice(filter(safe.isdisjoint, _shuffled(rules)), most)))
    numbers: dict[int, None] = {}
    draw = random.Random(0)
    while len(numbers) < min(most, position.support):
        numbers[draw.randrange(position.support)] = None
    grid = rules.mine_grid(list(numbers), safe)
    return Gallery(position, [tuple(line.nonzero()[0].tolist()) for line in grid])


@lru_cache(maxsize=4)
def _shuffled(rules: Rules) -> list[tuple[int, ...]]:
    boards = [board.mines for board in rules.boards()]
    random.Random(0).shuffle(boards)
    return boards
