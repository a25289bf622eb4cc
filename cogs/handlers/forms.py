"""Forms that hold only text: opening one, and reading what was typed into it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import discord

from cogs.delivery.answering import Interaction
from cogs.messages.reply import Reply

Handler = Callable[..., Awaitable[None]]


def form(title: str, id: str, boxes: Mapping[str, discord.ui.TextInput[Any]]) -> Reply:
    modal = discord.ui.Modal(title=title, custom_id=id, timeout=None)
    for label, box in boxes.items():
        modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return Reply("I was too slow to open the form. Please try again.", private=True, form=modal)


def answers(interaction: Interaction) -> dict[str, str]:
    data: Any = interaction.data
    boxes = (row.get("component") or row["components"][0] for row in data["components"])
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
