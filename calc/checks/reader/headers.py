"""What the words in a header mean."""

import re

MINES, PICKS, MULTIPLIER = "mines", "picks", "multiplier"

# For each role, the words that surely mean it, and then those that do if nothing else does.
_WORDS = {
    MULTIPLIER: (
        "multipliers?|multi|mult|multiplikator|multiplicador",
        "payouts?|pays?|odds|coefficients?|factors?|cash ?outs?|wins?|quotes?|offer(ed)?|prizes?"
        "|rewards?|returns?|x",
    ),
    MINES: ("mines?|bombs?|minen|minas", "m"),
    PICKS: (
        "picks?|picked|gems?|diamonds?|reveal(s|ed)?|clicks?|steps?|hits?|stars?|opened|safe",
        "tiles?|cells?|squares?|levels?|rungs?|k",
    ),
}
_OTHER = re.compile(r"\b(chance|prob\w*|rtp|fair|edge|paths|left|remaining|total (tiles|cells))\b")
_LABEL = re.compile(r"([^\d]*?)(\d{1,6})(?:[.,]0+|st|nd|rd|th)?([^\d%]*)")


def _words(cell: str) -> str:
    return re.sub(
        r"[\W_]+", " ", re.sub("(?<=[a-z])(?=[A-Z])", " ", cell).replace("×", " x ")
    ).lower()


def role(cell: str) -> tuple[str, int] | None:
    """What a column holds, and how sure that is: 0 is surest."""
    words = _words(re.sub(r"(?<=\w)\s*\(.*\)", "", cell))  # A remark in brackets does not count.
    if not _OTHER.search(words):
        for name, rank in (
            (MULTIPLIER, 0),
            (MINES, 0),
            (PICKS, 0),
            (MULTIPLIER, 1),
            (MINES, 1),
            (PICKS, 1),
        ):
            if re.search(rf"\b({_WORDS[name][rank]})\b", words):
                return name, rank
    return None


def in_units(cell: str, header: str) -> str:
    """Under "Payout %", but not under "Payout (1% edge)", a bare number is a percentage."""
    says_percent = re.search(r"(^|[^\d\s])\s*(%|percent)", header, re.IGNORECASE)
    return cell + "%" if says_percent and cell[-1].isdigit() and cell[0].isdigit() else cell


def axes(cell: str) -> list[str]:
    """Mines and picks as a corner cell names them: the rows first, as in "mines\\picks"."""
    cell = re.sub("-?>", "→", cell)
    words = _words(cell)
    found = {
        name: match.start()
        for name in (MINES, PICKS)
        if (match := re.search(rf"\b({'|'.join(_WORDS[name])})\b", words))
    }
    order = sorted(found, key=found.__getitem__)
    across_first = re.search(r"→.*↓|across.*down|col.*row", cell.lower())
    points_across = len(order) == 1 and "→" in cell and "↓" not in cell
    return [other_axis(order[0])] if order and (across_first or points_across) else order


def other_axis(name: str) -> str:
    return MINES if name == PICKS else PICKS


def label(cell: str) -> tuple[int, str | None] | None:
    """A count with the axis that it names, if any: "3", "3 mines", "Gem 3"."""
    if re.fullmatch(r"\d+(\.\d+)?[eE]\+?0?\d", cell):  # As a spreadsheet may write it.
        cell = f"{float(cell):g}"
    match = _LABEL.fullmatch(cell.strip("='\" "))
    if not match:
        return None
    words = f"{match[1]} {match[3]}"
    named = axes(words)
    if len(named) == 1:
        return int(match[2]), named[0]
    return None if words.strip(" #:.") or "." in match[1] else (int(match[2]), None)
