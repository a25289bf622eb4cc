"""`boxcars demo` as a process, and its page in Chromium."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE = 60_000


@contextmanager
def running_demo():
    """The demo's address. It must stop cleanly and have logged nothing."""
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())
            assert address, demo.stderr.read()
            yield address[0]
        finally:
            demo.terminate()
            _, logged = demo.communicate(timeout=60)
    assert (demo.returncode, logged) == (0, "")


class DemoPage:
    def __init__(self, browser, address, width, height):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE)
        self.page.goto(address)
        self.messages = self.page.locator("#channel-message-list article")
        self._settle()

    def view_as(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self._settle()

    def button(self, label):
        """The newest whose label starts so."""
        name = re.compile(f"^{re.escape(label)}")
        return self.messages.get_by_role("button", name=name).last

    def press(self, label):
        self.button(label).click()
        self._settle()

    def command(self, command, first_option):
        """As the demo's note says: type it, Enter, fill it in, Enter."""
        keyboard, options = (
            self.page.keyboard,
            self.page.get_by_role("listbox").get_by_role("option"),
        )
        self.page.locator("#channel-composer-input").click()
        keyboard.type(f"/{command}")
        expect(options.first).to_contain_text(command, timeout=PATIENCE)
        keyboard.press("Enter")
        expect(options.filter(has_text=first_option).first).to_be_visible(timeout=PATIENCE)
        keyboard.type(first_option)
        self._settle()
        # The first Enter may only take the suggestion.
        for _ in range(2):
            keyboard.press("Enter")
            self._settle()

    def paste(self, line):
        self.page.locator("#channel-composer-input").fill(line)
        self.page.locator("#send-message").click()
        self._settle()

    def _settle(self):
        self.page.wait_for_timeout(100)
        self.page.wait_for_function("() => window.simcordPreview?.ready")
        self.page.wait_for_timeout(300)
