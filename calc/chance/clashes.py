"""Which facts are to blame when no board fits them all."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import combinations, islice

from calc.chance.events import Event
from calc.text.errors import OddsError, TooLargeError
from calc.text.formats import listed

Facts = tuple[Event, ...]
_SEARCH_WORK = 100_000  # Trying one set of facts costs about the square of the number of cells.


class ClashError(OddsError):
    """No board fits what was given. `facts` are the few that cannot hold together."""

    def __init__(self, facts: Facts, rules: str) -> None:
        super().__init__(facts, rules)
        self.facts = facts

    def __str__(self) -> str:
        named = listed(f'"{fact}"' for fact in self.facts)
        remedy = "together. Drop or change one of them" if self.facts[1:] else "at all. Change it"
        return f"No board ({self.args[1]}) fits {named} {remedy}: nothing follows from chance 0."


def smallest_clash(facts: Facts, can_hold: Callable[[Facts], bool], cells: int) -> Facts:
    """The fewest facts that clash or, if that search is long, some of which none can be spared."""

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
    fewer = (some for size in range(1, len(needed)) for some in combinations(facts, size))
    return next(filter(clash, islice(fewer, _SEARCH_WORK // cells**2)), needed)
