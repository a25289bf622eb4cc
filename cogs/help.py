"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.client import Boxcars
from bot.service.seat import Seat
from cogs.delivery import flow
from cogs.delivery.answering import Interaction
from cogs.messages.reply import Button, Reply, custom_id
from cogs.messages.topics import page, topics
from cogs.options import options, suggestions

FIRST_TOPICS = ("Playing", "Running a game", "Rule sets", "Dice")


class Help(commands.Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """What to do next in this channel, or one rule with an example and its source.

        Args:
            topic: A rule, or a part of the bot.
        """
        await flow.show(interaction, lambda seat: page(topic) if topic else _overview(seat))

    @help.autocomplete("topic")
    async def _topics(self, _: Interaction, typed: str) -> list[options.Choice]:
        return options.choices(suggestions.words(typed, topics()))


def _overview(seat: Seat) -> Reply:
    return Reply(
        f"{_next_step(seat)}\n-# `/help topic` suggests every rule as you type.",
        private=True,
        rows=[[Button(title, custom_id("help", title)) for title in FIRST_TOPICS]],
    )


def _next_step(seat: Seat) -> str:
    if not seat.caller.guild_id:
        return "**Here I can `/roll` dice.** Encounters are played in a server's channels."
    if not seat.in_encounter:
        return "**There is no encounter here.** Whoever will be the GM types `/encounter start`."
    return _for_gm(seat) if seat.is_refereeing else _for_player(seat)


def _for_gm(seat: Seat) -> str:
    scene = seat.scene
    if seat.record.moderation.paused:
        return "**The encounter is paused.** `/gm resume` lets the players act."
    if scene.decided and any(who.hidden and who.stands for who in scene.everyone):
        return "**Only the hidden are left to fight.** `/attack attacker` with them reveals them."
    if scene.decided:
        return "**The fight is decided.** `/encounter end` posts the summary and saves everyone."
    if not any(who.owner is None for who in scene.everyone):
        return "**Add the foes:** `/encounter add monsters:6 goblins`. The players `/join`."
    if not any(who.owner for who in scene.everyone) and not scene.round:
        return "**Have the players `/join`,** then begin round 1 with `/initiative`."
    if not scene.round:
        return "**All is ready.** Press **Roll initiative** on the board, or use `/initiative`."
    if any(who.awaited and who.owner is None for who in scene.everyone):
        return "**Your monsters are up.** Press **Monsters attack** on the board, then **Next**."
    if any(who.awaited for who in scene.everyone):
        return "**The players are up.** The phase passes when they are done, or with `/next`."
    return "**Everyone in this phase has acted.** Press **Next** on the board."


def _for_player(seat: Seat) -> str:
    moderation = seat.record.moderation
    if moderation.paused or seat.caller.user_id in moderation.benched:
        return (
            "**Wait for the GM,** who has paused the table or benched you. `/status` still works."
        )
    if not seat.mine:
        return (
            "**Enter the fight** with `/join name:Brom`, or `/join` alone if you have played here."
        )
    if not seat.scene.round:
        return "**You are in.** The GM will roll initiative; until then you may `/attack` freely."
    if any(who.awaited for who in seat.mine):
        return "**You are up.** Press **Attack** on the board, or **Done** to do nothing more."
    return "**It is not your turn.** You will be mentioned when it is. `/status` shows your sheet."


async def setup(bot: Boxcars) -> None:
    await bot.add_cog(Help())
