"""An extra cog, with a command that does what no game does."""

import logging

import discord
from discord import app_commands


@app_commands.command()
async def spill(interaction: discord.Interaction):
    """Log a traceback with every secret in it."""
    settings = interaction.client.settings
    try:
        raise OSError(settings.token, settings.database_url, interaction.token)
    except OSError:
        logging.getLogger("cogs.probe").exception("Spilled.")
    await interaction.response.send_message("Spilled.")


async def setup(bot):
    bot.tree.add_command(spill)
