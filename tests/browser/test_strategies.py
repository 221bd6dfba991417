from playwright.sync_api import expect

from tests.browser.driver import cell, type_into


def test_comparing_two_policies(lab):
    tool = lab("strategies.ipynb").locator(".mo-tool")
    expect(tool.get_by_role("row", name="Ends ahead 29.43%")).to_be_visible()
    cell(tool.locator(".mo-board").first, "D4").click()
    expect(tool.get_by_label("Policy A")).to_have_value("my own path")
    tool.get_by_label("Policy B").select_option("best play")
    tool.get_by_label("Prices").select_option("from the classic ladder")
    expect(tool.get_by_role("row", name="The house keeps")).to_contain_text("-17.89%")
    type_into(tool, "Rounds", "0")
    expect(tool.locator(".mo-notice")).to_contain_text("number of rounds cannot be '0'")
