"""Verify a site's round, without code."""

import ipywidgets as widgets

from calc.checks.schemes import SCHEMES
from calc.checks.verifier import Verification, verify_draw
from calc.game.draws import commitment
from calc.views.parts.controls import row, text_box, typed
from calc.views.parts.form import Form
from calc.views.parts.tool import Tool


class Verifier(Tool):
    """The widget of `calc.verifier`: `calc.verify_draw` as a form."""

    title = "The round verifier"

    def __init__(self) -> None:
        super().__init__()
        self.scheme = widgets.Dropdown(options=SCHEMES, description="Scheme")
        self.server_seed = text_box("Server seed", "def", width="42em")
        self.hash = text_box("Its hash", commitment("def"), hint="optional", width="42em")
        self.client_seed = text_box("Client seed", "abc", width="14em")
        self.nonce, self.tiles = text_box("Nonce", "1"), text_box("Tiles", "25", width="4em")
        self.mines = text_box("Mines", "3", width="4em")
        self.seen = text_box("Mines seen at", hint="optional", width="14em")
        self.result = widgets.HTML()
        self.form = form = Form(self, self._verify, self._show)
        self.arrange(
            row(self.scheme, self.client_seed, self.nonce),
            row(self.server_seed, self.hash),
            row(self.tiles, self.mines, self.seen, self.button("Verify", form.update, main=True)),
            form.region(self.result),
        )
        form.reads(self.scheme, self.client_seed, self.nonce, self.server_seed, self.hash)
        form.reads(self.tiles, self.mines, self.seen)
        form.update()

    def _show(self, verification: Verification) -> None:
        self.result.value = verification._repr_html_()

    def _verify(self) -> Verification:
        return verify_draw(
            self.scheme.value,
            self.server_seed.value,
            self.client_seed.value,
            self.nonce.value,
            mines=self.mines.value.strip() or None,
            tiles=self.tiles.value,
            seen=typed(self.seen),
            published_hash=typed(self.hash),
        )

    def picture(self) -> str:
        return str(self.result.value) if self.form.result else ""


def verifier() -> Verifier:
    """Replay a site's round from its seeds, in a form.

    >>> tool = calc.verifier()
    >>> "The commitment holds" in tool.result.value
    True
    """
    return Verifier()
