"""Sums as students type them, worked out exactly. Nothing typed is ever run."""

import re
import unicodedata
from fractions import Fraction
from math import comb, factorial, isqrt

from calc.text.errors import Remedy, quoted
from calc.text.reading import unquoted

LONGEST, DEEPEST, LARGEST_EXPONENT, MOST_DIGITS = 200, 20, 1000, 4000
_TOO_LARGE = 10**MOST_DIGITS
_ROOT_SCALE = 10**30
_EXAMPLES = Remedy("Type a number or a sum, such as {}, {} or {}", "0.496", "49.6%", "1 - 230/456")

_SYMBOLS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2013\u2014", "-")
    | dict.fromkeys("×·⋅\u2217", "*")
    | dict.fromkeys("÷\u2044\u2215", "/")
    | dict(zip("[]{}≈\u066b\u066a。", "()()=.%.", strict=True))
    | dict.fromkeys("$€£\u200b\u200e\u200f\ufeff", "")
)
_PRECISION = r"\d ?(s\.?f|d\.?p|sig\.? ?figs?|significant (digits|figures)|decimal places)\.?"
_SPELLINGS = [
    (re.compile(pattern), meaning)
    for pattern, meaning in [
        (r"^ ?(i think )?(it is|it's|(the )?(answer|chance|probability) is|i think)\b", ""),
        (r"^ ?(about|around|roughly|approximately|approx\.?|~)", ""),
        (
            rf"(?<=[\d%)])(,? (to )?{_PRECISION}| ?\((to )?({_PRECISION}|approx\.?|rounded)\))\.?$",
            "",
        ),
        (r"(?<=\d)\.{3}(?= ?%?$)|(?<=[\d%]) ?\?$", ""),
        (r"\\[dt]?frac ?\(([^()]*)\) ?\(([^()]*)\)", r"((\1)/(\2))"),
        (r"\\(times|cdot)", "*"),
        (r"\\(?=%)", ""),
        (r"per ?cent\b", "%"),
        (r"% ?of\b", "%*"),
        (r" (out of|of|in|over) (?=[\d(])", "/"),
        (r"\*\*", "^"),
        (r"(?<![a-z])x(?![a-z])", "*"),
        (r"^ ?\*|(?<=[^.])[*.] ?$", ""),
        (r"sqrt", "√"),
        (r"(\d+) ?(?:choose|c) ?(\d+)", r"c(\1;\2)"),
        (r"(?:comb|combin|choose|binom|ncr|c) ?\(", "c("),
        (r"c\( ?(\d+), ?(\d+) ?\)", r"c(\1;\2)"),
    ]
]
_UNIT = re.compile(r"(?<=[\d)%!*]) ?\*? ?([^\d()%!*/^+;,.=√<>-]+)$")
# These words change a number, so dropping one as a unit would misread the answer.
_NOT_A_UNIT = re.compile(
    r"[万萬千百億亿π]|\b(k|e|c|pi|bn|dozen|half|halves|squared|cubed|factorial|not|or|mille"
    r"|(hundred|thousand|\w+illion)(th)?s?|(third|quarter|fourth|fifth|sixth|seventh|eighth"
    r"|ninth|tenth)s?)\b"
)
_SAID_TWICE = re.compile(r"(.+?)(?: or (.+)| \((.+)\))")  # As in 113/228 (49.6%).
_STEP = re.compile(r"=>?|->|→|\\approx")
_RAISED_POINT = re.compile(r"(\d+)·(\d+ ?%?)")  # A decimal point in Britain, and times elsewhere.
_MIXED = re.compile(r"(?<![\d.,/^])(\d+) ([1-9]\d*) ?/ ?(\d+)(?![\d.,])")
_SPACED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([ '\u2019]\d{3})+(?!\d)")
# Each way to write a number, with the mark that groups its thousands.
_STYLES = [
    (re.compile(rf"(?:{grouped}|{plain})(?:e[+-]?\d+)?|\S", re.ASCII), mark)
    for grouped, plain, mark in [
        (r"[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?", r"\d+\.?\d*|\.\d+", ","),
        (r"[1-9]\d{0,2}(?:\.\d{3})+(?!\d)(?:,\d+)?", r"\d*,\d+|\d+", "."),
    ]
]


class _UnreadableError(Exception):
    """Its argument, if it has one, says why."""


def read_sum(typed: str, what: str = "The answer") -> list[Fraction]:
    """Each value that the text can mean, the likeliest first: "2,320" is 2320 or 2.32.

    >>> from calc.text.sums import read_sum
    >>> read_sum("1 − 230/456"), read_sum("C(16, 3) boards")
    ([Fraction(113, 228)], [Fraction(560, 1)])
    """
    if not typed.strip():
        raise _EXAMPLES.refusal(f"{what} is empty")
    if len(typed) > LONGEST:
        raise _EXAMPLES.refusal(f"{what} has {len(typed):,} characters, and {LONGEST} is the most")
    *working, text = map(_respelt, _STEP.split(_plain(typed).rstrip("= ")))
    values, reasons = _readings(text)
    if working and values:
        values = _unrounded(working[-1], text, values[0]) + values
    if raised := _RAISED_POINT.fullmatch(typed.strip()):
        decimal = _readings(_plain(raised.expand(r"\1.\2")))[0]
        values = decimal if raised[1] == "0" else values + decimal
    if twice := _SAID_TWICE.fullmatch(text):
        first, second = _readings(twice[1])[0], _readings(twice[2] or twice[3])[0]
        values = [a for a in first for b in second if 100 * abs(a - b) <= abs(a)] + values
    if not values:
        reason = reasons[0] if reasons else "cannot be read as a number"
        raise _EXAMPLES.refusal(f"{what} {quoted(typed.strip())} {reason}")
    return list(dict.fromkeys(values))


def _unrounded(step: str, last: str, shown: Fraction) -> list[Fraction]:
    """The step's value, if the last part only rounds it: 113/228 = 0.5 still gives 113/228."""
    if not (decimal := re.fullmatch(r"-?\d*(?:[.,](\d+))? ?(%?)", last)):
        return []
    unit = Fraction(1, 10 ** (len(decimal[1] or "") + 2 * len(decimal[2])))
    return [value for value in _readings(step)[0][:1] if 2 * abs(value - shown) <= unit]


def _readings(plain: str) -> tuple[list[Fraction], list[str]]:
    """The values that it has in each style, and the reasons why some styles give none."""
    text = _without_unit(plain)
    values, reasons, tried = [], [], []
    for spelt in dict.fromkeys([_MIXED.sub(r"(\1+\2/\3)", text), text]):
        joined = _SPACED.sub(lambda found: re.sub(r"\D", "", found[0]), spelt)
        for token, grouping in _STYLES:
            tokens = [
                found.replace(grouping, "").replace(",", ".") if found[1:] else found
                for found in token.findall(joined)
            ]
            if tokens in tried:
                continue
            tried.append(tokens)
            try:
                values.append(_Reader(tokens).whole())
            except ZeroDivisionError:
                reasons.append("divides by zero")
            except _UnreadableError as error:
                reasons.extend(error.args)
    return values, reasons


def _plain(typed: str) -> str:
    # Normalising alone would turn 2² into 22, and 2¾ into 23/4.
    text = re.sub("[⁰¹²³⁴-⁹]+(?=[/\u2044][₀-₉])|[¼-¾⅐-⅞]", r" \g<0>", unquoted(typed))
    text = re.sub("⁻?[⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹]|[/\u2044][₀-₉])", r"^(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SYMBOLS)
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), " ".join(text.split()))
    return re.sub(r"^(\*\*|`)(.+)\1$", r"\2", text)  # Markdown, from a notebook.


def _respelt(text: str) -> str:
    for pattern, meaning in _SPELLINGS:
        text = pattern.sub(meaning, text)
    return text.strip()


def _without_unit(text: str) -> str:
    unit = _UNIT.search(text)
    is_unit = unit and unit[1][0].isalpha() and not _NOT_A_UNIT.search(unit[1])
    return text[: unit.start()] if unit and is_unit else text


class _Reader:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self._left, self._depth = ["", *reversed(tokens)], 0

    def whole(self) -> Fraction:
        value = self._sum()
        self._expect("")
        return value

    def _take(self, *wanted: str) -> str | None:
        return self._left.pop() if self._left[-1] in wanted else None

    def _expect(self, *wanted: str) -> None:
        if self._take(*wanted) is None:
            raise _UnreadableError

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            value = _bounded(value + self._product() if sign == "+" else value - self._product())
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        while (sign := self._take("*", "/")) or self._left[-1] in ("(", "c", "√"):
            value = _bounded(value / self._signed() if sign == "/" else value * self._signed())
        return value

    def _signed(self) -> Fraction:
        self._depth += 1
        if self._depth > DEEPEST:
            raise _UnreadableError(f"is nested more than {DEEPEST} deep")
        if sign := self._take("+", "-"):
            value = self._signed() if sign == "+" else -self._signed()
        elif self._take("√"):
            value = _root(self._signed())
        else:
            value = self._atom()
            if self._take("!"):
                value = Fraction(factorial(_small_whole(value)))
            if self._take("%"):
                value /= 100
            if self._take("^"):
                value = _power(value, self._signed())
        self._depth -= 1
        return _bounded(value)

    def _atom(self) -> Fraction:
        if self._take("("):
            value = self._sum()
            self._expect(")")
            return value
        if self._take("c"):
            self._expect("(")
            among = self._sum()
            self._expect(",", ";")
            taken = self._sum()
            self._expect(")")
            return Fraction(comb(_small_whole(among), _small_whole(taken)))
        if not re.match(r"\.?[0-9]", self._left[-1]):
            raise _UnreadableError
        digits, _, exponent = self._left.pop().partition("e")
        whole, _, places = digits.partition(".")
        value = Fraction(int(whole + places), 10 ** len(places))
        return value * _power(Fraction(10), Fraction(exponent)) if exponent else value


def _bounded(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= _TOO_LARGE:
        raise _UnreadableError(f"needs more than {MOST_DIGITS:,} digits")
    return value


def _small_whole(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= LARGEST_EXPONENT:
        raise _UnreadableError(f"needs whole numbers up to {LARGEST_EXPONENT:,} for ! and C(n, k)")
    return int(value)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator > 2 or abs(exponent) > LARGEST_EXPONENT:
        raise _UnreadableError(f"needs a whole or half exponent, up to {LARGEST_EXPONENT:,}")
    # Judged before it is worked out, since a huge power takes long.
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent.numerator) > _TOO_LARGE.bit_length():
        raise _UnreadableError(f"needs more than {MOST_DIGITS:,} digits")
    value = base**exponent.numerator
    return value if exponent.denominator == 1 else _root(value)


def _root(value: Fraction) -> Fraction:
    """Exact where the root is a fraction, and otherwise good to 30 digits."""
    if value < 0:
        raise _UnreadableError("takes the root of a negative number")
    top, bottom = value.as_integer_ratio()
    return Fraction(isqrt(top * bottom * _ROOT_SCALE**2), bottom * _ROOT_SCALE)
