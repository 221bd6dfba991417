"""Copying the notebooks to a learner's folder without ever replacing their work."""

import json
from hashlib import sha256
from pathlib import Path

from calc.course.shipped import shipped_files, shipped_folder
from calc.text.errors import OddsError

_RECORD = ".mines-odds.json"


def copy_notebooks(folder: Path) -> list[Path]:
    """Add what is missing and update untouched copies. Returns the edited files, left alone."""
    if folder.resolve() == shipped_folder().resolve():
        return []
    copied, kept = _read_record(folder), []
    try:
        for name in shipped_files():
            content, target = (shipped_folder() / name).read_bytes(), folder / name
            present = _digest(target.read_bytes()) if target.exists() else None
            if present not in (None, _digest(content), copied.get(name.as_posix())):
                kept.append(name)
                continue
            if present != _digest(content):
                target.parent.mkdir(parents=True, exist_ok=True)
                partial = target.with_name(f".{target.name}.partial")
                partial.write_bytes(content)
                partial.replace(target)
            copied[name.as_posix()] = _digest(content)
        (folder / _RECORD).write_text(json.dumps(copied, indent=1), encoding="utf-8")
    except OSError as error:
        raise OddsError(
            f"The notebooks cannot be copied to {folder}: {error.strerror}. "
            "Choose a folder that you can write to with --folder."
        ) from error
    return kept


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every file that differs counts as the learner's."""
    try:
        record = json.loads((folder / _RECORD).read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}
