"""Answering an interaction: in time, in public or in private, whatever goes wrong."""

import asyncio
import contextlib
import logging
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

import discord

from bot.client import Boxcars
from bot.service.roster_changes import ElsewhereError
from bot.service.seat import Caller
from cogs.delivery import payloads
from cogs.delivery.channel import SEND_FAILURES, Channel
from cogs.messages import text
from cogs.messages.reply import Reply, private
from rules.errors import RuleError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Boxcars]
PATIENCE = 1.8
"""Seconds of Discord's three after which it is told to wait."""
ACKNOWLEDGED, WAITING = "acknowledged", "waiting"
"""Keys of `interaction.extras`: Discord has a first response, and it still shows “thinking…”."""
REMEMBERED = 5000

_recent: WeakKeyDictionary[Boxcars, OrderedDict[int, None]] = WeakKeyDictionary()


def caller(interaction: Interaction) -> Caller:
    user = interaction.user
    roles = user.roles if isinstance(user, discord.Member) else []
    permissions = interaction.permissions
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        interaction_id=interaction.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        name=user.display_name,
        roles=frozenset(role.id for role in roles if role),
        manages_server=permissions.manage_guild or permissions.administrator,
        parent_id=thread.parent_id if thread and not thread.is_private() else None,
    )


async def answer(interaction: Interaction, work: Callable[[], Awaitable[Reply]]) -> Reply | None:
    """Send what `work` gives. Returns None if it was refused, failed, or is answered already."""
    if _is_repeat(interaction):
        return None

    async def admitted() -> Reply:
        await interaction.client.service.admit(caller(interaction))
        return await work()

    task = asyncio.ensure_future(admitted())
    await asyncio.wait([task], timeout=PATIENCE)
    if not task.done():
        with contextlib.suppress(*SEND_FAILURES):
            await defer(interaction)
    try:
        reply = await task
    except Exception as error:
        await send(interaction, refusal(error))
        return None
    await send(interaction, reply)
    return reply


async def defer(interaction: Interaction) -> None:
    """In private, since what follows may be a refusal and would take a public deferral's place."""
    if not _acknowledged(interaction):
        await interaction.response.defer(ephemeral=True, thinking=not _is_press(interaction))
        interaction.extras[WAITING] = not _is_press(interaction)


def refusal(error: Exception) -> Reply:
    if isinstance(error, RuleError):
        where = f" See <#{error.channel_id}>." if isinstance(error, ElsewhereError) else ""
        return private(text.escape(text.shorten(str(error), 850)) + where)
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return private(
        "Something went wrong on my side, and nothing was changed. "
        f"Give whoever hosts the bot this reference: `{reference}`."
    )


async def send(interaction: Interaction, first: Reply) -> None:
    reply: Reply | None = first
    while reply:
        try:
            await _deliver(interaction, reply, reply is first)
        except SEND_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
            # What was committed has happened, so the table is told some other way.
            if not reply.private:
                lead = f"-# {interaction.user.mention}: Discord lost my answer, but this counted."
                late = replace(reply, text=f"{lead}\n{reply.text}")
                await Channel.of(interaction).post(late)
        if reply.copy_to and not await Channel.of(interaction, reply.copy_to).post(reply):
            note = f"I could not post this in <#{reply.copy_to}>. Check my permissions there."
            await send(interaction, private(note))
        reply = reply.then


async def _deliver(interaction: Interaction, reply: Reply, first: bool) -> None:
    """Respond, and if that fails, look whether Discord has a response already.

    It may have one from a second process that was sent the same interaction, or from an attempt
    of ours that it carried out and yet answered with an error.
    """
    try:
        await _respond(interaction, reply, first)
    except SEND_FAILURES:
        if _acknowledged(interaction):
            raise
        there = await interaction.original_response()
        interaction.extras.update({ACKNOWLEDGED: True, WAITING: there.flags.loading})
        unheard = there.flags.ephemeral or there == interaction.message
        if there.flags.loading or (unheard and not reply.private):
            await _respond(interaction, reply, first)


async def _respond(interaction: Interaction, reply: Reply, first: bool) -> None:
    response, acknowledged = interaction.response, _acknowledged(interaction)
    if reply.form and not acknowledged:
        await response.send_modal(reply.form)
        return
    # Only what the channel sees is held to the channel's permissions.
    allowed = None if reply.private else interaction.app_permissions
    from_private = interaction.message is not None and interaction.message.flags.ephemeral
    waiting = interaction.extras.pop(WAITING, False)
    if (reply.replaces and from_private) or (reply.private and waiting):
        edit = interaction.edit_original_response if acknowledged else response.edit_message
        await edit(**payloads.for_edit(reply, allowed))
        return
    # A public answer clears away the private menu, or the private "thinking…", that led to it.
    clears = first and not reply.private and (from_private or waiting)
    if clears and waiting:
        # Otherwise the follow-up would take the deferral's place, and be private.
        await interaction.edit_original_response(content="Done.")
    elif clears:
        await defer(interaction)
    arguments = payloads.arguments(reply, allowed)
    if _acknowledged(interaction):
        await interaction.followup.send(ephemeral=reply.private, **arguments)
    else:
        await response.send_message(ephemeral=reply.private, **arguments)
    if clears:
        with contextlib.suppress(*SEND_FAILURES):
            await interaction.delete_original_response()


def _is_repeat(interaction: Interaction) -> bool:
    """The journal would refuse a repeated action, but knows nothing of a roll or a report."""
    recent = _recent.setdefault(interaction.client, OrderedDict())
    if interaction.id in recent:
        return True
    recent[interaction.id] = None
    if len(recent) > REMEMBERED:
        recent.popitem(last=False)
    return False


def _acknowledged(interaction: Interaction) -> bool:
    return interaction.response.is_done() or ACKNOWLEDGED in interaction.extras


def _is_press(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.component
