"""Keeping each channel's board current: edited within a phase, and moved down at a new one."""

import contextlib
import logging
from datetime import timedelta

import discord

from bot.service import boards
from bot.service.boards import Board
from bot.service.seat import Caller
from cogs.delivery import payloads
from cogs.delivery.channel import SEND_FAILURES, Channel
from cogs.messages import buttons
from cogs.messages.board import board
from rules.errors import RuleError
from rules.views.view import Scene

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
"""Ends the stored moment of a board that was posted as the follow-up to an interaction."""

_queued: dict[tuple[object, int], list[tuple[Channel, bool]]] = {}


async def refresh(channel: Channel, move: bool = False) -> None:
    """Requests that arrive during a refresh are all served by one more."""
    place = (channel.bot, channel.id)
    if place in _queued:
        _queued[place].append((channel, move))
        return
    queue = _queued[place] = [(channel, move)]
    try:
        while queue:
            newest, move = queue[-1][0], any(move for _, move in queue)
            queue.clear()
            try:
                await _refresh(newest, move)
            except (RuleError, *SEND_FAILURES) as error:
                log.warning("Could not update the board in %s: %s", channel.id, error)
            except Exception:
                # Raised any further, it would be answered with "nothing was changed".
                log.exception("Could not draw the board in %s", channel.id)
    finally:
        del _queued[place]


async def _refresh(channel: Channel, move: bool) -> None:
    service, caller = channel.bot.service, Caller.the_bot(channel.guild_id, channel.id)
    wanted = await service.read(caller, boards.current)
    if wanted is None or not (wanted.scene or wanted.message_id):
        return
    new, moment = None, None
    if wanted.scene:
        if not (posted := await _show(channel, wanted, wanted.scene, move)):
            return
        new, moment = posted
    id = wanted.encounter_id
    if replaced := await service.write(caller, lambda seat: boards.replace(seat, id, new, moment)):
        with contextlib.suppress(discord.HTTPException):
            await channel.messageable.get_partial_message(replaced).delete()


async def _show(
    channel: Channel, wanted: Board, scene: Scene, move: bool
) -> tuple[int, str] | None:
    """Edit the board, or post a new one and give its id and moment."""
    drawn = board(wanted.encounter_id, wanted.revision, scene, wanted.moderation)
    moment = buttons.moment(scene) + ("!" if scene.decided else "")
    interaction, allowed, as_answer = channel.interaction, channel.permissions, moment + AS_ANSWER
    stays = not move and wanted.posted_at in (moment, as_answer)
    if stays and wanted.message_id:
        old = channel.messageable.get_partial_message(wanted.message_id)
        now = interaction.created_at if interaction else discord.utils.utcnow()
        try:
            if now - old.created_at < EDITABLE:
                await old.edit(**payloads.for_edit(drawn, allowed))
                return None
        except discord.HTTPException as error:
            stays = not isinstance(error, discord.NotFound)
    try:
        return (await channel.messageable.send(**payloads.arguments(drawn, allowed))).id, moment
    except discord.HTTPException as error:
        shut_out = error.code in CLOSED_THREAD or isinstance(error, discord.Forbidden)
        if not (shut_out and interaction):
            raise
        drawn.text = (LOCKED if error.code in CLOSED_THREAD else CANNOT_POST) + BY_HAND
    # The old one cannot be deleted either, so a board for each command would bury the channel.
    if stays and wanted.posted_at == as_answer:
        return None
    posted = await interaction.followup.send(wait=True, **payloads.arguments(drawn, allowed))
    return posted.id, as_answer
