"""/encounter."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Boxcars
from bot.service import access, moderation
from bot.service.seat import Seat
from cogs.delivery import flow
from cogs.delivery.answering import Interaction
from cogs.handlers import adding_monsters, closing, onward
from cogs.messages import text
from cogs.messages.reply import Reply, private
from cogs.options import options


@app_commands.guild_only()
class Encounter(commands.GroupCog, name="encounter", description="This channel's encounter."):
    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        rules: options.RuleSetName | None = None,
    ) -> None:
        """Begin an encounter in this channel, with you as its GM.

        Args:
            name: What the board and the summary call it.
            rules: The rule set. The server's own if left out.
        """

        def work(seat: Seat) -> Reply:
            scene = moderation.start(seat, name, rules).public.scene
            return Reply(
                f"**{text.escape(scene.name)}** begins. <@{seat.caller.user_id}> is the GM."
            )

        await flow.change(interaction, work)

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        monsters: options.Monsters | None = None,
        file: discord.Attachment | None = None,
        side: options.Side | None = None,
        hidden: bool = False,
        remember: bool | None = None,
    ) -> None:
        """GM: add monsters by name, stat block or file. With none of those, opens a form.

        Args:
            monsters: Names (6 goblins, ogre) or stat blocks (Thug: HD 2; AC 7).
            file: Stat blocks as text, Markdown, CSV or TSV.
            side: Their side: monsters if left out. A new name makes a new side.
            hidden: The players learn nothing of them until they attack or you reveal them.
            remember: Keep pasted monsters for any GM here to add by name. On unless hidden.
        """
        if monsters or file:
            await adding_monsters.add(interaction, monsters, file, side, hidden, remember)
        else:
            await flow.show(
                interaction, lambda seat: adding_monsters.form(seat, side, hidden, remember)
            )

    @app_commands.command()
    async def next(
        self,
        interaction: Interaction,
        name: str | None = None,
        monsters: options.Monsters | None = None,
    ) -> None:
        """GM: end this fight, and begin the next with the same party, rules and GMs.

        Args:
            name: What the board and the summary call it.
            monsters: Who awaits them: names (6 goblins, ogre) or stat blocks.
        """
        await onward.typed(interaction, name, monsters)

    @app_commands.command()
    async def board(self, interaction: Interaction) -> None:
        """Bring the board to the bottom of the channel."""

        def work(seat: Seat) -> Reply:
            access.check_may_play(seat)
            reply = private(f"Here is the board of {text.escape(seat.record.encounter.name)}.")
            reply.moves_board = True
            return reply

        await flow.change(interaction, work)

    @app_commands.command()
    async def summary(self, interaction: Interaction) -> None:
        """The story so far. From the GM it is posted; anyone else sees it in private."""
        await flow.show(interaction, closing.story_so_far)

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Past encounters and their summaries."""
        await flow.show(interaction, lambda seat: closing.history(seat, interaction))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: post the summary, and save the characters' hit points and wounds."""
        await flow.change(interaction, closing.end)


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Encounter())
