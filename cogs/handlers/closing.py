"""Ending an encounter, and looking back on those that have ended."""

import discord

from bot.service import moderation, playing, reports
from bot.service.seat import Seat
from bot.storage import encounters
from cogs.delivery.answering import Interaction
from cogs.messages import text
from cogs.messages.reply import Button, Reply, custom_id, in_rows, private
from cogs.messages.summary import summary
from rules.errors import RuleError
from rules.play.actions import End

PAGE = 10


def end(seat: Seat) -> Reply:
    if seat.record.state is None:
        moderation.abandon(seat)
        return Reply("The damaged encounter is closed. Its characters are as they were last saved.")
    seat.require_gm()
    playing.play(seat, End())
    reply = summary(reports.story(seat, seat.latest or seat.record))
    if seat.server.summary_channel_id != seat.caller.channel_id:
        reply.copy_to = seat.server.summary_channel_id
    return reply


def history(seat: Seat, interaction: Interaction, page: int = 0) -> Reply:
    past = [h for h in encounters.ended(seat.scope) if _may_read(seat, interaction, h.seen_from_id)]
    if not past:
        return private("No encounter has ended here yet. /encounter end keeps its summary.")
    pages = -(-len(past) // PAGE)
    shown = list(enumerate(past, 1))[page % pages * PAGE :][:PAGE]
    lines = [
        f"`{place}` **{text.escape(h.name)}** · <t:{h.ended_at}:d> · <#{h.channel_id}>"
        for place, h in shown
    ]
    rows = in_rows([Button(f"{place}. {h.name}", custom_id("past", h.id)) for place, h in shown])
    if pages > 1:
        rows.append(
            [Button(f"Older ({page % pages + 1} of {pages})", custom_id("history", page + 1))]
        )
    body = text.clip(["**Past encounters**: press one for its summary.", *lines], 1800)
    return Reply(body, private=True, rows=rows, replaces=True)


def past_summary(seat: Seat, interaction: Interaction, encounter_id: int) -> Reply:
    record = encounters.by_id(seat.scope, encounter_id)
    if not record or not _may_read(seat, interaction, record.seen_from_id):
        raise RuleError("That encounter is no longer here. /encounter history lists the rest.")
    reply = summary(reports.story(seat, record))
    reply.private = True
    return reply


def _may_read(seat: Seat, interaction: Interaction, channel_id: int) -> bool:
    """What was played in a private channel stays among those who can see that channel."""
    if channel_id == seat.caller.channel_id or seat.caller.manages_server:
        return True
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if not channel:
        return False
    member = interaction.user
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
