"""The forms in which a GM pastes monsters or corrects them, and what comes back in them."""

from dataclasses import dataclass
from typing import Any

import discord

from cogs.delivery import forms
from cogs.delivery.answering import Interaction
from cogs.shared import text
from cogs.shared.reply import Reply
from rules.combatants.combatant import MONSTERS
from rules.text.names import tidy

BOX = 4000
"""The most that Discord lets a box of a form hold."""
BOXES = ("monsters", "monsters-2", "monsters-3")
"""A form has five parts at most, and the side and the tick take two."""


@dataclass(frozen=True)
class Line:
    """One monster, as the Fix form shows it."""

    text: str
    needs_checking: bool


@dataclass(frozen=True)
class Filled:
    text: str
    files: list[discord.Attachment]
    side: str
    hidden: bool | None
    """None from a form that was opened before forms had the tick."""


def for_pasting(id: str, side: str | None, hidden: bool) -> Reply:
    example = "6 goblins, ogre\nor: 3 Wolves: HD 2+2; AC 7; Atk bite (1d6); Move 18"
    file: discord.ui.FileUpload[Any] = discord.ui.FileUpload(custom_id="file", required=False)
    parts: list[discord.ui.Label[Any]] = [
        discord.ui.Label(text="Names, or stat blocks", component=_box(BOXES[0], None, example)),
        discord.ui.Label(text="Or a file", description="PDF, DOCX, XLSX, text…", component=file),
    ]
    return _form("Add monsters", id, parts, side, hidden)


def for_fixing(id: str, lines: list[Line], side: str | None, hidden: bool) -> Reply:
    return _form("Fix monsters", id, _filled_boxes(lines), side, hidden)


def for_a_room(id: str, lines: list[Line]) -> Reply:
    return forms.form("Fix monsters", id, _filled_boxes(lines))


def _filled_boxes(lines: list[Line]) -> list[discord.ui.Label[Any]]:
    boxes, left_out = in_boxes(lines)
    hint = "One to a line. Delete a line to leave it out."
    if not lines:
        hint = "One to a line, like 6 goblins, or 2 Thugs: HD 1; AC 7; Atk club (1d6)"
    if left_out:
        hint = f"{len(left_out)} more do not fit here, and stay as they were read."
    return [
        discord.ui.Label(
            text="More monsters" if i else "Monsters",
            description=None if i else hint,
            component=_box(BOXES[i], box or None),
        )
        for i, box in enumerate(boxes)
    ]


def in_boxes(lines: list[Line]) -> tuple[list[str], list[str]]:
    """The text of each box, and the lines for which there is no room."""
    if text.length("\n".join(line.text for line in lines)) > BOX:
        lines = sorted(lines, key=lambda line: not line.needs_checking)
    boxes, left_out = [""], []
    for line in lines:
        # Half of a box holds any line that can be read, in characters of any width.
        shown = line.text if text.length(line.text) <= BOX else line.text[: BOX // 2]
        if text.length(longer := f"{boxes[-1]}\n{shown}".lstrip()) <= BOX:
            boxes[-1] = longer
        elif len(boxes) < len(BOXES):
            boxes.append(shown)
        else:
            left_out.append(line.text)
    return boxes, left_out


def filled(interaction: Interaction) -> Filled:
    data: Any = interaction.data
    values = forms.values(interaction)
    uploads = data.get("resolved", {}).get("attachments", {})
    state = interaction.client._connection  # noqa: SLF001
    return Filled(
        "\n".join(filter(None, map(values.get, BOXES))),
        [discord.Attachment(data=uploads[id], state=state) for id in values.get("file") or []],
        (values.get("side") or "").strip(),
        values.get("hidden"),
    )


def _box(id: str, default: str | None, example: str | None = None) -> discord.ui.TextInput[Any]:
    style = discord.TextStyle.paragraph
    return discord.ui.TextInput(
        custom_id=id, style=style, default=default, placeholder=example, required=False
    )


def _form(
    title: str, id: str, parts: list[discord.ui.Label[Any]], side: str | None, hidden: bool
) -> Reply:
    sides: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="side", default=tidy(side or MONSTERS, "side"), required=False
    )
    tick: discord.ui.Checkbox[Any] = discord.ui.Checkbox(custom_id="hidden", default=hidden)
    unseen = "The players learn nothing of them until they attack or you reveal them."
    ending: list[discord.ui.Label[Any]] = [
        discord.ui.Label(text="Side", component=sides),
        discord.ui.Label(text="Hidden", description=unseen, component=tick),
    ]
    return forms.form(title, id, [*parts, *ending])
