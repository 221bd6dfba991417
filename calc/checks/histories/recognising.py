"""Tell a bet history from a ladder by its field names."""

import re
from collections.abc import Iterable
from itertools import islice

_LOOKED_AT = 20_000
_FAIRNESS = re.compile(r"nonce|(?:server|client)[ _-]?seed", re.IGNORECASE)
_STAKE = re.compile(
    r"\b(?:bet|stake|wager|wagered|amount|bet[ _-]?(?:amount|size))\b", re.IGNORECASE
)
_OF_ONE_ROUND = re.compile(
    r"\b(?:outcome|result|status|date|time|timestamp|created[ _-]?at"
    r"|(?:bet|round|game)[ _-]?id)\b",
    re.IGNORECASE,
)
_LOSS = re.compile(r"\b(?:lost|loss|lose|bust|busted)\b", re.IGNORECASE)


def looks_like_history(text_or_lines: str | Iterable[object]) -> bool:
    """Whether a text, or its lines or rows, starts with what only a list of played rounds has."""
    if isinstance(text_or_lines, str):
        text = text_or_lines[:_LOOKED_AT]
    else:
        text = "\n".join(str(line)[:_LOOKED_AT] for line in islice(text_or_lines, 200))[:_LOOKED_AT]
    # Source code that holds a ladder may speak of seeds and stakes too.
    if re.search(
        r"\b(?:const|def|function|import|return|let|var|class)\s+[\w{(\[]|=\s*[\[{]", text
    ):
        return False
    if text.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        return bool(_FAIRNESS.search(text) or (_STAKE.search(text) and _LOSS.search(text)))
    lines = text.splitlines()
    for at, line in enumerate(lines[:10]):
        if len(re.findall(r"[,;\t|]", line)) < 2:
            continue
        if _FAIRNESS.search(line) and len(line) < 1000 and not line.rstrip().endswith("."):
            return True
        below = lines[at + 1 :]
        if _STAKE.search(line) and (
            _OF_ONE_ROUND.search(line) or any(_LOSS.search(row) for row in below)
        ):
            return True
        if (
            _STAKE.search(line)
            and sum(bool(re.search(r"[,;\t]\s*0(?:\.0+)?x?\s*$", row)) for row in below) > 1
        ):
            return True
    return False
