"""Chances as people say them."""

from fractions import Fraction

from calc.text.formats import Value, figure, percent, significant, trimmed

_TINY = Fraction(1, 10_000)
_TRILLION = 10**12


def chance_text(chance: Value, places: int = 1) -> str:
    """A percentage, or "about 1 in 40,000" for a chance below 1 in 10,000."""
    if not 0 < chance < _TINY:
        return percent(chance, places)
    one_in = 1 / Fraction(chance)
    if one_in > _TRILLION:
        return figure("less than 1 in a trillion", chance)
    rounded = int(significant(one_in, 2))
    return figure(f"{'' if rounded == one_in else 'about '}1 in {_spoken(rounded)}", chance)


def _spoken(number: int) -> str:
    for size, word in ((_TRILLION, "trillion"), (10**9, "billion"), (10**6, "million")):
        if number >= size:
            return f"{'a' if number == size else trimmed(Fraction(number, size))} {word}"
    return f"{number:,}"
