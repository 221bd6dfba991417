"""Numbers as people type them, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from calc.text.errors import OddsError, quoted

Number = int | float | str | Fraction | Decimal

_LONGEST, _MOST_DIGITS = 400, 180
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII | re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)


def read_number(value: object, what: str = "The number") -> Fraction:
    """Read 3, 0.96, "226/456", "49.6%" or "49,6 %". A float counts as the decimal it prints as."""
    number = None
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | Real | Decimal):
        number = _parse(str(value).strip().replace("\N{MINUS SIGN}", "-"), what)
    # The bound keeps every number within a float's range, and short enough to store and read back.
    if number is None or max(abs(number.numerator), number.denominator) > 10**_MOST_DIGITS:
        raise OddsError(
            f"{what} cannot be {quoted(value)}. Write an ordinary finite number, "
            "such as 3, 0.96, 96% or 24/25."
        )
    return number


def _parse(text: str, what: str) -> Fraction | None:
    if len(text) > _LONGEST:
        return None
    if text.endswith("%"):
        percent = _decimal(text[:-1].strip())
        return None if percent is None else percent / 100
    top, slash, bottom = text.partition("/")
    if slash:
        above, below = _ungrouped(top.strip()), _ungrouped(bottom.strip())
        return above / below if above is not None and below else None
    if _GROUPED.fullmatch(text) and _DECIMAL.fullmatch(text):
        raise OddsError(
            f"{what} {quoted(text)} can be read in two ways. "
            f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
        )
    return _ungrouped(text)


def _ungrouped(text: str) -> Fraction | None:
    return _decimal(text.replace(",", "") if _GROUPED.fullmatch(text) else text)


def _decimal(text: str) -> Fraction | None:
    return Fraction(Decimal(text.replace(",", "."))) if _DECIMAL.fullmatch(text) else None


def read_whole(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    try:
        number = value if type(value) is int else read_number(value, what)
    except OddsError:
        number = None
    if number is None or number.denominator != 1 or not low <= number <= high:
        raise OddsError(
            f"{what} cannot be {quoted(value)}. Use a whole number from {low:,} to {high:,}."
        )
    return int(number)


def read_multiplier(value: object, what: str) -> Fraction:
    """A multiple of the stake above zero, with or without its ×."""
    return read_positive(value.strip().strip("xX×") if isinstance(value, str) else value, what)


def read_positive(value: object, what: str) -> Fraction:
    number = read_number(value, what)
    if number <= 0:
        raise OddsError(f"{what} cannot be {quoted(value)}. Use a number above 0.")
    return number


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


def read_rtp(value: object) -> Fraction:
    """A return to player: from 0.01% to 100%."""
    rtp = _read_share(value, "The RTP")
    if not Fraction(1, 10_000) <= rtp <= 1:
        raise OddsError(f'The RTP cannot be {quoted(value)}. Use 0.01% to 100%, such as "96%".')
    return rtp


def read_edge(value: object) -> Fraction:
    """The share that the house keeps: from 0% to below 100%."""
    edge = _read_share(value, "The edge")
    if not 0 <= edge < 1:
        raise OddsError(
            f'The edge cannot be {quoted(value)}. Use 0% or more and below 100%, such as "4%".'
        )
    return edge


def _read_share(value: object, what: str) -> Fraction:
    share = read_number(value, what)
    if 1 < share <= 100 and "%" not in str(value):
        raise OddsError(
            f"{what} cannot be {quoted(value)}, which means {float(share * 100):g}%. "
            f'For {float(share):g} percent, write "{float(share):g}%" or {float(share / 100):g}.'
        )
    return share
