"""Ending an encounter, and looking back on those that have ended."""

from dataclasses import replace
from functools import partial

import discord

from bot.service import moderation, playing, reports
from bot.service.seat import Seat
from cogs.delivery.answering import Interaction
from cogs.messages import logbook, text
from cogs.messages.prompt import prompt
from cogs.messages.reply import Button, Later, Reply, custom_id, in_rows, private
from cogs.messages.summary import summary
from rules.errors import RuleError
from rules.play.actions import End

PAGE = 10


def end(seat: Seat) -> Reply | Later:
    if seat.record.state is None:
        moderation.abandon(seat)
        return Reply("The damaged encounter is closed. Its characters are as they were last saved.")
    seat.require_gm()
    playing.play(seat, End())
    elsewhere = seat.server.summary_channel_id
    copy_to = None if elsewhere == seat.caller.channel_id else elsewhere
    return partial(_summary, reports.chronicle(seat, seat.latest or seat.record), False, copy_to)


def story_so_far(seat: Seat) -> Later:
    """From the GM it is posted, and anyone else sees it in private."""
    record = seat.latest or seat.record
    return partial(_summary, reports.chronicle(seat, record), not seat.runs(record))


def gm_log(seat: Seat) -> Later:
    return partial(_gm_log, reports.chronicle(seat, reports.gm_record(seat)))


def _summary(chronicle: reports.Chronicle, private: bool, copy_to: int | None = None) -> Reply:
    story, record = reports.story(chronicle), chronicle.record
    reply = replace(summary(story), private=private, copy_to=copy_to)
    if story.scene.round and not (private or story.scene.ended):
        reply.text, awaited = prompt(record.id, story.scene, record.moderation)
        reply.rows = in_rows(awaited)
    return reply


def _gm_log(chronicle: reports.Chronicle) -> Reply:
    return logbook.gm_log(reports.story(chronicle, "gm"))


def history(seat: Seat, interaction: Interaction, page: int = 0) -> Reply:
    past = [h for h in reports.past(seat) if _may_read(seat, interaction, h.seen_from_id)]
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


def past_summary(seat: Seat, interaction: Interaction, encounter_id: int) -> Later:
    record = seat.record_of(encounter_id)
    if not record or not _may_read(seat, interaction, record.seen_from_id):
        raise RuleError("That encounter is no longer here. /encounter history lists the rest.")
    return partial(_summary, reports.chronicle(seat, record), True)


def _may_read(seat: Seat, interaction: Interaction, channel_id: int) -> bool:
    """What was played in a private channel stays among those who can see that channel."""
    if channel_id == seat.caller.channel_id or seat.caller.manages_server:
        return True
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if not channel:
        return False
    member = interaction.user
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
