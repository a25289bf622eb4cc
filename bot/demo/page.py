"""Our changes to simcord's page. They use its private names, so the browser test holds them."""

from typing import Any

import simcord
from simcord.preview._server import PreviewServer

# The page stops following new messages once its window is full, so replies would land out of sight.
_FOLLOW = """
{
  document.title = "Boxcars demo";
  const list = document.getElementById("channel-message-list");
  const toBottom = () => { list.parentElement.scrollTop = list.parentElement.scrollHeight; };
  new MutationObserver(() => {
    for (const delay of [0, 60, 250]) setTimeout(toBottom, delay);
  }).observe(list, { childList: true });
}
"""
# simcord's tools for testing bots, which would only puzzle a player.
_TIDY = """
#capture-open, #inspector-toggle, #refresh, #messages-toggle, #messages-sidebar,
#view-action-output, #back-activity, #action-status, .preview-brand { display: none !important; }
"""
_APPENDED = {"/app.js": _FOLLOW, "/preview.css": _TIDY}
_static = PreviewServer._static


async def _static_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _static(self, request)
    if request.path in _APPENDED:
        response.text += _APPENDED[request.path]
    return response


def mend(env: simcord.Env) -> None:
    PreviewServer._static = _static_with_additions  # type: ignore[method-assign]
    env.backend.bot_user.name = env.backend.bot_user.global_name = "Boxcars"
