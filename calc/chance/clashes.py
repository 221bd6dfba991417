"""Which facts are to blame when no board fits them all."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import combinations
from time import monotonic

from calc.chance.events import Event
from calc.text.errors import OddsError, TooLargeError
from calc.text.formats import listed

Facts = tuple[Event, ...]
_SEARCH_SECONDS = 0.4


class ClashError(OddsError):
    """No board fits what was given. `facts` are the few that cannot hold together."""

    def __init__(self, facts: Facts, rules: str) -> None:
        super().__init__(facts, rules)
        self.facts = facts

    def __str__(self) -> str:
        named = listed(f'"{fact}"' for fact in self.facts)
        remedy = "together. Drop or change one of them" if self.facts[1:] else "at all. Change it"
        return f"No board ({self.args[1]}) fits {named} {remedy}: nothing follows from chance 0."


def smallest_clash(facts: Facts, can_hold: Callable[[Facts], bool]) -> Facts:
    """The fewest facts that clash or, if that search is slow, some of which none can be spared."""

    def clash(some: Facts) -> bool:
        try:
            return not can_hold(some)
        except TooLargeError:  # Fewer facts can be harder to count.
            return False

    needed: Facts = ()
    rest = facts
    while rest and not clash(needed):
        # The last fact of the shortest run that clashes is one that the clash needs.
        end = bisect_left(range(1, len(rest)), True, key=lambda n: clash(rest[:n] + needed))
        rest, needed = rest[:end], (rest[end], *needed)
    deadline = monotonic() + _SEARCH_SECONDS
    for some in (some for size in range(1, len(needed)) for some in combinations(facts, size)):
        if clash(some):
            return some
        if monotonic() > deadline:
            break
    return needed
