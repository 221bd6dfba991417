"""The user's own options for JupyterLab and Voilà, beside those that we pass."""

import json
import re
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import cell

RECORDER = "import pathlib, sys; pathlib.Path(sys.argv[1]).write_text(sys.argv[2], 'utf-8')"


@pytest.mark.slow
def test_lab_takes_every_option_that_we_also_pass(tmp_path):
    (tmp_path / "settings").mkdir()
    options = [
        *("--LabApp.default_url", "/lab/tree/ladder.ipynb"),
        f"--LabApp.app_settings_dir={tmp_path / 'settings'}",
        f"--LabApp.extra_labextensions_path={tmp_path / 'settings'}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--notebook-dir={tmp_path}",
    ]
    with driver.serve(tmp_path, "lab", *options) as server:
        page = server.request("/lab").decode()
    settings = json.loads(re.search(r'id="jupyter-config-data".*?>(.*?)</script>', page, re.S)[1])
    assert Path(settings["appSettingsDir"]) == tmp_path / "settings"
    assert "mines-odds" in [extension["name"] for extension in settings["federated_extensions"]]
    assert "/lab/tree/ladder.ipynb" in (tmp_path / "server.log").read_text("utf-8", "replace")


@pytest.mark.slow
def test_the_app_takes_every_option_that_we_also_pass(tmp_path):
    options = [
        *("--MappingKernelManager.cull_idle_timeout", "1234"),
        "--VoilaConfiguration.allow_template_override=NO",
        "--VoilaConfiguration.extension_denylist=another",
        "--strip_sources=False",
        "--Voila.ip=127.0.0.1",
    ]
    with driver.serve(tmp_path, "app", *options) as server:
        page = server.request("/voila/render/lessons/glossary.ipynb").decode()
    settings = json.loads(re.search(r'id="jupyter-config-data".*?>(.*?)</script>', page, re.S)[1])
    assert "mines-odds" not in [extension["name"] for extension in settings["federated_extensions"]]
    assert "> 1234 seconds" in (tmp_path / "server.log").read_text("utf-8", "replace")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER is split as a POSIX command")
@pytest.mark.parametrize("option", ["--token", "--token=a&b+c"])
def test_the_app_opens_the_browser_with_its_token(option, pages, tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    (tmp_path / "browser.py").write_text(RECORDER, "utf-8")
    monkeypatch.setenv("BROWSER", f'"{sys.executable}" "{tmp_path}/browser.py" "{opened}" %s')
    with driver.serve(tmp_path, "app", option, open_browser=True) as server:
        deadline = time.monotonic() + 30
        while not (opened.exists() and opened.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.1)
        address = opened.read_text("utf-8")
        assert "token=" not in address
        assert b"explorer.ipynb" not in server.request("/", token=False)
        page = pages()
        page.goto(address)
        page.locator('a[href$="explorer.ipynb"]').first.click()
        expect(cell(page, "A1")).to_be_visible(timeout=120_000)
        page.close()
