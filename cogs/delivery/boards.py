"""Keeping each channel's board current: edited within a phase, and moved down at a new one."""

import contextlib
import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import discord

from bot.service.seat import Seat
from bot.storage import encounters
from cogs.delivery.answering import SEND_FAILURES, Interaction, caller
from cogs.messages import buttons
from cogs.messages.board import board
from cogs.messages.reply import Reply
from rules.errors import RuleError
from rules.views.view import view

log = logging.getLogger(__name__)

CANNOT_POST = (
    "-# To keep one board up to date I need the View Channel and Send Messages permissions here "
    "(in a thread, Send Messages in Threads)."
)
LOCKED = "-# This thread is locked, so I cannot keep one board up to date."
BY_HAND = " For now, `/encounter board` posts a fresh one."
CLOSED_THREAD = (50083, 160005)
EDITABLE = timedelta(hours=1)
"""Discord caps the edits of older messages (error 30046), and discord.py would wait that out."""
AS_ANSWER = "*"
"""After the stored moment of a board that could only be posted as an answer."""


@dataclass
class _Wanted:
    encounter_id: int
    message_id: int | None
    posted_at: str | None = None
    moment: str = ""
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
            except Exception:
                # Raised any further, it would be answered with "nothing was changed".
                log.exception("Could not draw the board in %s", newest.channel_id)
    finally:
        del _queued[channel]


def _wanted(seat: Seat) -> _Wanted | None:
    record = seat.latest
    if record is None:
        return None
    if record.ended_at or record.state is None:
        return _Wanted(record.id, record.board_id)
    scene = view(record.state, "player", record.away)
    moment = buttons.moment(scene) + ("!" if scene.decided else "")
    drawn = board(record.id, record.revision, scene, record.moderation)
    return _Wanted(record.id, record.board_id, record.board_moment, moment, drawn)


async def _refresh(interaction: Interaction, move: bool) -> None:
    service, who = interaction.client.service, caller(interaction)
    wanted = await service.read(who, _wanted)
    if wanted is None or not (wanted.board or wanted.message_id):
        return
    channel = interaction.client.get_partial_messageable(who.channel_id)
    new, moment = None, None
    if wanted.board:
        if not (posted := await _show(interaction, channel, wanted, wanted.board, move)):
            return
        new, moment = posted

    def keep(seat: Seat) -> int | None:
        """Gives the board that was kept before, which a second process may just have posted."""
        record = encounters.by_id(seat.scope, wanted.encounter_id)
        encounters.set_board(seat.scope, wanted.encounter_id, new, moment)
        return record.board_id if record else None

    if replaced := await service.write(who, keep):
        with contextlib.suppress(discord.HTTPException):
            await channel.get_partial_message(replaced).delete()


async def _show(
    interaction: Interaction,
    channel: discord.PartialMessageable,
    wanted: _Wanted,
    board: Reply,
    move: bool,
) -> tuple[int, str] | None:
    """Edit the board, or post a new one and give its id and moment."""
    as_answer = wanted.moment + AS_ANSWER
    stays = not move and wanted.posted_at in (wanted.moment, as_answer)
    if stays and wanted.message_id:
        old = channel.get_partial_message(wanted.message_id)
        try:
            if interaction.created_at - old.created_at < EDITABLE:
                await old.edit(**_arguments(interaction, board))
                return None
        except discord.HTTPException as error:
            stays = not isinstance(error, discord.NotFound)
    try:
        return (await channel.send(**_arguments(interaction, board))).id, wanted.moment
    except discord.HTTPException as error:
        if not (error.code in CLOSED_THREAD or isinstance(error, discord.Forbidden)):
            raise
        board.text = (LOCKED if error.code in CLOSED_THREAD else CANNOT_POST) + BY_HAND
    # The old one cannot be deleted either, so a board for each command would bury the channel.
    if stays and wanted.posted_at == as_answer:
        return None
    posted = await interaction.followup.send(wait=True, **_arguments(interaction, board))
    return posted.id, as_answer


def _arguments(interaction: Interaction, board: Reply) -> dict[str, Any]:
    arguments = board.arguments(interaction.app_permissions)
    arguments.pop("files", None)
    return arguments
