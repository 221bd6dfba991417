import re

import pytest
from playwright.sync_api import expect

import calc
from tests.browser.driver import cell


@pytest.mark.slow
def test_a_round_is_played_to_its_end_and_begun_again(lab, server):
    page = lab(server.notebook("import calc\ncalc.practice_round()"))
    headline, covered = page.locator(".mo-headline"), page.locator('[aria-label$="covered."]')
    expect(headline).to_have_text("3 mines are hidden")
    for name in calc.Game.no_101().rules.names:
        cell(page, name).click()
        expect(cell(page, name)).to_have_attribute("data-kind", re.compile("revealed|hit"))
        if not covered.count():
            break
    expect(page.locator('[aria-label*=": a mine"]')).to_have_count(3)
    page.get_by_role("button", name="New round").click()
    expect(covered).to_have_count(16)
