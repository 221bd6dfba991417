"""An event in English. `calc.chance.questions` must read back whatever is written here."""

from collections.abc import Sequence

from calc.chance.claims import Claim, Tally, joined
from calc.chance.events import Event, MineCount
from calc.chance.places import AROUND, is_cell
from calc.present.sheets import paragraphs
from calc.text.display import form
from calc.text.formats import listed

_AMOUNTS = {
    "==": "exactly",
    "!=": "exactly",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}


def _tally(tally: Tally) -> str:
    places, sign, number, of_safe = tally
    subject, noun = listed(places), "safe cell" if of_safe else "mine"
    is_plural = len(places) > 1 or places[0].startswith(AROUND)
    if number == 0 and all(map(is_cell, places)):
        if sign == "==" and is_plural:
            return f"{subject} are {'mines' if of_safe else 'safe'}"
        if sign == "==":
            return f"{subject} is {'a mine' if of_safe else 'safe'}"
        if sign == "!=" and is_plural:
            return f"at least one of {subject} is {'safe' if of_safe else 'a mine'}"
    verb = "have" if is_plural else "has"
    amount = f"{_AMOUNTS[sign]} {number} {noun}{'' if number == 1 else 's'}"
    if number == 0 and sign in ("==", "!="):
        amount = f"no {noun}s" if sign == "==" else f"a {noun}"
    elif sign == "!=":
        verb = "do not have" if is_plural else "does not have"
    return f"{subject} {verb} {amount}{' between them' if len(places) > 1 else ''}"


def _words(claim: Claim, inside: str = "") -> str:
    """`inside` is the word that joins the claim to others."""
    if isinstance(claim, Tally):
        has_own_and = inside == "or" and len(claim.places) > 1
        return f"({_tally(claim)})" if has_own_and else _tally(claim)
    if not claim.parts:
        return "nothing" if claim.is_denied else "anything"
    text = f" {claim.word} ".join(_words(part, claim.word) for part in claim.parts)
    if claim.is_denied:
        return f"not ({text})"
    return f"({text})" if inside else text


def all_of(facts: Sequence[Event]) -> str:
    return _words(joined("and", [fact._claim for fact in facts]))


@form(Event, "words")
def _event_words(event: Event) -> str:
    return _words(event._claim)


@form(Event, "text")
def _event_text(event: Event) -> str:
    return f"<Event: {event}>"


@form(Event, "html")
def _event_html(event: Event) -> str:
    return paragraphs(f"Event: {event}.")


def _whereabouts(count: MineCount) -> str:
    if len(count.places) == 1 and count.places[0].startswith(AROUND):
        return f"around {count.places[0].removeprefix(AROUND)}"
    return f"in {listed(count.places)}"


@form(MineCount, "words")
def _count_words(count: MineCount) -> str:
    return f"mines {_whereabouts(count)}"


@form(MineCount, "heading")
def _count_heading(count: MineCount) -> str:
    return f"Mines {_whereabouts(count)}"


@form(MineCount, "text")
def _count_text(count: MineCount) -> str:
    return f"<{count}>"


@form(MineCount, "html")
def _count_html(count: MineCount) -> str:
    return paragraphs(f"The number of {count}. Compare it with a number to make an event.")
