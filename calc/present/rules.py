"""How `Rules` show in a notebook."""

from calc.chance.rules import Rules
from calc.present.sheets import paragraphs
from calc.text.display import form


@form(Rules, "text")
def _text(rules: Rules) -> str:
    return (
        f"Rules(rows={rules.rows}, columns={rules.columns}, mines={rules.mines}, "
        f"not_in_rows={list(rules.not_in_rows)}, not_in_columns={list(rules.not_in_columns)})"
    )


@form(Rules, "html")
def _html(rules: Rules) -> str:
    return paragraphs(f"Rules: {rules}.")
