"""Opening a form, reading what was put into it, and giving it back if that is refused.

Discord cannot answer a form with a form. So a refusal has a button that reopens it, and a file with
what was typed. The file's last line is the filled form, so the button outlives a restart.
"""

import copy
import json
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import discord
from discord import ui

from bot.client import Boxcars
from cogs.delivery.channel import SEND_FAILURES
from cogs.shared.reply import PRIMARY, Button, File, Reply, custom_id
from rules.errors import RuleError

Interaction = discord.Interaction[Boxcars]
Layout = dict[str, Any]
"""A form as Discord is sent it."""
TYPED = "what-you-typed.txt"
REMEMBERED = 2000
MOST_PARTS = 5
_KIND = discord.ComponentType

_opened: WeakKeyDictionary[Boxcars, OrderedDict[tuple[int, str], Layout]] = WeakKeyDictionary()
"""By member and form id. What comes back from a form has neither its labels nor its options."""


class _LaidOut(ui.Modal):
    def __init__(self, layout: Layout) -> None:
        super().__init__(title=layout["title"], custom_id=layout["custom_id"], timeout=None)
        self._layout = layout

    def to_dict(self) -> Layout:
        return self._layout


def form(title: str, id: str, parts: Iterable[ui.Label[Any]]) -> Reply:
    modal = ui.Modal(title=title, custom_id=id, timeout=None)
    for part in parts:
        modal.add_item(part)
    return _opening(modal)


def _opening(modal: ui.Modal) -> Reply:
    """Its text is sent only if the answer was deferred, after which Discord takes no form."""
    modal.stop()
    return Reply("I was too slow to open the form. Please try again.", private=True, form=modal)


def values(interaction: Interaction) -> dict[str, Any]:
    """By the id of each part: its text, its tick, its chosen values, or the ids of its files."""
    return {part["custom_id"]: part.get("value", part.get("values")) for part in _sent(interaction)}


def answers(interaction: Interaction) -> dict[str, str]:
    """For a form that holds only text, and menus of which one option is chosen."""
    return {id: "".join(given or "") for id, given in values(interaction).items()}


def _sent(interaction: Interaction) -> Iterator[dict[str, Any]]:
    data: Any = interaction.data
    for row in data["components"]:
        yield from [row["component"]] if "component" in row else row.get("components", ())


def remember(interaction: Interaction, modal: ui.Modal) -> None:
    """Called as a form is opened."""
    opened = _opened.setdefault(interaction.client, OrderedDict())
    opened[interaction.user.id, modal.custom_id] = modal.to_dict()
    opened.move_to_end((interaction.user.id, modal.custom_id))
    if len(opened) > REMEMBERED:
        opened.popitem(last=False)


async def given_back(interaction: Interaction, refusal: Reply, error: Exception) -> Reply:
    """The refusal of a form, with what was typed. Any other refusal is left as it is."""
    code = error.code if isinstance(error, RuleError) else None
    if interaction.type is not discord.InteractionType.modal_submit or code == "repeated":
        return refusal
    sent = list(_sent(interaction))
    boxes = (part.get("value") for part in sent if part["type"] == _KIND.text_input.value)
    typed = "\n\n".join(filter(None, boxes))
    if any(part["type"] == _KIND.file_upload.value and part.get("values") for part in sent):
        refusal = replace(refusal, text=f"{refusal.text}\n-# Attach your file again.")
    opened = _opened.setdefault(interaction.client, OrderedDict())
    layout = opened.get((interaction.user.id, interaction.custom_id or ""))
    if not layout or code == "outdated":
        return replace(refusal, files=[File(TYPED, typed.encode())] if typed else [])
    reply = offering(refusal, _filled(layout, values(interaction)), typed)
    return replace(reply, files=[*reply.files, *await _earlier_files(interaction)])


def offering(reply: Reply, layout: Layout, typed: str) -> Reply:
    """A plain private message, with a button that opens that form under the message's words."""
    parts = [part for part in layout["components"] if "component" in part]
    if len(parts) < MOST_PARTS:
        parts.insert(0, {"type": _KIND.text_display.value, "content": reply.text[:1000]})
    kept = f"{typed}\n\n\n{json.dumps({**layout, 'components': parts})}"
    button = Button("Fix it", custom_id("reopen"), PRIMARY)
    return replace(reply, files=[File(TYPED, kept.encode())], rows=[[button]])


async def reopened(interaction: Interaction) -> Reply:
    """The form that came with the message whose button was pressed."""
    for file in _attachments(interaction):
        if file.filename == TYPED:
            try:
                return _opening(_LaidOut(json.loads((await file.read()).splitlines()[-1])))
            except SEND_FAILURES:
                break
    raise RuleError("I could not fetch what you typed. Press again, or copy it from the file.")


def _filled(layout: Layout, given: dict[str, Any]) -> Layout:
    layout = copy.deepcopy(layout)
    for part in (row["component"] for row in layout["components"] if "component" in row):
        value = given.get(part["custom_id"])
        if part["type"] == _KIND.text_input.value:
            part.pop("value", None)
            part.update({"value": value} if value else {})
        elif part["type"] == _KIND.checkbox.value:
            part["default"] = bool(value)
        for option in part.get("options", ()):
            option["default"] = option["value"] in (value if isinstance(value, list) else [value])
    return layout


async def _earlier_files(interaction: Interaction) -> list[File]:
    """A form's handler may read the files of the message that the form was opened from."""
    files = (file for file in _attachments(interaction) if file.filename != TYPED)
    try:
        return [File(file.filename, await file.read(), file.description) for file in files]
    except SEND_FAILURES:
        return []


def _attachments(interaction: Interaction) -> Sequence[discord.Attachment]:
    """Only those of a plain private message, which is where forms keep their state."""
    message = interaction.message
    is_ours = message and message.flags.ephemeral and not message.flags.components_v2
    return message.attachments if message and is_ours else ()
