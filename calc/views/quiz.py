"""Widgets for a prediction and for a sheet of questions. The course supplies the marking."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import ipywidgets as widgets

from calc.present.sheets import folded, paragraphs, to_csv
from calc.views.parts.controls import Notice, row, text_box
from calc.views.parts.tool import Panel, Tool


class PredictionBox(Tool):
    title = "Predict first"

    def __init__(self, question: str, options: Mapping[str, bool], reveal: str) -> None:
        super().__init__()
        self._question, self._options = question, options
        self._answer = f"{next(name for name, true in options.items() if true)}. {reveal}"
        self.choice = widgets.RadioButtons(options=list(options), value=None)
        self.choice.layout.width = "auto"
        asked = widgets.HTML(f"<strong>Predict before you read on.</strong>{paragraphs(question)}")
        self.verdict = Notice().add_class("mo-holds-still")
        self.arrange(
            asked, self.choice, row(self.button("Reveal", self.reveal, main=True), self.verdict)
        )
        self.add_class("mo-card")

    def reveal(self) -> None:
        if self.choice.value is None:
            # A floating refusal would cover the answers that it asks for.
            self.verdict.say("Choose an answer first. A wrong guess teaches more than none.")
            return
        self.choice.disabled = True
        verdict = "You predicted it" if self._options[self.choice.value] else "A surprise, then"
        self.verdict.say(f"{verdict}. The answer: {self._answer} Read on to see why.")

    def picture(self) -> str:
        asked = paragraphs(self._question, " / ".join(self._options))
        return asked + folded("Reveal", paragraphs(self._answer))


class Question(NamedTuple):
    text: str
    check: Callable[[str], str]
    hint: str = ""
    solution: str = ""


class QuestionBox(Panel):
    def __init__(self, label: str, question: Question) -> None:
        super().__init__()
        self.question = question
        self.answer = text_box(f"Answer {label.split()[0]}", width="9em")
        self._asked = paragraphs(f"{label}  {question.text}") if question.text else ""
        extras = {"Hint": question.hint, "Worked solution": question.solution}
        self._help = "".join(
            folded(name, paragraphs(text)) for name, text in extras.items() if text
        )
        controls = row(self.answer, self.button("Check", self.check), self.notice)
        self.notice.add_class("mo-holds-still")
        self.children = [widgets.HTML(self._asked), controls, widgets.HTML(self._help)]
        self.watch([self.answer], self.check)
        if question.text:
            self.add_class("mo-card")

    def check(self) -> None:
        self.notice.say(self.question.check(self.answer.value))

    def picture(self) -> str:
        return self._asked + self._help


class QuestionSheet(Tool):
    title = "The exercises"

    def __init__(self, questions: Mapping[str, Question], name: str, file_name: str) -> None:
        super().__init__()
        self.boxes = {label: QuestionBox(label, question) for label, question in questions.items()}
        self.name = text_box("Your name", name, hint="optional", width="14em")
        download = self.download("Download my answers", file_name, self.to_csv)
        self.arrange(*self.boxes.values(), row(self.name, download))

    def to_csv(self) -> str:
        """Each answer has a word before it, so that a spreadsheet leaves 3/25 alone."""
        rows = []
        for label, box in self.boxes.items():
            with box.refusals():
                if box.answer.value.strip():
                    box.check()
            typed = box.answer.value.strip()
            rows.append(
                [
                    self.name.value,
                    label,
                    box.question.text,
                    typed and f"Answer: {typed}",
                    box.notice.text,
                ]
            )
        return to_csv(["name", "exercise", "question", "answer", "feedback"], rows)

    def picture(self) -> str:
        return "<hr>".join(box.picture() for box in self.boxes.values())
