"""Whether all who can see one channel can see another.

The bot has no list of members, so it compares the channels' permissions, and in doubt says no.
"""

import discord

Place = discord.abc.GuildChannel | discord.Thread
DENIED, UNSET, ALLOWED = -1, 0, 1


def all_could_see(guild: discord.Guild, fight_id: int, elsewhere_id: int) -> bool:
    place = guild.get_channel_or_thread(fight_id)
    if isinstance(place, discord.Thread) and place.is_private():
        return False
    fight, elsewhere = _parent(place), _parent(guild.get_channel_or_thread(elsewhere_id))
    if fight is None or elsewhere is None:
        return False
    needed = ["view_channel"]
    if isinstance(fight, discord.VoiceChannel | discord.StageChannel):
        needed.append("connect")
    return all(_open_to(guild, _overwrites(fight, one), one, elsewhere) for one in needed)


def _open_to(
    guild: discord.Guild, here: dict[int, int], permission: str, elsewhere: discord.abc.GuildChannel
) -> bool:
    by_default = getattr(guild.default_role.permissions, permission)
    if DENIED not in here.values() and (by_default or here.get(guild.id) == ALLOWED):
        return True
    there = _overwrites(elsewhere, "view_channel")
    return permission == "view_channel" and all(
        there.get(id, UNSET) <= here.get(id, UNSET) for id in here.keys() | there.keys()
    )


def _overwrites(channel: discord.abc.GuildChannel, permission: str) -> dict[int, int]:
    """By role or member, apart from the bot's own."""
    guild = channel.guild
    own = {guild.me.id, guild.self_role and guild.self_role.id}
    values = {False: DENIED, None: UNSET, True: ALLOWED}
    return {
        whom.id: values[getattr(overwrite, permission)]
        for whom, overwrite in channel.overwrites.items()
        if whom.id not in own
    }


def _parent(place: Place | None) -> discord.abc.GuildChannel | None:
    """A thread is seen by no more than those who see its channel."""
    return place.parent if isinstance(place, discord.Thread) else place
