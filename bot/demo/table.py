"""The demo's table, set by the same commands that a group would type."""

from typing import NamedTuple

import discord
import simcord
from simcord.backend.serializers import user_payload

PARTY: list[dict[str, object]] = [
    {
        "name": "Mira",
        "class": "magic-user",
        "level": 5,
        "hp": 20,
        "weapon": "staff",
        "spells": "fireball, magic missile x3, sleep",
    },
    {
        "name": "Brom",
        "class": "fighter",
        "level": 4,
        "hp": 28,
        "armor": "chain mail",
        "shield": True,
        "weapon": "long sword",
        "strength": 17,
    },
]
MODULE = """\
# The Frozen Lair
## 1. Ice Cave
A young dragon sleeps on a drift of silver. Its kobolds are playing dice.
Dragon: HD 5; hp 48; AC 5; Atk bite (1d8); Move 9; Morale 12; \
Powers: frost breath: 2d6 cold, save half against breath, 1 a day
3 Kobolds: HD 1/2; hp 3; AC 7; Atk dagger (1d4); Move 6; Morale 6
## 2. Ossuary
Bones are stacked to the roof. Some of them get up.
2 ghouls, 4 skeletons
## 3. Troll Bridge
Something is waiting under the arch.
troll"""
NEARLY_FIFTH = "15900"
"""Brom's experience, so that the first fight brings him a level."""
WELCOME = """\
**Welcome to Boxcars.** You play Mira and Brom, and you are the GM too. \
The dragon is caught napping: tap **Cast** for a fireball, then follow the blue buttons.
-# **GM** shows the secrets. **Viewing as**, above, shows what a player sees."""


class Table(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]

    @property
    def newest(self) -> int:
        """The id of the channel's last message, whoever may see it."""
        return max(self.env.backend.messages[self.channel.id], default=0)

    def tell(self, member: simcord.MemberActor, words: str) -> None:
        """A note that only one member sees. A real bot could send it only as an answer."""
        backend = self.env.backend
        backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            words,
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={
                "id": str(backend.snowflake()),
                "type": discord.InteractionType.component.value,
                "user": user_payload(backend.users[member.id]),
            },
            broadcast=False,
        )


async def empty_table(env: simcord.Env) -> Table:
    owner = env.create_user("gm", global_name="GM")
    guild = env.create_guild("Boxcars demo", owner=owner)
    channel = guild.create_text_channel("table", topic="Nothing here leaves your computer.")
    names = {"player": "Player", "second": "Second player"}
    players = [
        guild.add_member(env.create_user(id, global_name=name)) for id, name in names.items()
    ]
    return Table(env, channel, simcord.MemberActor(env, guild, owner), players)


async def set_the_table(env: simcord.Env) -> Table:
    """The party is in round 1 of the module's first room, with nothing in the channel to read."""
    table = await empty_table(env)
    gm, channel = table.gm, table.channel
    await gm.slash(channel, "encounter prepare", monsters=MODULE)
    await gm.slash(channel, "encounter start", prepared="1")
    for sheet in PARTY:
        await gm.slash(channel, "join", **sheet)
    await gm.slash(channel, "gm set", who="Brom", field="xp", value=NEARLY_FIFTH)
    # Surprise gives the party the first round, whatever the dice.
    await gm.slash(channel, "initiative", surprised="monsters")

    for id in list(env.backend.messages[channel.id]):
        env.backend.delete_message(channel.id, id)
    await env.bot.get_partial_messageable(channel.id).send(WELCOME)
    moved = await gm.slash(channel, "encounter board")
    if moved.response:
        env.backend.delete_message(channel.id, moved.response.id)
    return table
