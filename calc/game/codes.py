"""A position as a short code that can be read out, such as 3-A1-B1-C1.

That form is the no-101 game. Any other game starts with its size and spells out what it changes:
7X7-10-ROW101-COL101-RTP99-CAP500-D4.
"""

import re
from fractions import Fraction
from typing import Any

from calc.chance.rules import Rules
from calc.game.game import Game, Position
from calc.game.pricing import ROUNDINGS, Pricing
from calc.text.errors import OddsError, quoted
from calc.text.formats import exact
from calc.text.reading import read_number

_FLAGS = {
    **{name.upper().replace("_", ""): ("rounding", name) for name in ROUNDINGS if name},
    "LADDER": ("basis", "ladder"),
    "CLIP": ("over_cap", "clip"),
}


def to_code(position: Position) -> str:
    rules, pricing, usual = position.game.rules, position.game.pricing, Pricing()
    if rules.cells == 16 and position.game == Game.no_101(rules.mines):
        return "-".join([str(rules.mines), *position.path])
    words = [f"{rules.rows}X{rules.columns}", str(rules.mines)]
    words += [f"ROW{pattern}" for pattern in rules.not_in_rows]
    words += [f"COL{pattern}" for pattern in rules.not_in_columns]
    words += [f"RTP{_plain(100 * pricing.rtp)}"] * (pricing.rtp != usual.rtp)
    words += [f"CAP{_plain(pricing.cap)}"] if pricing.cap else []
    words += [f"DEC{pricing.decimals}"] * (pricing.decimals != usual.decimals)
    words += [word for word, (name, value) in _FLAGS.items() if getattr(pricing, name) == value]
    return "-".join([*words, *position.path])


def from_code(code: str) -> Position:
    """Capitals do not matter, and spaces will do for hyphens."""
    text = " ".join(re.split(r"[\s,\u2010-\u2015-]+", str(code).upper().replace("×", "X"))).strip()
    match = re.fullmatch(r"(?:(\d+)X(\d+) )?(\d+)((?: \S+)*)", text)
    if not match:
        raise OddsError(
            f"{quoted(code)} is not a position code. Write the mine count and then the safe cells, "
            "such as 3-A1-B1-C1."
        )
    numbers: tuple[Any, ...] = match.groups()
    rows, columns, mines, rest = numbers
    if rows is None:
        return Game.no_101(mines).after(*rest.split())
    patterns: dict[str, list[str]] = {"ROW": [], "COL": []}
    prices: dict[str, Any] = {}
    cells = []
    for word in rest.split():
        kind, value = word[:3], word[3:]
        if word in _FLAGS:
            prices.update([_FLAGS[word]])
        elif kind in patterns:
            patterns[kind].append(value)
        elif kind == "RTP":
            prices["rtp"] = read_number(value, "The RTP") / 100
        elif kind in ("CAP", "DEC"):
            prices["cap" if kind == "CAP" else "decimals"] = value
        else:
            cells.append(word)
    rules = Rules(rows, columns, mines, patterns["ROW"], patterns["COL"])
    return Game(rules, Pricing(**prices)).after(*cells)


def _plain(number: Fraction) -> str:
    return exact(number).replace(",", "")
