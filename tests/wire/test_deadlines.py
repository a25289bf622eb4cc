"""Deadlines in real processes."""

import asyncio

from tests.wire import fast_clock
from tests.wire.unattended import Unattended


async def test_two_processes_that_serve_one_channel_fire_each_deadline_once(
    discord, launch, empty_url
):
    fights = [Unattended(discord) for _ in range(3)]
    settings = fast_clock.settings()
    bots = [await launch(DATABASE_URL=empty_url, **settings) for _ in range(2)]
    await bots[0].ready(sessions=2)
    await asyncio.gather(*(fight.set_up() for fight in fights))
    await discord.until(lambda: all(fight.told("nobody has acted") for fight in fights))
    for fight in fights:
        await fight.check()
        assert len(fight.announced) == fight.called == 3
    assert all(" ERROR " not in bot.log for bot in bots)
