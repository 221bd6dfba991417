"""A button that saves text as a file in the browser, where Binder cannot lose it."""

from collections.abc import Callable

import anywidget
import traitlets

from calc.views.parts.tool import Tool, asset


class Download(anywidget.AnyWidget):
    """The text is made when the button is clicked."""

    _esm = asset("download.js")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, tool: Tool, label: str, file_name: str, text: Callable[[], str]) -> None:
        super().__init__(label=label)
        # Without a byte-order mark, Excel misreads a UTF-8 CSV.
        encoding = "utf-8-sig" if file_name.endswith(".csv") else "utf-8"

        def send(*_: object) -> None:
            with tool.refusals():
                self.send(file_name, [text().encode(encoding)])

        self.on_msg(send)
