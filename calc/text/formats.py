"""Exact numbers as text. Rounding happens here, on fractions, never on floats."""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Value = int | float | Fraction


def fixed(value: Value, places: int = 2) -> str:
    """With thousands separators; a tie goes away from zero."""
    top, bottom = value.as_integer_ratio()
    units = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    whole, part = divmod(units, 10**places)
    sign = "-" if top < 0 and units else ""
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


def significant(value: Value, digits: int) -> Decimal:
    top, bottom = value.as_integer_ratio()
    return Context(prec=digits, rounding=ROUND_HALF_UP).divide(Decimal(top), Decimal(bottom))


def trimmed(value: Value, places: int = 6) -> str:
    """At most `places` decimals, without trailing zeros."""
    return fixed(value, places).rstrip("0").rstrip(".") if places else fixed(value, 0)


def exact(value: int | Fraction) -> str:
    """A decimal if one says it exactly, and otherwise the fraction."""
    return trimmed(value, 12) if 10**12 % value.denominator == 0 else str(value)


def percent(value: Value, places: int = 1) -> str:
    """Only what is impossible reads 0%, and only what is certain reads 100%."""
    if value in (0, 1):
        return f"{int(value) * 100}%"
    top, bottom = value.as_integer_ratio()
    hundredfold = Fraction(100 * top, bottom)
    text = fixed(hundredfold, places)
    if not text.strip("0."):
        return f"{significant(hundredfold, 2):g}%"
    if top < bottom and text.startswith("100"):
        return f">{fixed(100 - Fraction(1, 10**places), places)}%"
    return text + "%"


def rate(value: Value) -> str:
    """An RTP or an edge as it would be typed: 96%, 97.5%."""
    return trimmed(value * 100, 4) + "%"


def times(value: Value, places: int = 2) -> str:
    return (fixed(value, places) if value < 10**12 else f"{significant(value, 4):.3e}") + "×"


def against(write: Callable[[Value, int], str], first: Value, second: Value, places: int) -> str:
    """Two values with enough decimals to tell them apart."""
    while places < 8 and write(first, places) == write(second, places):
        places += 1
    return f"{write(first, places)} against {write(second, places)}"


def compact(value: Value) -> str:
    """About six characters at most, for a board cell or an axis."""
    if value and not 0.001 <= max(value, -value) < 100_000:
        mantissa, exponent = f"{significant(value, 3):e}".split("e")
        return f"{float(mantissa):g}e{int(exponent)}"
    return trimmed(value, 4)


def counted(count: int | Fraction, noun: str) -> str:
    return f"{trimmed(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)
