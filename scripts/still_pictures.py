"""A PNG for each still picture of a saved notebook, since GitHub's preview refuses base64 SVG.

An `image/png` beside `text/html` would never be chosen, and as an output of its own it would show
twice elsewhere. So the PNG becomes the `src` of the same <img>, and the SVG moves to `srcset`.
A page that allows `srcset` draws the SVG, and one that strips it draws the PNG.
"""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from io import BytesIO

from nbformat import NotebookNode
from PIL import Image

from calc.present.pictures import extent
from calc.present.saving import png, standalone

SCALE = 1.5
COLOURS = 48
_PNG, _SVG = "data:image/png;base64,", "data:image/svg+xml;base64,"
_ALONE = re.compile(f'<img src="{re.escape(_SVG)}([^"]+)"')
_PAIRED = re.compile(f'<img src="{_PNG}([^"]+)" width="\\d+" srcset="{re.escape(_SVG)}([^"]+)"')
_FLUID = 'width="100%" height="100%"><style>'


def saved_pngs(notebook: NotebookNode) -> dict[str, str]:
    """Each PNG by its SVG, both as base64."""
    pairs = (pair for data in _html(notebook) for pair in _PAIRED.findall(data["text/html"]))
    return {vector: raster for raster, vector in pairs}


def add_pngs(notebook: NotebookNode, earlier: dict[str, str]) -> None:
    """An unchanged picture keeps its `earlier` PNG, since fonts differ between machines."""

    def paired(image: re.Match[str]) -> str:
        picture = _of_fixed_size(b64decode(image[1]).decode())
        raster = earlier.get(image[1]) or b64encode(_small_png(picture)).decode()
        width = round(extent(picture)[0])
        return f'<img src="{_PNG}{raster}" width="{width}" srcset="{_SVG}{image[1]}"'

    for data in _html(notebook):
        data["text/html"] = _ALONE.sub(paired, data["text/html"])


def _html(notebook: NotebookNode) -> Iterator[NotebookNode]:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return (output.data for output in outputs if "text/html" in output.get("data", {}))


def _of_fixed_size(picture: str) -> str:
    """A picture that follows the page's width is drawn in its first and widest layout."""
    if _FLUID not in picture:
        return picture
    width, height = re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0]
    return picture.replace(_FLUID, f'width="{width}" height="{height}"><style>', 1)


def _small_png(picture: str) -> bytes:
    drawn = Image.open(BytesIO(png(standalone(picture), SCALE)))
    card = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn.convert("RGBA"))
    method = Image.Quantize.MAXCOVERAGE
    few = card.convert("RGB").quantize(COLOURS, method, kmeans=1)
    few.save(saved := BytesIO(), "PNG", optimize=True)
    return saved.getvalue()
