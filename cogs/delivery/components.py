"""Buttons, menus and cards as discord.py's components, and reading those of a message."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import discord
from discord import ui

from cogs.shared import text
from cogs.shared.reply import RULE, Button, Line, Part, Select

LABEL = 40
"""Half of what Discord allows, and all that a phone shows."""


def rows(buttons: Iterable[Sequence[Button]]) -> ui.View:
    """Under a plain message."""
    view = ui.View(timeout=None)
    for place, row in enumerate(filter(None, buttons)):
        for button in row:
            view.add_item(_button(button, place))
    # Presses are answered by their ids alone, so discord.py must keep nothing for a view.
    view.stop()
    return view


def card(
    parts: Iterable[Part | discord.File], color: int | None, image: str | None
) -> ui.LayoutView:
    """The file that is named as `image` is shown, and any other is offered for download."""
    items = (
        _file(part, image) if isinstance(part, discord.File) else _item(part)
        for part in parts
        if part
    )
    view = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_color=color))
    view.stop()
    return view


def _item(part: Part) -> ui.Item[Any]:
    if isinstance(part, str):
        return ui.Separator() if part == RULE else ui.TextDisplay(part)
    if isinstance(part, Line):
        return ui.Section(part.text, accessory=_button(part.button))
    if isinstance(part, Select):
        return ui.ActionRow(select(part))
    return ui.ActionRow(*map(_button, part))


def _file(file: discord.File, image: str | None) -> ui.Item[Any]:
    if file.filename == image:
        return ui.MediaGallery(discord.MediaGalleryItem(file.uri, description=file.description))
    return ui.File(file.uri)


def _button(button: Button, row: int | None = None) -> ui.Button[Any]:
    label, style = text.shorten(button.label, LABEL), discord.ButtonStyle[button.style]
    return ui.Button(label=label, custom_id=button.custom_id, style=style, row=row)


def select(menu: Select) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=text.shorten(label, LABEL),
            value=value,
            description=text.shorten(note, LABEL) or None,
            default=ticked,
        )
        for label, value, note, ticked in menu.options
    ]
    return ui.Select(
        custom_id=menu.custom_id,
        placeholder=menu.placeholder,
        options=options,
        min_values=menu.least,
        max_values=min(menu.most, len(options)),
        required=menu.least > 0,
    )


def words(message: discord.Message) -> str:
    shown = (c.content for c in _walk(message.components) if isinstance(c, discord.TextDisplay))
    return message.content or "\n".join(shown)


def chosen(interaction: discord.Interaction[Any]) -> list[str]:
    """What was chosen in a menu, leaving out any value that its message does not offer."""
    data: Any = interaction.data
    if not (data.get("values") and interaction.message):
        return []
    menus = (c for c in _walk(interaction.message.components) if isinstance(c, discord.SelectMenu))
    offered = {option.value for menu in menus for option in menu.options}
    return [value for value in data["values"] if value in offered]


def _walk(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", ()))
