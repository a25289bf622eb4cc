"""An extra cog, whose commands do what a test of the connection needs and no game does."""

import io
import logging

import discord
from discord import app_commands
from sqlalchemy import literal, select


class Again(discord.ui.DynamicItem[discord.ui.Button], template="probe:again"):
    def __init__(self):
        super().__init__(discord.ui.Button(label="Again", custom_id="probe:again"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls()

    async def callback(self, interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(content=await stored(interaction, "pressed"))


async def stored(interaction, text):
    return await interaction.client.database.write(lambda db: db.scalar(select(literal(text))))


probe = app_commands.Group(name="probe", description="Try the connection.")


@probe.command()
async def echo(interaction: discord.Interaction, text: str):
    """Defer, use the database, and answer."""
    await interaction.response.defer()
    view = discord.ui.View().add_item(Again())
    view.stop()
    file = discord.File(io.BytesIO(text.encode()), "echo.txt")
    await interaction.followup.send(await stored(interaction, text), view=view, file=file)


@probe.command()
async def form(interaction: discord.Interaction):
    """Open a form, which then waits to time out."""
    modal = discord.ui.Modal(title="Probe", timeout=600)
    await interaction.response.send_modal(modal.add_item(discord.ui.TextInput(label="Text")))


@probe.command()
async def spill(interaction: discord.Interaction):
    """Log a traceback with every secret in it."""
    settings = interaction.client.settings
    try:
        raise OSError(settings.token, settings.database_url, interaction.token)
    except OSError:
        logging.getLogger("cogs.probe").exception("Spilled.")
    await interaction.response.send_message("Spilled.")


async def setup(bot):
    bot.tree.add_command(probe)
    bot.add_dynamic_items(Again)
