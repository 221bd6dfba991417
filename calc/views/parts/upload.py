"""A file from the browser. Jupyter drops a message over 10 MiB, so it comes in pieces."""

from collections.abc import Callable, Sequence
from typing import Any

from calc.text.errors import TooLargeError, quoted
from calc.views.parts.scripted import Scripted, script
from calc.views.parts.tool import Tool


class Upload(Scripted):
    """Calls `use(name, content)` for each file chosen, the same one again included.

    `remedy` ends the refusal of a file that is too large.
    """

    _esm = script("upload.js")

    def __init__(
        self,
        tool: Tool,
        label: str,
        most_bytes: int,
        use: Callable[[str, bytes], None],
        remedy: str = "Upload a smaller file.",
    ) -> None:
        super().__init__({"label": label, "most": most_bytes})
        self._tool, self._most_bytes, self._use = tool, most_bytes, use
        self._content, self._remedy = bytearray(), remedy

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> None:
        self._tool.act(lambda: self._add(message, b"".join(buffers)))

    def _add(self, message: dict[str, Any], piece: bytes) -> None:
        name, size = message["name"], message["size"]
        del self._content[message["at"] :]
        if max(size, len(self._content) + len(piece)) > self._most_bytes:
            raise TooLargeError(
                f"{quoted(name)} has {size:,} bytes, and the limit is {self._most_bytes:,}. "
                + self._remedy
            )
        self._content += piece
        if len(self._content) < size:
            self._tool.notice.say(f"Uploading: {100 * len(self._content) // size}%")
            return
        content, self._content = bytes(self._content), bytearray()
        self._use(name, content)
