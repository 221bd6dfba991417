import csv
import io
from contextlib import suppress
from fractions import Fraction
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import calc
from calc.game import draws
from tests.table.helpers import lose, safe_cells, win


@pytest.fixture
def table():
    return calc.Table(seed=1)


def test_a_win_splits_into_balance_and_carry(table):
    promised = table.commitment
    done = win(table, picks=3, mines=4)
    assert done.payout == 10 * calc.Game.no_101(4).after(*done.path).quote
    assert (table.balance, table.carry) == (990 + done.payout // 1, done.payout % 1)
    assert (table.active, table.xp) == (False, 4000)
    assert done.verify(promised).commitment_holds
    assert table.commitment != promised
    with pytest.raises(calc.OddsError, match="No round is open"):
        table.bank()
    assert table.history() == [done]


def test_a_round_banks_itself(table):
    table.start(10)
    while table.active:
        table.reveal(safe_cells(table)[0])
    assert (table.history()[0].outcome, table.history()[0].payout) == (
        "auto_banked",
        Fraction("4377.6"),
    )


def test_locks(table):
    table.start(995)
    for action in (lambda: table.start(1), table.refill, lambda: table.set_client_seed("x")):
        with pytest.raises(calc.OddsError, match="locked"):
            action()
    with pytest.raises(calc.OddsError, match="one safe reveal"):
        table.bank()
    assert (table.balance, table.active) == (5, True)


@pytest.mark.parametrize("stake", [0, -1, 1e-37, float("nan"), 1001, 2.5, True, None, "ten"])
def test_bad_stakes(table, stake):
    with pytest.raises(calc.OddsError, match="The stake cannot be"):
        table.start(stake)
    assert (table.balance, table.active, len(table.ledger())) == (1000, False, 1)


def test_games_on_offer(table):
    with pytest.raises(calc.OddsError, match="from 3 to 5"):
        table.start(10, mines=6)
    with pytest.raises(calc.OddsError, match="Raise the cap"):
        table.start(10, game=calc.Game.no_101(cap=1))
    assert table.balance == 1000
    done = win(calc.Table(game=calc.Game.classic(3, rtp="99%")), mines=20)
    assert done.payout == Fraction("49.5")


def test_refill_sets_the_balance_and_keeps_the_carry(table):
    win(table)
    carry = table.carry
    lose(table, table.balance - 10)
    with pytest.raises(calc.OddsError, match="below 10"):
        table.refill()
    lose(table, 1)
    table.refill()
    assert (table.balance, table.carry) == (1000, carry)


def test_operator_changes_reach_later_rounds_only(table):
    table.start(10)
    table.set_rtp("90%")
    table.set_enabled(False)
    table.reveal(safe_cells(table)[0])
    old = table.bank()
    with pytest.raises(calc.OddsError, match="switched off"):
        table.start(10)
    table.set_enabled(True)
    assert (old.rtp, lose(table).rtp, table.xp) == (Fraction("0.96"), Fraction("0.9"), 14_000)
    inputs = old.server_seed, old.client_seed, old.nonce, table.game(), old.path, old.stake
    assert (
        calc.verify_round(*inputs, old.rtp).payout
        == old.payout
        != calc.verify_round(*inputs).payout
    )
    assert [entry.detail for entry in table.log()] == ["90%", "off", "on"]


def test_adjustments(table):
    for amount, reason in ((-1001, "too much"), (0, "nothing"), (0.5, "half"), (5, " "), (5, "\0")):
        with pytest.raises(calc.OddsError):
            table.adjust(amount, reason)
    table.adjust(-1000, "'); DROP TABLE ledger; --")
    assert (table.balance, table.ledger()[-1].note) == (0, "'); DROP TABLE ledger; --")
    assert len(table.log()) == 1


def test_decimals(table):
    table.set_decimals(2)
    table.set_rtp("99%")
    done = win(table, "0.01")
    assert (table.xp, table.balance, table.carry) == (1, 1000, done.payout - Fraction("0.01"))
    with pytest.raises(calc.OddsError, match="already recorded"):
        table.set_decimals(0)


def test_levels(table):
    lose(table)
    table.set_levels([0, 1000, 4000, 4001])
    assert table.level == 3
    table.set_levels([0, 10**6])
    assert table.level == 3
    for bad in ([1, 2], [0, 5, 5], [], 5):
        with pytest.raises(calc.OddsError, match="starting at 0"):
            table.set_levels(bad)


def test_typed_text_stays_text(table):
    table.set_client_seed("=<b>1</b>")
    table.adjust(1, "<script>")
    done = win(table)
    [row] = csv.DictReader(io.StringIO(table.history().to_csv()))
    assert row["client_seed"] == "'=<b>1</b>"
    assert Fraction(int(row["payout_numerator"]), int(row["payout_denominator"])) == done.payout
    assert "<script>" not in calc.operator_panel(table).picture()
    tool = calc.play(table)
    tool.history._verify()
    assert "=&lt;b&gt;1" in tool.history.verdict.value


def test_a_carry_longer_than_python_will_print():
    table = calc.Table(seed=1)
    game = calc.Game.classic(1, size=2)
    for step in range(30):
        win(table, game=game.with_pricing(rtp=Fraction(10**170, 10**170 + 2 * step + 1)))
    assert table.carry.denominator > 10**4300
    assert sum(table.check_books().values()) == 0
    assert "Carry" in repr(table)


def test_rejection_sampling_has_no_bias():
    two_bytes = (iter([high, low, 0, 0]) for high in range(256) for low in range(256))
    drawn = [draws.draw_below(456, source) for source in two_bytes]
    assert {drawn.count(number) for number in (1, 55, 56, 455)} == {128}


class Wallet(RuleBasedStateMachine):
    """`owed` is kept apart from the books: everything the player should own."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.reload()
        self.owed = Fraction(1000)

    @rule()
    def reload(self):
        self.table = calc.Table(f"{self.folder.name}/w.sqlite", seed=1)
        self.table._store.db.execute("PRAGMA synchronous = OFF")

    def attempt(self, action, gain):
        try:
            action()
        except calc.OddsError:
            return
        self.owed += gain

    @rule(stake=st.sampled_from([1, 7, 500, 995, 0, 0.5, 10**6]), mines=st.integers(3, 5))
    def start(self, stake, mines):
        self.attempt(lambda: self.table.start(stake, mines), -Fraction(stake))

    @precondition(lambda self: self.table.active)
    @rule(cell=st.integers(0, 15), then_bank=st.booleans())
    def reveal(self, cell, then_bank):
        offer, stake = self.table.position[cell], self.table.stake
        with suppress(calc.OddsError):
            if self.table.reveal(cell) and not self.table.active:
                self.owed += stake * offer.quote
        if then_bank:
            self.bank()

    @rule()
    def bank(self):
        position = self.table.position
        self.attempt(self.table.bank, self.table.stake * position.quote if position else 10**9)

    @rule(amount=st.sampled_from([-995, -3, 50, 0.5]), rtp=st.sampled_from(["90%", "96.5%"]))
    def operate(self, amount, rtp):
        self.attempt(lambda: self.table.adjust(amount, "test"), Fraction(amount))
        self.table.set_rtp(rtp)

    @rule()
    def refill(self):
        self.attempt(self.table.refill, 1000 - self.table.balance)

    @invariant()
    def no_part_of_a_coin_is_made_or_lost(self):
        table, totals = self.table, self.table.check_books()
        assert (table.balance, table.carry) == divmod(self.owed, 1)
        assert self.owed >= 0
        kept = sum(done.stake - done.payout for done in table.history()) + (table.stake or 0)
        assert (totals["house"], sum(totals.values())) == (kept, 0)

    def teardown(self):
        self.table.close()
        self.folder.cleanup()


TestWallet = Wallet.TestCase
TestWallet.settings = settings(max_examples=30, stateful_step_count=40)
