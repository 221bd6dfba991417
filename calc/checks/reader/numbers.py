"""A printed multiplier: its value, and the unit of its last digit."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

_NUMBER = re.compile(
    r"(?:[x×] ?)?\+?(?P<digits>\d[\d.,' ]{0,200}?|[.,]\d{1,200})(?:e(?P<exponent>[+-]?\d{1,3}))?"
    r" ?(?P<scale>[km%]?) ?[x×]?",
    re.ASCII,
)
_SCALES: dict[str, int | Fraction] = {"": 1, "k": 1000, "m": 10**6, "%": Fraction(1, 100)}
_GAPS = {"", "-", "--", "---", "–", "—", "n/a", "na", "none", "null", "nil", "nan"}
_SHEET_ERROR = re.compile(r"#(n/a|[a-z/0]+[!?])|err:\d+")
_PLAIN = {
    mark: re.compile(
        rf"(0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[{other}' ])(\d{{2,3}}(?P=gap))*\d{{3}})?(\{mark}\d*)?"
    )
    for mark, other in ((".", ","), (",", "."))
}


def _parts(cell: str) -> re.Match[str] | None:
    text = unicodedata.normalize("NFKC", cell).lower().replace("’", "'").replace("✕", "×")
    return _NUMBER.fullmatch(text.strip("='\" "))


def is_gap(cell: str) -> bool:
    return cell.lower() in _GAPS or bool(_SHEET_ERROR.fullmatch(cell.lower()))


def is_whole(cell: str) -> bool:
    """Whether it could count mines or picks."""
    return cell.isdecimal() and len(cell) < 4


@lru_cache(maxsize=50_000)
def marks(cell: str) -> set[str]:
    """The decimal marks under which the cell is a well-formed number."""
    parts = _parts(cell)
    if not parts:
        return set()
    fitting = {mark for mark, form in _PLAIN.items() if form.fullmatch(parts["digits"])}
    written = fitting & set(parts["digits"])
    return written if written and parts["exponent"] else fitting


def is_number(cell: str) -> bool:
    return bool(marks(cell))


def is_ambiguous(cell: str) -> bool:
    """Like 2,277, which is either two thousand or two and a bit."""
    return len(marks(cell)) == 2 and value_of(cell, ".") != value_of(cell, ",")


def file_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if the cells that can have only one agree on it."""
    certain = {mark for cell in cells if len(found := marks(cell)) == 1 for mark in found}
    return certain.pop() if len(certain) == 1 else None


@lru_cache(maxsize=50_000)
def value_of(cell: str, mark: str) -> tuple[Fraction, Fraction]:
    parts = _parts(cell)
    assert parts
    whole, _, decimals = parts["digits"].partition(mark)
    unit = Fraction(10) ** (int(parts["exponent"] or 0) - len(decimals)) * _SCALES[parts["scale"]]
    return int(re.sub(r"\D", "", whole) + decimals) * unit, unit
