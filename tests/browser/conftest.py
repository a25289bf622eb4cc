import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.demo_page import PATIENCE, DemoPage, running_demo


@pytest.fixture
def demo():
    """A new demo, on a phone's screen."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with running_demo() as address, sync_playwright() as playwright:
        yield DemoPage(playwright.chromium.launch(executable_path=path), address, 390, 844)
