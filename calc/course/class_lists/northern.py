"""Icelandic and Estonian lists in Windows-1252, which can pass for Turkish and Hungarian."""

import re
from contextlib import suppress

from calc.text.errors import OddsError
from calc.text.tabular.encodings import decode

_WESTERN = "windows-1252"
# A language's doubtful letters, and spellings that the other reading of those bytes lacks.
_LANGUAGES = (
    ("[ðþý]", r"auð|eið|frið|\biðu|\bþr[a-zö]|\b(t|ll)?ýr\b"),
    ("õ", r"[a-z]õõ|\bjõ|[a-z]õ([ao]|g[ie]|be|pp|ks|r[gkm]|va\b|hm)|ää|saar\b|mägi\b|\btõn[iu]"),
)


def decode_names(data: bytes, encoding: str | None) -> tuple[str, str]:
    """As `decode`, but one sure name vouches for its language's letters in the others."""
    try:
        return decode(data, encoding)
    except OddsError:
        if encoding is None and _is_northern(data):
            return decode(data, _WESTERN)
        raise


def _is_northern(data: bytes) -> bool:
    with suppress(OddsError, UnicodeError):
        text = rest = data.decode(_WESTERN)
        for letters, sign in _LANGUAGES:
            if re.search(sign, text, re.IGNORECASE):
                rest = re.sub(letters.upper(), "Ö", re.sub(letters, "ö", rest))
        return decode(rest.encode(_WESTERN))[1] == _WESTERN
    return False
