"""What /help answers: a topic, a command, or the next step with some topics to pick from."""

from discord import app_commands

from bot.service.campaigns import house_rules
from bot.service.viewer import Viewer
from cogs.delivery import flow
from cogs.delivery.answering import Interaction
from cogs.delivery.pressing import answers
from cogs.help import topics
from cogs.help.next_step import next_step
from cogs.shared.reply import RULE, Button, Reply, custom_id, screen

FOR_PLAYERS = ("Playing", "Reading the board", "Your sheet", "Hirelings", "Orders", "Names", "Dice")
FOR_GMS = (
    *("Running a game", "The GM's screen", "Prepared fights and rooms", "Undo and redo"),
    *("Ambushes", "Effects by hand", "Odds", "Play by post", "Reading the board", "Playing"),
)


@answers("help")
async def show(interaction: Interaction, topic: str | None = None) -> None:
    def work(viewer: Viewer) -> Reply:
        if not topic:
            return _overview(viewer)
        return topics.page(topic, _commands(interaction), house_rules.here(viewer))

    await flow.show(interaction, work)


def _commands(interaction: Interaction) -> dict[str, str]:
    return {
        command.qualified_name: "\n".join(
            [
                command.description,
                *(f"- `{o.display_name}` {o.description}" for o in command.parameters),
            ]
        )
        for command in interaction.client.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def _overview(viewer: Viewer) -> Reply:
    step = next_step(viewer)
    is_gm = viewer.rights.is_refereeing or (viewer.rights.may_become_gm and not viewer.latest_id)
    titles = [
        *(FOR_GMS if is_gm else FOR_PLAYERS),
        *["Server settings"] * viewer.caller.manages_server,
    ]
    reading = topics.menu("Read about…", [*titles, topics.COMMANDS])
    everything = Button("All topics", custom_id("help", topics.INDEX))
    return screen(step.title, step.advice, list(step.taps), RULE, reading, [everything])
