"""Answering an interaction: in time, in public or in private, whatever goes wrong."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable

import aiohttp
import discord

from bot.client import Boxcars
from bot.service.keeping import ElsewhereError
from bot.service.seat import Caller
from cogs.ui import text
from cogs.ui.reply import Reply, private
from rules.errors import RuleError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Boxcars]
PATIENCE = 1.8
"""Seconds of Discord's three after which it is told to wait."""
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def caller(interaction: Interaction) -> Caller:
    user = interaction.user
    roles = user.roles if isinstance(user, discord.Member) else []
    permissions = interaction.permissions
    return Caller(
        interaction_id=interaction.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        name=user.display_name,
        roles=frozenset(role.id for role in roles if role),
        manages_server=permissions.manage_guild or permissions.administrator,
    )


async def answer(interaction: Interaction, work: Callable[[], Awaitable[Reply]]) -> Reply | None:
    """Send what `work` gives. Returns None if it was refused or failed, and that was sent."""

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
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=not _is_press(interaction))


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
            await _respond(interaction, reply, reply is first)
        except SEND_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
            # What was committed has happened, so the table is told some other way.
            if not reply.private:
                await _post(interaction, interaction.channel_id, reply)
        if reply.copy_to and not await _post(interaction, reply.copy_to, reply):
            note = f"I could not post this in <#{reply.copy_to}>. Check my permissions there."
            await send(interaction, private(note))
        reply = reply.then


async def _respond(interaction: Interaction, reply: Reply, first: bool) -> None:
    response = interaction.response
    if reply.form and not response.is_done():
        await response.send_modal(reply.form)
        return
    # Only what the channel sees is held to the channel's permissions.
    arguments = reply.arguments(None if reply.private else interaction.app_permissions)
    from_private = interaction.message is not None and interaction.message.flags.ephemeral
    if reply.replaces and from_private:
        arguments["attachments"] = arguments.pop("files", [])
        edit = interaction.edit_original_response if response.is_done() else response.edit_message
        await edit(**arguments)
        return
    # A public answer clears away the private menu, or the private "thinking…", that led to it.
    waiting = response.is_done() and not _is_press(interaction)
    clears = first and not reply.private and (from_private or waiting)
    if clears and waiting:
        await interaction.edit_original_response(content="Done.")
    elif clears:
        await defer(interaction)
    if response.is_done():
        await interaction.followup.send(ephemeral=reply.private, **arguments)
    else:
        await response.send_message(ephemeral=reply.private, **arguments)
    if clears:
        with contextlib.suppress(*SEND_FAILURES):
            await interaction.delete_original_response()


async def _post(interaction: Interaction, channel_id: int | None, reply: Reply) -> bool:
    try:
        await interaction.client.get_partial_messageable(channel_id or 0).send(**reply.arguments())
    except SEND_FAILURES as error:
        log.warning("Could not post in channel %s: %s", channel_id, error)
        return False
    return True


def _is_press(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.component
