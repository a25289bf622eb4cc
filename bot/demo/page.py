"""Our changes to simcord's page. They use its private names, so the browser test holds them."""

from typing import Any

import simcord
from simcord.preview._server import PreviewServer

from bot.client import Boxcars
from bot.demo.pasting import read_command
from rules.errors import RuleError

# The page stops following new messages once its window is full, so replies would land out of sight.
_FOLLOW = """
{
  document.title = "Boxcars demo";
  const list = document.getElementById("channel-message-list");
  const follow = () => {
    const [pane, last] = [list.parentElement, list.lastElementChild];
    if (last?.offsetHeight > pane.clientHeight) last.scrollIntoView();
    else pane.scrollTop = pane.scrollHeight;
  };
  new MutationObserver(() => {
    for (const delay of [0, 60, 250]) setTimeout(follow, delay);
  }).observe(list, { childList: true });
  list.addEventListener("load", follow, true);
  // Discord suggests values as soon as an option is entered; the page waits for a first letter.
  document.addEventListener("focusin", ({ target }) => setTimeout(() => {
    if (target.matches(".command-option-input[role=combobox]") && !target.value
        && target === document.activeElement && !target.dataset.asked) {
      target.dataset.asked = "yes";
      target.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }));
  // Enter would take the same suggestion again and again, and never send the command.
  document.addEventListener("keydown", (event) => {
    const fields = [...document.querySelectorAll(".command-option-input")];
    const offered = document.querySelector(".command-popup [aria-selected=true]")?.textContent;
    const taken = offered?.split(" · ")[0] === event.target.value || event.target === document.body;
    if (event.key === "Enter" && taken && fields.length && fields.every((field) => field.value)) {
      event.stopPropagation();
      event.preventDefault();
      document.getElementById("send-message").click();
    }
  }, true);
}
"""
# Hides simcord's tools for testing bots, and shows an embed's blank lines as Discord does.
_TIDY = """
#capture-open, #inspector-toggle, #refresh, #messages-toggle, #messages-sidebar,
#view-action-output, #back-activity, #action-status, .preview-brand { display: none !important; }
body, #preview-shell { --toolbar-height: 48px !important; }
.attachment-preview { min-height: 0; max-height: 72px; }
#viewer-picker { max-width: none !important; }
.embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1em; }
"""
_APPENDED = {"/app.js": _FOLLOW, "/preview.css": _TIDY}
_static = PreviewServer._static
_send = simcord.MemberActor.send


async def _static_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _static(self, request)
    if request.path in _APPENDED:
        response.text += _APPENDED[request.path]
    return response


def mend(env: simcord.Env) -> None:
    PreviewServer._static = _static_with_additions  # type: ignore[method-assign]
    env.backend.bot_user.name = env.backend.bot_user.global_name = "Boxcars"


def run_pasted_commands(bot: Boxcars, members: list[simcord.MemberActor]) -> None:
    async def send(
        member: simcord.MemberActor, channel: simcord.ChannelHandle, content: str, **options: Any
    ) -> Any:
        message = await _send(member, channel, content, **options)
        if content.lstrip().startswith("/"):
            try:
                name, filled = read_command(bot, content.strip(), members)
            except RuleError as error:
                await bot.get_partial_messageable(channel.id).send(str(error))
            else:
                await member.slash(channel, name, **filled)
        return message

    simcord.MemberActor.send = send  # type: ignore[assignment, method-assign]
