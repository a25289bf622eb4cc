"""Deletes what is stored for a server, 30 days after it has removed the bot."""

import logging

import discord
from discord.ext import commands, tasks

from bot.client import Boxcars
from bot.service.seat import now
from bot.storage import servers
from bot.storage.database import StorageError
from bot.storage.scope import Scope

log = logging.getLogger(__name__)

KEPT_SECONDS = 30 * 24 * 60 * 60


class Retention(commands.Cog):
    def __init__(self, bot: Boxcars) -> None:
        self.bot = bot
        self._ready_shards: set[int] = set()

    async def cog_load(self) -> None:
        self.hourly.start()

    async def cog_unload(self) -> None:
        self.hourly.cancel()

    @tasks.loop(hours=1)
    async def hourly(self) -> None:
        await self._sweep(set(self._ready_shards))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        # Until it is back, the bot could be invited anywhere without hearing of it.
        self._ready_shards.discard(shard_id)

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready_shards.add(shard_id)
        await self._sweep({shard_id})

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._review(guild.id, afresh=True)

    async def _sweep(self, shards: set[int]) -> None:
        """Catch up with removals and invitations that were missed, and delete what is due."""
        try:
            stored = await self.bot.database.read(servers.removal_times) if shards else {}
        except StorageError:
            return  # It has been logged, and the next sweep will do.
        for guild_id, removed_at in stored.items():
            shard = (guild_id >> 22) % self.bot.settings.shard_count
            if shard not in shards or shard not in self._ready_shards:
                continue
            if self._is_in(guild_id):
                stale = removed_at is not None
            else:
                stale = removed_at is None or _is_due(removed_at)
            if stale:
                await self._review(guild_id)

    async def _review(self, guild_id: int, *, afresh: bool = False) -> None:
        """Decides under the server's lock, since an invitation may come while this waits."""

        def work(scope: Scope) -> bool:
            removed_at = None if afresh else servers.removed_at(scope)
            if self._is_in(guild_id):
                servers.clear_removal(scope)
            elif removed_at is None:
                servers.note_removal(scope, now())
            elif _is_due(removed_at):
                servers.forget(scope)
                return True
            return False

        try:
            if await self.bot.service.maintain(guild_id, work):
                log.info("Deleted the data of server %s, which had removed the bot.", guild_id)
        except StorageError:
            return

    def _is_in(self, guild_id: int) -> bool:
        """discord.py also lists a server that an outage has made unavailable."""
        return self.bot.get_guild(guild_id) is not None


def _is_due(removed_at: int) -> bool:
    return now() - removed_at >= KEPT_SECONDS


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Retention(bot))
