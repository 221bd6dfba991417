"""How `Rules` show in a notebook."""

from calc.chance.rules import Rules
from calc.present.sheets import paragraphs
from calc.text.display import form


@form(Rules, "html")
def _html(rules: Rules) -> str:
    return paragraphs(f"Rules: {rules}.")
