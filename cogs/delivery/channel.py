"""A channel that the bot speaks in, whether or not anyone there has just used a command."""

import logging
from dataclasses import dataclass
from typing import Any, Self

import aiohttp
import discord

from bot.client import Boxcars
from cogs.delivery import payloads
from cogs.delivery.barriers import Barrier, barrier_to
from cogs.shared.reply import Reply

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
        known = self._known
        if known is None or (isinstance(known, discord.Thread) and known.parent is None):
            return None
        return known.permissions_for(known.guild.me)

    @property
    def barrier(self) -> Barrier | None:
        """None where the bot may post, or where only trying can tell."""
        guild, may = self.bot.get_guild(self.guild_id), self.permissions
        if guild is None:
            return Barrier.NOT_INVITED
        if guild.unavailable:
            return Barrier.UNAVAILABLE
        if may is None:
            return None
        channel = self.interaction.channel if self.interaction else self._known
        return barrier_to(channel, may, is_known=self._known is not None)

    async def ask_barrier(self) -> Barrier | None:
        """What keeps the bot or the players out. It asks Discord where the cache cannot tell.

        discord.py forgets an archived thread as it does a deleted channel, and keeps a private
        thread that the bot has been removed from.
        """
        if barrier := self.barrier:
            return barrier
        place: object = self._known
        if place is None or (isinstance(place, discord.Thread) and place.is_private()):
            try:
                place = await self.bot.fetch_channel(self.id)
            except (discord.Forbidden, discord.NotFound):
                return Barrier.NOT_IN_THREAD if place else Barrier.UNSEEN
            except SEND_FAILURES:
                return Barrier.UNAVAILABLE
        if not isinstance(place, discord.Thread):
            return None
        if place.locked:
            return Barrier.LOCKED
        if place.parent is None:
            return None
        return barrier_to(place, place.permissions_for(place.guild.me), is_known=True)

    def advice(self, barrier: Barrier) -> str:
        return barrier.value.format(invite=self.bot.invite_url, me=f"<@{self.bot.application_id}>")

    @property
    def trouble(self) -> str:
        """The channel, and what to do about it, as the end of a sentence."""
        return f"<#{self.id}>. {self.advice(self.barrier or Barrier.REFUSED)}"

    def shows_all_of(self, reply: Reply) -> bool:
        """An ordinary message would lose no file."""
        may = self.permissions
        return may is None or may.attach_files or "files" not in payloads.arguments(reply)

    def arguments(self, reply: Reply) -> dict[str, Any]:
        return payloads.arguments(reply, self.permissions, self.bot.command_mentions)

    async def post(self, reply: Reply, nonce: str | None = None) -> bool:
        """As an ordinary message. Says whether it arrived."""
        if self.barrier:
            return False
        arguments: dict[str, Any] = {**self.arguments(reply), "nonce": nonce}
        try:
            await self.messageable.send(**arguments)
        except SEND_FAILURES as error:
            log.warning("Could not post in channel %s: %s", self.id, error)
            return False
        return True

    @property
    def _known(self) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self.bot.get_guild(self.guild_id)
        return guild.get_channel_or_thread(self.id) if guild else None
