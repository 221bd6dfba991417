import ipywidgets
import pytest

import calc
from calc.views.parts.tool import Tool
from tests.table.helpers import safe_cells

TOOLS = ["explore", "ladder_calculator", "rule_lab", "compare_strategies", "operator_panel"]
TOOLS += ["auditor", "verifier"]


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


@pytest.mark.parametrize("name", TOOLS)
def test_nonsense_in_any_box_is_a_line_of_text(name):
    tool = getattr(calc, name)()
    assert type(tool).__name__ in repr(tool)
    assert (
        not (set(vars(type(tool))) & set(dir(ipywidgets.VBox))) - set(vars(Tool)) - set(dir(type))
    )
    for box in [w for w in within(tool) if isinstance(w, ipywidgets.Text)]:
        before = box.value
        for text in ("", "nan", "-1", "1e400", "<u>", before):
            box.value = text  # Anything but a refusal would be raised here.
            if hasattr(tool, "background"):
                tool.background.wait()
    assert "<u>" not in tool.picture()


def test_the_table_may_also_be_used_from_code():
    table = calc.Table(seed=2)
    tool = calc.play(table)
    table.set_client_seed("mine")
    for start in (tool.start_button.click, lambda: table.start(10)):
        start()
        tool.board.receive({"click": safe_cells(table)[0]})
        tool.bank_button.click()
    assert [(r.client_seed, r.outcome) for r in table.history()] == [("mine", "banked")] * 2
    table.adjust(-table.balance, "all of it")
    tool.start_button.click()
    assert not tool.refill_button.disabled


def test_pasted_text_is_never_a_path(tmp_path):
    (tmp_path / "private.csv").write_text("mines,picks,multiplier\n3,1,1.12")
    tool = calc.auditor()
    tool.text.value = str(tmp_path / "private.csv")
    assert (tool.report, tool.notice.is_error) == (None, True)
