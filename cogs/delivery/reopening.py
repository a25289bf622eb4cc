"""The button that gives a refused form back."""

from cogs.delivery import forms
from cogs.delivery.answering import Interaction, answer
from cogs.delivery.pressing import answers


@answers("reopen")
async def _reopen(interaction: Interaction) -> None:
    """Rights are checked when the form is sent."""
    await answer(interaction, lambda: forms.reopened(interaction))
