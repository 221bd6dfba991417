"""JupyterLab on the working folder."""

import os
from pathlib import Path

from jupyterlab.labapp import LabApp

from calc.publish.servers import prefer_this_environment, with_default


def serve(folder: Path, options: list[str]) -> None:
    prefer_this_environment()
    os.chdir(folder)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            "--LabApp.default_url=/lab/tree/explorer.ipynb",
            # News, update checks and the extension search would call out to the internet.
            f"--LabApp.app_settings_dir={Path(__file__).parent / 'lab_settings'}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            # In a container the only user is often root, and Jupyter would refuse to start.
            *([] if "--allow-root" in options else ["--allow-root"]),
            *with_default(options, "--ServerApp.ip=127.0.0.1"),
        ]
    )
