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
from bot.service.encounters import reminding
from bot.service.rights import Caller, LinkedError
from cogs.delivery import audience, following, forms, responding
from cogs.delivery.channel import SEND_FAILURES, Channel
from cogs.narration import narration
from cogs.shared import text
from cogs.shared.reply import Reply, parts, private, without_buttons
from rules.errors import RuleError

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Boxcars]
PATIENCE = 1.8
"""Seconds of Discord's three after which it is told to wait."""
REMEMBERED = 5000

_recent: WeakKeyDictionary[Boxcars, OrderedDict[int, None]] = WeakKeyDictionary()


def caller(interaction: Interaction) -> Caller:
    user = interaction.user
    # `Member.roles` has only those that discord.py has cached: none, where the bot is no member.
    roles = [user.guild.id, *user._roles] if isinstance(user, discord.Member) else []  # noqa: SLF001
    permissions = interaction.permissions
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    return Caller(
        interaction_id=interaction.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        user_id=user.id,
        name=user.display_name,
        roles=frozenset(roles),
        manages_server=permissions.manage_guild or permissions.administrator,
        parent_id=thread.parent_id if thread and not thread.is_private() else None,
    )


async def answer(
    interaction: Interaction, work: Callable[[], Awaitable[Reply]], reminds: bool = True
) -> Reply | None:
    """Send what `work` gives. Returns None if it was refused, failed, or is answered already.

    A caller that knows whether reminders wait for the GM passes `reminds=False`, to save a read.
    """
    if _is_repeat(interaction):
        return None

    async def admitted() -> Reply:
        await interaction.client.service.admit(caller(interaction))
        return await work()

    task = asyncio.ensure_future(admitted())
    await asyncio.wait([task], timeout=PATIENCE)
    if not task.done():
        with contextlib.suppress(*SEND_FAILURES):
            await responding.defer(interaction)
    try:
        reply = await task
    except Exception as error:
        await send(interaction, await forms.given_back(interaction, refusal(error), error))
        return None
    await send(interaction, reply)
    await following.note(interaction, caller(interaction), reply)
    if reminds:
        await remind(interaction, reply)
    return reply


async def remind(interaction: Interaction, answered: Reply) -> None:
    """Follow any answer to the GM with the reminders that wait, since only an answer is private."""
    if answered.form or answered.redraw or not interaction.guild_id:
        return
    service, asking = interaction.client.service, caller(interaction)
    with contextlib.suppress(RuleError, *SEND_FAILURES):
        if waiting := await service.read(asking, reminding.waiting):
            note = private("\n".join(narration.in_full(waiting)))
            await responding.deliver(interaction, note, nonce="")
            await service.write(asking, lambda viewer: reminding.mark_read(viewer, waiting))


def refusal(error: Exception) -> Reply:
    if isinstance(error, RuleError):
        where = f" {error.links}" if isinstance(error, LinkedError) else ""
        return private(text.escape(text.shorten(str(error), 850)) + where)
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return private(
        "Something went wrong on my side, and nothing was changed. "
        f"Give whoever hosts the bot this reference: `{reference}`."
    )


async def send(interaction: Interaction, first: Reply) -> None:
    for number, reply in enumerate(parts(first)):
        # Discord drops a second message with the same nonce, from this process or another.
        nonce = f"{interaction.id}.{number}"
        try:
            await responding.deliver(interaction, reply, nonce)
        except SEND_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
            # What was committed has happened, so the table is told some other way.
            if not reply.private:
                lead = f"-# {interaction.user.mention}: Discord lost my answer, but this counted."
                late = replace(reply, text=f"{lead}\n{reply.text}")
                await Channel.of(interaction).post(late, nonce)
        if reply.copy_to and (hindrance := await _copy(interaction, reply, reply.copy_to)):
            rows = [[reply.copy_button]] if reply.copy_button else []
            await send(interaction, Reply(hindrance, private=True, rows=rows))
    await responding.tidy(interaction, first)


async def _copy(interaction: Interaction, reply: Reply, channel_id: int) -> str | None:
    """Gives the reason why it was not posted."""
    there, guild = Channel.of(interaction, channel_id), interaction.guild
    here = interaction.channel_id or 0
    same_people = guild and audience.all_could_see(guild, here, channel_id)
    if reply.copy_button and not (same_people or there.barrier):
        return (
            f"I did not copy this to <#{channel_id}>, since some there may not see this channel. "
            "The copy would show them all of it, numbers and log included."
        )
    copy = without_buttons(reply)  # Its buttons belong to the channel of the fight.
    return None if await there.post(copy) else f"I could not post this in {there.trouble}"


def _is_repeat(interaction: Interaction) -> bool:
    """The journal would refuse a repeated action, but knows nothing of a roll or a report."""
    recent = _recent.setdefault(interaction.client, OrderedDict())
    if interaction.id in recent:
        return True
    recent[interaction.id] = None
    if len(recent) > REMEMBERED:
        recent.popitem(last=False)
    return False
