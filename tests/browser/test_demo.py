"""The demo, played in Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.demo_page import PATIENCE, DemoPage, running_demo


@pytest.fixture
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def test_a_newcomer_plays_on_a_phone(browser):
    expect.set_options(timeout=PATIENCE)
    with running_demo() as address:
        demo = DemoPage(browser, address, 390, 844)
        expect(demo.messages.first).to_contain_text("Welcome to Boxcars")
        expect(demo.button("Roll initiative")).to_be_in_viewport()

        demo.view_as("Brom's player")
        demo.press("Attack")
        demo.press("Ogre 2")
        expect(demo.messages.last).to_contain_text("Brom attacks Ogre 2")
        expect(demo.button("Details")).to_be_in_viewport()

        demo.command("attack", "Ogre 3")
        expect(demo.messages.last).to_contain_text("Brom attacks Ogre 3")

        demo.view_as("GM")
        demo.paste("/wound target:Alda severity:2 note:a thrown rock")
        expect(demo.messages.last).to_contain_text("Alda has 16/16 hp and 1 wound (2)")
        demo.paste("/wound target:Alda")
        expect(demo.messages.last).to_contain_text("needs severity")
        demo.press("Roll initiative")
        demo.paste("/encounter end")
        expect(demo.page.get_by_text("Ended undecided").first).to_be_in_viewport()
        expect(demo.messages.last.locator("figure img")).to_be_visible()
