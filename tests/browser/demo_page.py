"""`boxcars demo` as a process, and its page in Chromium."""

import re
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PATIENCE = 60_000


@contextmanager
def running_demo(*module):
    """The demo's address. It must stop cleanly and have logged nothing."""
    command = [sys.executable, "-m", *(module or ("bot", "demo", "--no-browser"))]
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
    """Each step waits for the page to say that it is done, however long that takes."""

    def __init__(self, browser, address, width, height):
        self.page = browser.new_page(viewport={"width": width, "height": height})
        self.page.set_default_timeout(PATIENCE)
        self.messages = self.page.locator("#channel-message-list > article")
        self.send = self.page.locator("#send-message")
        self.suggestions = self.page.get_by_role("listbox").get_by_role("option")
        self.page.goto(address)
        self._wait_until_idle()

    @property
    def viewer(self):
        return self.page.locator("#viewer-picker option:checked")

    def view_as(self, name):
        if self.viewer.inner_text() == name:
            return
        with self._answered("viewer"):
            self.page.locator("#viewer-picker").select_option(label=name)

    def reload(self):
        viewer = self.page.evaluate("simcordPreview.viewerId")
        self.page.reload()
        self._wait_until_idle(f"page.viewerId === '{viewer}'")

    def button(self, label):
        """The newest whose label starts so."""
        name = re.compile(f"^{re.escape(label)}")
        return self.messages.get_by_role("button", name=name).last

    def press(self, button):
        """By its label, or itself."""
        with self._answered("click"):
            (self.button(button) if isinstance(button, str) else button).click()

    def pick(self, menu, option):
        """From the newest of the bot's drop-down menus that says so."""
        self._wait_until_idle()
        self.messages.get_by_role("combobox").filter(has_text=menu).last.click()
        with self._answered("select"):
            self.choose(option)

    def attach(self, path):
        """Put a file into the bot's form, and submit it."""
        form = self.page.get_by_role("dialog")
        form.locator("input[type=file]").set_input_files(path)
        with self._answered("modal_submit"):
            form.get_by_role("button", name="Submit").click()

    @property
    def board(self):
        return self.messages.filter(
            has=self.page.get_by_role("button", name="More", exact=True)
        ).last

    def begin(self, command):
        """Type a command's name and take it from the list, which opens its form."""
        self.page.locator("#channel-composer-input").fill(f"/{command}")
        expect(self.suggestions.first).to_contain_text(command, timeout=PATIENCE)
        self.page.keyboard.press("Enter")

    def choose(self, suggestion):
        self.suggestions.filter(has_text=suggestion).first.click()

    def submit(self, by_key=False):
        """Send the command in the form."""
        with self._answered("run_command"):
            self.page.keyboard.press("Enter") if by_key else self.send.click()

    def paste(self, line):
        with self._answered("send_message"):
            self.page.locator("#channel-composer-input").fill(line)
            self.send.click()

    def blue_button(self):
        """The last one on the screen, without scrolling."""
        self._wait_until_idle()
        pane = self.page.locator("#channel-timeline").bounding_box()
        for button in reversed(self.messages.locator("button.button-style-1").all()):
            box = button.bounding_box()
            if pane["y"] <= box["y"] + box["height"] / 2 <= pane["y"] + pane["height"]:
                return button
        raise AssertionError(f"No blue button is in sight: {self.messages.last.inner_text()}")

    def fill_in(self, text):
        """Type into the first field of the bot's form, and submit it."""
        form = self.page.get_by_role("dialog")
        with self._answered("modal_submit"):
            form.get_by_role("textbox").first.fill(text)
            form.get_by_role("button", name="Submit").click()

    @contextmanager
    def _answered(self, kind):
        # The page drops a tap that comes while it is busy.
        self._wait_until_idle()

        def is_the_answer(response):
            return "/api/action" in response.url and f'"{kind}"'.encode() in (
                response.request.post_data_buffer or f'"{kind}"'.encode()
            )

        with self.page.expect_response(is_the_answer) as answer:
            yield
        receipt = answer.value.json()
        assert receipt["settlement"] == "settled", receipt
        self._wait_until_idle(f"page.publishedRevision >= {receipt['revision']}")

    def _wait_until_idle(self, condition="true"):
        self.page.wait_for_function(
            f"""() => {{
                const page = window.simcordPreview;
                const sized = page?.presentation?.host.width === page?.geometry.host.width;
                return page?.ready && sized && !page.awaitingRevision && {condition};
            }}"""
        )
