"""Finished rounds, as they are stored and shown."""

import json
import sqlite3
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from calc.chance.board import Board
from calc.chance.rules import Rules
from calc.checks.rounds import Replay, verify_round
from calc.game import draws
from calc.game.game import Game
from calc.game.pricing import Pricing
from calc.present.sheets import Sheet, to_csv
from calc.table.ledger import loaded
from calc.table.store import PathLike, Store
from calc.text.display import Tabular
from calc.text.formats import rate, trimmed

_RULES = ("rows", "columns", "mines", "not_in_rows", "not_in_columns")
_PRICING = ("rtp", "cap", "rounding", "basis", "over_cap", "decimals")


def game_to_json(game: Game) -> str:
    rules = {name: getattr(game.rules, name) for name in _RULES}
    pricing = {name: getattr(game.pricing, name) for name in _PRICING}
    return json.dumps({"rules": rules, "pricing": pricing}, default=str, separators=(",", ":"))


@lru_cache(maxsize=64)
def _game_parts(text: str) -> tuple[Rules, Pricing]:
    parts = json.loads(text)
    try:
        return Rules(**parts["rules"]), Pricing(**parts["pricing"])
    except (TypeError, ValueError) as error:
        raise ValueError("a round's game is unreadable") from error


@dataclass(frozen=True, repr=False)
class Round(Tabular):
    number: int
    """Counted from 1. It is also the nonce of the round's draw."""
    at: str
    rules: Rules
    pricing: Pricing
    stake: Fraction
    path: tuple[str, ...]
    outcome: str
    """banked, auto_banked, mine or forfeited."""
    payout: Fraction
    balance: Fraction
    """Just after the round."""
    server_seed: str
    client_seed: str

    @property
    def game(self) -> Game:
        return Game(self.rules, self.pricing)

    @property
    def rtp(self) -> Fraction:
        return self.pricing.rtp

    @property
    def mines(self) -> int:
        return self.rules.mines

    @property
    def nonce(self) -> int:
        return self.number

    @property
    def commitment(self) -> str:
        return draws.commitment(self.server_seed)

    @property
    def board(self) -> Board:
        return draws.draw_board(self.rules, self.server_seed, self.client_seed, self.nonce)

    def verify(self, commitment: str | None = None) -> Replay:
        """Replay it. Pass the hash that you saw before the round to check that too."""
        seeds, gave_up = (self.server_seed, self.client_seed), self.outcome == "forfeited"
        return verify_round(
            *seeds,
            self.nonce,
            self.game,
            self.path,
            self.stake,
            commitment=commitment,
            forfeited=gave_up,
        )

    def table(self) -> Sheet:
        return History([self]).table(f"Round {self.number}")


class History(Tabular, list[Round]):
    """A list of rounds, oldest first."""

    def table(self, title: str = "Finished rounds") -> Sheet:
        headers = ["Round", "Mines", "RTP", "Stake", "Path", "Outcome", "Payout", "Balance"]
        rows = [
            [r.number, r.mines, rate(r.rtp), trimmed(r.stake), " ".join(r.path)]
            + [r.outcome.replace("_", "-"), trimmed(r.payout, 4), trimmed(r.balance)]
            for r in self
        ]
        return Sheet(title, headers, rows)

    def to_csv(self) -> str:
        headers = ["round", "time", "game", "mines", "rtp", "stake", "path", "outcome", "payout"]
        headers += ["payout_numerator", "payout_denominator", "balance"]
        rows = (
            [r.number, r.at, f"{r.rules}; {r.pricing}", r.mines, r.rtp, r.stake, " ".join(r.path)]
            + [r.outcome, r.payout, *r.payout.as_integer_ratio(), r.balance]
            + [r.server_seed, r.commitment, r.client_seed]
            for r in self
        )
        return to_csv([*headers, "server_seed", "commitment", "client_seed"], rows)


def finished_rounds(store: Store, last: int = -1) -> History:
    query = "SELECT * FROM results JOIN rounds USING (id) ORDER BY results.id DESC LIMIT ?"
    with store.transaction():
        return History(_round(store, row) for row in store.rows(query, last)[::-1])


def picks_of(store: Store, number: int) -> tuple[str, ...]:
    rows = store.rows("SELECT cell FROM picks WHERE round = ? ORDER BY id", number)
    return tuple(row[0] for row in rows)


def _round(store: Store, row: sqlite3.Row) -> Round:
    rules, pricing = _game_parts(row["game"])
    return Round(
        number=row["id"],
        rules=rules,
        pricing=pricing,
        path=picks_of(store, row["id"]),
        stake=loaded(row["stake"]),
        payout=loaded(row["payout"]),
        balance=loaded(row["balance"]),
        **{name: row[name] for name in ("at", "outcome", "server_seed", "client_seed")},
    )


def read_history(path: PathLike) -> History:
    """The finished rounds of a wallet. Unlike opening a table, this forfeits nothing."""
    store = Store(path, create=False)
    try:
        if store.is_blank():
            return History()
        store.check_schema()
        return finished_rounds(store)
    finally:
        store.close()
