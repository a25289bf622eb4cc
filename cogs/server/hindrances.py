"""Tells the host's log of each channel where the bot is used and may only answer."""

import logging

import discord
from discord.ext import commands

from bot.client import Boxcars
from bot.logs import Hourly
from cogs.delivery.barriers import Barrier
from cogs.delivery.channel import Channel

log = logging.getLogger(__name__)
log.addFilter(Hourly())


class Hindrances(commands.Cog):
    @commands.Cog.listener()
    async def on_app_command_completion(
        self, interaction: discord.Interaction[Boxcars], _: object
    ) -> None:
        if not (interaction.guild_id and interaction.is_guild_integration()):
            return
        channel = Channel.of(interaction)
        if (barrier := channel.barrier) is Barrier.NOT_INVITED:
            log.info(
                "Server %s added the commands without the bot (no bot scope): invite it with %s",
                channel.guild_id,
                channel.bot.invite_url,
            )
        elif barrier:
            log.info("I can only answer in channel %s. %s", channel.id, channel.advice(barrier))
        elif not interaction.app_permissions.attach_files:
            log.info("I lack the Attach Files permission in channel %s.", channel.id)


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Hindrances())
