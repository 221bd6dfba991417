import re
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from fractions import Fraction

import pytest

import calc
from tests import oracle
from tests.table.helpers import lose, safe_cells, win


@pytest.fixture
def path(tmp_path):
    """A wallet with a win, a log entry and an unfinished round."""
    # Both marks mean something in an SQLite URI. Windows allows no question mark in a name.
    path = tmp_path / ("my wallet#.sqlite" if sys.platform == "win32" else "my wallet?#.sqlite")
    with calc.Table(path, seed=1) as table:
        win(table)
        table.adjust(5, "a gift")
        table.start(20)
    return path


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def test_format_1_still_opens(tmp_path):
    table = calc.Table(shutil.copy(oracle.ROOT / "tests/data/wallet-format-1.sqlite", tmp_path))
    assert (table.balance, table.carry, table.xp, table.level) == (
        Fraction(130161, 100),
        Fraction(47, 11300),
        14100,
        3,
    )
    assert (table.decimals, table.rtp, table.client_seed) == (2, Fraction("0.9"), "naïve, “quoted”")
    outcomes = [done.outcome for done in table.history()]
    assert outcomes == ["banked", "mine", "auto_banked", "banked", "forfeited"]
    assert all(done.verify().payout == done.payout for done in table.history())
    assert (len(table.log()), table.levels) == (5, (0, 100, 10**9))
    assert win(table).number == 6


def test_opening_again_forfeits_and_reading_does_not(path):
    old = calc.Table(path)
    old.start(30)
    old.reveal(safe_cells(old)[0])
    balance, xp = old.balance, old.xp
    assert len(calc.read_history(path)) == len(old.history()) == 2
    assert old.active
    new = calc.Table(path)
    new.start(1)
    for action in (old.bank, lambda: old.reveal("D4")):
        with pytest.raises(calc.OddsError, match="Round 3 was forfeited"):
            action()
    with pytest.raises(calc.OddsError, match="Another table"):
        old.start(1)
    lost = new.history()[-1]
    assert (lost.outcome, lost.payout, len(lost.path)) == ("forfeited", 0, 1)
    assert (new.balance, new.xp, old.active) == (balance - 1, xp, False)


def test_reading_in_another_thread_keeps_a_writers_lock(path):
    table = calc.Table(path)
    grab = f"import sqlite3; sqlite3.connect({str(path)!r}, timeout=0).execute('BEGIN IMMEDIATE')"
    with ThreadPoolExecutor(1) as pool, table._store.transaction(write=True):
        pool.submit(calc.read_history, path)
        rival = subprocess.run([sys.executable, "-c", grab], capture_output=True, check=False)
    assert b"database is locked" in rival.stderr


def test_a_zero_balance_persists(path):
    table = calc.Table(path)
    lose(table, table.balance)
    assert calc.Table(path).balance == 0


def test_a_double_click_pays_once(path):
    table = calc.Table(path)
    table.start(100)
    table.reveal(safe_cells(table)[0])
    with ThreadPoolExecutor(4) as pool:
        clicks = [pool.submit(table.bank) for _ in range(4)]
    assert sum(click.exception() is None for click in clicks) == 1
    assert [line.kind for line in table.ledger()].count("payout") == 2


@pytest.mark.parametrize("table", ["ledger", "rounds", "picks", "results", "settings", "log"])
def test_the_database_itself_is_append_only(path, table):
    for statement in (
        f"UPDATE {table} SET id = id",
        f"DELETE FROM {table}",
        f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}",
    ):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            run_sql(path, statement)


def overwrite(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def foreign(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p.write_text("a shopping list"), "not a mines-odds wallet"),
        (foreign, "not a mines-odds wallet"),
        (lambda p: run_sql(p, "PRAGMA user_version = 2"), "Upgrade"),
        (lambda p: p.write_bytes(p.read_bytes()[:9000]), "damaged"),
        (lambda p: p.write_bytes(p.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda p: run_sql(p, "DROP TABLE log"), "damaged"),
        (lambda p: run_sql(p, "DROP TRIGGER ledger_no_update"), "damaged"),
        (lambda p: overwrite(p, b"player1000", b"player9000"), "does not add up"),
        (lambda p: p.write_bytes(re.sub(rb"banked\d", b"banked9", p.read_bytes())), "do not add"),
        (lambda p: overwrite(p, b"NEW.id <=", b"NEW.ix <="), "damaged"),
        (lambda p: overwrite(p, b'"rows"', b'"roxs"'), "damaged"),
    ],
)
def test_a_bad_file_is_refused_and_left_alone(path, spoil, message):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(calc.WalletError, match=message):
        calc.Table(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_paths_that_cannot_be_wallets(tmp_path):
    with pytest.raises(calc.WalletError, match="cannot be used"):
        calc.Table(tmp_path)
    with pytest.raises(calc.WalletError, match="cannot be used"):
        calc.read_history(tmp_path / "absent")
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_wallet_loses_nothing(path):
    """`query_only` gives SQLite's read-only error even to root, who ignores file modes."""
    table = calc.Table(path)
    table.start(100)
    table.reveal(safe_cells(table)[0])
    before, quote = path.read_bytes(), table.position.quote
    table._store.db.execute("PRAGMA query_only = ON")
    for action in (table.bank, lambda: table.reveal(next(iter(table._dealt.board)))):
        with pytest.raises(calc.WalletError, match="readonly.*Nothing was changed"):
            action()
    assert path.read_bytes() == before
    table._store.db.execute("PRAGMA query_only = OFF")
    assert table.bank().payout == 100 * quote


def test_a_full_disk_loses_nothing(path):
    table = calc.Table(path)
    table._store.db.execute("PRAGMA max_page_count = 1")
    balance, made = table.balance, 0
    with suppress(calc.WalletError):
        for made in range(100):  # noqa: B007
            table.adjust(1, "x" * 300)
    assert made < 99
    assert (calc.Table(path).balance, len(table.log())) == (balance + made, 1 + made)


DIE_AT_STATEMENT = """
import os, sqlite3, sys
import calc
from tests.table.helpers import win

def play(path, last):
    connect, statements = sqlite3.connect, iter([1] * last)
    def spied(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the file.
        db.set_trace_callback(lambda sql: sql[:6] == "SELECT" or next(statements, 0) or os._exit(9))
        return db
    sqlite3.connect = spied
    win(calc.Table(path, seed=1), 100)
    os._exit(0)

for last in range(1000):
    if not os.fork():
        play(f"{sys.argv[1]}/{last}", last)
    if os.wait()[1] == 0:
        break
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_kill_before_any_statement_leaves_the_books_balanced(tmp_path):
    subprocess.run([sys.executable, "-c", DIE_AT_STATEMENT, tmp_path], check=True, cwd=oracle.ROOT)
    seen = set()
    for path in [path for path in tmp_path.iterdir() if path.name.isdigit()]:
        with calc.Table(path) as table:
            history = table.history()
            assert table.balance + table.carry == 1000 + sum(r.payout - r.stake for r in history)
            assert sum(table.check_books().values()) == 0
            seen.add(tuple(done.outcome for done in history))
    assert seen == {(), ("forfeited",), ("banked",)}
