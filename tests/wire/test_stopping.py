import asyncio
import random
import signal
import sqlite3
from contextlib import closing

from tests.wire.fight import HP, Fight, words
from tests.wire.kills import kill_repeatedly


async def test_kill_9_under_load_loses_no_answered_command(discord, tmp_path):
    fates = await kill_repeatedly(discord, tmp_path, kills=3, rng=random.Random(9), forked=True)
    assert 0 < fates["answered"] < fates.total()


async def test_kill_9_fires_no_deadline_twice_and_skips_none(discord, tmp_path):
    fates = await kill_repeatedly(
        discord, tmp_path, 1, random.Random(9), deadlines=True, forked=True
    )
    assert fates["deadlines that came once, and were announced"] > 0


async def test_sigterm_finishes_what_is_in_flight_and_takes_no_more(discord, launch, tmp_path):
    fight = Fight(discord)
    bot = await (await launch(forked=False)).ready()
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


async def test_sigterm_stops_a_job_that_would_never_end_and_tells_its_sender(discord, launch):
    fight = Fight(discord)
    bot = await (await launch(extra_cog="tests.wire.endless_reader")).ready()
    module = discord.upload("module.md", b"1. Hall\n6 orcs")
    sent = await fight.send("encounter prepare", file=module)
    await sent.answer()

    assert await bot.stop(signal.SIGTERM) == 0
    assert "being shut down" in words(await sent.reply())
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log


async def test_ctrl_c_while_discord_is_slow_to_let_it_in(discord, launch):
    discord.hold("GET", "/users/@me")
    bot = await launch()
    await discord.until(lambda: discord.calls)
    assert await bot.stop(signal.SIGINT) == 0
    assert all(" INFO " in line for line in bot.log.splitlines()), bot.log


async def test_reinforcements_that_wake_a_hidden_trolls_effect_hang_nothing(discord, launch):
    fight = Fight(discord)
    bot = await (await launch()).ready()
    await fight.do("encounter start")
    await fight.do("join", fight.player, name="Brom", hp=HP)
    await fight.do("encounter add", monsters="Rat: HD 1; hp 1; AC 9")
    await fight.ask("encounter add", monsters="troll", hidden=True)
    await fight.ask("damage", target="Troll", amount="4")
    await fight.ask("gm effect", who="Troll", name="regenerating", hp=3)
    await fight.do("initiative", surprised="monsters")
    await fight.do("attack", attacker="Brom", target="Rat", roll="11", modifier=4, damage="6")

    await fight.do("encounter add", monsters="2 goblins")

    await fight.board_shows("2 Goblins")
    assert await bot.stop(signal.SIGTERM) == 0
    assert " ERROR " not in bot.log, bot.log
