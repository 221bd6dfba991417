"""Putting the site together beside its folder, and then in its place."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from calc.course.shipped import shipped_content, shipped_files
from calc.publish.contents import page_names
from calc.publish.site.archives import write_files
from calc.publish.site.downloads import Downloads
from calc.publish.site.lite import write_app
from calc.publish.site.pages import front_page, live_page
from calc.publish.site.runtime import write_runtime
from calc.text.errors import OddsError

RECORD = ".mines-odds-site.json"
"""Lists what a build put in the folder, which is all that the next build replaces."""


def build_site(folder: Path, say: Callable[[str], None] = lambda _: None) -> None:
    """A failure leaves the folder as it was. Files of the user's own beside ours are kept."""
    folder = folder.resolve()
    try:
        earlier = _earlier_build(folder)
        downloads = Downloads(say)
        beside = next(path for path in folder.parents if path.exists())
        with TemporaryDirectory(prefix=".mines-odds-", dir=beside) as scratch:
            site = Path(scratch, "site")
            _write_site(site, downloads, say)
            _put_in_place(site, folder, earlier, Path(scratch, "old"))
    except OSError as error:
        raise OddsError(
            f"The site cannot be written to {folder}: {error.strerror or error}. "
            "Check that the disk has room, or choose another folder with --out."
        ) from error


def _earlier_build(folder: Path) -> list[str]:
    present = [path.name for path in folder.iterdir()] if folder.exists() else []
    try:
        recorded = set(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        recorded = set()
    wanted = {"index.html", "lite", *(f"{name}.html".split("/")[0] for name in page_names())}
    if in_the_way := sorted(wanted.intersection(present) - recorded):
        raise OddsError(
            f"{folder / in_the_way[0]} already exists, and is not from an earlier site. "
            "Move it away, or choose another folder with --out."
        )
    return [name for name in present if name in recorded]


def _write_site(site: Path, downloads: Downloads, say: Callable[[str], None]) -> None:
    wheels = downloads.wheels("front_end", "kernel")
    write_runtime(site / "lite/python", downloads, say)
    say("Writing the pages")
    notebooks = {path.as_posix(): shipped_content(path) for path in shipped_files()}
    write_app(site / "lite", wheels, notebooks)
    pages = {f"{name}.html": live_page(name) for name in page_names()}
    pages |= {"index.html": front_page(), ".nojekyll": ""}
    write_files(site, ((name, text.encode()) for name, text in pages.items()))
    names = sorted([RECORD, *(path.name for path in site.iterdir())])
    (site / RECORD).write_text(json.dumps(names), encoding="utf-8")


def _put_in_place(site: Path, folder: Path, earlier: list[str], old: Path) -> None:
    old.mkdir()
    folder.mkdir(parents=True, exist_ok=True)
    moves = [(folder / name, old / name) for name in earlier]
    moves += [(path, folder / path.name) for path in site.iterdir()]
    done = []
    try:
        for source, target in moves:
            shutil.move(source, target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            shutil.move(target, source)
        raise
