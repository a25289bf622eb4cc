"""Keeping each channel's board current: edited within a phase, and moved down at a new one."""

import contextlib
import logging
from dataclasses import dataclass
from typing import Any

import discord

from bot.service.seat import Seat
from bot.storage import tables
from cogs.ui import buttons
from cogs.ui.answering import SEND_FAILURES, Interaction, caller
from cogs.ui.board import board
from cogs.ui.reply import Reply
from rules.errors import RuleError
from rules.view import view

log = logging.getLogger(__name__)

CANNOT_POST = (
    "-# To keep one board up to date I need the View Channel and Send Messages permissions here "
    "(in a thread, Send Messages in Threads)."
)


@dataclass
class _Wanted:
    table_id: int
    message_id: int | None
    same_moment: bool
    moment: str | None = None
    board: Reply | None = None
    """None when the encounter is over."""


_queued: dict[tuple[object, int | None], list[tuple[Interaction, bool]]] = {}


async def refresh(interaction: Interaction, move: bool = False) -> None:
    """Requests that arrive during a refresh are all served by one more."""
    channel = (interaction.client, interaction.channel_id)
    if channel in _queued:
        _queued[channel].append((interaction, move))
        return
    queue = _queued[channel] = [(interaction, move)]
    try:
        while queue:
            newest, move = queue[-1][0], any(move for _, move in queue)
            queue.clear()
            try:
                await _refresh(newest, move)
            except (RuleError, *SEND_FAILURES) as error:
                log.warning("Could not update the board in %s: %s", newest.channel_id, error)
    finally:
        del _queued[channel]


def _wanted(seat: Seat) -> _Wanted | None:
    table = seat.latest
    if table is None:
        return None
    if table.ended_at or table.state is None:
        return _Wanted(table.id, table.board_id, False)
    scene = view(table.state, "player", table.away)
    moment = buttons.moment(scene) + ("!" if scene.decided else "")
    drawn = board(table.id, table.revision, scene, table.moderation)
    return _Wanted(table.id, table.board_id, moment == table.board_moment, moment, drawn)


async def _refresh(interaction: Interaction, move: bool) -> None:
    service, who = interaction.client.service, caller(interaction)
    wanted = await service.read(who, _wanted)
    if wanted is None or not (wanted.board or wanted.message_id):
        return
    channel = interaction.client.get_partial_messageable(who.channel_id)
    old = channel.get_partial_message(wanted.message_id) if wanted.message_id else None
    if old and wanted.board and wanted.same_moment and not move:
        # If it has been deleted, is too old to edit or is out of reach, a new one is posted.
        with contextlib.suppress(discord.HTTPException):
            await old.edit(**_arguments(interaction, wanted.board))
            return
    new = await _post(interaction, channel, wanted.board) if wanted.board else None
    await service.write(
        who, lambda seat: tables.set_board(seat.scope, wanted.table_id, new, wanted.moment)
    )
    if old:
        with contextlib.suppress(discord.HTTPException):
            await old.delete()


async def _post(interaction: Interaction, channel: discord.PartialMessageable, board: Reply) -> int:
    try:
        return (await channel.send(**_arguments(interaction, board))).id
    except discord.Forbidden:
        board.text = CANNOT_POST
        return (await interaction.followup.send(wait=True, **_arguments(interaction, board))).id


def _arguments(interaction: Interaction, board: Reply) -> dict[str, Any]:
    arguments = board.arguments(interaction.app_permissions)
    arguments.pop("files", None)
    return arguments
