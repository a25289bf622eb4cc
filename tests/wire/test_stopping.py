import asyncio
import random
import signal
import sqlite3
from contextlib import closing

from tests.wire.fight import Fight, words
from tests.wire.kills import kill_repeatedly


async def test_kill_9_under_load_loses_no_answered_command(discord, tmp_path):
    fates = await kill_repeatedly(discord, tmp_path, kills=3, rng=random.Random(9))
    assert 0 < fates["answered"] < fates.total()


async def test_sigterm_finishes_what_is_in_flight_and_takes_no_more(discord, launch, tmp_path):
    fight = Fight(discord)
    bot = await (await launch()).ready()
    await fight.set_up()

    with closing(sqlite3.connect(tmp_path / "boxcars.db", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        command = await fight.send_hurt("in flight")
        button = await discord.press(fight.gm, fight.boards[0], "Roll initiative")
        await asyncio.gather(command.answer(), button.answer())
        stopping = asyncio.create_task(bot.stop(signal.SIGTERM))
        await discord.until(lambda: not discord.gateway.connected)
        late = await fight.send_hurt("late")

    assert await stopping == 0
    assert "in flight" in words(await command.reply())
    assert "Round 1" in words(await button.reply())
    assert "Round 1" in words(await fight.board_counts(1))
    assert late.response is None
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log

    # The next process has never seen the interaction, so only the database can know it.
    await (await launch()).ready()
    calls = len(discord.calls)
    await discord.send(command.payload)
    await discord.until(lambda: len(discord.calls) > calls)
    assert await fight.hurts() == ["in flight"]
    assert len(fight.told("in flight")) == 1


async def test_ctrl_c_while_discord_is_slow_to_let_it_in(discord, launch):
    discord.hold("GET", "/users/@me")
    bot = await launch()
    await discord.until(lambda: discord.calls)
    assert await bot.stop(signal.SIGINT) == 0
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log
