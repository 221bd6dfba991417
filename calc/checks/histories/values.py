"""The cells of a history: amounts, counts, lists of tiles and outcomes."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from calc.game.ladder import MOST_TILES
from calc.text.errors import OddsError, quoted

_OUTCOMES = {
    "won": "win won w winner cashout cashedout cashed banked autobanked cleared true yes 1",
    "lost": "loss lost lose l bust busted mine bomb hit exploded boom false no 0",
    "forfeited": "forfeited",
    "open": "open active pending playing inprogress cancelled canceled refunded void",
}
_OUTCOME_OF = {word: outcome for outcome, words in _OUTCOMES.items() for word in words.split()}
_UNITS = re.compile(r"^[A-Za-z]{1,4} ?|[A-Za-z]{1,5}$|[$€£¥₹₿×+'\s]")
_NUMBER = re.compile(r"-?(\d{1,30}(\.\d{0,40})?|\.\d{1,40})([eE]-?\d\d?)?")


@lru_cache(maxsize=256)
def outcome_word(text: str) -> str:
    return _OUTCOME_OF.get(re.sub(r"[\W_]", "", text.lower()), "")


def decimal_comma(amounts: Iterable[str]) -> bool:
    """Whether any amount has a comma that cannot mark thousands, and none a decimal point."""
    written = set(amounts)
    if any(re.search(r"\.(\d\d?|\d{4,})\D*$|\b0\.", text) for text in written):
        return False
    return any(re.search(r",(\d\d?|\d{4,})\D*$|\b0,", text) for text in written)


def _decimal(text: str, what: str, comma: bool) -> Decimal:
    plain = _UNITS.sub("", text.replace("−", "-"))
    mark = r"\." if comma else ","
    plain = re.sub(rf"(?<=\d){mark}(?=\d{{3}}(?!\d))", "", plain)
    plain = plain.replace(",", ".") if comma else plain
    if not _NUMBER.fullmatch(plain) or abs(Decimal(plain).adjusted()) > 40:
        raise OddsError(f"{what} {quoted(text)} is not a number")
    return Decimal(plain)


@lru_cache(maxsize=4096)
def amount(text: str, what: str, comma: bool) -> Fraction:
    return Fraction(_decimal(text, what, comma))


@lru_cache(maxsize=4096)
def places(text: str, comma: bool) -> int:
    """The decimals that an amount needs."""
    return -int(_decimal(text, "The amount", comma).normalize().as_tuple().exponent)


def whole(text: str, what: str, low: int, high: int, remedy: str = "") -> int:
    found = re.fullmatch(r"(\d{1,20})(\.0*| ?mines?)?", re.sub(r"[,\s](?=\d{3}\b)", "", text))
    if not found or not low <= int(found[1]) <= high:
        remedy = remedy or f"Write a whole number from {low} to {high:,} in the file"
        raise OddsError(f"{what} cannot be {quoted(text)}. {remedy}")
    return int(found[1])


def tile_count(text: str) -> int:
    if sides := re.fullmatch(r"(\d\d?) ?[x×] ?(\d\d?)", text):
        text = str(int(sides[1]) * int(sides[2]))
    return whole(text, "The number of tiles", 2, MOST_TILES)


def tile_list(value: object, what: str) -> tuple[int | str, ...]:
    """Numbers, or labels such as D4."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    words = re.findall(r"[^\s,;|/\[\](){}'\"-]+", text.upper())
    if not all(re.fullmatch(r"[A-Z]?[0-9]{1,3}", word) for word in words):
        raise OddsError(f"{what} {quoted(text)} are not a list of tiles")
    return tuple(int(word) if word.isdigit() else word for word in words)
