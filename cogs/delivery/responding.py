"""The ways in which one reply reaches Discord: as the response, a follow-up or a plain message.

A public response shows everyone the options that were typed, and the response to a button is a
reply to that button's message, which is often private or about to be deleted. So those results
are posted as ordinary messages, wherever the bot may post.
"""

import contextlib
from typing import Any

import discord

from bot.client import Boxcars
from cogs.delivery import forms, payloads
from cogs.delivery.channel import SEND_FAILURES, Channel
from cogs.shared.reply import Reply

Interaction = discord.Interaction[Boxcars]
ACKNOWLEDGED, WAITING = "acknowledged", "waiting"
"""Keys of `interaction.extras`: Discord has a first response; it is only a private placeholder."""
BURIED = "buried"
"""Another: a card has been posted below the placeholder, which is now out of sight."""
IN_PLACE = "in place"
"""Another: the first response is the private reply itself, and can be rewritten."""


async def defer(interaction: Interaction, thinking: bool = False) -> None:
    """In private, since what follows may be a refusal and would take a public deferral's place."""
    if not _acknowledged(interaction):
        thinking = thinking or not _is_press(interaction)
        await interaction.response.defer(ephemeral=True, thinking=thinking)
        interaction.extras[WAITING] = thinking


async def deliver(interaction: Interaction, reply: Reply, nonce: str) -> None:
    """Respond, and if that fails, look whether Discord has a response already.

    It may have one from a second process that was sent the same interaction, or from an attempt
    of ours that it carried out and yet answered with an error.
    """
    try:
        await _respond(interaction, reply, nonce)
    except SEND_FAILURES:
        if _acknowledged(interaction):
            raise
        there = await interaction.original_response()
        waiting = there.flags.loading and there.flags.ephemeral
        interaction.extras.update({ACKNOWLEDGED: True, WAITING: waiting})
        if reply.private:
            if waiting or (reply.files and there == interaction.message):
                await _in_private(interaction, reply)
        elif there.flags.ephemeral or there == interaction.message:
            await _in_public(interaction, reply, nonce)
        elif there.flags.loading:
            await rewrite(interaction, reply)


async def rewrite(interaction: Interaction, reply: Reply) -> None:
    """Put a reply in the place of the first response."""
    await interaction.edit_original_response(**payloads.as_edit(_arguments(interaction, reply)))


async def tidy(interaction: Interaction, first: Reply) -> None:
    """Clear away an unused placeholder, or the private menu that led to a public result."""
    spent_menu = _is_press(interaction) and from_private(interaction) and not first.private
    if interaction.extras.pop(WAITING, False) or (spent_menu and _acknowledged(interaction)):
        with contextlib.suppress(*SEND_FAILURES):
            await interaction.delete_original_response()


async def _respond(interaction: Interaction, reply: Reply, nonce: str) -> None:
    is_command = interaction.type is discord.InteractionType.application_command
    if reply.form and not _acknowledged(interaction):
        forms.remember(interaction, reply.form)
        await interaction.response.send_modal(reply.form)
    elif reply.private:
        await _in_private(interaction, reply)
    elif is_command and not (reply.apart or _acknowledged(interaction)):
        await _as_response(interaction, reply)
    else:
        await _in_public(interaction, reply, nonce)


async def _in_private(interaction: Interaction, reply: Reply) -> None:
    arguments = _arguments(interaction, reply)
    # Discord never turns a card back into plain text.
    replaces = reply.replaces and from_private(interaction) and payloads.is_card(reply)
    if "files" in arguments:
        await defer(interaction, thinking=not replaces)  # An upload can outlast the three seconds.
    if not _acknowledged(interaction):
        if replaces:
            await interaction.response.edit_message(**payloads.as_edit(arguments))
        else:
            await interaction.response.send_message(ephemeral=True, **arguments)
        interaction.extras[IN_PLACE] = bool(reply.redraw)
    elif interaction.extras.get(WAITING) and interaction.extras.get(BURIED):
        await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(ephemeral=True, **arguments)
    elif interaction.extras.pop(WAITING, False) or replaces:
        await interaction.edit_original_response(**payloads.as_edit(arguments))
        interaction.extras[IN_PLACE] = bool(reply.redraw)
    else:
        await interaction.followup.send(ephemeral=True, **arguments)


async def _as_response(interaction: Interaction, reply: Reply) -> None:
    arguments = _arguments(interaction, reply)
    if "files" not in arguments:
        await interaction.response.send_message(**arguments)
        return
    await interaction.response.defer(thinking=True)
    try:
        await interaction.edit_original_response(**payloads.as_edit(arguments))
    except SEND_FAILURES:
        await interaction.delete_original_response()
        raise


async def _in_public(interaction: Interaction, reply: Reply, nonce: str) -> None:
    await defer(interaction)
    channel = Channel.of(interaction)
    if reply.card:
        interaction.extras[BURIED] = True
    if channel.shows_all_of(reply) and await channel.post(reply, nonce):
        return
    if interaction.extras.get(WAITING):
        # Otherwise the follow-up would take the deferral's place, and be private.
        await interaction.edit_original_response(content="Done.")
    await interaction.followup.send(**_arguments(interaction, reply))


def _arguments(interaction: Interaction, reply: Reply) -> dict[str, Any]:
    """An answer may have files, whatever the channel's permissions."""
    return payloads.arguments(reply, commands=interaction.client.command_mentions)


def _acknowledged(interaction: Interaction) -> bool:
    return interaction.response.is_done() or ACKNOWLEDGED in interaction.extras


def _is_press(interaction: Interaction) -> bool:
    return interaction.type is discord.InteractionType.component


def from_private(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral
