"""The button that shows a secret roll to everyone."""

from cogs.delivery import components
from cogs.delivery.answering import Interaction, answer
from cogs.delivery.pressing import answers
from cogs.shared.reply import Reply


@answers("reveal")
async def _reveal(interaction: Interaction) -> None:
    async def work() -> Reply:
        rolled = components.words(interaction.message) if interaction.message else ""
        return Reply(f"-# {interaction.user.mention} reveals a secret roll\n{rolled}")

    await answer(interaction, work)
