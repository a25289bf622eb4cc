"""The limit on how fast a member may send commands."""

import asyncio

from tests.wire.fight import Fight, is_private, words
from tests.wire.payloads import Member


async def test_the_pace_of_anyone_but_the_gm(discord, launch):
    bot = await (await launch(extra_cog="tests.wire.stopped_clock")).ready()
    fight = await Fight(discord).set_up()

    async def burst(member):
        rolls = [await fight.send("roll", member, dice="d6") for _ in range(25)]
        replies = await asyncio.gather(*(roll.reply() for roll in rolls))
        return [words(reply) for reply in replies if is_private(reply)]

    refusals = await burst(fight.player)
    assert len(refusals) == 5
    assert all("20 commands in 10 seconds" in refusal for refusal in refusals)
    fight.gm = Member(fight.gm.name, id=fight.gm.id)  # Without Manage Server.
    assert await burst(fight.gm) == []
    assert " ERROR " not in bot.log, bot.log
