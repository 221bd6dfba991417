"""Exact amounts of coins, which can outgrow Python's limit on printing integers."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from calc.text.formats import significant

_SHOWN_DIGITS, _FORMATTED_DIGITS = 12, 60


def _kept(operation: Callable[..., Any]) -> Callable[..., Any]:
    def operate(*operands: Any) -> Any:
        result = operation(*operands)
        return Amount(result) if isinstance(result, Fraction) else result

    return operate


class Amount(Fraction):
    """A `Fraction` that always prints, as do the sums made with it.

    A carry can reach thousands of digits, more than Python will print. It then prints as "about"
    its first 12 digits, and the value stays exact.
    """

    __slots__ = ()

    def __str__(self) -> str:
        try:
            return super().__str__()
        except ValueError:
            return f"about {significant(self, _SHOWN_DIGITS)}"

    def __repr__(self) -> str:
        try:
            return f"Fraction({self.numerator}, {self.denominator})"
        except ValueError:
            return f"<Fraction too long to print: {self}>"

    def __format__(self, spec: str, /) -> str:
        if spec.endswith(tuple("eEfFgG%")):
            return format(significant(self, _FORMATTED_DIGITS), spec)
        return format(str(self), spec)

    __add__, __radd__ = _kept(Fraction.__add__), _kept(Fraction.__radd__)
    __sub__, __rsub__ = _kept(Fraction.__sub__), _kept(Fraction.__rsub__)
    __mul__, __rmul__ = _kept(Fraction.__mul__), _kept(Fraction.__rmul__)
    __truediv__, __rtruediv__ = _kept(Fraction.__truediv__), _kept(Fraction.__rtruediv__)
    __mod__, __rmod__ = _kept(Fraction.__mod__), _kept(Fraction.__rmod__)
    __neg__, __pos__ = _kept(Fraction.__neg__), _kept(Fraction.__pos__)
    __abs__, __pow__ = _kept(Fraction.__abs__), _kept(Fraction.__pow__)


def stored(amount: Fraction) -> str:
    """The wallet's text for an amount. Decimal writes integers of any length."""
    return f"{Decimal(amount.numerator)}/{Decimal(amount.denominator)}".removesuffix("/1")


def loaded(text: str) -> Fraction:
    top, _, bottom = str(text).partition("/")
    if not (top + bottom).isdecimal():
        raise ValueError("an amount is unreadable")
    return Amount(int(Decimal(top)), int(Decimal(bottom or 1)))
