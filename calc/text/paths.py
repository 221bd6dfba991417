"""Reading a path that a user typed."""

import os
from pathlib import Path

from calc.text.errors import OddsError, quoted


def read_path(value: object, example: str = "folder/file") -> Path:
    """The path with `~` expanded. It need not exist. A refusal offers `example`."""
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str) or not _is_nameable(text):
        raise OddsError(f'{quoted(value)} is not a path. Use one such as "{example}".')
    text = os.path.expanduser(text)  # noqa: PTH111  Path's own would expand "./~name" too.
    path = Path(text)
    # A file's own name may begin with a tilde.
    if text.startswith("~") and not os.path.lexists(path.parts[0]):
        raise OddsError(
            f"The path {quoted(text)} begins with {quoted(path.parts[0])}, which is no user's "
            "home folder here. Begin it with ~/ for your own, or write the path in full."
        )
    return path


def _is_nameable(text: str) -> bool:
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeError:
        return False
