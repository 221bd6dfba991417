"""A guard for JSON from outside. In a browser, parsing deep nesting ends Python altogether."""

import re
from itertools import accumulate

MOST_LEVELS = 100
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def check_nesting(json_text: str) -> None:
    """Raises the RecursionError that the parser raises elsewhere, but before it starts."""
    unescaped = json_text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket, and dropping those first is much faster than matching them.
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = re.sub(rb'"[^"]*"?', b"", marks)
    levels = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    if any(level > MOST_LEVELS for level in levels):
        raise RecursionError(f"JSON is nested more than {MOST_LEVELS} levels deep")
