"""The tools through Voilà: no code on show, no outside request, and a wallet for each visit."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from voila.app import Voila
from voila.paths import collect_template_paths

from calc.course.pages import without, write_all
from calc.course.shipped import shipped_notebook, title_of
from calc.publish.export import TOOLS, front_page
from calc.publish.servers import prefer_this_environment, with_default
from calc.table.store import IN_MEMORY

_IDLE_SECONDS = 3600


def serve(ip: str, options: list[str]) -> None:
    prefer_this_environment()
    with TemporaryDirectory(prefix="mines-odds-") as scratch:
        write_all(Path(scratch), _notebooks() | _templates(), overwrite=True)
        os.environ["MINES_ODDS_DATA"] = IN_MEMORY
        os.environ["JUPYTER_PATH"] = os.pathsep.join(
            filter(None, [scratch, os.getenv("JUPYTER_PATH")])
        )
        Voila.launch_instance(
            [
                str(Path(scratch, "tools")),
                "--VoilaConfiguration.allow_template_override=NO",
                "--VoilaConfiguration.extension_denylist=mines-odds",
                f"--MappingKernelManager.cull_idle_timeout={_IDLE_SECONDS}",
                *with_default(options, f"--Voila.ip={ip}"),
            ]
        )


def _notebooks() -> dict[str, str]:
    files = {}
    for name in TOOLS:
        notebook = without(shipped_notebook(name), ["how-to-run", "notebook-only"])
        notebook.metadata.title = title_of(notebook)
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell('<a href="../../">All tools</a>'))
        files[f"tools/{name}.ipynb"] = nbformat.writes(notebook)
    return files


def _templates() -> dict[str, str]:
    """Voilà's own, less the lines that fetch icon fonts, and our front page for its file list."""
    remark = "Each visit to the table has its own wallet, which ends when the page is closed."
    front = "{% raw %}" + front_page(remark, "voila/render/{}.ipynb") + "{% endraw %}"
    files = {"tree.html": front, "tree-lab.html": front}
    folders = collect_template_paths(["voila"], "lab")
    for name in ("index.html.j2", "page.html"):
        original = next(path for folder in folders if (path := Path(folder, name)).exists())
        files[name] = re.sub(r'<link [^>]*href="https://[^>]*>', "", original.read_text("utf-8"))
    return {f"voila/templates/lab/{name}": text for name, text in files.items()}
