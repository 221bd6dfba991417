"""An exercise, and how a typed answer to it is marked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

from calc.text.errors import OddsError, one_of
from calc.text.formats import percent, significant, trimmed
from calc.text.reading import read_number

Kind = Literal["count", "chance", "number", "choice"]
_DIGITS = 3


class Mistake(NamedTuple):
    """A way to go wrong: a few words for the teacher's summary, and a sentence for the learner."""

    name: str
    feedback: str


class Marked(NamedTuple):
    right: bool
    feedback: str
    mistake: str | None = None


@dataclass(frozen=True)
class Exercise:
    question: str
    kind: Kind
    answer: Fraction | int
    hint: str
    working: str
    mistakes: Sequence[tuple[Fraction | int, Mistake | str]] = ()
    """Wrong values that people arrive at, each with what went wrong."""
    options: Sequence[str] = ()
    """The statements of a choice, shown as A, B, C... Its answer and mistakes count them from 1."""

    @property
    def statements(self) -> list[str]:
        """The options, each after its letter."""
        return [f"{ascii_uppercase[place]}. {text}" for place, text in enumerate(self.options)]

    @property
    def answer_text(self) -> str:
        if self.kind == "choice":
            return ascii_uppercase[int(self.answer) - 1]
        places = 2 if self.answer >= Fraction(1, 100) else 4
        return percent(self.answer, places) if self.kind == "chance" else trimmed(self.answer, 4)

    @property
    def solution(self) -> str:
        return f"{self.working} The answer is {self.answer_text}."

    def to_data(self) -> dict[str, Any]:
        """Plain data for JSON, with every number exact."""
        named = [(v, Mistake(m, m) if isinstance(m, str) else m) for v, m in self.mistakes]
        return {
            "question": self.question,
            "kind": self.kind,
            "answer": str(self.answer),
            "hint": self.hint,
            "working": self.working,
            "mistakes": [
                {"value": str(value), "name": mistake.name, "feedback": mistake.feedback}
                for value, mistake in named
            ],
            "options": list(self.options),
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Exercise":
        """The exercise that `to_data` gave this for."""
        mistakes = [
            (Fraction(m["value"]), Mistake(m["name"], m["feedback"])) for m in data["mistakes"]
        ]
        texts = data["hint"], data["working"]
        answer = Fraction(data["answer"])
        return cls(data["question"], data["kind"], answer, *texts, mistakes, data["options"])

    def mark(self, typed: str) -> Marked:
        """A fraction must be exact. A decimal must be right to three digits, or to all it has."""
        if self.kind == "choice":
            letters = list(ascii_uppercase[: len(self.options)])
            letter = one_of(typed.strip(" .()").upper(), letters, "The answer")
            value, unit = Fraction(letters.index(letter) + 1), Fraction(0)
        else:
            value, unit = read_answer(typed, self.kind)
        if _agrees(value, unit, self.answer):
            return Marked(True, f"Right: {self.answer_text}.")
        for wrong, mistake in self.mistakes:
            if _agrees(value, unit, wrong):
                name, feedback = (mistake, mistake) if isinstance(mistake, str) else mistake
                return Marked(False, f"Not yet. {feedback}", name)
        if self.kind == "chance" and _agrees(value / 100, unit / 100, self.answer):
            return Marked(False, "Nearly. If that is a percentage, add the % sign.")
        if abs(value - self.answer) < unit:
            return Marked(False, "Close. Round to at least three digits, or give a fraction.")
        return Marked(False, "Not yet. Try the hint.")


def read_answer(typed: str, kind: Kind = "number") -> tuple[Fraction, Fraction]:
    """The value, and the unit of its last digit: 0 for a fraction or a count."""
    text = re.sub(r"\s+(out )?of\s+", "/", typed.strip().lower()).strip("x× ")
    if not text:
        raise OddsError("Type an answer first, such as 226/456, 0.496 or 49.6%.")
    if kind == "count":
        text = re.sub(r"(?<=\d)[,.\s](?=\d{3}\b)", "", text)
    value = read_number(text, "The answer")
    if kind == "count" or "/" in text or "e" in text:
        return value, Fraction(0)
    decimals = re.search(r"[.,](\d*)\s*%?$", text)
    return value, Fraction(
        1, 10 ** (len(decimals[1]) if decimals else 0) * (100 if "%" in text else 1)
    )


def _agrees(value: Fraction, unit: Fraction, target: Fraction | int) -> bool:
    coarsest = Fraction(10) ** (significant(target, 20).adjusted() - _DIGITS + 1)
    return value == target or (unit <= coarsest and 2 * abs(value - target) <= unit)
