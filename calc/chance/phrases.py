"""The small pieces of a typed question: a cursor, lists of places, and amounts."""

import re
from functools import cache
from typing import NamedTuple

from calc.chance.claims import check_size
from calc.chance.places import PLACE, matched_places
from calc.text.errors import OddsError, TooLargeError, quoted

LONGEST = 400_000  # Room for the English of the largest event.
_SYMBOLS = str.maketrans(
    {"∩": " and ", "∧": " and ", "&": " and ", "∪": " or ", "∨": " or ", "¬": " not ", "~": " not "}
    | {"≥": ">=", "≤": "<=", "≠": "!=", "∣": "|", "｜": "|", "[": "(", "]": ")", "{": "(", "}": ")"}
    | {'"': " ", "“": " ", "”": " ", "’": "'", "−": "-", "_": " "}
)
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = r"-?\d{1,6}(?![.]\d|,\d{3})|" + "|".join(_NUMBER_WORDS)
_SIGNS_BEFORE = {
    ">=": "at least|no fewer than|no less than|>=",
    "<=": "at most|no more than|up to|<=",
    "!=": "!=|<>|other than|not equal to",
    ">": "more than|greater than|over|>",
    "<": "fewer than|less than|under|<",
    "==": "exactly|just|only|equal to|==?",
}
_SIGNS_AFTER = {">=": r"or more|\+", "<=": "or fewer|or less"}
_LINK = ", ?(?:and|or|nor)|and|or|nor|,"


class Listing(NamedTuple):
    """Places as they were listed, and the word that joined them."""

    places: tuple[str, ...]
    word: str


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """The pattern, ending between words, with the space after it."""
    return re.compile(rf"({pattern})(?:(?<!\w)|(?!\w)) ?", re.IGNORECASE | re.ASCII)


class Cursor:
    """Moves along a text, and points at the place where it stops making sense."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise TooLargeError(
                f"The question has {len(text):,} characters. Use at most {LONGEST:,}."
            )
        self.text = " ".join(text.replace("&&", "&").translate(_SYMBOLS).split())
        self.at = self._places_read = 0

    def take(self, pattern: str) -> str:
        """Move past the pattern and return it in lower case, or stay and return ""."""
        if not (found := _compiled(pattern).match(self.text, self.at)):
            return ""
        self.at = found.end()
        return found[1].lower()

    def sees(self, pattern: str) -> bool:
        return bool(_compiled(pattern).match(self.text, self.at))

    def need(self, pattern: str, wanted: str, example: str) -> str:
        if taken := self.take(pattern):
            return taken
        raise self.slip(f"Expected {wanted}", example)

    def slip(self, cause: str, example: str) -> OddsError:
        before, after = self.text[: self.at], self.text[self.at :]
        before = before if len(before) <= 40 else "…" + before[-39:]
        shown = "".join(c if c.isprintable() else "?" for c in f"{before}▸{after[:30]}")
        where = quoted(after.split()[0]) if after else "the end"
        return OddsError(f'{cause} at {where}: "{shown}". Write such as "{example}".')

    def place(self) -> list[str]:
        start = self.at
        self.take("'")
        if not (found := PLACE.match(self.text, self.at)):
            self.at = start
            return []
        self.at = found.end()
        self.take("'| ")
        places = matched_places(found)
        if found[0].lower().startswith(("rows", "cols", "columns")):
            kind, label = ("row", r"[1-9]\d?") if found["row"] else ("column", "[a-z]")
            while more := self.take(
                rf"(?:, and |, ?|and )(?:{label})(?! (?:mine|safe|or more|of))"
            ):
                places.append(f"{kind} {re.split('[ ,]', more)[-1].upper()}")
        self._places_read += len(places)
        check_size(self._places_read)
        return places

    def listing(self, ends_before: str = "") -> Listing:
        """Places in a row. If `ends_before` follows them, the last begin the next clause."""
        places = self.place()
        if not places:
            raise self.slip("Expected a cell, a row or a column", "A1 is a mine")
        links: list[tuple[str, int, int]] = []
        while True:
            end, link = self.at, self.take(_LINK)
            if not (more := self.place()):
                self.at = end
                break
            links.append((link.strip(", ") or link, end, len(places)))
            places += more
        if ends_before and links and self.sees(ends_before):
            cut = self._clause_break([link for link, _, _ in links])
            _, self.at, kept = links[cut]
            self._places_read -= len(places) - kept
            links, places = links[:cut], places[:kept]
        words = {link for link, _, _ in links} - {"", ","}
        if len(words) > 1:
            raise self.slip('"and" and "or" are mixed', "A1 is safe or (B1 and C1 are safe)")
        return Listing(tuple(dict.fromkeys(places)), words.pop() if words else "and")

    def _clause_break(self, links: list[str]) -> int:
        words = [at for at, link in enumerate(links) if link not in ("", ",")]
        breaks = words or [at for at, link in enumerate(links) if link]
        if len(breaks) == 1:
            return breaks[0]
        if breaks and self.sees("is|has|shows") and links[breaks[-1]] != "or":
            return breaks[-1]
        if len(words) == 2 and self.sees("are|have"):
            return words[0]
        raise self.slip("Brackets are needed", "(1 mine in A1 and B1) and (C1 and D1 are safe)")

    def number(self) -> int | None:
        if not (word := self.take(_NUMBER)):
            return None
        return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else int(word)

    def amount(self) -> list[tuple[str, int]]:
        """The comparisons in "2", "at least 2", "2 or more" or "between 1 and 2"; or none."""
        if self.take("between"):
            low = self._needed_number()
            self.need("and", '"and"', "row 1 has between 1 and 2 mines")
            high = self._needed_number()
            return [(">=", min(low, high)), ("<=", max(low, high))]
        for sign, words in _SIGNS_BEFORE.items():
            if self.take(words):
                return [(sign, self._needed_number())]
        if self.take("no|none"):
            return [("==", 0)]
        if self.take("an?|any|some"):
            return [("!=", 0)]
        if (number := self.number()) is None:
            return []
        return [(self.sign_after() or "==", number)]

    def sign_after(self) -> str:
        return next((sign for sign, words in _SIGNS_AFTER.items() if self.take(words)), "")

    def _needed_number(self) -> int:
        if (number := self.number()) is None:
            raise self.slip("Expected a whole number", "row 1 has at least 2 mines")
        return number
