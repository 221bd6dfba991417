"""The boards that still fit, as small pictures."""

from calc.analysis.galleries import Gallery
from calc.present import pictures
from calc.present.sheets import paragraphs
from calc.text.display import form
from calc.text.formats import counted


@form(Gallery, "caption")
def _caption(gallery: Gallery) -> str:
    shown, support = len(gallery.boards), gallery.position.support
    if shown < support:
        return f"A random sample: {shown} of the {support:,} boards that fit. A dot is a mine."
    which = f"All {counted(shown, 'board')} that fit" if shown > 1 else "The one board that fits"
    return f"{which}. A dot is a mine."


@form(Gallery, "text")
def _text(gallery: Gallery) -> str:
    return f"<Gallery: {gallery.caption}>"


@form(Gallery, "html")
def _html(gallery: Gallery) -> str:
    rules, revealed = gallery.position.game.rules, gallery.position.indexes
    picture = pictures.gallery(gallery.boards, rules.rows, rules.columns, revealed)
    return paragraphs(gallery.caption) + pictures.image(picture, gallery.caption)
