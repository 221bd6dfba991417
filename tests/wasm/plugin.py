"""Loaded by the pytest that runs inside Pyodide."""

import sys

import numpy as np
import pytest
from hypothesis import settings


@pytest.hookimpl(trylast=True)
def pytest_configure():
    """Fewer examples, except where a test asks for its own number."""
    settings.register_profile("brief", settings.get_profile("seeded"), max_examples=25)
    settings.load_profile("brief")


@pytest.fixture(scope="session", autouse=True)
def _record_the_platform(record_testsuite_property):
    record_testsuite_property("platform", sys.platform)
    record_testsuite_property("index_bits", np.iinfo(np.intp).bits)
