"""What keeps the bot from posting in a channel, and how to take that away.

It is worked out beforehand, since Discord bans a bot that has too many requests refused.
"""

from enum import Enum

import discord

CLOSED_THREAD = (50083, 160005)
"""Discord's error codes for a thread that is archived, or locked."""


class Barrier(Enum):
    NOT_INVITED = "I am not a member of this server. [Invite me](<{invite}>)."
    UNAVAILABLE = "Discord cannot reach this server just now. Try again later."
    UNSEEN = "I lack the View Channel permission. Add my role to this channel."
    NOT_IN_THREAD = "I am not in this private thread. Mention {me} in it to add me."
    NOT_CONNECTED = "In a voice channel's chat I need the Connect permission."
    LOCKED = "This thread is locked. Unlock it."
    MUTED = "I lack the Send Messages permission."
    MUTED_IN_THREADS = "I lack the Send Messages in Threads permission."
    REFUSED = "Discord refuses my messages. Check my permissions, and that I am not timed out."

    @property
    def allows_deleting(self) -> bool:
        """The bot's earlier messages can still be deleted."""
        return self in (Barrier.MUTED, Barrier.MUTED_IN_THREADS)


def barrier_to(channel: object, may: discord.Permissions, is_known: bool) -> Barrier | None:
    """`is_known` says whether Discord has shown the bot that channel."""
    if not may.view_channel:
        return Barrier.UNSEEN
    if isinstance(channel, discord.Thread):
        # Discord tells the bot of a private thread only once it has been added.
        if channel.is_private() and not (is_known or may.manage_threads):
            return Barrier.NOT_IN_THREAD
        if channel.locked and not may.manage_threads:
            return Barrier.LOCKED
        return None if may.send_messages_in_threads else Barrier.MUTED_IN_THREADS
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not may.connect:
        return Barrier.NOT_CONNECTED
    return None if may.send_messages else Barrier.MUTED
