import json

from playwright.sync_api import expect

from tests.browser.driver import type_into


def test_paste_upload_and_verify(lab):
    page = lab("audit.ipynb")
    expect(page.locator(".mo-tool")).to_have_count(2)
    auditor, verifier = page.locator(".mo-tool").all()
    expect(auditor).to_contain_text("1 rung, at (mines, picks) (10, 6)")

    auditor.get_by_label("Ladder", exact=True).fill("<img src=x>\n1,12x\n1,29x\n1,48x")
    auditor.get_by_role("button", name="Audit").click()
    expect(auditor.locator(".mo-notice")).to_contain_text("Line 2")
    expect(auditor).not_to_contain_text("(10, 6)")
    expect(auditor.locator(".js-plotly-plot")).to_have_count(0)
    type_into(auditor, "Mines, for one list", "3")
    expect(auditor).to_contain_text("line 1, '<img src=x>'")

    with page.expect_file_chooser() as chooser:
        auditor.get_by_role("button", name="Upload").click()
    content = "Gems;Payout\r\n21;569,25\r\n22;2.277,00\r\n".encode("utf-16")
    chooser.value.set_files({"name": "made-up.csv", "mimeType": "text/csv", "buffer": content})
    expect(auditor).to_contain_text("an RTP of 99%")
    expect(auditor.locator(".js-plotly-plot")).to_contain_text("blue is above 99.0%")
    with page.expect_download() as download:
        auditor.get_by_role("button", name="Download JSON").click()
    assert json.loads(download.value.path().read_text())["rtp"] == 0.99

    verifier.get_by_label("Nonce").fill("2")
    verifier.get_by_label("Mines seen at").fill("10, 16, 4")
    verifier.get_by_role("button", name="Verify").click()
    expect(verifier).to_contain_text("The board matches with nonce 1.")
