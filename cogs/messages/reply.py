"""A message that is ready to send, and its buttons."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple

import discord

from cogs.messages import text
from rules.errors import RuleError

PREFIX = "bx"
CARD = 4096
PRIMARY = discord.ButtonStyle.primary
DANGER = discord.ButtonStyle.danger


class Button(NamedTuple):
    label: str
    custom_id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


def custom_id(verb: str, *arguments: object) -> str:
    """A button carries all that it needs, so it works after a restart. This format is a promise."""
    return ":".join(map(str, (PREFIX, verb, *arguments)))


class File(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Card(NamedTuple):
    """An embed, or plain text where the bot may not embed."""

    title: str
    body: str
    color: int = 0x5865F2
    footer: str = ""
    image: str | None = None
    """The name of one of the reply's files."""


@dataclass
class Reply:
    text: str = ""
    private: bool = False
    card: Card | None = None
    files: list[File] = field(default_factory=list)
    rows: Sequence[Sequence[Button]] = ()
    pings: Sequence[int] = ()
    replaces: bool = False
    """Takes the place of the private message whose button was pressed."""
    form: discord.ui.Modal | None = None
    then: "Reply | None" = None
    copy_to: int | None = None
    """A channel in which it is also posted."""
    moves_board: bool = False

    def arguments(self, allowed: discord.Permissions | None = None) -> dict[str, Any]:
        """For any of discord.py's ways of sending. What is not allowed is left out, and named."""
        allowed = discord.Permissions.all() if allowed is None else allowed
        lines, files, card = self.text.splitlines(), list(self.files), self.card
        notes = []
        if card and not allowed.embed_links:
            lines += [f"**{card.title}**", *card.body.splitlines()]
            notes.append("-# This looks better if I have the Embed Links permission here.")
            card = None
        room = text.MESSAGE - 200
        if text.length("\n".join(lines)) > room:
            files.append(File("all-of-it.txt", text.unmarked("\n".join(lines)).encode()))
            # The end says who is up next.
            tail = lines[-2:] if self.pings else []
            head = text.clip(lines[: len(lines) - len(tail)], room - text.length("\n".join(tail)))
            lines = [head, *tail]
        if files and not allowed.attach_files:
            notes.append("-# A file is left out: I lack the Attach Files permission here.")
            files = []
        pings = [discord.Object(id) for id in self.pings[:100]]
        arguments: dict[str, Any] = {
            "content": "\n".join([*lines, *notes]).strip() or None,
            "embeds": [_embed(card, bool(files))] if card else [],
            "view": _view(self.rows),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pings),
        }
        if files:
            arguments["files"] = [
                discord.File(BytesIO(f.data), f.name, description=f.alt and f.alt[:1000])
                for f in files
            ]
        return arguments


def private(message: str) -> Reply:
    return Reply(message, private=True)


def attached(name: str, data: bytes, most_bytes: int) -> Reply:
    """A file in private, compressed if the server would not take it as it is."""
    if len(data) > most_bytes:
        name, data = f"{name}.gz", gzip.compress(data, compresslevel=3)
    if len(data) > most_bytes:
        raise RuleError(
            "That is more than Discord lets me upload. Ask whoever hosts the bot for it."
        )
    return Reply(f"Here is `{name}`.", private=True, files=[File(name, data)])


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def _embed(card: Card, has_files: bool) -> discord.Embed:
    body = text.clip(card.body.splitlines(), CARD)
    embed = discord.Embed(title=card.title, description=body, color=card.color)
    if card.footer:
        embed.set_footer(text=card.footer)
    if card.image and has_files:
        embed.set_image(url=f"attachment://{card.image}")
    return embed


def _view(rows: Sequence[Sequence[Button]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(filter(None, rows)):
        for label, id, style in buttons:
            label = text.shorten(label, 40)
            view.add_item(discord.ui.Button(label=label, custom_id=id, style=style, row=row))
    # Presses are answered by their ids alone, so discord.py must keep nothing for this view.
    view.stop()
    return view
