"""A reply as discord.py takes it, within Discord's limits."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from cogs.messages import text
from cogs.messages.reply import Button, Card, File, Reply

CARD = 4096


def arguments(reply: Reply, allowed: discord.Permissions | None = None) -> dict[str, Any]:
    """For any of discord.py's ways of sending. What is not allowed is left out, and named."""
    allowed = discord.Permissions.all() if allowed is None else allowed
    lines, files, card = reply.text.splitlines(), list(reply.files), reply.card
    notes = []
    if card and not allowed.embed_links:
        lines += [f"**{card.title}**", *card.body.splitlines()]
        notes.append("-# This looks better if I have the Embed Links permission here.")
        card = None
    room = text.MESSAGE - 200
    if text.length("\n".join(lines)) > room:
        files.append(File("all-of-it.txt", text.unmarked("\n".join(lines)).encode()))
        # The end says who is up next.
        tail = lines[-2:] if reply.pings else []
        head = text.clip(lines[: len(lines) - len(tail)], room - text.length("\n".join(tail)))
        lines = [head, *tail]
    if files and not allowed.attach_files:
        notes.append("-# A file is left out: I lack the Attach Files permission here.")
        files = []
    pings = [discord.Object(id) for id in reply.pings[:100]]
    arguments: dict[str, Any] = {
        "content": "\n".join([*lines, *notes]).strip() or None,
        "embeds": [_embed(card, bool(files))] if card else [],
        "view": _view(reply.rows),
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pings),
    }
    if files:
        arguments["files"] = [
            discord.File(BytesIO(f.data), f.name, description=f.alt and f.alt[:1000]) for f in files
        ]
    return arguments


def for_edit(reply: Reply, allowed: discord.Permissions | None = None) -> dict[str, Any]:
    """An edit takes its files under another name."""
    made = arguments(reply, allowed)
    return {"attachments": made.pop("files", []), **made}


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
            view.add_item(
                discord.ui.Button(
                    label=label, custom_id=id, style=discord.ButtonStyle[style], row=row
                )
            )
    # Presses are answered by their ids alone, so discord.py must keep nothing for this view.
    view.stop()
    return view
