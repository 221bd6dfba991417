"""Two experiments on a hidden board, each with a tally of its rounds and its exact chances."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Generic, NamedTuple, TypeVar

from calc.chance.board import Board
from calc.chance.cells import CellLike, cell_index
from calc.chance.rules import Rules
from calc.game.game import Game
from calc.text.errors import OddsError, one_of
from calc.text.reading import Number, Share, read_seed, read_whole

Outcome = TypeVar("Outcome")

ACCURACY = Share("The accuracy", Fraction(50), Fraction(100), "90%")
HOSTS = ("knows", "lucky")
MOST_MINES, MOST_ROUNDS = 7, 100_000


class Comparison(NamedTuple):
    """How often something happened, beside how often it does in the long run."""

    times: int
    out_of: int
    exact: Fraction


class Experiment(ABC, Generic[Outcome]):
    """A round on the hidden `board` is a pick, a clue, and then a cell `opened`."""

    def __init__(self, rules: Rules, seed: int | None) -> None:
        self.rules, self._random = rules, Random(read_seed(seed))
        self._boards = list(rules.boards())
        self.deal()

    def deal(self) -> None:
        self.board = self._random.choice(self._boards)
        self.picked: str | None = None
        self.opened: str | None = None

    def click(self, cell: CellLike) -> None:
        """Take the round's next step. After its end, this is the first pick on a new board."""
        name = self.rules.names[cell_index(cell, self.rules.rows, self.rules.columns)]
        if self.opened:
            self.deal()
        if self.picked:
            self._open(name)
        else:
            self.picked = name
            self._give_clue(name)

    def run(self, rounds: Number) -> None:
        """Play rounds on boards of their own, straight into the tally."""
        count = read_whole(rounds, "The number of rounds", 0, MOST_ROUNDS)
        self.tally.update(map(self._play, self._random.choices(self._boards, k=count)))

    def compare(
        self, event: Callable[[Outcome], bool], given: Callable[[Outcome], bool] = lambda _: True
    ) -> Comparison:
        chances = self.chances()
        kept = list(filter(given, chances))
        wanted = list(filter(event, kept))
        times, out_of = (sum(self.tally[o] for o in some) for some in (wanted, kept))
        part, whole = (sum(chances[o] for o in some) for some in (wanted, kept))
        return Comparison(times, out_of, Fraction(part, whole))

    @property
    @abstractmethod
    def tally(self) -> Counter[Outcome]:
        """How many finished rounds had each outcome."""

    @abstractmethod
    def chances(self) -> dict[Outcome, Fraction]:
        """The exact chance of each outcome of a round."""

    @abstractmethod
    def _give_clue(self, picked: str) -> None: ...

    @abstractmethod
    def _open(self, cell: str) -> None: ...

    @abstractmethod
    def _play(self, board: Board) -> Outcome: ...


class Reading(NamedTuple):
    mine: bool
    beep: bool


class Detector(Experiment[Reading]):
    """It is right with the same chance over a mine as over a safe cell."""

    def __init__(self, accuracy: Number = "90%", mines: int = 3, seed: int | None = None) -> None:
        self.accuracy = ACCURACY.read(accuracy)
        game = Game.no_101(read_whole(mines, "The mine count", 1, MOST_MINES))
        super().__init__(game.rules, seed)
        self._space, self.cell, self.beeped = game.space, game.rules.names[0], False
        # Cells differ in their chance of a mine, so each has its own tally and exact answer.
        self._tallies: dict[str, Counter[Reading]] = defaultdict(Counter)

    @property
    def tally(self) -> Counter[Reading]:
        return self._tallies[self.cell]

    def chances(self) -> dict[Reading, Fraction]:
        prior = self._space[self.cell].mine_chance
        return {
            Reading(mine, beep): share * (self.accuracy if beep == mine else 1 - self.accuracy)
            for mine, share in ((True, prior), (False, 1 - prior))
            for beep in (True, False)
        }

    def _give_clue(self, picked: str) -> None:
        self.cell = picked
        self.beeped = self._play(self.board).beep

    def _open(self, cell: str) -> None:
        if cell != self.cell:
            raise OddsError(f"The detector has tested {self.cell}, not {cell}. Open {self.cell}.")
        self.opened = cell
        self.tally[Reading(cell in self.board, self.beeped)] += 1

    def _play(self, board: Board) -> Reading:
        mine, is_right = self.cell in board, self._random.random() < self.accuracy
        return Reading(mine, beep=mine == is_right)


class MontyHall(Experiment[str]):
    """An outcome is the move that wins, "stay" or "switch", or else "spoiled"."""

    def __init__(self, host: str = "knows", seed: int | None = None) -> None:
        self.host = one_of(host, HOSTS, "The host")
        super().__init__(Rules(rows=1, columns=3, mines=2), seed)
        self.shown = ""  # The cell that the host opened, once there is a pick.
        self._tally: Counter[str] = Counter()

    @property
    def tally(self) -> Counter[str]:
        return self._tally

    @property
    def outcome(self) -> str | None:
        """Of the round on show, once it is over."""
        return (
            _outcome(self.board, self.picked, self.shown) if self.picked and self.opened else None
        )

    def chances(self) -> dict[str, Fraction]:
        chances = dict.fromkeys(("stay", "switch", "spoiled"), Fraction(0))
        starts = [(board, pick) for board in self._boards for pick in self.rules.names]
        for board, pick in starts:
            choices = self._host_choices(board, pick)
            for shown in choices:
                chances[_outcome(board, pick, shown)] += Fraction(1, len(starts) * len(choices))
        return chances

    def _host_choices(self, board: Board, pick: str) -> list[str]:
        allowed = board if self.host == "knows" else self.rules.names
        return [cell for cell in allowed if cell != pick]

    def _give_clue(self, picked: str) -> None:
        self.shown = self._random.choice(self._host_choices(self.board, picked))
        if self.shown not in self.board:
            self.opened = self.shown
            self.tally["spoiled"] += 1

    def _open(self, cell: str) -> None:
        if cell == self.shown:
            raise OddsError(f"The host has opened {cell}, and it is a mine. Open a covered cell.")
        self.opened = cell
        self.tally[str(self.outcome)] += 1

    def _play(self, board: Board) -> str:
        pick = self._random.choice(self.rules.names)
        return _outcome(board, pick, self._random.choice(self._host_choices(board, pick)))


def _outcome(board: Board, pick: str, shown: str) -> str:
    if shown not in board:
        return "spoiled"
    return "switch" if pick in board else "stay"
