"""What the balance would be without luck."""

from collections.abc import Sequence
from fractions import Fraction

from calc.table.history import Round


def expected_balances(rounds: Sequence[Round], carry: Fraction, decimals: int) -> list[Fraction]:
    """Balance plus carry after each round, had each of these rounds paid stake × RTP.

    `rounds` are a wallet's latest, oldest first, and `carry` is its carry after the last.
    """
    unit, luck, expected = Fraction(1, 10**decimals), Fraction(0), []
    carry = (carry - sum(done.payout for done in rounds)) % unit
    for done in rounds:
        luck += done.payout - done.stake * done.rtp
        carry = (carry + done.payout) % unit
        expected.append(done.balance + carry - luck)
    return expected
