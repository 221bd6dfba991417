"""The whole course as static pages, and the front page that it shares with the app."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from calc.course.pages import notebook_html, page, without, write_all
from calc.course.shipped import shipped_files, shipped_notebook, title_of

TOOLS = {
    "explorer": "Suppose cells are safe, and watch the odds move.",
    "ladder": "The classic payout ladder for any board, edge and rounding.",
    "rules": "Change the size of the board and the pattern rule.",
    "strategies": "Compare two ways of playing, over one round and over many.",
    "play": "Rounds on a hidden board, for play money.",
    "audit": "What a published ladder returns, and whether a round verifies.",
}


def front_page(remark: str, link: str, lessons: Iterable[str] = ()) -> str:
    """`link` turns a notebook's name into its address."""

    def items(names: Iterable[str]) -> str:
        return "".join(
            f'<li><a href="{link.format(name)}">{escape(title_of(shipped_notebook(name)))}</a>'
            f"<br>{TOOLS.get(name, '')}</li>"
            for name in names
        )

    course = items(lessons)
    return page(
        "mines-odds",
        "<h1>Conditional probability from the game Mines</h1>"
        f"<p>Every number is exact, and there is no real money. {remark}</p>"
        + (f'<h2>Lessons</h2><ul style="list-style:none;padding:0">{course}</ul>' if course else "")
        + f"<h2>Tools</h2><ul>{items(TOOLS)}</ul>",
    )


def export(folder: Path, overwrite: bool = False) -> Path:
    """Returns the path of the front page."""
    names = [path.with_suffix("").as_posix() for path in shipped_files()]
    remark = "These pages read offline; the tools are shown as still pictures."
    files = {"index.html": front_page(remark, "{}.html", (n for n in names if n not in TOOLS))}
    for name in names:
        notebook = without(shipped_notebook(name), ["how-to-run"])
        home = f'<nav><a href="{"../" * name.count("/")}index.html">All pages</a></nav>'
        body = notebook_html(notebook).replace(" Run the notebook to use it.", "")
        files[f"{name}.html"] = page(title_of(notebook), home + body)
    write_all(folder, files, overwrite)
    return folder / "index.html"
