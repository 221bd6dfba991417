"""What nbval does not check."""

import json

import pytest
from nbconvert import HTMLExporter

from calc.course.shipped import shipped_files, shipped_folder
from calc.present.chart import PLOTLY_MIME

NOTEBOOKS = [shipped_folder() / name for name in shipped_files() if name.suffix == ".ipynb"]


def code_cells(path):
    return [c for c in json.loads(path.read_bytes())["cells"] if c["cell_type"] == "code"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_saved_fully_executed_and_without_widgets(path):
    cells = code_cells(path)
    assert [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
    text = path.read_text(encoding="utf-8")
    for unwanted in ("vnd.jupyter.widget", "NBVAL_", "nbval-", "<svg", '"stderr"', '"traceback"'):
        assert unwanted not in text
    for data in (output.get("data", {}) for cell in cells for output in cell["outputs"]):
        if PLOTLY_MIME in data:
            assert "<img" in "".join(data["text/html"])


def test_exported_html_shows_the_still_picture():
    html, _ = HTMLExporter().from_filename(shipped_folder() / "explorer.ipynb")
    assert "456 of 456 boards still fit" in html
    assert html.count('src="data:image/svg+xml') >= 4
