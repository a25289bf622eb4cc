"""/roll."""

from discord import app_commands
from discord.ext import commands

from bot.client import Boxcars
from cogs.delivery.answering import Interaction, answer
from cogs.messages import text
from cogs.messages.reply import Button, Reply, custom_id
from rules.dice import Roll, roll, spell

ROOM = 700
"""Past this, the totals are shown without each die."""


class Dice(commands.Cog):
    @app_commands.command()
    async def roll(self, interaction: Interaction, dice: str, secret: bool = False) -> None:
        """Roll any dice.

        Args:
            dice: Like 2d6+1, 4d6kh3, d%, 6x 3d6. Words after the dice are a comment.
            secret: Only you see it, until you press Reveal.
        """

        async def work() -> Reply:
            rows = [[Button("Reveal", custom_id("reveal"))]] if secret else []
            return Reply(_written(roll(dice)), private=secret, rows=rows)

        await answer(interaction, work)


def _written(rolled: Roll) -> str:
    repeats = f"{len(rolled.results)}x " if len(rolled.results) > 1 else ""
    expression = rolled.expression.removeprefix(repeats).replace("*", "×")
    head = f"**{text.escape(repeats + expression)}**"
    head += f" · {text.escape(text.shorten(rolled.comment, 200))}" if rolled.comment else ""
    totals = [f"**{text.number(result.total)}**" for result in rolled.results]
    sums = [spell(result, text.die, text.dropped_die) for result in rolled.results]
    if sum(map(len, sums)) > ROOM:
        return f"{head}\n{', '.join(totals)}\n-# Too many dice to show each one."
    return "\n".join(
        [head, *(f"{dice} = {total}" for dice, total in zip(sums, totals, strict=True))]
    )


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Dice())
