"""What JupyterLab and the app both need before they start."""

import os
import sys
from pathlib import Path


def with_default(given: list[str], address: str) -> list[str]:
    """Add the address option unless the command line has its own."""
    has_address = any(word.split("=")[0] in ("--ip", address.split("=")[0]) for word in given)
    return given if has_address else [address, *given]


def prefer_this_environment() -> None:
    """So that the kernel is the Python that has `calc`, even if the user has other kernels."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
