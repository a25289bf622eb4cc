"""A channel that the bot speaks in, whether or not anyone there has just used a command."""

import logging
from dataclasses import dataclass
from typing import Self

import aiohttp
import discord

from bot.client import Boxcars
from cogs.delivery import payloads
from cogs.messages.reply import Reply

log = logging.getLogger(__name__)

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class Channel:
    bot: Boxcars
    guild_id: int
    id: int
    interaction: discord.Interaction[Boxcars] | None = None
    """A fresh one from this channel, which tells what the bot may do and is a second way in."""

    @classmethod
    def of(cls, interaction: discord.Interaction[Boxcars], id: int | None = None) -> Self:
        """The interaction's own channel, or another of its server."""
        here = interaction.channel_id or 0
        same = id in (None, here)
        return cls(
            interaction.client, interaction.guild_id or 0, id or here, interaction if same else None
        )

    @property
    def messageable(self) -> discord.PartialMessageable:
        return self.bot.get_partial_messageable(self.id)

    @property
    def permissions(self) -> discord.Permissions | None:
        """None where they are not known."""
        if self.interaction:
            return self.interaction.app_permissions
        guild = self.bot.get_guild(self.guild_id)
        known = guild.get_channel_or_thread(self.id) if guild else None
        return known.permissions_for(guild.me) if guild and known else None

    async def post(self, reply: Reply) -> bool:
        """As an ordinary message. Says whether it arrived."""
        try:
            await self.messageable.send(**payloads.arguments(reply, self.permissions))
        except SEND_FAILURES as error:
            log.warning("Could not post in channel %s: %s", self.id, error)
            return False
        return True
