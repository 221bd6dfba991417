"""The encoding of a list of names.

Nearly any bytes are valid Windows-1252, and a list is too short for letter statistics. So a
reading is judged by whether its words are spelt as names are in that encoding's languages.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from calc.text.errors import OddsError, quoted
from calc.text.tabular.files import only_text, wide_encoding

_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_SPACING = re.compile(r"[\xa0\u3000・]|(?<![^\s,;\"])[“‘«„]|[”’»…®™²](?![^\s,;\"])")
# Letters of Windows-1252 in places where its languages do not have them, and where the same byte
# is common in another encoding: Kovaè is Kovač, Jiøí is Jiří, and Kamiñski is Kamiński.
_NOT_WESTERN = re.compile(
    r"è[aeiouáíýk]|[aeáí]è|oè.|iè$|^è(?!v|ri)|[aeiouáéí]ø|ø([aouáíéì]|e[jmthzš]|i[cnsš])"
    r"|[aeiou]æ|æ$|[ìù].|ò[aeouá]|[aeouá]ò|(?<![aeiouéü])[ïî]|ñ(?![aeiouáéíóú])|ê[bcdgkpz]"
    r"|iê[^nmu]|õ(?![eniuõlmt]|hm|d[er]|su)|(?<![aeo])(?<!br)û|ã[^oeis]|[^un]ã$|œ(?![ui])"
    r"|[^aeiouy]ë$|[^aeiouyáíéõ]š[^aeiouáíý]|ç[^aeiouáàâãéêíóôõúöüë]"
)
# Turkish ğ, ş and ı share their bytes with these.
_ICELANDIC_LETTER = re.compile(r"[ðþ]|ý.|(?<![nkvhr])(?<!el)ý")
_ICELANDIC = re.compile(
    r"dóttir|sson\b|[ri]ður\b|\b(þor|guð)|[áíó]\w{,9}[ðþý]|[ðþý]\w{,9}[áíóú]", re.I
)
_NOT_CENTRAL = re.compile(r"ń[aeiou]|ăo|[aeouyá]ą|[bdkmz]š[bcdgkt]|[^aeiouyáéí]ř[^aeiouáéíě]")
_CENTRAL = ("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "äöüßëç")


def _is_spelt_with(word: str, *alphabets: str) -> bool:
    body = re.sub("^[hnt](?=[ÁÉÍÓÚ])", "", word)  # Irish puts these before a capital.
    has_odd_capital = not body.isupper() and any(
        letter.isupper() and not letter.isascii() for letter in body[1:]
    )
    letters = {letter for letter in word.replace("İ", "i").lower() if not letter.isascii()}
    has_plain_letter = len(word) < 2 or bool(re.search("[A-Za-z]", word))
    return has_plain_letter and not has_odd_capital and any(letters <= set(a) for a in alphabets)


def _is_latin(word: str) -> bool:
    if re.fullmatch(r"[MN]?[ªº°]|[\W½¼¾]", word):
        return True
    if re.search(r"[a-z][’‘](?![st]$)(?<![A-Z][aeiou].)[a-z]|[a-z][–—](?![A-Z])", word):
        return False
    parts = re.split("[’‘´–—·]", word)
    return all(_is_spelt_with(part, "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßœšž") for part in parts)


def _is_western(word: str) -> bool:
    return _is_latin(word) and not _NOT_WESTERN.search(word.lower())


def _is_central(word: str) -> bool:
    return _is_spelt_with(word, *_CENTRAL) and not _NOT_CENTRAL.search(word.lower())


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda word: bool(re.fullmatch(pattern, word))


class _Legacy(NamedTuple):
    """Every word of a good reading `fits`. A `sign` is a word that a wrong one hardly ever has."""

    name: str
    language: str
    fits: Callable[[str], bool]
    sign: str = "(?!)"


_HAN = r"[\u4e00-\u9fff·A-Za-z（）：]+"
_JAPANESE = r"[\u4e00-\u9fff\u3005\u3041-\u30ffA-Za-z（）：]+"
_JAPANESE_SIGN = "^(佐藤|鈴木|高橋|田中|伊藤|渡辺|山本|中村|小林|加藤|山田|吉田|氏名|名前|学籍番号)"
_CENTRAL_SIGN = r"ł[aeouy]|[aeł]ł$|ř[eiíá]|[a-z]ě[a-z]|[a-zčš]ić$|ńsk|[aeií]ček$|^imię$"
_LEGACY = (
    _Legacy("windows-1252", "Western European", _is_western),
    _Legacy("windows-1250", "Central European", _is_central, _CENTRAL_SIGN),
    _Legacy("iso-8859-2", "Central European", _is_central, _CENTRAL_SIGN),
    _Legacy("windows-1254", "Turkish", lambda word: _is_spelt_with(word, "çğıöşüâî")),
    _Legacy("windows-1257", "Baltic", lambda w: _is_spelt_with(w, "ąčęėįšųūž", "āčēģīķļņšūž")),
    _Legacy(
        "windows-1251",
        "Cyrillic",
        _matching("[Ѐ-ЯҐ]?[а-џґ’]*|[Ѐ-ЯҐ]+|№"),
        r"..([ое]ва?|ина?|енко|ский|ская)$|^(имя|фио|фамилия)$",
    ),
    _Legacy(
        "gbk",
        "simplified Chinese",
        _matching(_HAN),
        "^[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐].{1,2}$|^(姓名|学号)$",
    ),
    _Legacy(
        "big5",
        "traditional Chinese",
        _matching(_HAN),
        "^[陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周].{1,2}$|^(姓名|學號)$",
    ),
    _Legacy("cp932", "Japanese, Shift-JIS", _matching(_JAPANESE), _JAPANESE_SIGN),
    _Legacy(
        "cp949", "Korean", _matching("[가-힣]+"), "^[김이박최정강조윤장임]..$|^(이름|성명|학번)$"
    ),
    _Legacy("windows-1253", "Greek", _matching("[Ά-Ϋ]?[ά-ώΐ]*|[Ά-Ϋ]+")),
    _Legacy("windows-1255", "Hebrew", _matching("[א-ת]+")),
    _Legacy("windows-1256", "Arabic", _matching("[\u0621-\u06d2]+")),
    _Legacy("cp874", "Thai", _matching("[\u0e01-\u0e4e]+")),
    _Legacy("euc-jp", "Japanese", _matching(_JAPANESE), _JAPANESE_SIGN),
    _Legacy("koi8-r", "Cyrillic", _matching("[А-ЯЁ][а-яё]*")),
    _Legacy("mac-roman", "old Macintosh", _is_western),
    _Legacy("cp850", "MS-DOS", _is_western),
)


class _Reading(NamedTuple):
    encoding: _Legacy
    text: str
    words: list[str]

    def misfits(self) -> list[str]:
        is_foreign = self.encoding.fits is _is_western and not _ICELANDIC.search(self.text)
        return [
            word
            for word in self.words
            if not self.encoding.fits(word)
            or (is_foreign and _ICELANDIC_LETTER.search(word.lower()))
        ]

    def signs(self) -> int:
        return sum(bool(re.search(self.encoding.sign, word.lower())) for word in self.words)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, with its byte order mark if it has one, and the encoding that writes it back."""
    wide = wide_encoding(data)
    if encoding is not None:
        return _as_told(data, encoding, wide)
    text = _attempt(data, wide or "utf-8")
    if text is not None and (wide or not _is_accident(text)):
        return only_text(text), wide or "utf-8"
    only_text(data.decode("latin-1"))
    _check_not_mixed(data)
    readings: dict[str, _Reading] = {}
    for legacy in _LEGACY:
        if (text := _attempt(data, legacy.name)) is not None:
            readings.setdefault(text, _Reading(legacy, text, _words(text)))
    good = [reading for reading in readings.values() if not reading.misfits()]
    # Signs must be common, as a long list in any encoding has a few by chance.
    sure = [r for r in good if r.signs() >= max(2, len(r.words) / 10)]
    if good and good[0].encoding is _LEGACY[0]:
        sure = good[:1]
    if len(sure) != 1:
        raise _refusal(list(readings.values()))
    return sure[0].text, sure[0].encoding.name


