"""The notebooks that come with the package."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def shipped_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def shipped_files() -> Iterator[Path]:
    """Paths relative to `shipped_folder()`."""
    root = shipped_folder()
    paths = (path.relative_to(root) for path in sorted(root.rglob("*")) if path.is_file())
    return (path for path in paths if not any(part.startswith(".") for part in path.parts))


def shipped_notebook(name: str) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(shipped_folder() / f"{name}.ipynb", as_version=4)
    return notebook


def title_of(notebook: NotebookNode) -> str:
    return str(notebook.cells[0].source.splitlines()[0].lstrip("# "))
