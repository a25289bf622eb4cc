"""Our changes to simcord's page. They use its private names, so the browser tests hold them."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any, cast

import discord
import simcord
from simcord.preview import Preview, _markdown
from simcord.preview._server import PreviewServer

from bot.client import Boxcars
from bot.demo.pasting import read_command
from rules.errors import RuleError

_APPENDED = {"/app.js": "page.js", "/preview.css": "page.css"}
_static = PreviewServer._static


def mend(env: simcord.Env) -> None:
    PreviewServer._static = _static_with_additions  # type: ignore[method-assign]
    env.backend.bot_user.name = env.backend.bot_user.global_name = "Boxcars"
    # Discord shows mentions in an embed's text; simcord would show their ids.
    for field in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[field].update(commands=True, mentions=True)


async def _static_with_additions(self: PreviewServer, request: Any) -> Any:
    response = await _static(self, request)
    if name := _APPENDED.get(request.path):
        response.text += files(__package__).joinpath(name).read_text("utf-8")
    return response


def run_pasted_commands(preview: Preview) -> None:
    """As on Discord, a line that starts with / is a command, and never a message."""
    prepare = preview._prepare_action

    def prepare_action(page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        plan = prepare(page, kind, body)
        if kind == "send_message" and (line := body["content"].strip()).startswith("/"):
            return partial(_run_pasted, preview, page, line)
        return plan

    preview._prepare_action = prepare_action  # type: ignore[method-assign]


async def _run_pasted(preview: Preview, page: Any, line: str, action: Any, cursor: int) -> Any:
    try:
        name, options = read_command(cast(Boxcars, preview.env.bot), line, preview.viewers)
        sent = page.viewer.slash(preview.channel, name, **options)
        return await preview._run_interaction_action(page, action, cursor, sent, republish_all=True)
    except (RuleError, simcord.SetupError) as error:
        _tell_privately(preview, page.viewer, discord.utils.escape_markdown(str(error)))
        finished = preview._finish_action(page, action, "settled", cursor)
        preview._publish(page)
        return finished


def _tell_privately(preview: Preview, member: simcord.MemberActor, words: str) -> None:
    backend = preview.env.backend
    backend.create_message(
        preview.channel.id,
        backend.bot_user.id,
        words,
        flags=discord.MessageFlags(ephemeral=True).value,
        interaction_metadata={"user": {"id": str(member.id)}},
        broadcast=False,
    )