def _as_told(data: bytes, encoding: str, wide: str | None) -> tuple[str, str]:
    try:
        text = data.decode(encoding)
        writes_mark = bool("".encode(encoding))
    except UnicodeError as error:
        raise OddsError(
            f"The file is not in the encoding {quoted(encoding)}. "
            "Leave --encoding out to see the readings that are possible."
        ) from error
    except (LookupError, TypeError, ValueError) as error:
        raise OddsError(
            f"There is no encoding {quoted(encoding)}. Use one such as --encoding windows-1250."
        ) from error
    # Such a codec would choose the mark and the byte order of a copy for itself.
    if writes_mark or data.startswith(b"\xef\xbb\xbf"):
        encoding = wide or "utf-8"
        text = _attempt(data, encoding) or decode(data)[0]
    return only_text(text), encoding


def _check_not_mixed(data: bytes) -> None:
    """No one encoding reads a UTF-8 file that has had lines in another pasted into it."""
    lines = [_attempt(line, "utf-8") for line in data.splitlines()]
    sign = re.compile("\ufeff|[A-Za-z][à-ÿ]|[À-ÿ][a-z]")
    if None in lines and any(sign.search(line or "") for line in lines):
        raise OddsError(
            f"Line {lines.index(None) + 1} is not UTF-8, though other lines are. "
            "Type it again, and save the file as UTF-8."
        )


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _words(text: str) -> list[str]:
    """The different words that are not ASCII."""
    found = _WORD.findall(_SPACING.sub(" ", text))
    return list(dict.fromkeys(word for word in found if not word.isascii()))


def _is_accident(text: str) -> bool:
    """A few names in GBK can be valid UTF-8, in which they are a jumble of alphabets."""
    words = _words(text)
    return bool(words) and all(
        all("\x80" <= letter < "\u0800" for letter in word)
        and len({unicodedata.name(c, "?").split()[0] for c in word} - {"COMBINING", "MODIFIER"}) > 1
        for word in words
    )


def _refusal(readings: list[_Reading]) -> OddsError:
    western = [reading for reading in readings if reading.encoding is _LEGACY[0]]
    doubted = [word for reading in western for word in reading.misfits()]
    lines = [reading.text.split("\n") for reading in western]
    at = next((i for text in lines for i, line in enumerate(text) if doubted[0] in line), None)
    ranked = sorted(readings, key=lambda r: (len(r.misfits()) / (len(r.words) or 1), -r.signs()))
    count = max(2, sum(not reading.misfits() for reading in readings))
    shown = ranked[:count] + [reading for reading in western if reading not in ranked[:count]]
    choices = []
    for reading in shown:
        first = [] if at is None else _words(reading.text.split("\n")[at])
        sample = " ".join(list(dict.fromkeys(first + reading.words))[:4])
        choices.append(
            f"\n  --encoding {reading.encoding.name} ({reading.encoding.language}): "
            + quoted(sample)
        )
    error = OddsError(
        "The file is not UTF-8, and its names can be read in more than one way. "
        "Save it as CSV UTF-8, or add the option that spells them right:" + "".join(choices)
    )
    error.suggested = tuple(reading.encoding.name for reading in shown)
    return error
