"""Numbers as people type them, read exactly."""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import NamedTuple

from calc.text.errors import OddsError, Remedy, quoted

Number = int | float | str | Fraction | Decimal

_LONGEST, _LARGEST = 400, 10**180
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
_ANY_NUMBER = Remedy(
    "Write an ordinary finite number, such as {}, {}, {} or {}", 3, 0.96, "96%", "24/25"
)
_ABOVE_ZERO = Remedy("Use a number above 0, such as {}", 10)


def unquoted(text: str) -> str:
    """Advice shows text in quotation marks, as Python needs it, and people type those too."""
    return text.strip().strip("\"'“”‘’").strip()


def read_number(
    value: object,
    what: str = "The number",
    remedy: Remedy = _ANY_NUMBER,
    fits: Callable[[Fraction], bool] = lambda _: True,
    context: str = "",
) -> Fraction:
    """Read 3, 0.96, "226/456", "49.6%" or "49,6 %". A float counts as the decimal it prints as.

    `remedy` is offered for whatever is not a number that `fits`.
    """
    number = None
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | Real | Decimal):
        text = unquoted(str(value)).replace("\N{MINUS SIGN}", "-")
        if not _reads_two_ways(text):
            number = _parse(text)
        elif ways := [w for mark in ("", ".") if fits(Fraction(w := text.replace(",", mark)))]:
            raise either(ways).refusal(f"{what} {quoted(text)} can be read in two ways")
    # The bound keeps every number within a float's range, and short enough to store and read back.
    if number is None or max(map(abs, number.as_integer_ratio())) > _LARGEST or not fits(number):
        raise remedy.refusal(f"{what} cannot be {quoted(value)}{context}")
    return number


def _reads_two_ways(text: str) -> bool:
    return bool(_GROUPED.fullmatch(text) and _DECIMAL.fullmatch(text))


def either(ways: list[str]) -> Remedy:
    return Remedy("Write " + " or ".join("{}" for _ in ways), *ways)


def _parse(text: str) -> Fraction | None:
    if len(text) > _LONGEST:
        return None
    if text.endswith("%"):
        percent = _decimal(text[:-1].strip())
        return None if percent is None else percent / 100
    top, slash, bottom = text.partition("/")
    if slash:
        above, below = _ungrouped(top.strip()), _ungrouped(bottom.strip())
        return above / below if above is not None and below else None
    return _ungrouped(text)


def _ungrouped(text: str) -> Fraction | None:
    return _decimal(text.replace(",", "") if _GROUPED.fullmatch(text) else text)


def _decimal(text: str) -> Fraction | None:
    return Fraction(Decimal(text.replace(",", "."))) if _DECIMAL.fullmatch(text) else None


def read_whole(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`. In one, a comma before three digits marks thousands."""
    if type(value) is int and low <= value <= high:
        return value
    is_grouped = isinstance(value, str) and _GROUPED.fullmatch(value.strip())
    with suppress(OddsError):
        number = read_number(str(value).replace(",", "") if is_grouped else value)
        if number.denominator == 1 and low <= number <= high:
            return int(number)
    remedy = Remedy("Use a whole number from {} to {}", f"{low:,}", f"{high:,}")
    raise remedy.refusal(f"{what} cannot be {quoted(value)}")


def read_mine_count(mines: object, rows: int, columns: int) -> int:
    """A count that leaves a game to play: a mine and a safe cell at least."""
    if rows * columns == 1:
        raise OddsError("A 1×1 board leaves no game to play. Use a size of 2 or more.")
    return read_whole(mines, f"On {rows}×{columns}, the mine count", 1, rows * columns - 1)


def read_multiplier(value: object, what: str) -> Fraction:
    """A multiple of the stake above zero, with or without its ×."""
    return read_positive(value.strip().strip("xX×") if isinstance(value, str) else value, what)


def read_positive(value: object, what: str) -> Fraction:
    return read_number(value, what, _ABOVE_ZERO, lambda number: number > 0)


def read_seed(value: object) -> int | None:
    return None if value is None else read_whole(value, "The seed", 0, 2**128)


def read_nonce(value: object) -> int:
    return read_whole(value, "The nonce", 0, 2**64)


def read_text(value: object, what: str) -> str:
    """Text that is not blank and that can be stored."""
    if not isinstance(value, str) or not value.strip() or _UNSTORABLE.search(value):
        raise OddsError(f"{what} cannot be {quoted(value)}. Write some plain text.")
    if len(value) > _LONGEST:
        raise OddsError(f"{what} has {len(value):,} characters. Use at most {_LONGEST}.")
    return value


def read_hash(value: object) -> str:
    """A SHA-256 in hex, however it was pasted."""
    text = "".join(read_text(value, "The hash").split()).lower().removeprefix("0x")
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise OddsError(
            f"The hash {quoted(value)} is not a SHA-256. Paste all 64 of its digits, 0-9 and a-f."
        )
    return text


class Share(NamedTuple):
    """A share of the stakes, with its limits in percent."""

    what: str
    low: Fraction
    high: Fraction
    usual: str

    @property
    def remedy(self) -> Remedy:
        ends = f"{float(self.low):g}%", f"{float(self.high):g}%"
        return Remedy('Use {} to {}, such as "{}"', *ends, self.usual)

    def fits(self, share: Fraction) -> bool:
        return self.low <= 100 * share <= self.high

    def read(self, value: object) -> Fraction:
        if isinstance(value, str) and _reads_two_ways(unquoted(value)):
            return read_number(value, self.what, self.remedy, self.fits)  # Offer only what fits.
        share = read_number(value, self.what, self.remedy, lambda n: self.fits(n) or n > 1)
        if self.fits(share):
            return share
        cause = f"{self.what} cannot be {quoted(value)}"
        if "%" in str(value) or not self.fits(share / 100):
            raise self.remedy.refusal(cause)
        meant = f"{float(share):g}"
        remedy = Remedy(
            f'For {meant} percent, write "{{}}" or {{}}', f"{meant}%", f"{float(share / 100):g}"
        )
        raise remedy.refusal(f"{cause}, which means {float(share * 100):g}%")


RTP = Share("The RTP", Fraction("0.01"), Fraction(100), "96%")
EDGE = Share("The edge", Fraction(0), Fraction("99.99"), "4%")
read_rtp, read_edge = RTP.read, EDGE.read
