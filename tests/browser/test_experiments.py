import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import cell, scroll_to, type_into


@pytest.mark.slow
def test_a_round_and_a_long_run_in_each_tool(lab, server):
    page = lab(server.notebook("import calc\ncalc.detector(seed=1)", "calc.monty_hall(seed=1)"))
    detector, monty = (page.locator(".mo-tool").nth(place) for place in range(2))
    cell(detector, "A1").click()
    expect(detector.locator(".mo-headline")).to_have_text(re.compile("(Beep|Quiet) at A1"))
    cell(detector, "A1").click()
    expect(detector).to_contain_text("1 round at A1")
    detector.get_by_role("button", name="Run 1,000 rounds").click()
    expect(detector).to_contain_text("1,001 rounds at A1")
    type_into(detector, "Accuracy", "99%")
    expect(detector).to_contain_text("0 rounds at A1, with 3 mines and accuracy 99%")

    cell(scroll_to(page, monty), "A1").click()
    monty.get_by_role("button", name=re.compile("covered. Switch")).click()
    expect(monty).to_contain_text("You switched and")
    monty.get_by_label("The host").select_option(index=1)
    monty.get_by_role("button", name="Run 1,000 rounds").click()
    expect(monty).to_contain_text("1,000 rounds with a host who guesses")
