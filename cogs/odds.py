"""/odds."""

import asyncio
from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from bot.client import Boxcars
from bot.service import odds
from cogs.delivery.answering import Interaction, answer, caller
from cogs.handlers import odds_fight
from cogs.messages.odds import of_attack, of_dice
from cogs.messages.reply import Reply
from cogs.options import options
from rules.analysis.odds import attack_odds
from rules.dice import statistics


class Odds(commands.GroupCog, name="odds", description="The chances, shown only to you."):
    def __init__(self) -> None:
        # Each thread that is counting takes its turns from the event loop.
        self.counting = asyncio.Semaphore(2)

    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        attacker: options.One,
        target: options.One,
        weapon: options.Weapon | None = None,
        modifier: options.Modifier = 0,
    ) -> None:
        """The exact chances to hit, wound and vanquish, with one attack and in a round.

        Args:
            attacker: Who attacks.
            target: Who is attacked.
            weapon: Another weapon for these attacks, or a spell's damage dice.
            modifier: Added to each attack roll.
        """

        async def work() -> Reply:
            encounter, who, foe = await interaction.client.service.read(
                caller(interaction), lambda seat: odds.pair(seat, attacker, target)
            )
            return await self._count(
                lambda: of_attack(
                    attack_odds(encounter, who, foe, weapon, modifier), encounter.rules
                )
            )

        await answer(interaction, work)

    @app_commands.command()
    async def dice(self, interaction: Interaction, dice: str) -> None:
        """The exact chance of each total of any dice.

        Args:
            dice: Like 2d6+1, 4d6kh3, 3d6!.
        """
        await answer(interaction, lambda: self._count(lambda: of_dice(statistics(dice))))

    @app_commands.command()
    async def fight(self, interaction: Interaction) -> None:
        """Forecast this encounter: who wins, how soon, and who falls."""
        await odds_fight.forecast(interaction)

    async def _count(self, work: Callable[[], Reply]) -> Reply:
        async with self.counting:
            return await asyncio.to_thread(work)


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Odds())
