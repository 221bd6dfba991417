"""The wallet file: opening it safely, and all-or-nothing transactions."""

import json
import os
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any

from calc.table.browser_wallet import NotStoredError, working_copy
from calc.text.errors import OddsError
from calc.text.paths import read_path

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"mOdd")
IN_MEMORY = ":memory:"
_RELATIONS = ("ledger", "rounds", "picks", "results", "settings", "log")

# Widget callbacks and cells run on different threads. It is one lock for all wallets, because
# closing any handle on a file drops the whole process's POSIX locks on it, SQLite's included.
_LOCK = RLock()

PathLike = str | os.PathLike[str]


class WalletError(OddsError):
    """The wallet file cannot be read or written. The message gives the cause and the remedy.

    >>> try:
    ...     calc.read_history(7)
    ... except calc.WalletError as refusal:
    ...     print(refusal)
    7 is not a path. Use one such as "wallet.sqlite".
    """


def default_wallet() -> Path | None:
    """The path of the wallet that `calc.play()` opens.

    It is in the user's data folder, or in MINES_ODDS_DATA. None if that is ":memory:".

    >>> path = calc.default_wallet()
    >>> path is None or path.name == "wallet.sqlite"
    True
    """
    from platformdirs import user_data_dir  # Here alone, so the model needs only numpy.

    folder = os.environ.get("MINES_ODDS_DATA") or user_data_dir("mines-odds", appauthor=False)
    return None if folder == IN_MEMORY else Path(folder) / "wallet.sqlite"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _wallet_path(path: PathLike) -> Path:
    try:
        return read_path(path, "wallet.sqlite").absolute()
    except OddsError as refusal:
        raise WalletError(str(refusal)) from None


class Store:
    def __init__(self, path: PathLike | None, create: bool) -> None:
        self.path = None if path is None or path == IN_MEMORY else _wallet_path(path)
        self.size, self._copy = 0, working_copy(self.path)
        with self._explained():
            if self._copy:
                self._copy.refresh()
            if self.path and (self.path.exists() or not create):
                self._check_header(self.path)
            elif self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self.db = sqlite3.connect(
                self.path or IN_MEMORY, isolation_level=None, check_same_thread=False
            )
            self.close = weakref.finalize(self, self.db.close)
            self.db.row_factory = sqlite3.Row
            self.db.execute("PRAGMA foreign_keys = ON")

    def _check_header(self, path: Path) -> None:
        """By hand, because SQLite may write to a file that it merely opens."""
        with _LOCK, path.open("rb") as file:
            header = file.read(100)
        self.size = path.stat().st_size
        # A kill during creation can leave page 1 unwritten; the journal then empties the file.
        if not header or (not any(header) and Path(f"{path}-journal").exists()):
            return
        if header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != APPLICATION_ID:
            raise WalletError(
                f"{path} is not a mines-odds wallet, or is damaged. It was left untouched. "
                "Choose another path, or move the file away to start a new wallet."
            )
        if (version := int.from_bytes(header[60:64])) > FORMAT_VERSION:
            raise WalletError(
                f"{path} has format {version}, and this release reads up to {FORMAT_VERSION}. "
                "It was left untouched. Upgrade mines-odds to open it."
            )

    def damaged(self, cause: object) -> WalletError:
        return WalletError(
            f"The wallet {self.path} is damaged ({cause}). It was left untouched. "
            "Restore a copy, or move it away to start a new wallet."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OddsError:
            raise
        except NotStoredError as error:
            # Or SQLite could take its pages of the undone action for another tab's next version.
            if hasattr(self, "db"):
                self.db.execute("PRAGMA shrink_memory")
            raise WalletError(f"Nothing was changed. {error}") from error
        except sqlite3.ProgrammingError as error:
            raise WalletError("This table is closed. Open the wallet again.") from error
        except (OSError, sqlite3.OperationalError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise WalletError(
                    f"The wallet {self.path} is locked: another program, or another notebook's "
                    "kernel, is using it. Nothing was changed. Let that one finish or close it, "
                    "then try again."
                ) from error
            if code == "SQLITE_ERROR":
                raise self.damaged(error) from error
            cause = getattr(error, "strerror", None) or error
            raise WalletError(
                f"The wallet {self.path} cannot be used: {cause}. "
                "Nothing was changed. Check that the path is right, and that the disk is writable "
                "and has room, then try again."
            ) from error
        except (sqlite3.DatabaseError, ValueError, ArithmeticError, LookupError) as error:
            raise self.damaged(error) from error

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """One inside another is part of it."""
        with _LOCK, self._explained():
            if self.db.in_transaction:
                yield
                return
            with self._copy.in_step(write) if self._copy else nullcontext():
                try:
                    self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield
                    self.db.commit()
                finally:
                    self.db.rollback()

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self.transaction():
            return self.db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first value of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def append(self, relation: str, **row: object) -> None:
        marks = ", ".join("?" * len(row))
        self.rows(f"INSERT INTO {relation} ({', '.join(row)}) VALUES ({marks})", *row.values())

    def setting(self, name: str, default: Any = None) -> Any:
        with self.transaction():
            text = self.value(
                "SELECT value FROM settings WHERE name = ? ORDER BY id DESC LIMIT 1", name
            )
            return default if text is None else json.loads(text)

    def change_setting(self, name: str, value: object) -> None:
        self.append("settings", name=name, value=json.dumps(value))

    def revision(self) -> tuple[int, int]:
        """Differs after any write, by this connection or by another."""
        return self.value("PRAGMA data_version"), self.db.total_changes

    def is_blank(self) -> bool:
        return not self.value("PRAGMA application_id")

    def create(self) -> None:
        for statement in _schema():
            self.db.execute(statement)
        self.db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def check_schema(self) -> None:
        present = {tuple(str(row[0]).split()) for row in self.rows("SELECT sql FROM sqlite_master")}
        missing = [words[2] for s in _schema() if (words := tuple(s.split())) not in present]
        if missing or self.value("PRAGMA user_version") != FORMAT_VERSION:
            raise self.damaged(f"it lacks {min(missing, default='a format version')}")


def _schema() -> list[str]:
    text = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    statements = [part.strip() for part in text.partition("\n")[2].split(";")[:-1]]
    for relation in _RELATIONS:
        refuse = f"BEGIN SELECT RAISE(ABORT, '{relation} is append-only'); END"
        # INSERT OR REPLACE would get round the other two triggers.
        rewrite = f"WHEN NEW.id != -1 AND NEW.id <= (SELECT max(id) FROM {relation})"
        statements += [
            f"CREATE TRIGGER {relation}_no_update BEFORE UPDATE ON {relation} {refuse}",
            f"CREATE TRIGGER {relation}_no_delete BEFORE DELETE ON {relation} {refuse}",
            f"CREATE TRIGGER {relation}_no_replace BEFORE INSERT ON {relation} {rewrite} {refuse}",
        ]
    return statements
