"""What every tool shares: styles, a line for refusals, a static picture, and small parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from calc.present.sheets import paragraphs
from calc.text.errors import OddsError
from calc.text.progress import reporting_to

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"


def asset(name: str) -> str:
    """Read as text: given a path, anywidget would start a thread to watch the file."""
    return (Path(__file__).parents[1] / "assets" / name).read_text(encoding="utf-8")


class Notice(anywidget.AnyWidget):
    """A line of text that screen readers announce. Being in every tool, it carries their styles."""

    _esm = asset("notice.js")
    _css = asset("tool.css")
    text = traitlets.Unicode().tag(sync=True)
    is_error = traitlets.Bool().tag(sync=True)

    def say(self, text: str = "", is_error: bool = False) -> None:
        with self.hold_sync():
            self.text, self.is_error = text, is_error


class Tool(widgets.VBox):  # type: ignore[misc]
    """The outermost widget. A saved notebook keeps `picture()` in its place."""

    title = "Tool"
    _offered: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.add_class("mo-tool")
        self.notice = Notice()
        self._quiet = False

    def __dir__(self) -> list[str]:
        """Tab completion leaves out the hundred names of a widget's machinery."""
        return [*self._offered, "close", "picture"]

    def picture(self) -> str:
        """The tool as it stands, as still HTML."""
        raise NotImplementedError

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show bad input and progress as a line of text."""
        self.notice.say()
        try:
            with reporting_to(self.notice.say):
                yield
        except OddsError as error:
            self.notice.say(str(error), is_error=True)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls without running their actions."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def button(self, label: str, action: Callable[[], object], main: bool = False) -> Any:
        def clicked(_: object) -> None:
            with self.refusals():
                action()

        button = widgets.Button(description=label)
        button.on_click(clicked)
        return button.add_class("mo-main") if main else button

    def watch(self, controls: Sequence[Any], action: Callable[[], object]) -> None:
        def changed(_: object) -> None:
            if not self._quiet:
                with self.refusals():
                    action()

        for control in controls:
            control.observe(changed, "value")

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        caption = paragraphs(f"{self.title}: a still picture. Run the notebook to use it.")
        return {
            "text/plain": f"<{self.title}>",
            "text/html": f"<em>{caption}</em>{self.picture()}",
            WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": self.model_id},
        }


def row(*children: Any) -> Any:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.Box(children).add_class("mo-row")


def text_box(label: str, value: str = "", hint: str = "", width: str = "6em") -> Any:
    """Text rather than a number box, so that the model reads it exactly and words the refusal."""
    box = widgets.Text(value, description=label, placeholder=hint, continuous_update=False)
    box.layout.grid_template_columns = f"auto minmax(0, {width})"
    return box.add_class("mo-field")
