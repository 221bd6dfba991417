"""Buttons that save a picture. The browser makes the PNG, so the kernel needs no library."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from calc.present.saving import standalone
from calc.text.errors import OddsError
from calc.views.parts.scripted import Scripted, script


def send_picture(link: Any, request: dict[str, Any], name: str, svg: Callable[[], str]) -> None:
    """Answer a request of saving.js, with the picture or with why there is none."""
    reply = {"picture": request["picture"]}
    try:
        content = standalone(svg()).encode()
    except OddsError as error:
        link.send(reply | {"failure": str(error)})
    except Exception:  # Jupyter would only log it, and the click would seem to do nothing.
        link.send(reply | {"failure": "That failed, through a fault in mines-odds."})
        raise
    else:
        stem = "-".join(re.findall(r"\w+", name.lower()))[:60].strip("-").removeprefix("the-")
        link.send(reply | {"stem": stem or "picture"}, [content])


class SaveButtons(Scripted):
    """Shows "Save {name}: SVG PNG". `svg` is called at each click, and `name` names the file."""

    _esm = script("saving.js", "save_buttons.js")

    def __init__(self, name: str, svg: Callable[[], str]) -> None:
        super().__init__(name)
        self._name, self._svg = name, svg

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        send_picture(self.link, message, self._name, self._svg)
