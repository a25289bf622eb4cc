import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.demo_page import PATIENCE, DemoPage, running_demo

PHONE = (390, 844)


@pytest.fixture
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def demo(browser):
    """A new demo, on a phone's screen."""
    with running_demo() as address:
        yield DemoPage(browser, address, *PHONE)


@pytest.fixture
def channel(browser):
    """The same page, with nothing in the channel."""
    with running_demo("tests.browser.empty_demo") as address:
        yield DemoPage(browser, address, *PHONE)
