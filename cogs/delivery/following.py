"""Private screens that follow the fight, for as long as Discord lets their messages be edited."""

import contextlib
from dataclasses import dataclass
from datetime import timedelta
from weakref import WeakKeyDictionary

import discord

from bot.client import Boxcars
from bot.service.rights import Caller
from cogs.delivery import responding
from cogs.delivery.channel import SEND_FAILURES, Channel
from cogs.delivery.responding import Interaction
from cogs.shared.reply import Reply
from rules.errors import RuleError

TOKEN_LIFE = timedelta(minutes=15)


@dataclass
class _Screen:
    interaction: Interaction
    """Its first response is the screen."""
    caller: Caller
    shown: Reply


_open: WeakKeyDictionary[Boxcars, dict[int, dict[int, _Screen]]] = WeakKeyDictionary()
"""By channel, and then by member."""


async def note(interaction: Interaction, caller: Caller, answered: Reply) -> None:
    """Follow the answer if it can be redrawn, and take away the member's older screen."""
    is_screen = bool(answered.redraw and interaction.extras.get(responding.IN_PLACE))
    from_private = responding.from_private(interaction)
    if not (is_screen or (from_private and (answered.replaces or not answered.private))):
        return
    channels = _open.setdefault(interaction.client, {})
    old = channels.get(caller.channel_id, {}).pop(caller.user_id, None)
    for id, screens in list(channels.items()):
        if all(
            interaction.created_at - s.interaction.created_at > TOKEN_LIFE for s in screens.values()
        ):
            del channels[id]
    if is_screen:
        screen = _Screen(interaction, caller, answered)
        channels.setdefault(caller.channel_id, {})[caller.user_id] = screen
    if old and not from_private and _is_editable(old):
        with contextlib.suppress(*SEND_FAILURES):
            await old.interaction.delete_original_response()


async def redraw(channel: Channel) -> None:
    """Each is read anew with its member's rights, and is edited only if it has changed."""
    screens = _open.get(channel.bot, {}).get(channel.id, {})
    for member, screen in list(screens.items()):
        try:
            if screen.shown.redraw and _is_editable(screen):
                reply = await channel.bot.service.read(screen.caller, screen.shown.redraw)
                if reply.card != screen.shown.card and screens.get(member) is screen:
                    screen.shown = reply
                    await responding.rewrite(screen.interaction, reply)
        except (RuleError, *SEND_FAILURES):
            if screens.get(member) is screen:
                del screens[member]


def _is_editable(screen: _Screen) -> bool:
    return discord.utils.utcnow() - screen.interaction.created_at < TOKEN_LIFE
