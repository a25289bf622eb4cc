"""/server: settings and data, for members with Manage Server."""

from collections.abc import Iterator
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Boxcars
from bot.service.campaigns import house_rules
from bot.service.servers import administration
from bot.service.viewer import Viewer
from bot.storage.records import ServerSettings
from cogs.delivery import flow
from cogs.delivery.answering import Interaction
from cogs.delivery.channel import Channel
from cogs.narration import sentences
from cogs.options import options
from cogs.server import forgetting, privacy
from cogs.shared import text
from cogs.shared.reply import Reply, private
from cogs.summary import exporting


@app_commands.guild_only()
class Server(commands.GroupCog, name="server", description="Settings and data of this server."):
    @app_commands.command()
    async def settings(
        self,
        interaction: Interaction,
        gm_role: discord.Role | None = None,
        summary_channel: discord.TextChannel | discord.Thread | None = None,
        gm_role_only: bool | None = None,
        clear: Literal["gm_role", "summary_channel"] | None = None,
    ) -> None:
        """Manage Server: see or change this server's settings.

        Args:
            gm_role: Members with this role are GMs of every encounter.
            summary_channel: Closing summaries are also posted here.
            gm_role_only: Nobody without the GM role or Manage Server starts encounters.
            clear: A setting to take away.
        """
        given = {
            "gm_role_id": gm_role and gm_role.id,
            "summary_channel_id": summary_channel and summary_channel.id,
            "gm_role_only": False if clear == "gm_role" else gm_role_only,
        }
        changes: dict[str, object] = {name: v for name, v in given.items() if v is not None}
        changes |= {f"{clear}_id": None} if clear else {}

        def work(viewer: Viewer) -> Reply:
            settings = administration.configure(viewer, **changes)
            reply = _listing(settings)
            reply.text += "".join(f"\n⚠️ {line}" for line in _warnings(interaction, settings))
            return reply

        await flow.change(interaction, work)

    @app_commands.command(name="keep-rules")
    async def keep_rules(self, interaction: Interaction) -> None:
        """GM role: make this channel's rules the default for new campaigns."""
        await flow.change(interaction, lambda viewer: _listing(house_rules.keep(viewer)))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Manage Server: get all that is stored for this server as a JSON file."""
        await exporting.server(interaction)

    @app_commands.command()
    async def forget(
        self, interaction: Interaction, monster: options.Remembered | None = None
    ) -> None:
        """Manage Server: delete all of this server's data, after a confirmation.

        Args:
            monster: Instead, forget only this remembered monster.
        """

        def work(viewer: Viewer) -> Reply:
            viewer.rights.require_manager()
            if monster:
                name = administration.forget_monster(viewer, monster)
                return private(f"This server no longer remembers **{text.escape(name)}**.")
            return forgetting.question(viewer)

        await flow.change(interaction, work)


def _listing(settings: ServerSettings) -> Reply:
    role, channel, rules = settings.gm_role_id, settings.summary_channel_id, settings.rules
    return private(
        f"**GM role:** {f'<@&{role}>' if role else 'none'}\n"
        f"**Who starts encounters:** {'the GM role' if settings.gm_role_only else 'anyone'}\n"
        f"**Summary channel:** {f'<#{channel}>' if channel else 'none'}\n"
        f"**Rules of new campaigns:** {sentences.rules(rules)}"
    )


def _warnings(interaction: Interaction, settings: ServerSettings) -> Iterator[str]:
    if settings.gm_role_id == interaction.guild_id:
        yield (
            "Every member is now a GM of every encounter, and can see what is hidden. "
            "`/server settings clear:gm_role` ends that."
        )
    if settings.summary_channel_id:
        there = Channel.of(interaction, settings.summary_channel_id)
        may = there.permissions
        if there.barrier:
            yield f"I cannot post in {there.trouble}"
        elif may and not may.attach_files:
            yield f"For charts and logs I need Attach Files in <#{there.id}>."


class Privacy(commands.Cog):
    @app_commands.command(name="privacy")
    @app_commands.guild_only()
    async def show(self, interaction: Interaction) -> None:
        """See what the bot keeps about you on this server, and export or erase it."""
        await flow.show(interaction, privacy.overview)


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Privacy())
    await bot.add_cog(Server())
